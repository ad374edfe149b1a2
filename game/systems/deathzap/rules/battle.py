"""One position of a game, with all that is derived from it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self, Unpack

from game.engine import ruleset
from game.engine.sides import Line
from game.records import replace
from game.systems.deathzap.rules.forces import Unit
from game.systems.deathzap.rules.ground import Cover, Field, field_of
from game.systems.deathzap.rules.roster import Soldier, Squad, muster_of
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, State, StateChanges, Turn, TurnChanges
from game.systems.skirmish.rules.state.battle import Paragraphs
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.roster import numbered
from game.systems.skirmish.rules.state.score import bounties
from game.systems.skirmish.rules.state.squads import Squads
from game.table.measure import Point, distance, within


class Battle(Squads[Setup, State]):
    RULES = Paragraphs(
        sequence="X1.2",
        measuring="X1.3",
        referee="X1.4",
        walls="X2.2",
        moving="X3.1",
        sight="X4.2",
        damage="X4.7",
        deployment="X2.1",
        scoring="X6.1",
        winning="X6.2",
    )
    OVER = Phase.OVER
    turn: Turn
    units: Mapping[UnitId, Squad]
    soldiers: Mapping[ModelId, Soldier]

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        self.mission = setup.mission
        self.units, self.soldiers = muster_of(setup.forces)
        self.side_names = numbered([force.name for force in setup.forces])

    @property
    def rounds(self) -> int:
        return self.mission.turns

    def bounty(self, unit: UnitId) -> int:
        return self.mission.unit_vp

    def scores(self) -> Iterator[Line]:
        """X6.1"""
        worth, (first, second) = self.mission.centre_vp, self.state.held
        yield Line(f"VP for the centre, {worth} a turn", (worth * first, worth * second), "X6.1", True)
        yield Line(f"VP for units destroyed, {self.mission.unit_vp} each", bounties(self), "X6.1", True)

    @cached_property
    def floor(self) -> Field:
        return field_of(self.setup.table, self.mission)

    def profile(self, unit: UnitId) -> Unit:
        return self.units[unit].profile

    def size(self, unit: UnitId) -> int:
        """X4.5"""
        return self.profile(unit).size or len(self.members(unit))

    def health(self, unit: UnitId) -> int:
        """The wounds that it will have left when this grade's losses are off."""
        whole = sum(self.models[model].wounds for model in self.members(unit))
        return max(whole - self.turn.wounds.get(unit, 0), 0)

    def range_to(self, unit: UnitId, other: UnitId) -> float:
        """X1.3: between their nearest models."""
        return min(self.gap(own, foe) for own in self.places_of(unit) for foe in self.places_of(other))

    def cover(self, unit: UnitId) -> Cover:
        """X4.3: the best that at least half of its models have."""
        covers = [self.floor.cover_at(at, self.radius(model)) for model, at in self.places_of(unit).items()]
        return sorted(covers, key=list(Cover).index)[len(covers) // 2]

    @property
    def centre(self) -> Point:
        return self.setup.table.width / 2, self.setup.table.height / 2

    def from_centre(self, unit: UnitId) -> float:
        return min(distance(at, self.centre) - self.radius(own) for own, at in self.places_of(unit).items())

    def at_centre(self, side: int) -> list[UnitId]:
        return [
            own for own in self.on_board(side) if within(self.from_centre(own), self.mission.centre_reach)
        ]

    @property
    def holder(self) -> int | None:
        """X6.1: the side that is alone at the centre."""
        present = [side for side in (0, 1) if self.at_centre(side)]
        return present[0] if len(present) == 1 else None

    def strip(self, side: int) -> Strip:
        """X2.1: where it sets up."""
        edge = self.state.edge or Edge.WEST
        return Strip(self.setup.table, edge.opposite if side else edge, self.mission.depth)

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        return type(self)(self.setup, replace(self.state, **changes))

    def this_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        return self.replace(turn=replace(self.turn, **changes))

    def in_phase(self, phase: Phase) -> Self:
        return self.this_turn(active=NO_UNIT, acted=()).replace(phase=phase, side=self.state.first)

    def handed_over(self) -> Self | None:
        """To the second side, unless that has had its go."""
        return self.replace(side=1 - self.state.side) if self.state.side == self.state.first else None


Play = ruleset.Play[Battle]
