"""Reading the scene files that `eggzone measure` referees: a position, and questions about it."""

import re
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from game.errors import InputError
from game.files.reading import lower_keys, read_json, validate
from game.files.tiled.map_reader import MAX_PIECES
from game.files.tiled.objects import MAX_CORNERS
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body, TablePosition
from game.table.terrain import MAX_SIDE, Table, TerrainKind, footprint, make_piece, terrain_of

MAX_MODELS = 2000

_REMARK = re.compile(r"_.*|(?:comment|note|remark|description|label|title)s?")

_Inches = Annotated[float, Meta(ge=-10 * MAX_SIDE, le=10 * MAX_SIDE)]
_Size = Annotated[float, Meta(gt=0, le=MAX_SIDE)]
_Height = Annotated[float, Meta(ge=0, le=MAX_SIDE)]
_Point = tuple[_Inches, _Inches]
_Name = str | int
_Side = Annotated[int, Meta(ge=0, le=1)]


class _Piece(Struct, forbid_unknown_fields=True):
    kind: TerrainKind
    outline: Annotated[list[_Point], Meta(min_length=3, max_length=MAX_CORNERS)]
    height: _Height | None = None
    name: str = ""
    held_by: _Side | None = None


class _Model(Struct, forbid_unknown_fields=True):
    id: _Name
    side: _Side
    squad: _Name
    at: _Point
    radius: _Size = 0.65
    height: _Height = 0.6
    flying: bool = False
    large: bool | None = None  # if it is not given, the height decides
    dp: Annotated[int, Meta(ge=1)] = 1


class _Question(Struct, tag_field="ask", forbid_unknown_fields=True):
    pass


class SightQuestion(_Question, tag="sight"):
    """The question of whether one model can see another."""

    viewer: _Name = field(name="from")
    to: _Name


class CoherencyQuestion(_Question, tag="coherency"):
    """The question of whether a squad is in coherency."""

    squad: _Name


class TemplateQuestion(_Question, tag="template"):
    """The question of which models are under a template."""

    at: _Point
    radius: _Height


class LandingQuestion(_Question, tag="landing"):
    """The question of whether an aircraft with this DP may land at a point."""

    at: _Point
    dp: Annotated[int, Meta(ge=1)]
    side: _Side


class PathQuestion(_Question, tag="path"):
    """The question of how far a model must move to reach a point."""

    model: _Name
    to: _Point


SceneQuestion = SightQuestion | CoherencyQuestion | TemplateQuestion | LandingQuestion | PathQuestion


class _Scene(Struct, forbid_unknown_fields=True):
    table: tuple[_Size, _Size]
    questions: Annotated[list[SceneQuestion], Meta(max_length=100_000)]
    terrain: Annotated[list[_Piece], Meta(max_length=MAX_PIECES)] = []
    models: Annotated[list[_Model], Meta(max_length=MAX_MODELS)] = []


def read_position(
    path: Path, rules: HouseRules
) -> tuple[TablePosition, dict[ModelId, int], list[SceneQuestion]]:
    """Return a scene's position, each model's DP, and the questions.

    A question that names a model or a squad which is not there is refused.
    """
    scene = validate(path, _lower_enum_values(_without_remarks(lower_keys(path, read_json(path)))), _Scene)
    pieces = tuple(
        make_piece(piece.kind, piece.outline, piece.height, name=piece.name) for piece in scene.terrain
    )
    for number, piece in enumerate(pieces, 1):
        if footprint(piece.outline).is_empty:
            raise InputError(f"{path}: terrain {number}: its outline has no area")
    bodies: dict[str, Body] = {}
    for number, model in enumerate(scene.models, 1):
        if str(model.id) in bodies:
            raise InputError(f"{path}: models {number}: the id “{model.id}” is used twice")
        if not all(0 <= along <= side for along, side in zip(model.at, scene.table, strict=True)):
            raise InputError(f"{path}: models {number}: “{model.id}” is off the table, at {model.at}")
        bodies[str(model.id)] = _body(model)
    for number, question in enumerate(scene.questions, 1):
        if problem := _problem(question, bodies):
            raise InputError(f"{path}: questions {number}: {problem}")
    held = {(i, piece.held_by) for i, piece in enumerate(scene.terrain) if piece.held_by is not None}
    position = TablePosition(terrain_of(Table(path.stem, *scene.table, pieces)), bodies.values(), rules, held)
    return position, {ModelId(str(model.id)): model.dp for model in scene.models}, scene.questions


def _body(model: _Model) -> Body:
    ground_kind = UnitType.INFANTRY if model.height <= 0.25 else UnitType.TANK
    kind = UnitType.AIRCRAFT if model.flying else ground_kind
    large = model.height >= 1.2 if model.large is None else model.large
    name = ModelId(str(model.id))
    return Body(
        name,
        model.side,
        SquadId(str(model.squad)),
        model.at,
        model.radius,
        model.height,
        kind,
        model.flying,
        large,
        name,
    )


def _problem(question: SceneQuestion, bodies: dict[str, Body]) -> str:
    if isinstance(question, CoherencyQuestion) and all(
        body.squad != str(question.squad) for body in bodies.values()
    ):
        return f"there is no squad “{question.squad}”"
    named: list[_Name] = []
    if isinstance(question, SightQuestion):
        named = [question.viewer, question.to]
    elif isinstance(question, PathQuestion):
        named = [question.model]
    return next((f"there is no model “{name}”" for name in named if str(name) not in bodies), "")


def _without_remarks(data: Any) -> Any:
    """Remove the keys under which people write comments, as JSON has none. Any other may be a typo."""
    if isinstance(data, dict):
        return {key: _without_remarks(value) for key, value in data.items() if not _REMARK.fullmatch(key)}
    return list(map(_without_remarks, data)) if isinstance(data, list) else data


def _lower_enum_values(data: Any) -> Any:
    """Put each piece's `kind` and each question's `ask` in lower case."""
    for section, key in (("terrain", "kind"), ("questions", "ask")):
        items = data.get(section) if isinstance(data, dict) else None
        for item in items if isinstance(items, list) else ():
            if isinstance(item, dict) and isinstance(item.get(key), str):
                item[key] = item[key].strip().lower()
    return data
