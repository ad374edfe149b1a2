"""A small position as lessons and diagrams write it down. Lesson files hold it, so it is a file format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.rules.eggzone.tables import LEAST_SIDE
from game.rules.field_setup.state import Face, Goal, Stage
from game.table.terrain import Ground, Kind, Size

MOST = 100  # of anything in a list

_Inches = Annotated[float, Meta(ge=0, le=120)]
_Side = Annotated[float, Meta(ge=LEAST_SIDE, le=120)]
_Count = Annotated[int, Meta(ge=0, le=MOST)]
_Points = Annotated[tuple[tuple[_Inches, _Inches], ...], Meta(max_length=MOST)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST)]
Start = Literal["game", "turn", "you", "enemy"]
Find = Literal["", "objective", "focal point"]


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    box: tuple[_Inches, _Inches, _Inches, _Inches] | None = None  # left, top, right, bottom
    outline: _Points = ()
    name: str = ""
    height: _Inches | None = None
    size: Size | None = None
    armoured: bool = False
    damage: _Count = 0


class Troops(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z]\w{0,29}$")]
    unit: Name
    enemy: bool = False
    at: _Points = ()
    models: Annotated[int, Meta(ge=1, le=24)] = 1  # where `at` does not say
    aboard: str = ""
    inside: str = ""
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None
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
    markers: Annotated[tuple[tuple[_Inches, _Inches], ...], Meta(max_length=6)] = ()
    mission: Goal = Goal.KILL_POINTS  # the learner's primary
    numbers: Annotated[tuple[Face, ...], Meta(max_length=3)] = ()  # of its markers
    target: str = ""
    zones: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=3)] = (1, 2, 3)
    chosen_round: Annotated[int, Meta(ge=0, le=4)] = 0


class Position(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    table: tuple[_Side, _Side] = (24, 16)
    ground: Ground = Ground.PAVING
    turn: Annotated[int, Meta(ge=1, le=50)] = 2
    turns: Annotated[int, Meta(ge=1, le=50)] = 6
    start: Start = "you"
    terrain: Annotated[tuple[Feature, ...], Meta(max_length=MOST)] = ()
    squads: Annotated[tuple[Troops, ...], Meta(max_length=MOST)] = ()
    spots: Annotated[dict[Name, tuple[_Inches, _Inches]], Meta(max_length=MOST)] = {}
    last_activated: str = ""  # the learner's battlegroup, in the turn before
    focal_points: _Points = ()
    enemy_holds: bool = False  # every focal point
    fp: tuple[_Count, _Count] = (0, 0)
    objectives: _Points = ()  # still hidden
    found: _Points = ()  # objectives that lie there for the taking
    intel: Find = ""
    barricades: Annotated[int, Meta(ge=0, le=10)] = 0
    cards: Names = ()  # the learner's hand
    field: Field | None = None
