"""A position as the window sees it: plain data, with no rules left to apply."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from shapely.geometry.base import BaseGeometry as Shape

from game.engine.cards import HandCard
from game.engine.glossary import NO_GLOSSARY, Glossary
from game.engine.marks import Mark, Row
from game.table.measure import Path, Point
from game.table.terrain import Access, Table


class EffectIcon(Enum):
    """The picture on the badge of a lasting effect, which shows what it changes."""

    ACCURACY = auto()
    ENERGY = auto()
    EVASION = auto()
    ARMOUR = auto()
    SAVE = auto()
    MOVE = auto()
    CLOSE_COMBAT = auto()
    FORTITUDE = auto()
    SEARCH = auto()


class LastingEffect(NamedTuple):
    """Something that helps or harms a model for a while, such as a command card."""

    icon: EffectIcon
    is_helpful: bool
    text: str


@dataclass(frozen=True)
class Token:
    """One model, as it is drawn."""

    id: str
    side: int
    art: str
    radius: float
    at: Point | None  # None while it is off the table or inside something
    facing: float
    health: tuple[int, int]  # what it has left, and what it started with
    flying: bool = False
    can_fly: bool = False
    has_engine: bool = False  # on the ground it sounds like a vehicle, and not like feet
    spent: bool = False  # it has acted this turn
    active: bool = False  # it is acting now
    cargo: int = 0  # how many models are inside it
    commander: bool = False
    indoors: bool = False  # out of sight in a building, so drawn as a badge with `cargo` as its number
    at_wall: bool = False
    garrison: str = ""  # the name of the terrain that it occupies
    aboard: str = ""  # the piece that carries it
    is_marker: bool = False  # it only stands for a model that is off the table
    has_prize: bool = False
    mood: int = 0  # steps above or below its usual temper, from −2 to 2
    mood_word: str = ""  # what the rules call that: "panicked"
    marks: tuple[Mark, ...] = ()  # shown while it is pointed at
    effects: tuple[LastingEffect, ...] = ()
    short_role: str = ""  # one model of a squad wears this, as on the name tag, when the view is wide

    @property
    def reach(self) -> float:
        """The radius of what is drawn for it."""
        return 0.9 if self.indoors else self.radius

    def in_the_open(self) -> "Token":
        """Return the token as it looks while it moves: on the table, and not yet spent."""
        cargo, health = (0, (1, 1)) if self.indoors else (self.cargo, self.health)
        return replace(
            self, spent=False, indoors=False, at_wall=False, is_marker=False, cargo=cargo, health=health
        )


def active_pieces(tokens: Mapping[str, Token]) -> tuple[str, ...]:
    """Return the pieces that are acting."""
    return tuple(piece for piece, token in tokens.items() if token.active)


class MarkerIcon(Enum):
    """The picture on a marker."""

    FLAG = auto()  # ground to hold
    SECRET = auto()  # a prize to search for
    PRIZE = auto()
    CLUE = auto()  # something for just one side to find


class Outlook(NamedTuple):
    """Who would hold a marker if the turn ended now."""

    side: int | None
    is_contested: bool  # both sides are there, and neither would have it
    explanation: str
    claimers: tuple[str, ...] | None = None  # the pieces that count, unless it is all that touch its ground


@dataclass(frozen=True)
class Marker:
    """A spot on the table that matters to the mission."""

    at: Point
    radius: float
    side: int | None  # the side that holds it
    icon: MarkerIcon = MarkerIcon.FLAG
    label: str = ""
    caption: str = ""  # written beside it
    ground: Shape | None = None  # where it is claimed from, if that is not all within its radius
    outlook: Outlook | None = None  # None for a marker that sides do not claim

    @property
    def expected_side(self) -> int | None:
        """The side that would hold it if the turn ended now."""
        return self.outlook.side if self.outlook else self.side

    @property
    def is_contested(self) -> bool:
        return self.outlook is not None and self.outlook.is_contested


class Holding(NamedTuple):
    """Something that a side can have to its credit in the mission, such as a focal point."""

    noun: str  # such as "point" or "the centre"
    label: str  # its number, if there are several
    side: int | None
    verb: str = "took"  # how that side came by it
    icon: MarkerIcon = MarkerIcon.FLAG

    @property
    def name(self) -> str:
        return f"{self.noun} {self.label}".strip()


@dataclass(frozen=True)
class MissionArea:
    """A rectangle of the table that the mission marks out."""

    box: tuple[float, float, float, float]  # left, top, right, bottom
    side: int | None
    label: str = ""
    standing: str = ""  # words on who controls it


class DoorState(StrEnum):
    """Whether a door is open, closed or destroyed."""

    OPEN = "open"
    CLOSED = "closed"
    DESTROYED = "destroyed"


@dataclass(frozen=True)
class Door:
    """One door, as it is drawn."""

    position: DoorState
    access: Access
    side: int | None = None  # the side that controls it
    label: str = ""


class Hazard(StrEnum):
    """A danger that fills a section."""

    FIRE = "fire"
    VOID = "void"


@dataclass(frozen=True)
class Section:
    """A stretch of floor that is all connected, until some door opens or closes."""

    shape: Shape
    tint: int  # sections with different numbers are told apart by colour
    label: str = ""
    hazard: Hazard | None = None


class TallyRow(NamedTuple):
    """One row of the table that shows how the score comes about."""

    label: str
    figures: tuple[int, int]  # one for each side
    rule: str
    is_vp: bool = False
    source: str = ""  # what its VP are for, or the VP that its figures go towards: "air cover"


class RoleWords(NamedTuple):
    """What a unit is for: a few words for the roster, and perhaps one for its name tag."""

    words: str
    short: str = ""


@dataclass(frozen=True)
class RosterRow:
    """One line of the roster: a squad, or one kind of model in it."""

    name: str
    pieces: tuple[str, ...]
    depth: int = 0  # how many transports it is inside
    note: str = ""
    spent: bool = False
    art: str = ""
    role: str = ""  # what it is for, in a few words: "Shoots aircraft"
    short_role: str = ""  # the part of that which is worth a place on its name tag: "AA"
    full_strength: int = 0  # how many models it started with
    noun: str = ""  # what one of its models is called, if the row is a whole squad of one kind
    shows_count: bool = False
    usual_role: str = ""  # its role without anything that passes, such as being empty, if that differs

    @property
    def label(self) -> str:
        """Its name, with the number of its pieces if it shows that: "Sabres A ×3"."""
        return f"{self.name} ×{len(self.pieces)}" if self.shows_count else self.name


GroupStatus = Literal["ready", "active", "done", "lost", ""]
"""How far a roster's group has got in this turn, in the word that is shown. It is "" if it never acts."""


