"""A position as the window sees it: plain data, with no rules left to apply."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Mark, Row
from game.table.measure import Path, Point
from game.table.terrain import Access, Table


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
    indoors: bool = False  # out of sight in a building, so drawn as a badge with `cargo` as its number
    at_wall: bool = False
    is_marker: bool = False  # it only stands for a model that is off the table
    has_prize: bool = False
    mood: int = 0  # steps above or below its usual temper, from −2 to 2
    marks: tuple[Mark, ...] = ()  # shown while it is pointed at

    @property
    def reach(self) -> float:
        """The radius of what is drawn for it."""
        return 0.9 if self.indoors else self.radius

    def in_the_open(self) -> "Token":
        """As it looks on the move."""
        cargo, health = (0, (1, 1)) if self.indoors else (self.cargo, self.health)
        return replace(
            self, spent=False, indoors=False, at_wall=False, is_marker=False, cargo=cargo, health=health
        )


class Emblem(Enum):
    FLAG = auto()  # ground to hold
    SECRET = auto()  # a prize to search for
    PRIZE = auto()
    CLUE = auto()  # one side's own thing to find


@dataclass(frozen=True)
class Marker:
    at: Point
    radius: float
    side: int | None
    emblem: Emblem = Emblem.FLAG
    label: str = ""
    caption: str = ""  # written under it


@dataclass(frozen=True)
class Plot:
    """A rectangle of the table that the mission marks out."""

    box: tuple[float, float, float, float]  # left, top, right, bottom
    side: int | None
    label: str = ""
    standing: str = ""  # who controls it


class Position(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    DESTROYED = "destroyed"


@dataclass(frozen=True)
class Door:
    position: Position
    access: Access
    side: int | None = None  # that controls it
    label: str = ""


class Hazard(StrEnum):
    FIRE = "fire"
    VOID = "void"


@dataclass(frozen=True)
class Section:
    """A stretch of floor that is all one, until some door moves."""

    shape: Shape
    tint: int  # sections with different numbers are told apart by colour
    label: str = ""
    hazard: Hazard | None = None


@dataclass(frozen=True)
class HandCard:
    name: str
    uses: tuple[tuple[str, str], ...]  # a heading and a text for each way to play it


Tally = tuple[tuple[str, str, str, str], ...]
"""Rows of a label, each side's figure, and a rule."""


@dataclass(frozen=True)
class RosterRow:
    label: str
    pieces: tuple[str, ...]
    depth: int = 0
    note: str = ""
    spent: bool = False

    @property
    def name(self) -> str:
        """Without the number of its pieces."""
        return self.label.removesuffix(f" ×{len(self.pieces)}")


@dataclass(frozen=True)
class RosterGroup:
    id: str
    title: str
    status: str
    rows: tuple[RosterRow, ...]
    is_one_squad: bool = False  # its rows are only the kinds of model in it


@dataclass(frozen=True)
class Side:
    name: str
    score: str
    edges: tuple[Path, ...]  # that it comes on by. Its name goes by the first
    roster: tuple[RosterGroup, ...]
    hand: tuple[HandCard, ...] | None = None  # None in a game without cards
    influence: tuple[Mark, ...] = ()  # where its cards reach

    @property
    def acting(self) -> RosterGroup | None:
        return next((group for group in self.roster if group.status == "active"), None)


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    headline: str
    reason: str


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
    plots: tuple[Plot, ...] = ()
    captions: Mapping[int, str] = field(default_factory=dict)  # by terrain piece
    ruin: Mapping[int, float] = field(default_factory=dict)  # by terrain piece: the share of it destroyed
    tally: Tally = ()  # how the score comes about
    standing: tuple[Row, ...] = ()  # the mission, and the state of each thing that scores in it
    turn_word: str = "Turn"  # what this game calls one of its `turns`
    is_setting_up: bool = False
    doors: Mapping[int, Door] = field(default_factory=dict)  # by terrain piece
    sections: tuple[Section, ...] = ()
    is_dark: bool = False
    conditions: tuple[Row, ...] = ()  # what holds all over the table for now: a name, its effect, a rule

    @property
    def when(self) -> str:
        return "Set-up" if self.is_setting_up else f"{self.turn_word} {self.turn} of {self.turns}"

    def health_of(self, pieces: Iterable[str]) -> int:
        """What they have left between them. A badge counts for all that are out of sight with it."""
        tokens = filter(None, map(self.tokens.get, pieces))
        return sum(token.health[0] for token in tokens if token.at or not token.indoors)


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
    originals: tuple[
        tuple[str, str, str], ...
    ] = ()  # of each stat that a rule changes: name, figure and rule

    @property
    def wording(self) -> str:
        """All of it in which a keyword can stand."""
        parts = (
            [value for _, value in self.stats]
            + [own[1] for own in self.weapons]
            + [note.label for note in self.notes]
        )
        return "\n".join(parts)

    def meanings(self, words: str) -> list[tuple[str, str]]:
        return [(name, meaning) for name, meaning in self.glossary if name in words]
