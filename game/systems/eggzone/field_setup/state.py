"""What the field set-up adds to a battle, as frozen data. Saves hold it, so its fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import State
from game.table.measure import Point

Face = Annotated[int, Meta(ge=1, le=6)]
SideIndex = Annotated[int, Meta(ge=0, le=1)]


class Stage(StrEnum):
    """A stage of the field set-up. They are listed in the order that they are played (F1.1)."""

    TERRAIN = "terrain"
    MARKERS = "markers"
    EDGES = "edges"
    MISSIONS = "missions"
    ZONES = "zones"
    DEPLOYMENT = "deployment"
    BATTLE = "battle"


class MissionKind(StrEnum):
    """A kind of mission. They are listed in the order of the mission table, from 1 to 6 (F3.1)."""

    KILL_POINTS = "kill points"
    ARTIFACT = "artifact"
    OBJECTIVES = "objectives"
    CAPTURE = "capture and control"
    ZONE_CONTROL = "zone control"
    ASSASSINATE = "assassinate"

    @property
    def rule(self) -> str:
        """Return the number of the paragraph that defines it."""
        return f"F4.{list(MissionKind).index(self) + 1}"


class Mission(Struct, frozen=True, omit_defaults=True):
    """A side's primary mission, or the shared secondary mission, with the markers or targets that it uses."""

    goal: MissionKind
    side: SideIndex | None  # whose primary mission it is, or None for the secondary
    markers: tuple[Face, ...] = ()  # the numbers of the markers that it uses, one for each die
    targets: tuple[ModelId | None, ModelId | None] = (None, None)  # the model that each side hunts

    @property
    def sides(self) -> tuple[int, ...]:
        """Return the sides that can achieve it."""
        return (0, 1) if self.side is None else (self.side,)


class MarkerTurnState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields of an `ObjectiveMarker` that go back to their defaults when a turn ends."""

    moved: float = 0.0  # inches that it has been moved this turn
    is_spent: bool = False  # an earlier activation has moved it, so it cannot move again this turn


class ObjectiveMarker(MarkerTurnState, frozen=True, omit_defaults=True):
    """One of the six numbered objective markers (F2.4). Its number is its index in the state, plus 1."""

    at: Point
    carrier: ModelId | None = None
    grip: Point = (0.0, 0.0)  # where its carrier was when it last moved with the carrier


class TerrainPlacement(Struct, frozen=True):
    """The quarter that a rolled piece of terrain counts toward, and how it fitted there."""

    quarter: Annotated[int, Meta(ge=0, le=3)]
    is_crowded: bool  # it had no room to keep its gap from the others (F2.3)


class FieldState(State, frozen=True, omit_defaults=True):
    """Egg Zone's `State`, with all that the field set-up adds to it."""

    stage: Stage = Stage.TERRAIN
    quarter_rolls: tuple[Face, ...] = ()  # the terrain roll of each quarter (F2.1)
    # One for each piece of terrain in `placed_pieces`.
    terrain_placements: tuple[TerrainPlacement, ...] = field(default=(), name="rolled")
    markers: Annotated[tuple[ObjectiveMarker, ...], Meta(max_length=6)] = ()
    # The kinds of mission that have been rolled, kept until `missions` is complete.
    goals: Annotated[tuple[MissionKind, ...], Meta(max_length=3)] = ()
    missions: tuple[Mission, ...] = ()  # the two primaries, then the secondary
    zones: tuple[tuple[Face, ...], tuple[Face, ...]] = ((), ())  # the numbers of each side's deployment zones
    initiative: SideIndex = 0  # the side that has priority in turn 1 (F5.5)
    deployed: tuple[SquadId, ...] = ()  # squads dealt with so far in the deployment stage, reserves included
    reserves: tuple[SquadId, ...] = ()  # squads that are still in reserve, passengers included
    due: tuple[SquadId, ...] = ()  # squads that wait at an edge, and must come on (F6.6)
    batch: int = 0  # how many units the side to play has deployed since the other side last did
    chosen_rounds: tuple[int, int] = (0, 0)  # each side's chosen reserve round, or 0 for none (F6.4)
    last_rolled: int = 0  # the latest turn in which the reserves have rolled
    seen: tuple[ModelId, ...] = ()  # assassination targets that have been on the table at some time
    guarded: tuple[ModelId, ...] = ()  # assassination targets that were on the table in turn 1 (F4.6)


class FieldSetup(Setup, frozen=True):
    """Egg Zone's `Setup`, for a game that begins with the field set-up."""

    rolls_terrain: bool = False  # the terrain is rolled, and not that of a ready table