@dataclass(frozen=True)
class RosterGroup:
    """A box in the roster, for the models that are activated together."""

    id: str
    title: str
    status: GroupStatus
    rows: tuple[RosterRow, ...]
    is_one_squad: bool = False  # its rows are only the kinds of model in it
    lost: tuple[RosterRow, ...] = ()  # the rows whose models are all gone, and which so have no pieces
    rows_act_alone: bool = False  # it only gathers rows of one status, each of which is activated by itself

    @property
    def all_rows(self) -> tuple[RosterRow, ...]:
        """Its living rows, and then its lost ones."""
        return self.rows + self.lost

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(piece for row in self.rows for piece in row.pieces)


@dataclass(frozen=True)
class Side:
    """What the window shows of one side: its name, score, roster and cards."""

    name: str
    score: str
    edges: tuple[Path, ...]  # the edges by which it comes on. Its name is written beside the first
    roster: tuple[RosterGroup, ...]
    hand: tuple[HandCard, ...] | None = None  # None in a game without cards
    influence: tuple[Mark, ...] = ()  # where its cards reach
    faction: str = ""  # which picks its colours

    @property
    def acting(self) -> RosterGroup | None:
        """The group that is in the middle of its activation, if any."""
        return next((group for group in self.roster if group.status == "active"), None)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. The winner is None for a draw."""

    winner: int | None
    headline: str
    reason: str


@dataclass(frozen=True)
class Scene:
    """All that the window draws of one position. `Ruleset.scene` makes it."""

    table: Table
    turn: int
    turns: int
    phases: tuple[str, ...]
    phase: str
    sides: tuple[Side, Side]
    vp: tuple[int, int]
    tokens: Mapping[str, Token]
    markers: tuple[Marker, ...] = ()
    plots: tuple[MissionArea, ...] = ()
    captions: Mapping[int, str] = field(default_factory=dict)  # by terrain piece
    notable_terrain: frozenset[int] = frozenset()  # the pieces that are occupied, damaged or hold a marker
    ruin: Mapping[int, float] = field(default_factory=dict)  # by terrain piece: the share of it destroyed
    towers: tuple[int, ...] = ()  # the buildings that are too tall to fly over, by terrain piece
    tally: tuple[TallyRow, ...] = ()  # how the score comes about
    standing: tuple[Row, ...] = ()  # the mission, and the state of each thing that scores in it
    turn_word: str = "Turn"  # what this game calls one of its `turns`
    is_setting_up: bool = False
    doors: Mapping[int, Door] = field(default_factory=dict)  # by terrain piece
    sections: tuple[Section, ...] = ()
    is_dark: bool = False
    conditions: tuple[Row, ...] = ()  # what holds all over the table for now: a name, its effect, a rule
    mission: str = ""  # how to win, in a few words: "Hold the three points"
    holdings: tuple[Holding, ...] = ()
    tie_break: TallyRow | None = None  # what settles the game if the VP are level
    final_award: TallyRow | None = None  # the VP that are added only at the end, as things stand
    glossary: Glossary = field(default=NO_GLOSSARY, compare=False)  # what the game's words mean

    @property
    def when(self) -> str:
        """Such words as "Turn 2 of 6"."""
        return "Set-up" if self.is_setting_up else f"{self.turn_word} {self.turn} of {self.turns}"

    def row_mates(self, piece: str) -> tuple[str, ...]:
        """Return all the pieces in a piece's row of the roster, or none if it is in no row."""
        rows = (row for side in self.sides for group in side.roster for row in group.rows)
        return next((row.pieces for row in rows if piece in row.pieces), ())

    def health_of(self, pieces: Iterable[str]) -> int:
        """Return the health that some pieces have left between them.

        A badge counts for all that are out of sight with it.
        """
        tokens = filter(None, map(self.tokens.get, pieces))
        return sum(token.health[0] for token in tokens if token.at or not token.indoors)


@dataclass(frozen=True)
class StatCard:
    """One piece's stat card."""

    title: str
    subtitle: str
    side: int
    stats: tuple[tuple[str, str], ...]
    columns: tuple[str, ...]
    # For each weapon: its cells under `columns`, a line of keywords, and whether it is used up.
    weapons: tuple[tuple[tuple[str, ...], str, bool], ...]
    notes: tuple[Row, ...] = ()
    glossary: Glossary = NO_GLOSSARY  # what its figures and keywords mean
    # For each stat that a rule changes: its name, its printed figure and the rule.
    originals: tuple[tuple[str, str, str], ...] = ()

    @property
    def wording(self) -> str:
        """All the text of the card in which a keyword can appear."""
        parts = (
            [value for _, value in self.stats]
            + [keywords for _, keywords, _ in self.weapons]
            + [note.label for note in self.notes]
        )
        return "\n".join(parts)
