"""What happened. The log and the animations only read these."""

from msgspec import Struct

from game.engine.answers import Route
from game.table.measure import Point


class Moved(Struct, frozen=True, tag="moved", omit_defaults=True):
    routes: tuple[Route, ...]
    flying: bool = False


class Fired(Struct, frozen=True, tag="fired"):
    lines: tuple[tuple[Point, Point], ...]


class Removed(Struct, frozen=True, tag="removed", omit_defaults=True):
    """Pieces leave the table, with a blast of some radius if they are destroyed."""

    pieces: tuple[str, ...]
    at: Point | None = None
    blast: float = 0.0


class Event(Struct, frozen=True, omit_defaults=True):
    text: str  # empty for an event that is only animated
    rule: str = ""
    side: int | None = None
    detail: bool = False  # belongs under the line before it
    dice: tuple[int, ...] = ()
    successes: tuple[int, ...] = ()  # by die: 0 failed, 1 passed, 2 counted double
    also: tuple[str, ...] = ()  # further rules that bore on it
    effect: Moved | Fired | Removed | None = None
