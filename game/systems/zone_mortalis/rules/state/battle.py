"""A position in a game of Zone Mortalis."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self, Unpack

import shapely

from game.engine import ruleset
from game.engine.player_names import side_names
from game.engine.scene import Hazard
from game.engine.sides import ScoreLine
from game.engine.verdict import Verdict, refused
from game.records import append_unique, replace
from game.systems.skirmish.rules.state.battle import RuleNumbers
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.score import vp_for_kills
from game.systems.skirmish.rules.state.squads import SquadPosition
from game.systems.zone_mortalis.rules.army.forces import CHARACTER, Profile
from game.systems.zone_mortalis.rules.state.deck import Deck, deck_of
from game.systems.zone_mortalis.rules.state.roster import BoardingSoldier, BoardingSquad, roster_of
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import Phase, State, StateChanges, Turn, TurnChanges
from game.table.measure import TOLERANCE, Point, within
from game.table.rooms import Rooms
from game.table.terrain import Access


class Battle(SquadPosition[Setup, State]):
    """One position: the set-up, the state, and all that can be worked out from them.

    Every query takes one. It never changes, so a step assigns a changed copy to `play.now`.
    """

    RULES = RuleNumbers(
        sequence="Z1.2",
        measuring="Z1.3",
        referee="Z1.4",
        walls="Z3.1",
        moving="Z4.1",
        sight="Z5.1",
        damage="Z5.6",
        deployment="Z10.1",
        scoring="Z10.2",
        winning="Z10.3",
    )
    OVER = Phase.OVER
    turn: Turn
    units: Mapping[UnitId, BoardingSquad]
    soldiers: Mapping[ModelId, BoardingSoldier]

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        roster = roster_of(setup.forces)
        self.units, self.soldiers = roster.units, roster.models
        self.side_names = side_names(setup.player_names, [force.name for force in setup.forces])

    @property
    def rounds(self) -> int:
        return self.setup.mission.rounds

    def art(self, model: ModelId) -> str:
        return self.soldiers[model].profile.art

    def is_leader(self, model: ModelId) -> bool:
        return CHARACTER in self.soldiers[model].profile.keywords

    def vp_for_destroying(self, unit: UnitId) -> int:
        return self.setup.mission.unit_vp

    def scores(self) -> Iterator[ScoreLine]:
        """Yield the VP for objectives and for destroyed units (Z10.2)."""
        vp_each, (first, second) = self.setup.mission.objective_vp, self.state.held
        yield ScoreLine(
            f"VP for objectives, {vp_each} each a round",
            (vp_each * first, vp_each * second),
            "Z10.2",
            True,
            "objectives",
        )
        yield ScoreLine(
            f"VP for units destroyed, {self.setup.mission.unit_vp} each",
            vp_for_kills(self),
            "Z10.2",
            True,
            "units destroyed",
        )

    def without_models(self, *models: ModelId) -> Self:
        battle = super().without_models(*models)
        return battle.replace(reserves=tuple(filter(battle.members, self.state.reserves)))

    def blocked_verdict(self, model: ModelId, piece: int) -> Verdict:
        name, owner = self.name(model), self.controllers.get(piece)
        if piece not in self.deck.plan.airlocks:
            return refused("Z3.1", f"{name} is stopped by a wall")
        airlock = self.deck.name(piece)
        if owner is None:
            return refused("Z3.2", f"{name} is stopped by {airlock}, which is closed")
        if owner == self.soldiers[model].side:
            return refused("Z3.5", f"{name} may pass {airlock}, but cannot stop in it while it is closed")
        return refused(
            "Z3.5", f"{name} cannot pass {airlock}, which is controlled by {self.side_name(owner)}"
        )

    @property
    def floor(self) -> Deck:
        return self.deck

    @cached_property
    def deck(self) -> Deck:
        """The board with its airlocks as they are in this position."""
        return deck_of(self.setup.table, frozenset(self.state.opened + self.state.destroyed))

    @cached_property
    def controllers(self) -> dict[int, int]:
        """The side that controls each intact controlled airlock, which is the one whose end is nearer (Z3.5).

        Nobody controls one on the centre line, or any before the ends are chosen.
        """
        table, west, sides = self.setup.table, self.state.west, {}
        for airlock in self.deck.plan.airlocks:
            is_controlled = table.pieces[airlock].access is Access.CONTROLLED
            if is_controlled and west is not None and airlock not in self.state.destroyed:
                offset = self.deck.terrain.shapes[airlock].centroid.x - table.width / 2
                if abs(offset) > TOLERANCE:
                    sides[airlock] = west if offset < 0 else 1 - west
        return sides

    def controlled_by(self, side: int) -> set[int]:
        return {airlock for airlock, owner in self.controllers.items() if owner == side}

    def floor_for_moving(self, unit: UnitId) -> Deck:
        """Return the deck with a unit's own controlled airlocks open, and the enemy's closed (Z3.5).

        A unit that is already in the doorway of one of the enemy's may still leave it.
        """
        side, places = self.units[unit].side, self.places_of(unit)
        barred = {
            airlock
            for airlock in self.controlled_by(1 - side) & self.deck.opened
            if all(
                within(self.radius(model), self.deck.terrain.gap(airlock, shapely.Point(at)))
                for model, at in places.items()
            )
        }
        return deck_of(self.setup.table, self.floor_for_coherency(side).opened - barred)

    def floor_for_coherency(self, side: int) -> Deck:
        """Return the deck with a side's controlled airlocks open, so that a unit may be part way through."""
        return self._decks_by_side[side]

    @cached_property
    def _decks_by_side(self) -> list[Deck]:
        return [deck_of(self.setup.table, self.deck.opened | self.controlled_by(side)) for side in (0, 1)]

    def profile(self, piece: ModelId | UnitId) -> Profile:
        """Return a model's profile, or that of a unit's first model."""
        return (self.units.get(UnitId(piece)) or self.soldiers[ModelId(piece)]).profile

    def engaged_with(self, unit: UnitId) -> list[UnitId]:
        """Return the enemy units that a unit is engaged with."""
        return self._engagements.get(unit, [])

    def section_of(self, model: ModelId) -> Rooms:
        return self.deck.section_at(self.places[model])

    def hazard_at(self, point: Point) -> Hazard | None:
        return self.hazard_in(self.deck.plan.room_at(point))

    def hazard_in(self, room: int) -> Hazard | None:
        if room in self.state.breached:
            return Hazard.VOID
        return Hazard.FIRE if room in self.state.burning else None

    def is_in(self, unit: UnitId, hazard: Hazard) -> bool:
        """Return whether any model of a unit is in a hazard."""
        return any(self.hazard_at(at) is hazard for at in self.places_of(unit).values())

    def units_in(self, rooms: Rooms) -> list[UnitId]:
        """Return the units of both sides that have a model in any of some rooms."""
        room_at = self.deck.plan.room_at
        return [
            unit
            for unit in self.units_on_board(0, 1)
            if any(room_at(at) in rooms for at in self.places_of(unit).values())
        ]

    def deployment_zone(self, side: int) -> Strip:
        """Return a side's deployment zone (Z10.1)."""
        edge = Edge.WEST if side == self.state.west else Edge.EAST
        return Strip(self.setup.table, edge, self.setup.mission.depth)

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        return type(self)(self.setup, replace(self.state, **changes))

    def replace_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        return self.replace(turn=replace(self.turn, **changes))

    def with_moved(self, unit: UnitId) -> Self:
        return self.replace_turn(moved=append_unique(self.turn.moved, unit))

    def with_advanced(self, unit: UnitId) -> Self:
        return self.replace_turn(advanced=append_unique(self.turn.advanced, unit))

    def with_fallen_back(self, unit: UnitId) -> Self:
        return self.replace_turn(fell_back=append_unique(self.turn.fell_back, unit))

    def with_charger(self, unit: UnitId) -> Self:
        return self.replace_turn(charged=append_unique(self.turn.charged, unit))

    def with_charge_target(self, unit: UnitId) -> Self:
        return self.replace_turn(were_charged=append_unique(self.turn.were_charged, unit))

    def with_airlock_operated(self, airlock: int) -> Self:
        return self.replace_turn(worked=append_unique(self.turn.worked, airlock))

    def in_phase(self, phase: Phase) -> Self:
        """Return a copy at the start of a phase, in which no unit has acted yet."""
        return self.replace_turn(active=NO_UNIT, acted=()).replace(phase=phase)

    @cached_property
    def _engagements(self) -> dict[UnitId, list[UnitId]]:
        engagements: dict[UnitId, list[UnitId]] = {}
        for model in self.enemy_models(1):  # engagement is mutual, so one side's models are enough
            for enemy in self.engaging_enemies(model):
                unit, other = self.soldiers[model].unit, self.soldiers[enemy].unit
                if other not in engagements.get(unit, ()):
                    engagements.setdefault(other, []).append(unit)
                    engagements.setdefault(unit, []).append(other)
        return engagements


Play = ruleset.Play[Battle]
