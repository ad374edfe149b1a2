"""What every game's written position has. Lesson files hold it, so it is a file format."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, inspect

from game.errors import InputError
from game.files.reading import named, shaped
from game.table.measure import Path
from game.table.terrain import Kind, footprint
from game.teach.phrases import Place

T = TypeVar("T")

MOST = 100  # of anything in a list

Inches = Annotated[float, Meta(ge=0, le=120)]
Count = Annotated[int, Meta(ge=0, le=MOST)]
Points = Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=MOST)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST)]
_Side = Annotated[float, Meta(ge=12, le=120)]


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    box: tuple[Inches, Inches, Inches, Inches] | None = None  # left, top, right, bottom
    outline: Points = ()
    name: str = ""

    def corners(self) -> Path:
        outline = self.outline
        if self.box:
            left, top, right, bottom = self.box
            outline = (left, top), (right, top), (right, bottom), (left, bottom)
        if footprint(outline).is_empty:
            raise InputError(f"terrain: the {self.kind} needs a box or an outline, with some area")
        return outline


class Troops(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z]\w{0,29}$")]
    unit: Name
    enemy: bool = False
    at: Points = ()
    models: Annotated[int, Meta(ge=1, le=24)] = 1  # where `at` does not say
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None

    @property
    def size(self) -> int:
        return len(self.at) or self.models

    @property
    def bearing(self) -> float:
        """Unless it is given, the learner faces east and the enemy west."""
        return 180.0 * self.enemy if self.facing is None else self.facing % 360


class Position(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    table: tuple[_Side, _Side] = (24, 16)
    terrain: Annotated[tuple[Feature, ...], Meta(max_length=MOST)] = ()
    squads: Annotated[tuple[Troops, ...], Meta(max_length=MOST)] = ()
    spots: Annotated[dict[Name, tuple[Inches, Inches]], Meta(max_length=MOST)] = {}

    def __post_init__(self) -> None:
        ids = [own.id.lower() for own in self.squads]
        if twice := [own.id for i, own in enumerate(self.squads) if ids[i] in ids[:i]]:
            raise ValueError(f"squads: the id “{twice[0]}” is used twice")

    def landmarks(self) -> Iterator[tuple[str, Place]]:
        """The terrain and the spots that it names."""
        yield from ((own.name, Place(own.name, piece=i)) for i, own in enumerate(self.terrain) if own.name)
        yield from ((name, Place(name, point=at)) for name, at in self.spots.items())


def as_written(place: str, data: Any, shape: type[T]) -> T:
    """One thing will do for a list of one, and our own words may be in any case."""
    return shaped(place, _as_meant(place, data, _type_of(shape), ""), shape)


_type_of: Callable[[type], inspect.Type] = cache(inspect.type_info)


def _as_meant(place: str, data: Any, kind: inspect.Type, key: str) -> Any:
    match kind, data:
        case inspect.UnionType(types=(first, *_)), _:
            return _as_meant(place, data, first, key)
        case inspect.StructType(fields=fields), dict():
            kinds = {field.name: field.type for field in fields}
            return {
                own: _as_meant(place, value, kinds.get(own, inspect.AnyType()), own)
                for own, value in data.items()
            }
        case inspect.VarTupleType(item_type=inspect.TupleType()), [int() | float(), *_]:
            return [data]
        case inspect.VarTupleType(item_type=item), _:
            return [_as_meant(place, own, item, key) for own in (data if isinstance(data, list) else [data])]
        case ((inspect.EnumType(cls=words) | inspect.LiteralType(values=words)), str()):
            return named({str(own): own for own in words}, data, f"{place}: the {key}")
    return data
