"""What the field set-up adds to a battle, as frozen data. Saves hold it, so its fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import State
from game.table.measure import Point

Face = Annotated[int, Meta(ge=1, le=6)]
SideIndex = Annotated[int, Meta(ge=0, le=1)]


class Stage(StrEnum):
    """What comes next, in order (F1.1)."""

    TERRAIN = "terrain"
    MARKERS = "markers"
    EDGES = "edges"
    MISSIONS = "missions"
    ZONES = "zones"
    DEPLOYMENT = "deployment"
    BATTLE = "battle"


class Goal(StrEnum):
    """In the order of the mission table (F3.1)."""

    KILL_POINTS = "kill points"
    ARTIFACT = "artifact"
    OBJECTIVES = "objectives"
    CAPTURE = "capture and control"
    ZONE_CONTROL = "zone control"
    ASSASSINATE = "assassinate"

    @property
    def rule(self) -> str:
        return f"F4.{list(Goal).index(self) + 1}"


class Mission(Struct, frozen=True, omit_defaults=True):
    goal: Goal
    side: SideIndex | None  # None for the secondary, which is shared
    markers: tuple[Face, ...] = ()  # a number for each die
    targets: tuple[ModelId | None, ModelId | None] = (None, None)  # the model that each side hunts

    @property
    def sides(self) -> tuple[int, ...]:
        return (0, 1) if self.side is None else (self.side,)


class MarkerTurnState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields of a `Marker` that go back to their defaults when a turn ends."""

    moved: float = 0.0
    is_spent: bool = False  # an earlier activation has moved it


class Marker(MarkerTurnState, frozen=True, omit_defaults=True):
    at: Point
    carrier: ModelId | None = None
    grip: Point = (0.0, 0.0)  # where the carrier was when the marker was last brought along


class Laid(Struct, frozen=True):
    """How a rolled piece of terrain came to be where it is."""

    quarter: Annotated[int, Meta(ge=0, le=3)]
    is_crowded: bool


class FieldState(State, frozen=True, omit_defaults=True):
    stage: Stage = Stage.TERRAIN
    quarter_rolls: tuple[Face, ...] = ()
    rolled: tuple[Laid, ...] = ()  # by piece of `laid`
    markers: Annotated[tuple[Marker, ...], Meta(max_length=6)] = ()
    goals: Annotated[tuple[Goal, ...], Meta(max_length=3)] = ()  # as rolled, until they are missions
    missions: tuple[Mission, ...] = ()  # the two primaries, then the secondary
    zones: tuple[tuple[Face, ...], tuple[Face, ...]] = ((), ())
    initiative: SideIndex = 0
    # These hold squads.
    deployed: tuple[SquadId, ...] = ()
    reserves: tuple[SquadId, ...] = ()  # passengers too
    due: tuple[SquadId, ...] = ()  # at an edge, and bound to come on
    batch: int = 0  # units that the side to play has deployed in this go
    chosen_rounds: tuple[int, int] = (0, 0)
    last_rolled: int = 0  # the latest turn in which the reserves have rolled
    # These hold the targets of assassins.
    seen: tuple[ModelId, ...] = ()  # on the table at some time
    guarded: tuple[ModelId, ...] = ()  # on the table in turn 1


class FieldSetup(Setup, frozen=True):
    rolls_terrain: bool = False
