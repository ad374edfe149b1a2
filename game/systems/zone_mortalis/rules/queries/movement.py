"""The kinds of move and the conditions on each: walking, falling back, charging and piling in."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from game.engine.answers import Moves, Route
from game.engine.decisions import Routes
from game.engine.marks import Ring, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.queries.movement import MOVE, UnitMove, ends_of, goes_somewhere
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import TOLERANCE, Path, Point, distance, inches, within
from game.table.terrain import path_shape

PILE_IN_DISTANCE = 3.0  # inches that a model may pile in or consolidate (Z7.2)
QUAKE_PENALTY = 2  # inches that a hull quake takes off each move, advance and charge (Z8.3)


def distance_after_quake(battle: Battle, inches: float) -> float:
    """Return a distance, shortened if there is a hull quake this round (Z8.3)."""
    return max(inches - QUAKE_PENALTY if battle.state.is_quaking else inches, 0)


def closed_airlocks_crossed(battle: Battle, side: int, paths: Collection[Path]) -> list[int]:
    """Return the closed airlocks that some paths pass because their side controls them (Z3.5)."""
    return [
        airlock
        for airlock in sorted(battle.controlled_by(side) - battle.deck.opened)
        if any(airlocks.doorway(battle, airlock).intersects(path_shape(path)) for path in paths)
    ]


class Walk(UnitMove[Battle]):
    """One stretch of a move in the Movement phase, which may end by opening or closing an airlock (Z3.3)."""

    def __init__(
        self,
        battle: Battle,
        unit: UnitId,
        left: Mapping[ModelId, float],
        opened: frozenset[int] = frozenset(),
        passed: frozenset[int] = frozenset(),
        walked: Mapping[ModelId, float] = {},
    ) -> None:
        """Start a stretch. `opened`, `passed` and `walked` record the earlier stretches of the same move."""
        super().__init__(battle, unit, left)
        self.opened, self.passed, self.walked = opened, passed, walked

    def finish_for_airlock(self, airlock: int) -> str:
        """Return the `finish` of a move that ends by opening an airlock, or by closing it if it is open."""
        verb = "close" if airlock in self.battle.state.opened else "open"
        return f"{verb} {airlock}"

    def airlock_operated_by(self, finish: str) -> int | None:
        """Return the airlock that a move's `finish` opens or closes, or None if it works none."""
        return {
            self.finish_for_airlock(airlock): airlock for airlock in airlocks.intact_airlocks(self.battle)
        }.get(finish)

    def airlocks_passed(self, routes: Routes) -> frozenset[int]:
        """Return the open airlocks that the unit will have passed through, after taking these routes."""
        return self.passed.union(
            airlock
            for airlock in self.battle.state.opened
            if any(self._goes_through(route, airlock) for route in routes)
        )

    def _goes_through(self, route: Route, airlock: int) -> bool:
        """Return whether a route passes through an airlock. Stepping in and back out does not count.

        A route that starts in the doorway counts, whichever way it leaves.
        """
        doorway, room_at = airlocks.doorway(self.battle, airlock), self.battle.deck.plan.room_at
        changes_room = room_at(route.path[0]) != room_at(route.path[-1])
        is_across = changes_room or doorway.intersects(path_shape(route.path[:1]))
        return goes_somewhere(route) and is_across and doorway.intersects(path_shape(route.path))

    def gap_to(self, airlock: int, ends: Mapping[ModelId, Point]) -> float:
        """Return the distance to an airlock from the nearest model, with the models at `ends`."""
        return min(airlocks.gap_to(self.battle, airlock, model, at) for model, at in ends.items())

    def may_operate(self, airlock: int) -> Verdict:
        """Check that the unit may open or close an airlock this turn, however far from it the unit is."""
        battle = self.battle
        if airlock in battle.turn.worked and not (airlock in self.opened and airlock in battle.state.opened):
            return refused("Z3.3", f"{battle.deck.label(airlock)} has been worked already this turn")
        return airlocks.check_access(battle, airlock, self.side)

    def check_finish(self, moves: Moves) -> Verdict:
        battle, ends = self.battle, ends_of(moves.routes)
        if moves.finish == MOVE:
            return ALLOWED
        if (airlock := self.airlock_operated_by(moves.finish)) is None:
            return refused("Z3.3", "There is no such airlock to open or close")
        if not (verdict := self.may_operate(airlock)):
            return verdict
        label, gap = battle.deck.label(airlock), self.gap_to(airlock, ends)
        if airlock not in self.airlocks_passed(moves.routes):
            if airlock in self.opened:
                return refused(
                    "Z3.3", f"{label} was just opened. Only passing through lets it be closed again"
                )
            if not within(gap, airlocks.CONTACT_RANGE):
                text = f"No model is in contact with {label}: {inches(gap, airlocks.CONTACT_RANGE)} short"
                return refused("Z3.3", text, gap, airlocks.CONTACT_RANGE)
        if model := airlocks.model_in_doorway(battle, airlock, battle.places | ends):
            return refused("Z3.3", f"{label} cannot close on {battle.name(model)}")
        return ALLOWED


