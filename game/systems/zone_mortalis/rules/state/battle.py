"""One position of a game, with all that is derived from it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self, Unpack

from game.engine import ruleset
from game.engine.scene import Hazard
from game.engine.sides import Line
from game.engine.verdict import Verdict, refused
from game.records import replace
from game.systems.skirmish.rules.state.battle import Paragraphs, including
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.score import bounties
from game.systems.skirmish.rules.state.squads import Squads
from game.systems.zone_mortalis.rules.army.forces import Profile
from game.systems.zone_mortalis.rules.state.deck import Deck, deck_of
from game.systems.zone_mortalis.rules.state.roster import Soldier, Squad, muster_of
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import Phase, State, StateChanges, Turn, TurnChanges
from game.table.measure import Point
from game.table.rooms import Rooms


class Battle(Squads[Setup, State]):
    RULES = Paragraphs(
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
    units: Mapping[UnitId, Squad]
    soldiers: Mapping[ModelId, Soldier]

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        muster = muster_of(setup.forces)
        self.units, self.soldiers, self.side_names = muster.units, muster.models, muster.side_names

    @property
    def rounds(self) -> int:
        return self.setup.mission.rounds

    def bounty(self, unit: UnitId) -> int:
        return self.setup.mission.unit_vp

    def scores(self) -> Iterator[Line]:
        """Z10.2"""
        worth, (first, second) = self.setup.mission.objective_vp, self.state.held
        yield Line(f"VP for objectives, {worth} each a round", (worth * first, worth * second), "Z10.2", True)
        yield Line(
            f"VP for units destroyed, {self.setup.mission.unit_vp} each", bounties(self), "Z10.2", True
        )

    def without(self, *models: ModelId) -> Self:
        left = super().without(*models)
        return left.replace(reserves=tuple(filter(left.members, self.state.reserves)))

    def stopped(self, model: ModelId, piece: int) -> Verdict:
        if piece not in self.deck.closed:
            return refused("Z3.1", f"{self.name(model)} is stopped by a wall")
        return refused("Z3.2", f"{self.name(model)} is stopped by {self.deck.name(piece)}, which is closed")

    @property
    def floor(self) -> Deck:
        return self.deck

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.setup.table, frozenset(self.state.opened + self.state.destroyed))

    def profile(self, piece: ModelId | UnitId) -> Profile:
        return (self.units.get(UnitId(piece)) or self.soldiers[ModelId(piece)]).profile

    def engaged_with(self, unit: UnitId) -> list[UnitId]:
        return self._engagements.get(unit, [])

    def section_of(self, model: ModelId) -> Rooms:
        return self.deck.section_at(self.places[model])

    def hazard_at(self, point: Point) -> Hazard | None:
        return self.hazard_in(self.deck.plan.room_at(point))

    def hazard_in(self, room: int) -> Hazard | None:
        return (
            Hazard.VOID
            if room in self.state.breached
            else Hazard.FIRE
            if room in self.state.burning
            else None
        )

    def is_in(self, unit: UnitId, hazard: Hazard) -> bool:
        return any(self.hazard_at(at) is hazard for at in self.places_of(unit).values())

    def units_in(self, rooms: Rooms) -> list[UnitId]:
        room_at = self.deck.plan.room_at
        return [
            unit
            for unit in self.on_board(0, 1)
            if any(room_at(at) in rooms for at in self.places_of(unit).values())
        ]

    def strip(self, side: int) -> Strip:
        """Z10.1: where it sets up."""
        edge = Edge.WEST if side == self.state.west else Edge.EAST
        return Strip(self.setup.table, edge, self.setup.mission.depth)

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        return type(self)(self.setup, replace(self.state, **changes))

    def this_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        return self.replace(turn=replace(self.turn, **changes))

    def with_moved(self, unit: UnitId) -> Self:
        return self.this_turn(moved=including(self.turn.moved, unit))

    def with_advanced(self, unit: UnitId) -> Self:
        return self.this_turn(advanced=including(self.turn.advanced, unit))

    def with_fallen_back(self, unit: UnitId) -> Self:
        return self.this_turn(fell_back=including(self.turn.fell_back, unit))

    def with_charger(self, unit: UnitId) -> Self:
        return self.this_turn(charged=including(self.turn.charged, unit))

    def with_charge_target(self, unit: UnitId) -> Self:
        return self.this_turn(were_charged=including(self.turn.were_charged, unit))

    def with_airlock_worked(self, airlock: int) -> Self:
        return self.this_turn(worked=including(self.turn.worked, airlock))

    def in_phase(self, phase: Phase) -> Self:
        return self.this_turn(active=NO_UNIT, acted=()).replace(phase=phase)

    @cached_property
    def _engagements(self) -> dict[UnitId, list[UnitId]]:
        found: dict[UnitId, dict[UnitId, None]] = {}
        for model in self._enemies[1]:
            for foe in self.foes_by(model):
                unit, other = self.soldiers[model].unit, self.soldiers[foe].unit
                found.setdefault(unit, {})[other] = found.setdefault(other, {})[unit] = None
        return {unit: list(others) for unit, others in found.items()}


Play = ruleset.Play[Battle]
