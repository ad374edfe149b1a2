"""How many turns a side's squads need to get somewhere: on foot, in their transports, or with a lift."""

import math
from functools import cache, cached_property

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.grid import TableGrid
from game.systems.eggzone.bot.mission.tasks import Requirement, Task
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Point, distance
from game.table.rays import Floats

_LOADING_SLACK = 2  # about how far past the embarking range a transport can stop, and still load a squad
_RESERVE_DELAY = 1.5  # turns


def turns_for(gap: float, move: float) -> float:
    """Return the further turns needed to cover a gap that is left as this turn ends.

    Adding a half stands in for rounding up, and still makes every inch nearer count.
    """
    return 0.5 + gap / max(move, 0.01) if gap > 0 else 0.0


def turns_for_each(gaps: Floats, move: float) -> Floats:
    """Return `turns_for` for each of an array of gaps."""
    return (gaps > 0) * (0.5 + gaps / max(move, 0.01))


class TravelTimes:
    """Estimates of how long one side's squads need to reach their tasks.

    A delay is a number of turns after this one, so 0 means that the squad can be there as this turn ends.
    """

    def __init__(self, battle: Battle, grid: TableGrid, side: int) -> None:
        self._battle, self._grid, self._side = battle, grid, side
        self.squads = [
            squad
            for squad in battle.squads_of(battle.living_models(side))
            if not self.unit(squad).traits.is_fast
        ]
        self.riders, self.could_carry = cache(self._riders), cache(self._could_carry)
        self.delays, self._gap = cache(self._delays), cache(self._gap_to)
        self._carrier_chain, self._shape = cache(self._carrier_chain_of), cache(self._shape_of)
        self._lifts = cache(self._lifts_for)

    def unit(self, squad: SquadId) -> Unit:
        return self._battle.squads[squad].unit

    def place(self, squad: SquadId, toward: Point) -> Point:
        """Return where a squad is, or else where it would come on to head for a point."""
        battle = self._battle
        at = battle.models[battle.members(self._carrier_chain(squad)[-1])[0]].at
        return at or battle.nearest_entry(self._side, toward)

    def carrier_of(self, squad: SquadId) -> SquadId | None:
        """Return the squad that carries a squad, or the gate that it counts on."""
        return next(iter(self._carrier_chain(squad)[1:]), None)

    def delay(self, squad: SquadId, task: Task) -> float:
        """Return the turns after this one that a squad needs to reach a task, by itself or with a lift."""
        return min(self.delays(squad, task))

    def delay_aboard(self, squad: SquadId, carrier: SquadId, task: Task) -> float:
        """Return a squad's delay if it got into a transport at once."""
        gap = self._gap(carrier, task) - self._disembark_distance([squad, carrier], task)
        return self._ride_turns(carrier, gap - self._move_left(carrier, half=True))

    def _delays(self, squad: SquadId, task: Task) -> tuple[float, float]:
        """Return a squad's delay as it is travelling, and its delay with the best lift that it could get."""
        unaided = self._delay_as_it_is(squad, task)
        lifts = self._lifts(squad) if unaided > 1.5 and not task.passenger else []
        return unaided, min(
            (self._delay_with_lift(squad, carrier, task) for carrier in lifts), default=math.inf
        )

    def _delay_as_it_is(self, squad: SquadId, task: Task) -> float:
        if task.garrison is not None and self._battle.garrison_of(squad) == task.garrison:
            return 0.0
        *riders, mover = self._carrier_chain(squad)
        move, must_stop = self.unit(mover).move, bool(riders) or task.requirement is Requirement.LANDING
        gap = self._gap(mover, task) - self._disembark_distance([*riders, mover], task)
        gap -= self._move_left(mover, half=must_stop)
        turns = turns_for(gap, move)
        return turns if self._battle.may_enter_table(mover) else turns + _RESERVE_DELAY

    def _delay_with_lift(self, squad: SquadId, carrier: SquadId, task: Task) -> float:
        move, here = self.unit(carrier).move, self.place(squad, (0, 0))
        to_fetch = (
            distance(self.place(carrier, here), here)
            - self._battle.rules.embark_range
            - _LOADING_SLACK
            - self._move_left(carrier, half=True)
        )
        to_site = float(self._grid.distances_to_site(task.site)[self._grid.cell(here)]) - task.reach
        ride_turns = self._ride_turns(carrier, to_site - self._disembark_distance([squad, carrier], task))
        return turns_for(to_fetch, move) + max(ride_turns, 1)

    def _ride_turns(self, carrier: SquadId, gap: float) -> float:
        """Return the turns that a transport needs for a gap. It may itself be given a lift."""
        relays = (1 + turns_for(gap, self.unit(lift).move) for lift in self._lifts(carrier))
        return min([turns_for(gap, self.unit(carrier).move), *relays])

    def _disembark_distance(self, chain: list[SquadId], task: Task) -> float:
        """Return how far short of a site the last of a squad's chain of transports can stop (4.4.3)."""
        rules, riders = self._battle.rules, chain[:-1]
        if task.stays_aboard or not riders:
            return 0
        steps = [rules.disembark_range + half_of(rules, self.unit(rider).move) for rider in riders]
        if task.garrison is not None:  # 7.2: infantry that disembark go straight in, and never walk in
            steps[0] = transports.rim_of(rules, self.unit(chain[1]))
        return math.fsum(steps)

    def _gap_to(self, squad: SquadId, task: Task) -> float:
        """Return the inches that a squad must travel to be in reach of a task."""
        if (shape := self._shape(squad)) is None:
            at = self.place(squad, task.middle)
        else:
            at, direct = self.place(squad, (0, 0)), shape.distance(task.site)
            if task.garrison is not None and not shape.area:  # 7.2: its last base must be in range too
                direct = float(shapely.distance(shapely.get_parts(shape), task.site).max())
            if direct <= task.reach + 2 or task.passenger or shape.area or self.unit(squad).is_aircraft:
                return direct - task.reach
        distances = self._grid.travel_distances(task.site, self.unit(squad).type)
        return float(distances[self._grid.cell(at)]) - task.reach

    def _shape_of(self, squad: SquadId) -> Shape | None:
        """Return a squad's garrison, or else its models' centres. Return None if it is off the table."""
        battle, models = self._battle, self._battle.on_table(squad)
        if battle.garrison_of(squad) is not None:
            return battle.origin(models[0])
        return shapely.MultiPoint([battle.at(model) for model in models]) if models else None

    def _carrier_chain_of(self, squad: SquadId) -> list[SquadId]:
        """Return the squad, then the squad that carries it, and so on outwards."""
        battle = self._battle
        if battle.on_table(squad):
            return [squad]
        carriers = [
            other
            for other in battle.squads_of(transports.carriers_of(battle, squad))
            if battle.members(other)
        ]
        carrier = self._gate_for(squad) if gates.is_in_holding(battle, squad) else next(iter(carriers), None)
        return [squad, *self._carrier_chain(carrier)] if carrier else [squad]

    def _riders(self, carrier: SquadId) -> list[SquadId]:
        """Return the squads aboard a squad of transports, and those in holding that count on it as a gate."""
        battle, unit = self._battle, self.unit(carrier)
        if not unit.carries:
            return []
        passengers = (rider for model in battle.members(carrier) for rider in battle.passengers(model))
        riders = [squad for squad in battle.squads_of(passengers) if battle.members(squad)]
        if unit.traits.is_gate:
            waiting = (squad for squad in self.squads if gates.is_in_holding(battle, squad))
            riders += [squad for squad in waiting if self._gate_for(squad) == carrier]
        return riders

    def _gate_for(self, squad: SquadId) -> SquadId | None:
        """Return the gate that a squad in holding counts on.

        Of the gates that can pass it, that is the one it was bought with, or else one of its battlegroup, or
        else any.
        """
        battle, info = self._battle, self._battle.squads[squad]
        able = [
            gate for gate in self._gates if gate != squad and hold_for(info.unit, self.unit(gate).carries)
        ]
        bought = {battle.setup.squad_by_model[model] for model in info.aboard}
        return min(
            able,
            key=lambda gate: (gate not in bought, battle.squads[gate].battlegroup != info.battlegroup),
            default=None,
        )

    @cached_property
    def _gates(self) -> list[SquadId]:
        return self._battle.squads_of(gates.gates_of(self._battle, self._side))

    @cached_property
    def _empty_transports(self) -> list[SquadId]:
        carriers = (
            squad for squad in self.squads if self.unit(squad).carries and self._battle.on_table(squad)
        )
        return [squad for squad in carriers if not self.riders(squad)]

    def _lifts_for(self, squad: SquadId) -> list[SquadId]:
        is_on_table = bool(self._battle.on_table(squad))
        return [
            carrier for carrier in self._empty_transports if is_on_table and self.could_carry(carrier, squad)
        ]

    def _could_carry(self, carrier: SquadId, squad: SquadId) -> bool:
        """Tell whether one model of `carrier` could hold the whole squad."""
        battle, room = self._battle, dict(self.unit(carrier).carries)
        return (
            bool(room)
            and transports.may_be_carried_by(battle, squad, battle.members(carrier)[0])
            and all(stow(self.unit(squad), room) for _ in battle.members(squad))
        )

    def _move_left(self, squad: SquadId, half: bool) -> float:
        """Return the inches that a squad can still go this turn, with a full move or a half."""
        battle, state = self._battle, self._battle.state
        if squad in state.activated and squad not in state.active_squads:
            return 0.0
        model, move = battle.models[battle.members(squad)[0]], self.unit(squad).move
        return max((half_of(battle.rules, move) if half or model.halved else move) - model.moved, 0)
