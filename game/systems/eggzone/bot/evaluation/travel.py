"""How many turns a side's squads need to get somewhere: on foot, in their transports, or with a lift."""

import math
from functools import cache, cached_property
from typing import cast

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.grid import Chart
from game.systems.eggzone.bot.mission.tasks import Errand, Needs
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Point, distance
from game.table.rays import Floats

_HAILING = 4  # about how near a transport must come to load a squad
_IN_RESERVE = 1.5  # turns


def turns_for(gap: float, move: float) -> float:
    """To cover what is still to go as this turn ends. It stands in for a ceiling, but keeps a slope."""
    return 0.5 + gap / max(move, 0.01) if gap > 0 else 0.0


def turns_for_each(gaps: Floats, move: float) -> Floats:
    return (gaps > 0) * (0.5 + gaps / max(move, 0.01))


class Travel:
    def __init__(self, battle: Battle, chart: Chart, side: int) -> None:
        self._battle, self._chart, self._side = battle, chart, side
        self.squads = [
            own for own in battle.squads_of(battle.of_side(side)) if not self.unit(own).traits.is_fast
        ]
        self.riders, self.could_carry = cache(self._riders), cache(self._could_carry)
        self.delays, self._gap = cache(self._delays), cache(self._gap_to)
        self._chain, self._footing = cache(self._chain_of), cache(self._footing_of)
        self._lifts = cache(self._lifts_for)

    def unit(self, squad: str) -> Unit:
        return self._battle.squads[squad].unit

    def place(self, squad: str, toward: Point) -> Point:
        """Where it is, or would come on."""
        battle = self._battle
        at = battle.models[battle.members(self._chain(squad)[-1])[0]].at
        return at or battle.nearest_entry(self._side, toward)

    def delay(self, squad: str, errand: Errand) -> float:
        """The turns after this one that it needs, by itself or with a lift."""
        return min(self.delays(squad, errand))

    def delay_aboard(self, squad: str, carrier: str, errand: Errand) -> float:
        """If it got into a transport now."""
        gap = self._gap(carrier, errand) - self._last_steps([squad], errand)
        return self._ride(carrier, gap - self._move_left(carrier, 0.5))

    def _delays(self, squad: str, errand: Errand) -> tuple[float, float]:
        """As it travels now, and with the best lift that it could get."""
        own = self._as_it_travels(squad, errand)
        lifts = self._lifts(squad) if own > 1.5 and not errand.client else []
        return own, min((self._with_a_lift(squad, carrier, errand) for carrier in lifts), default=math.inf)

    def _as_it_travels(self, squad: str, errand: Errand) -> float:
        if errand.indoors is not None and self._battle.garrison_of(squad) == errand.indoors:
            return 0.0
        *riders, mover = self._chain(squad)
        move, must_stop = self.unit(mover).move, bool(riders) or errand.needs is Needs.LANDING
        gap = self._gap(mover, errand) - self._last_steps(riders, errand)
        gap -= self._move_left(mover, 0.5 if must_stop else 1)
        return turns_for(gap, move) + _IN_RESERVE * (not self._battle.may_come_on(mover))

    def _with_a_lift(self, squad: str, carrier: str, errand: Errand) -> float:
        move, here = self.unit(carrier).move, self.place(squad, (0, 0))
        to_fetch = distance(self.place(carrier, here), here) - _HAILING - self._move_left(carrier, 0.5)
        ride = float(self._chart.gaps(errand.site)[self._chart.cell(here)]) - errand.reach
        return turns_for(to_fetch, move) + max(
            self._ride(carrier, ride - self._last_steps([squad], errand)), 1
        )

    def _ride(self, carrier: str, gap: float) -> float:
        """A ground transport may be lifted in its turn, with all that is in it."""
        relays = (1 + turns_for(gap, self.unit(own).move) for own in self._lifts(carrier))
        return min([turns_for(gap, self.unit(carrier).move), *relays])

    def _last_steps(self, riders: list[str], errand: Errand) -> float:
        """4.4.3: how far short of a site their transport can stop."""
        return 0 if errand.stays_aboard else math.fsum(1 + self.unit(own).move / 2 for own in riders)

    def _gap_to(self, squad: str, errand: Errand) -> float:
        if (footing := self._footing(squad)) is None:
            at = self.place(squad, errand.middle)
        else:
            at, direct = self.place(squad, (0, 0)), footing.distance(errand.site)
            if direct <= errand.reach + 2 or errand.client or footing.area or self.unit(squad).is_aircraft:
                return direct - errand.reach
        return (
            float(self._chart.walk(errand.site, self.unit(squad).type)[self._chart.cell(at)]) - errand.reach
        )

    def _footing_of(self, squad: str) -> Shape | None:
        """Its models' centres, or its garrison."""
        battle, models = self._battle, self._battle.on_table(squad)
        if battle.garrison_of(squad) is not None:
            return battle.origin(models[0])
        return cast(Shape, shapely.multipoints([battle.at(own) for own in models])) if models else None

    def _chain_of(self, squad: str) -> list[str]:
        """The squad, its transport's, and that one's."""
        battle = self._battle
        if battle.on_table(squad):
            return [squad]
        carriers = [
            own for own in battle.squads_of(transports.carriers_of(battle, squad)) if battle.members(own)
        ]
        carrier = self._gate_for(squad) if gates.is_waiting(battle, squad) else next(iter(carriers), None)
        return [squad, *self._chain(carrier)] if carrier else [squad]

    def _riders(self, carrier: str) -> list[str]:
        """The squads aboard a transport's squad, and those in holding that count on a gate."""
        battle, unit = self._battle, self.unit(carrier)
        if not unit.carries:
            return []
        aboard = battle.squads_of(
            rider for own in battle.members(carrier) for rider in battle.passengers(own)
        )
        waiting = (own for own in self.squads if unit.traits.is_gate and gates.is_waiting(battle, own))
        return [own for own in aboard if battle.members(own)] + [
            own for own in waiting if self._gate_for(own) == carrier
        ]

    def _gate_for(self, squad: str) -> str | None:
        """Of its class: the one that it was bought with, else one of its battlegroup, else any."""
        battle, info = self._battle, self._battle.squads[squad]
        able = [own for own in self._gates if own != squad and hold_for(info.unit, self.unit(own).carries)]
        bought = {model.rpartition(".")[0] for model in info.aboard}
        return min(
            able,
            key=lambda own: (own not in bought, battle.squads[own].battlegroup != info.battlegroup),
            default=None,
        )

    @cached_property
    def _gates(self) -> list[str]:
        return self._battle.squads_of(gates.gates_of(self._battle, self._side))

    @cached_property
    def _empty_transports(self) -> list[str]:
        carriers = (own for own in self.squads if self.unit(own).carries and self._battle.on_table(own))
        return [own for own in carriers if not self.riders(own)]

    def _lifts_for(self, squad: str) -> list[str]:
        is_out = bool(self._battle.on_table(squad))
        return [own for own in self._empty_transports if is_out and self.could_carry(own, squad)]

    def _could_carry(self, carrier: str, squad: str) -> bool:
        """All of it."""
        battle, room = self._battle, dict(self.unit(carrier).carries)
        return (
            bool(room)
            and transports.could_ride(battle, squad, battle.members(carrier)[0])
            and all(stow(self.unit(squad), room) for _ in battle.members(squad))
        )

    def _move_left(self, squad: str, share: float) -> float:
        """In this turn, of a whole move or of a half."""
        battle, state = self._battle, self._battle.state
        if squad in state.activated and squad not in state.active:
            return 0.0
        model = battle.models[battle.members(squad)[0]]
        return max(self.unit(squad).move * (0.5 if model.halved else share) - model.moved, 0)
