"""What a weapon gives up by firing, and the volley that is left once those worth keeping hold their fire.

A weapon fires once a turn (1.9), whether in its squad's activation or as a reaction (5.5).
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from game.systems.eggzone.rules.proposals.shooting.concentration import concentrate_fire
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    can_harm,
    damage_by_target,
    volley_value,
)
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues, shot_worth
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import check_half_movement, half_of
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    mounts_used,
    range_against,
    weapon_of,
    weapons_of,
)
from game.systems.eggzone.rules.queries.turn import has_yet_to_act
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef, garrison_targeted
from game.table.measure import Point, distance, within

LIMITED_SHOT_WORTH = 8  # points that a shot must be worth to use up a Limited weapon before the last turn
_REACTION_CHANCE = 0.2  # about how often an aircraft that could fly into a weapon's reach does
_OWN_SHOT_CHANCE = 0.5  # about how often a squad that could move into range of a target gets a clear shot


class LaterUse(NamedTuple):
    """What a weapon could do if it held its fire."""

    worth: float  # in points, allowing for the chance that it never happens
    rule: str
    text: str  # it follows "is better kept"
    is_reaction: bool = False


class Proposal(NamedTuple):
    """A proposed volley, and the weapons that it leaves out although they have a shot."""

    aims: list[Aim]
    kept: dict[WeaponRef, LaterUse]


_NO_USE = LaterUse(0.0, "", "")


class LaterUses:
    """The uses that weapons could have later, if they held their fire. Call `propose` for a volley."""

    def __init__(self, values: ModelValues, side: int, movers: Mapping[ModelId, Point | None]) -> None:
        """For reaction fire, `movers` has where each moving model will be, or None if it is no target."""
        self._values, self._battle, self._side, self._movers = values, values.battle, side, movers
        self._uses: dict[WeaponRef, LaterUse] = {}

    def propose(self, choices: Sequence[Aim]) -> Proposal:
        """Return the best volley of some legal aims, without any weapon that has a better use later."""
        harmful = list(filter(can_harm, choices))
        worthwhile = [aim for aim in harmful if self._is_worth_firing(aim)]
        volley = concentrate_fire(self._battle, worthwhile, self._values.priority)
        # A shot that is good by itself may add little to a kill that the rest make likely.
        for weapon in reversed(dict.fromkeys(aim.weapon for aim in volley)):
            rest, later = [aim for aim in volley if aim.weapon != weapon], self._best_use(weapon).worth
            if later and self._worth(volley) - self._worth(rest) < later:
                volley = rest
        used = mounts_used(self._battle, (aim.weapon for aim in volley))
        idle = (aim.weapon for aim in harmful if used.isdisjoint(mounts_used(self._battle, [aim.weapon])))
        return Proposal(volley, {weapon: use for weapon in idle if (use := self._best_use(weapon)).worth})

    def _worth(self, aims: Sequence[Aim]) -> float:
        return volley_value(self._battle, aims, self._values.target_worth)

    def _is_worth_firing(self, aim: Aim) -> bool:
        if not (later := self._best_use(aim.weapon)).worth:
            return True
        bursts = [aim] * weapon_of(self._battle, aim.weapon).traits.bursts
        if later.is_reaction and garrison_targeted(aim.target) is not None:
            # Any weapon can wear a building down, so AA is spent only on the chance of felling it.
            collapse = damage_by_target(self._battle, bursts)[aim.target][-1]
            return collapse * self._values.target_worth(aim.target) >= later.worth
        return self._worth(bursts) >= later.worth

    def _best_use(self, weapon: WeaponRef) -> LaterUse:
        if weapon not in self._uses:
            self._uses[weapon] = max(self._uses_of(weapon), default=_NO_USE)
        return self._uses[weapon]

    def _uses_of(self, weapon: WeaponRef) -> Iterator[LaterUse]:
        """Yield all that is given up by firing a weapon, which takes every other profile of its mount too."""
        battle, squad = self._battle, self._battle.models[weapon[0]].squad
        if weapon_of(battle, weapon).traits.uses_per_game is not None and self._values.turns_left:
            yield LaterUse(LIMITED_SHOT_WORTH, "1.5", "for a better target, since its shots are limited")
        if battle.unit(weapon[0]).traits.is_fast:  # it is about to leave the table
            return
        if carrier := self._transport_to_fetch(squad):
            text = f"so that {battle.name(carrier)} can still load the squad and its objective"
            yield LaterUse(self._values.vp, "4.2", text)
        mounts = mounts_used(battle, [weapon])
        for profile in weapons_of(battle, [weapon[0]]):
            if not mounts.isdisjoint(mounts_used(battle, [profile])):
                yield from self._reactions(profile)
                if self._movers and has_yet_to_act(battle, squad):
                    yield from self._own_shots(profile)

    def _reactions(self, weapon: WeaponRef) -> Iterator[LaterUse]:
        """Yield a reaction to each enemy aircraft that could yet fly into a weapon's range this turn."""
        battle = self._battle
        if not (
            weapon_of(battle, weapon).traits.hits_aircraft and is_ready_to_fire(battle, weapon, reaction=True)
        ):
            return
        for aircraft in self._aircraft_to_come:
            gap = self._nearest_approach(aircraft, battle.at(weapon[0]))
            if within(gap, range_against(battle, weapon, aircraft)):
                worth = _REACTION_CHANCE * shot_worth(
                    self._values, weapon, aircraft, flying=True, reaction=True
                )
                load = "is loaded and " if battle.passengers(aircraft) else ""
                yield LaterUse(worth, "5.5", f"for {battle.name(aircraft)}, which {load}has yet to fly", True)

    def _own_shots(self, weapon: WeaponRef) -> Iterator[LaterUse]:
        """Yield a shot at each enemy that a weapon could reach when its own squad activates."""
        battle, profile = self._battle, weapon_of(self._battle, weapon)
        if not is_ready_to_fire(battle, weapon):
            return
        move = battle.unit(weapon[0]).move
        if profile.move_fire is not None:
            move = min(move, profile.move_fire)
        targets = {body.id: (body.at, body.flying) for body in battle.position.enemies_of(self._side)}
        for mover, end in self._movers.items():
            targets.pop(mover, None)
            if end:
                targets[mover] = end, battle.unit(mover).is_aircraft
        for target, (at, flying) in targets.items():
            if within(distance(battle.at(weapon[0]), at) - move, range_against(battle, weapon, target)):
                worth = _OWN_SHOT_CHANCE * shot_worth(self._values, weapon, target, flying)
                yield LaterUse(worth, "1.9", f"to fire at {battle.name(target)} when this squad activates")

    @cached_property
    def _aircraft_to_come(self) -> list[ModelId]:
        """Return the enemy aircraft that may yet fly this turn."""
        battle = self._battle

        def may_fly(model: ModelId) -> bool:
            current = battle.models[model]
            if battle.unit(model).traits.is_fast:
                return current.marker is not None and battle.state.turn >= battle.rules.first_run_turn
            is_waiting = not (current.aboard or current.in_holding) and battle.may_enter_table(current.squad)
            return battle.is_on_table(model) or bool(is_waiting)

        return [
            model
            for model in battle.living_models(1 - self._side)
            if battle.unit(model).is_aircraft
            and model not in self._movers
            and has_yet_to_act(battle, battle.models[model].squad)
            and may_fly(model)
        ]

    def _nearest_approach(self, aircraft: ModelId, point: Point) -> float:
        """Return how near to a point an enemy aircraft could come in one move."""
        battle, unit = self._battle, self._battle.unit(aircraft)
        if unit.traits.is_fast:
            return 0.0
        start = battle.models[aircraft].at or battle.nearest_entry(1 - self._side, point)
        return max(distance(start, point) - unit.move, 0)

    def _transport_to_fetch(self, squad: SquadId) -> ModelId | None:
        """Return a transport that could load a squad and its objective this turn, unless it fires (4.2)."""
        battle, models = self._battle, self._battle.on_table(squad)
        if not (
            objectives.carried_by(battle, squad)
            and not battle.has_fired(squad)
            and transports.may_be_fetched(battle, squad)
            and transports.check_once_a_turn(battle, squad)
            and all(check_half_movement(battle, model) for model in models)
        ):
            return None
        for carrier in transports.transports_for(battle, squad):
            reach = half_of(battle.rules, battle.unit(carrier).move)
            reach += transports.embark_reach(battle, carrier, models[0])
            if (
                has_yet_to_act(battle, battle.models[carrier].squad)
                and squad in transports.squads_to_load(battle, carrier)
                and within(battle.origin(models[0]).distance(battle.origin(carrier)), reach)
            ):
                return carrier
        return None
