"""The keys that a position in a lesson or a diagram has in every game. These Structs are a file format.

Each game subclasses them to add its keys. docs/lessons.md describes them all.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, inspect

from game.errors import InputError
from game.files.reading import look_up, validate
from game.table.measure import Path
from game.table.terrain import TerrainKind, footprint
from game.teach.phrases import Place

T = TypeVar("T")

MAX_ITEMS = 100  # the most entries that any list in a lesson may have

Inches = Annotated[float, Meta(ge=0, le=120)]
Count = Annotated[int, Meta(ge=0, le=MAX_ITEMS)]
Points = Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=MAX_ITEMS)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)]
_TableSide = Annotated[float, Meta(ge=12, le=120)]


class WrittenTerrain(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of terrain as a lesson writes it, with either a box or an outline."""

    kind: TerrainKind
    box: tuple[Inches, Inches, Inches, Inches] | None = None  # left, top, right, bottom
    outline: Points = ()
    name: str = ""

    def corners(self) -> Path:
        """Return the piece's outline. Raises `InputError` if it has no area."""
        outline = self.outline
        if self.box:
            left, top, right, bottom = self.box
            outline = (left, top), (right, top), (right, bottom), (left, bottom)
        if footprint(outline).is_empty:
            raise InputError(f"terrain: the {self.kind} needs a box or an outline, with some area")
        return outline


class WrittenSquad(Struct, frozen=True, forbid_unknown_fields=True):
    """A squad as a lesson writes it. Sentences refer to it by its `id`."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z]\w{0,29}$")]
    unit: Name
    enemy: bool = False
    at: Points = ()  # a point for each model, or none if the squad is off the table
    models: Annotated[int, Meta(ge=1, le=24)] = 1  # the squad's size, if `at` is empty
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None

    @property
    def size(self) -> int:
        return len(self.at) or self.models

    @property
    def bearing(self) -> float:
        """The squad's facing in degrees. Unless it is given, the learner faces east and the enemy west."""
        if self.facing is not None:
            return self.facing % 360
        return 180.0 if self.enemy else 0.0


class WrittenPosition(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A position as a lesson or a diagram writes it. `Subject.stage` makes a playable battle of it."""

    table: tuple[_TableSide, _TableSide] = (24, 16)
    terrain: Annotated[tuple[WrittenTerrain, ...], Meta(max_length=MAX_ITEMS)] = ()
    squads: Annotated[tuple[WrittenSquad, ...], Meta(max_length=MAX_ITEMS)] = ()
    spots: Annotated[dict[Name, tuple[Inches, Inches]], Meta(max_length=MAX_ITEMS)] = {}

    def __post_init__(self) -> None:
        ids = [squad.id.lower() for squad in self.squads]
        if repeated := [squad.id for i, squad in enumerate(self.squads) if ids[i] in ids[:i]]:
            raise ValueError(f"squads: the id “{repeated[0]}” is used twice")

    def landmarks(self) -> Iterator[tuple[str, Place]]:
        """Yield the name and the place of each named piece of terrain, and of each spot."""
        yield from (
            (piece.name, Place(piece.name, piece=i)) for i, piece in enumerate(self.terrain) if piece.name
        )
        yield from ((name, Place(name, point=at)) for name, at in self.spots.items())


def validate_leniently(place: str, data: Any, shape: type[T]) -> T:
    """Convert what was read from a lesson file to a Struct, allowing for how people write.

    A single value will do for a list of one, and a word from a fixed set may be in any case. `place` says
    where the data came from, for error messages.
    """
    return validate(place, _normalise(place, data, _type_of(shape), ""), shape)


_type_of: Callable[[type], inspect.Type] = cache(inspect.type_info)


def _normalise(place: str, data: Any, kind: inspect.Type, key: str) -> Any:
    """Return the data in the form that msgspec expects for a type. `key` names it in error messages."""
    match kind, data:
        case inspect.UnionType(types=(first, *_)), _:
            return _normalise(place, data, first, key)
        case inspect.StructType(fields=fields), dict():
            kinds = {field.name: field.type for field in fields}
            return {
                name: _normalise(place, value, kinds.get(name, inspect.AnyType()), name)
                for name, value in data.items()
            }
        case inspect.VarTupleType(item_type=inspect.TupleType()), [int() | float(), *_]:
            return [data]
        case inspect.VarTupleType(item_type=item), _:
            values = data if isinstance(data, list) else [data]
            return [_normalise(place, value, item, key) for value in values]
        case ((inspect.EnumType(cls=words) | inspect.LiteralType(values=words)), str()):
            return look_up({str(word): word for word in words}, data, f"{place}: the {key}")
    return data
