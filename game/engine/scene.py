"""A position as the window sees it: plain data, with no rules left to apply."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.engine.marks import Row
from game.table.measure import Path, Point
from game.table.terrain import Table


@dataclass(frozen=True)
class Token:
    id: str
    side: int
    art: str
    radius: float
    at: Point | None  # None while it is off the table or inside something
    facing: float
    health: tuple[int, int]  # left, and at the start
    flying: bool = False
    can_fly: bool = False
    spent: bool = False
    active: bool = False
    cargo: int = 0
    commander: bool = False


@dataclass(frozen=True)
class Marker:
    at: Point
    radius: float
    side: int | None


@dataclass(frozen=True)
class RosterRow:
    label: str
    pieces: tuple[str, ...]
    depth: int = 0
    note: str = ""
    spent: bool = False


@dataclass(frozen=True)
class RosterGroup:
    id: str
    title: str
    status: str
    rows: tuple[RosterRow, ...]


@dataclass(frozen=True)
class Side:
    name: str
    score: str
    score_detail: str
    edge: Path
    roster: tuple[RosterGroup, ...]


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    headline: str
    reason: str
    tally: tuple[tuple[str, str, str, str], ...]  # label, each side's figure, rule


@dataclass(frozen=True)
class Scene:
    table: Table
    turn: int
    turns: int
    phases: tuple[str, ...]
    phase: str
    sides: tuple[Side, Side]
    vp: tuple[int, int]
    tokens: Mapping[str, Token]
    markers: tuple[Marker, ...] = ()
    captions: Mapping[int, str] = field(default_factory=dict)  # by terrain piece
    ruin: Mapping[int, float] = field(default_factory=dict)  # by terrain piece: the share of it destroyed


@dataclass(frozen=True)
class Card:
    """One piece's figures."""

    title: str
    subtitle: str
    side: int
    stats: tuple[tuple[str, str], ...]
    columns: tuple[str, ...]
    weapons: tuple[
        tuple[tuple[str, ...], str, bool], ...
    ]  # cells, a line of keywords, and whether it is used up
    notes: tuple[Row, ...] = ()
    glossary: tuple[tuple[str, str], ...] = ()  # each keyword on the card, and what it means
