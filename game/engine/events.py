"""What happened. The log, the animations and the replay only read these."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from game.engine.answers import Route
from game.table.measure import Point

FAILED, PASSED, LIT, STRUCK = range(4)
"""What came of a die. A lit one counted double or found its match, and a struck one was cancelled."""


class Moved(Struct, frozen=True, tag="moved", omit_defaults=True):
    """An effect: pieces move along their routes."""

    routes: tuple[Route, ...]
    flying: bool = False


class Landed(Struct, frozen=True, tag="landed", omit_defaults=True):
    """An effect: aircraft touch down where they are, or lift off."""

    pieces: tuple[str, ...]
    is_take_off: bool = False


class WeaponKind(StrEnum):
    """What a weapon looks and sounds like. It has no bearing on the rules."""

    GUN = "gun"
    RAILGUN = "railgun"
    GATLING = "gatling"
    MISSILE = "missile"
    PLASMA = "plasma"
    FLAME = "flame"
    BEAM = "beam"
    ARTILLERY = "artillery"
    MELEE = "melee"


class Fired(Struct, frozen=True, tag="fired", omit_defaults=True):
    """An effect: shots fly along some lines."""

    lines: tuple[tuple[Point, Point], ...]
    weapon: WeaponKind = WeaponKind.GUN
    shooters: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # empty for a shot at terrain


class BlastKind(StrEnum):
    """What a blast looks and sounds like."""

    EXPLOSION = "explosion"
    COLLAPSE = "collapse"
    CLASH = "clash"  # a fight at close quarters


class Wreck(Struct, frozen=True, array_like=True):
    """What is left of a destroyed model. It is only decoration."""

    art: str
    side: Annotated[int, Meta(ge=0, le=1)]
    radius: Annotated[float, Meta(gt=0, le=12)]
    facing: float
    falls: bool = False  # it was destroyed in the air


class Removed(Struct, frozen=True, tag="removed", omit_defaults=True):
    """An effect: pieces leave the table, with a blast of some radius if they are destroyed."""

    pieces: tuple[str, ...]
    at: Point | None = None
    blast: float = 0.0
    kind: BlastKind = BlastKind.EXPLOSION
    wreck: Wreck | None = None  # what stays at `at`
    routes: tuple[Route, ...] = ()  # the way that pieces go into a transport or a building


class DiceLaid(Struct, frozen=True, tag="laid", omit_defaults=True):
    """An effect: the event's dice stay on show as a row, to be compared with the rows around it."""

    stage: str  # the heading of the rows that belong together
    clears: bool = False  # it is the first row of a new roll, and clears the old rows away
    is_counted: bool = False  # only its successes matter, and not which faces match


class Stakes(Struct, frozen=True, array_like=True):
    """Whose dice an event shows, and what they stood to gain. A hazard's dice are nobody's."""

    side: Annotated[int, Meta(ge=0, le=1)]
    purpose: str  # rolls with the same words are counted together
    ways: Annotated[int, Meta(ge=0, le=8)] = 0  # faces on which each die succeeds, or 0 if it is only read


class Dealt(Struct, frozen=True, array_like=True):
    """Damage that one piece did, without any that was more than the target had left."""

    by: str
    to: str | None  # None for terrain
    amount: Annotated[int, Meta(ge=0)]


class Mishap(Struct, frozen=True, array_like=True):
    """The loss of some pieces to something other than an enemy's attack."""

    pieces: tuple[str, ...]
    cause: str  # words that can follow "lost", such as "to falling masonry"


class HeadlineKind(StrEnum):
    """The sort of news that a headline brings."""

    SHOT_DOWN = "shot down"
    COMMANDER_KILLED = "commander killed"
    SQUAD_DESTROYED = "squad destroyed"
    COLLAPSE = "collapse"
    FIND = "find"
    EXTRACTION = "extraction"
    POINT_TAKEN = "point taken"
    POINT_LOST = "point lost"  # it has turned neutral, and the headline's side is the one that held it
    CATASTROPHE = "catastrophe"
    CARD = "card"  # the headline's side is the one that played it


class Headline(Struct, frozen=True, omit_defaults=True):
    """News that a player would shout about. The window gives it a banner, and the result retells it."""

    kind: HeadlineKind
    title: str
    text: str = ""
    side: Annotated[int, Meta(ge=0, le=1)] | None = None  # the side that it is about
    art: str = ""  # the picture of the model that it is about
    at: Point | None = None

    @property
    def is_retold(self) -> bool:
        """Whether it still matters after the game. A card that was played matters only at the time."""
        return self.kind is not HeadlineKind.CARD


class RollTitle(Struct, frozen=True, omit_defaults=True):
    """What some dice are rolled for, by whom and where. It heads the box that the window shows them in."""

    text: str  # such as "Rapiers react"
    subject: str = ""  # such as "at Marauder B"
    side: Annotated[int, Meta(ge=0, le=1)] | None = None  # None for a hazard, or a roll of both sides
    at: Point | None = None  # the middle of the target, if it is on the table
    radius: Annotated[float, Meta(ge=0)] = 0.0  # the target's


class Event(Struct, frozen=True, omit_defaults=True):
    """One thing that happened: a line of the log, with any dice that were rolled and an effect to animate."""

    text: str  # empty for an event that is only animated
    rule: str = ""  # the number of the rulebook's paragraph
    side: Annotated[int, Meta(ge=0, le=1)] | None = None
    detail: bool = False  # it is indented under the line before it
    dice: tuple[Annotated[int, Meta(ge=1, le=8)], ...] = ()
    successes: tuple[Annotated[int, Meta(ge=FAILED, le=STRUCK)], ...] = ()  # what came of each die
    also: tuple[str, ...] = ()  # further rules that bore on it
    effect: Moved | Landed | Fired | Removed | DiceLaid | None = None
    stakes: Stakes | None = None
    dealt: tuple[Dealt, ...] = ()
    # How many faces its dice have.
    die_faces: Annotated[int, Meta(ge=6, le=8)] = field(default=6, name="sides")
    reveals: str = ""  # if it shows a secret, the sentence that warns of that before an undo
    is_note: bool = False  # it tells what the players did outside the rules, and no undo removes it
    headline: Headline | None = None
    title: RollTitle | None = None  # it opens a roll, which takes in the details that follow it
    # With dice, what they are called while they tumble, if the text gives their result away. With none,
    # a heading for the rows of dice that follow.
    label: str = ""
    result: str = ""  # what came of the roll, in a few words for the foot of that box
    opens_turn: bool = False  # it is the first event of a turn
    mishap: Mishap | None = None
    delayed: str = ""  # a piece of the squad that has failed its roll to arrive

    @property
    def moves_or_fires(self) -> bool:
        return isinstance(self.effect, Moved | Fired)