class FallBack(Walk):
    """The move of an engaged unit, which may pass enemies but must end over 1″ from them all (Z4.3)."""

    rule, label = "Z4.3", "Fall back"

    @cached_property
    def enemies_to_avoid(self) -> Sequence[ModelId]:
        return ()

    def enemies_to_leave(self, model: ModelId) -> Sequence[ModelId]:
        return self.within_reach(model, self.battle.enemy_models(self.side))

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        battle = self.battle
        for model, at in ends.items():
            if enemies := battle.engaging_enemies(model, at):
                text = f"{battle.name(model)} would still be within 1″ of {battle.name(enemies[0])}"
                ring = Ring(at, battle.radius(model) + 0.2, Tone.BAD)
                return refused("Z4.3", text, battle.gap(model, enemies[0], at), ENGAGEMENT_RANGE, ring)
        return ALLOWED


class Charge(UnitMove[Battle]):
    """A charge move, which must end within 1″ of a target and keep away from other enemies (Z6.1)."""

    rule, label = "Z6.1", "Charge"

    def __init__(self, battle: Battle, unit: UnitId, targets: Sequence[UnitId], roll: float) -> None:
        super().__init__(battle, unit, dict.fromkeys(battle.places_of(unit), roll))
        self.target_models = [model for target in targets for model in battle.places_of(target)]

    @cached_property
    def enemies_to_avoid(self) -> Sequence[ModelId]:
        return [model for model in self.battle.enemy_models(self.side) if model not in self.target_models]

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        if any(
            enemy in self.target_models
            for model, at in ends.items()
            for enemy in self.battle.engaging_enemies(model, at)
        ):
            return ALLOWED
        return refused("Z6.1", "A model must end within 1″ of a unit that was charged")


class PileIn(UnitMove[Battle]):
    """A pile-in or a consolidation, in which each model that moves must end closer to the enemy (Z7.2)."""

    rule = "Z7.2"

    def __init__(self, battle: Battle, unit: UnitId, label: str) -> None:
        super().__init__(battle, unit, dict.fromkeys(battle.places_of(unit), PILE_IN_DISTANCE))
        self.label = label

    @cached_property
    def enemies_to_avoid(self) -> Sequence[ModelId]:
        return ()

    @cached_property
    def nearest_enemies(self) -> dict[ModelId, ModelId]:
        """The enemy that each model must end closer to. It is empty if the unit sees none.

        That is the nearest that the model sees, or else the nearest of those that the others are closing
        with.
        """
        battle = self.battle
        known = list(
            dict.fromkeys(enemy for model in self.starts for enemy in battle.enemies_seen_by(model)[:1])
        )
        return {
            model: min(battle.enemies_seen_by(model) or known, key=lambda enemy: battle.gap(model, enemy))
            for model in self.starts
            if known
        }

    def is_closer(self, model: ModelId, at: Point) -> bool:
        enemy = self.nearest_enemies.get(model)
        return (
            enemy is not None
            and self.battle.gap(model, enemy, at) < self.battle.gap(model, enemy) - TOLERANCE
        )

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        battle = self.battle
        for model, at in ends.items():
            if distance(at, self.starts[model]) > TOLERANCE and not self.is_closer(model, at):
                if (enemy := self.nearest_enemies.get(model)) is None:
                    return refused("Z7.2", "No enemy is in sight, so nobody may move")
                text = f"{battle.name(model)} must end closer to {battle.name(enemy)}, its nearest enemy"
                return refused(
                    "Z7.2", text, None, None, Ring(battle.at(enemy), battle.radius(enemy) + 0.2, Tone.BAD)
                )
        return ALLOWED
