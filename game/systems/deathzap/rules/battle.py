"""One position of a game, with all that is derived from it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self, Unpack

from game.engine import ruleset
from game.engine.player_names import side_names
from game.engine.sides import ScoreLine
from game.records import replace
from game.systems.deathzap.rules.forces import Unit
from game.systems.deathzap.rules.ground import Battlefield, Cover, battlefield_of
from game.systems.deathzap.rules.roster import DeathzapSoldier, DeathzapSquad, roster_of
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, State, StateChanges, Turn, TurnChanges
from game.systems.skirmish.rules.state.battle import RuleNumbers
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.score import vp_for_kills
from game.systems.skirmish.rules.state.squads import SquadPosition
from game.table.measure import Point, distance, within


class Battle(SquadPosition[Setup, State]):
    """A battle is one position of a game of Deathzap: its set-up, its state, and what follows from them.

    It never changes. Methods such as `replace` and `in_phase` return a new one.
    """

    RULES = RuleNumbers(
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
    units: Mapping[UnitId, DeathzapSquad]
    soldiers: Mapping[ModelId, DeathzapSoldier]

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        self.mission = setup.mission
        self.units, self.soldiers = roster_of(setup.forces)
        self.side_names = side_names(setup.player_names, [force.name for force in setup.forces])

    @property
    def rounds(self) -> int:
        return self.mission.turns

    def art(self, model: ModelId) -> str:
        return self.profile(self.soldiers[model].unit).art

    def vp_for_destroying(self, unit: UnitId) -> int:
        return self.mission.unit_vp

    def scores(self) -> Iterator[ScoreLine]:
        """Yield the lines of the score: VP for the centre, and for units destroyed (X6.1)."""
        vp_per_turn, (first, second) = self.mission.centre_vp, self.state.held
        yield ScoreLine(
            f"VP for the centre, {vp_per_turn} a turn",
            (vp_per_turn * first, vp_per_turn * second),
            "X6.1",
            True,
            "the centre",
        )
        yield ScoreLine(
            f"VP for units destroyed, {self.mission.unit_vp} each",
            vp_for_kills(self),
            "X6.1",
            True,
            "units destroyed",
        )

    @cached_property
    def floor(self) -> Battlefield:
        return battlefield_of(self.setup.table, self.mission)

    def profile(self, unit: UnitId) -> Unit:
        return self.units[unit].profile

    def size(self, unit: UnitId) -> int:
        """Return a unit's Size: a vehicle's is in its profile, and a squad's is its living models (X4.5)."""
        return self.profile(unit).size or len(self.members(unit))

    def health(self, unit: UnitId) -> int:
        """Return the wounds that a unit will have left once the losses to this grade's fire come off."""
        total = sum(self.models[model].wounds for model in self.members(unit))
        return max(total - self.turn.wounds.get(unit, 0), 0)

    def range_to(self, unit: UnitId, other: UnitId) -> float:
        """Return the gap between the nearest models of two units (X1.3)."""
        return min(
            self.gap(model, enemy) for model in self.places_of(unit) for enemy in self.places_of(other)
        )

    def cover(self, unit: UnitId) -> Cover:
        """Return the best cover that at least half of a unit's models have (X4.3)."""
        covers = [self.floor.cover_at(at, self.radius(model)) for model, at in self.places_of(unit).items()]
        return sorted(covers, key=list(Cover).index)[len(covers) // 2]

    @property
    def centre(self) -> Point:
        return self.setup.table.width / 2, self.setup.table.height / 2

    def distance_from_centre(self, unit: UnitId) -> float:
        """Return the distance from the centre of the table to the nearest base of a unit."""
        return min(
            distance(at, self.centre) - self.radius(model) for model, at in self.places_of(unit).items()
        )

    def units_at_centre(self, side: int) -> list[UnitId]:
        """Return a side's units that are near enough to the centre to hold or contest it (X6.1)."""
        return [
            unit
            for unit in self.units_on_board(side)
            if within(self.distance_from_centre(unit), self.mission.centre_reach)
        ]

    @property
    def holder(self) -> int | None:
        """The side that is alone at the centre, or None if both or neither are there (X6.1)."""
        present = [side for side in (0, 1) if self.units_at_centre(side)]
        return present[0] if len(present) == 1 else None

    def deployment_zone(self, side: int) -> Strip:
        """Return a side's deployment zone (X2.1)."""
        edge = self.state.edge or Edge.WEST
        return Strip(self.setup.table, edge.opposite if side else edge, self.mission.depth)

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        return type(self)(self.setup, replace(self.state, **changes))

    def replace_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        return self.replace(turn=replace(self.turn, **changes))

    def in_phase(self, phase: Phase) -> Self:
        """Return the position at the start of a phase, with the first side to act."""
        return self.replace_turn(active=NO_UNIT, acted=()).replace(phase=phase, side=self.state.first)

    def with_second_side(self) -> Self | None:
        """Return the position with the second side to act, or None if that side has had its go."""
        return self.replace(side=1 - self.state.side) if self.state.side == self.state.first else None


Play = ruleset.Play[Battle]
