"""A position of Egg Zone as it is written down. Lesson files hold it, so it is a file format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.systems.eggzone.field_setup.state import Face, Goal, Stage
from game.table.terrain import Ground, Size
from game.teach import positions
from game.teach.positions import MOST, Count, Inches, Names, Points

Start = Literal["game", "turn", "you", "enemy"]
Find = Literal["", "objective", "focal point"]


class Feature(positions.Feature, frozen=True, forbid_unknown_fields=True):
    height: Inches | None = None
    size: Size | None = None
    armoured: bool = False
    damage: Count = 0


class Troops(positions.Troops, frozen=True, forbid_unknown_fields=True):
    aboard: str = ""
    inside: str = ""
    landed: bool = False
    dp: Annotated[int, Meta(ge=1, le=MOST)] | None = None
    commander: Annotated[int, Meta(ge=0, le=6)] = 0
    group: str = ""
    activated: bool = False
    has_objective: bool = False
    in_reserve: bool = False


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    """What the field set-up adds."""

    stage: Stage = Stage.BATTLE
    markers: Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=6)] = ()
    mission: Goal = Goal.KILL_POINTS  # the learner's primary
    numbers: Annotated[tuple[Face, ...], Meta(max_length=3)] = ()  # of its markers
    target: str = ""
    zones: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=3)] = (1, 2, 3)
    chosen_round: Annotated[int, Meta(ge=0, le=4)] = 0


class Position(positions.Position, frozen=True, forbid_unknown_fields=True, kw_only=True):
    ground: Ground = Ground.PAVING
    turn: Annotated[int, Meta(ge=1, le=50)] = 2
    turns: Annotated[int, Meta(ge=1, le=50)] = 6
    start: Start = "you"
    terrain: Annotated[tuple[Feature, ...], Meta(max_length=MOST)] = ()
    squads: Annotated[tuple[Troops, ...], Meta(max_length=MOST)] = ()
    last_activated: str = ""  # the learner's battlegroup, in the turn before
    focal_points: Points = ()
    enemy_holds: bool = False  # every focal point
    fp: tuple[Count, Count] = (0, 0)
    objectives: Points = ()  # still hidden
    found: Points = ()  # objectives that lie there for the taking
    intel: Find = ""
    barricades: Annotated[int, Meta(ge=0, le=10)] = 0
    cards: Names = ()  # the learner's hand
    field: Field | None = None
    army: dict[str, Any] | None = None  # for a scene in the builder, in place of the table
