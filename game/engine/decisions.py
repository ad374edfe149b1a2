"""The few kinds of question that a step can put to a player.

A step awaits a decision and gets the answer. Only `check` and `forced` run during replay: the
rest serves the window and the computer players, on demand.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import fsum
from random import Random
from typing import Any, Generic, TypeVar, cast

from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Faces, Moves, Pick, Route, Shots
from game.engine.marks import Mark, Preview, Report
from game.engine.slow_work import Slowly
from game.engine.verdict import ALLOWED, Verdict, refused
from game.table.measure import Point, distance

T = TypeVar("T", bound=Answer)
WeaponId = tuple[str, int]
"""A piece's id, and the index of one of its weapons."""

BACK = "another"
"""The id of an option that does nothing but go back to picking who acts. A computer never takes it."""

FIRE = "fire"
"""The id of the offer that gives an `Assign` its shots."""


class EnginePromptKind(StrEnum):
    """The kinds of prompt that the engine itself asks, in any game. Saves hold the values."""

    DICE = "dice"


@dataclass(frozen=True)
class Prompt:
    """What a player is asked, and which side must answer."""

    kind: StrEnum  # a member of the ruleset's `PromptKind`, or of `EnginePromptKind`
    side: int
    title: str
    hint: str = ""
    topic: str = ""  # a standing order on this topic answers it unasked
    referee_may_edit: bool = False  # nothing is half resolved, so the referee may step in
    picks_who_acts: bool = False  # one click on a piece answers all such decisions in a row
    is_listed: bool = False  # it may have too many options for a row of buttons
    subject: str = ""  # the id of what it is about, such as the squad that is to move
    picks_edge: bool = False  # it asks which table edge to take, which a simulation may answer itself
    third_person_title: str = ""  # for a title that says "you" or "your": how it reads on the computer's turn
    rule: str = ""  # the rule that says what may be picked, for refusing a piece that is not offered
    is_about_cards: bool = False  # it asks what to discard or to play as a turn opens

    @property
    def key(self) -> str:
        """The name under which saves record its answer. Code reads `kind` and `subject` instead."""
        return f"{self.kind} {self.subject}" if self.subject else str(self.kind)


@dataclass(frozen=True)
class Option:
    """One thing that a player can pick, by a button or on the table.

    A refused option says why in its verdict.
    """

    id: str
    label: str
    verdict: Verdict = ALLOWED
    pieces: tuple[str, ...] = ()  # clicking one of these picks the option
    marks: tuple[Mark, ...] = ()  # shown while it is pointed at
    is_pass: bool = False  # it declines to do anything
    report: Report | None = None  # the odds of taking it
    area: Shape | None = None  # clicking inside this picks the option
    has_button: bool = True  # if not, it is picked on the table
    # If it uses a secret card: the card's index in the hand, and the index of the use on the card.
    card: tuple[int, int] | None = None
    # What it gives up for good, which the player must confirm: "Sabres will not act this turn".
    forfeits: str = ""
    forfeits_little: bool = False  # so little that it need not be confirmed after all


@dataclass(frozen=True)
class Offer:
    """A button: one way to answer, given what the player has drafted."""

    id: str
    label: str
    answer: Answer
    verdict: Verdict = ALLOWED
    warning: str = ""  # words on the models that it would lose, which the player must confirm
    is_likely: bool = False  # the first likely offer that is allowed is the primary button
    onward: Point | None = None  # where the player was headed, if the move goes on after this
    terrain: int | None = None  # the piece of terrain that its label names


class Decision(ABC, Generic[T]):
    """A question that a step puts to one side.

    A step writes `answer = await decision`. The game stops there until it is given an answer that `check`
    allows.
    """

    def __init__(self, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        self.prompt = prompt
        self.options = tuple(options)

    def __await__(self) -> Generator["Decision[Any]", Answer, T]:
        return cast(T, self.forced() or (yield self))

    def forced(self) -> Answer | None:
        """Return the only legal answer where there is just one, so that nobody is asked."""
        return None

    def check(self, answer: Answer) -> Verdict:
        """Return whether the rules allow an answer, and if not, why not."""
        if isinstance(answer, Pick):
            for option in self.options:
                if option.id == answer.option:
                    return option.verdict
        return refused("", f"That does not answer “{self.prompt.title}”")

    def passes(self) -> list[Answer]:
        """Return the legal answers that decline to do anything."""
        return [Pick(option.id) for option in self.options if option.is_pass and option.verdict]

    def prepare(self) -> Slowly[None]:
        """Work out what the decision proposes ahead of need, so that asking for that is then quick."""
        yield from ()

    @abstractmethod
    def default(self) -> Answer:
        """Return a legal and reasonable answer."""

    @abstractmethod
    def candidates(self, rng: Random) -> list[Answer]:
        """Return a few legal answers, at least one, for a computer player to pick among."""


class Choose(Decision[Pick]):
    """A decision to pick one option, by its button, by one of its pieces or by its area."""

    def __init__(
        self, prompt: Prompt, options: Sequence[Option], guides: Sequence[Mark] = (), always: bool = False
    ) -> None:
        """`always` asks even a question with one answer, so as to show its odds or to keep a hand secret."""
        super().__init__(prompt, options)
        self.guides = tuple(guides)
        self._always = always

    def preview(self, option: Option | None) -> Preview:
        """Return what to show for the option that is pointed at. With none, show the odds of the first."""
        return Preview(option.marks if option else (), (option or self.options[0]).report)

    def _legal(self) -> list[Answer]:
        return [Pick(option.id) for option in self.options if option.verdict]

    def forced(self) -> Answer | None:
        legal = self._legal()
        return legal[0] if len(legal) == 1 and not self._always else None

    def default(self) -> Answer:
        return self._legal()[0]

    def candidates(self, rng: Random) -> list[Answer]:
        return [answer for answer in self._legal() if answer != Pick(BACK)]


class Throw(Decision[Faces]):
    """A request to roll real dice and type in their faces."""

    def __init__(self, prompt: Prompt, seeded: tuple[int, ...], sides: int = 6) -> None:
        super().__init__(prompt)
        self.count, self.die_faces = len(seeded), sides
        self._seeded = seeded

    def check(self, answer: Answer) -> Verdict:
        if not isinstance(answer, Faces):
            return super().check(answer)
        if len(answer.dice) != self.count or not all(1 <= face <= self.die_faces for face in answer.dice):
            progress = f"{len(answer.dice)} of {self.count} so far"
            return refused("", f"Give a face from 1 to {self.die_faces} for each die: {progress}")
        return ALLOWED

    def default(self) -> Answer:
        """Return what the game's seeded dice would have rolled."""
        return Faces(self._seeded)

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.default()]


Routes = tuple[Route, ...]


class Move(Decision[Moves | Pick]):
    """A decision to pick a path for each of some pieces.

    The window keeps a draft of the routes. It starts as `opening`, is changed by `steer` and `adjust`, and is
    given as an answer through one of `offers`.
    """

    pieces: tuple[str, ...]  # the ids of the pieces that are to move

    def check(self, answer: Answer) -> Verdict:
        return self.check_moves(answer) if isinstance(answer, Moves) else super().check(answer)

    def is_opening(self, draft: Routes) -> bool:
        """Return whether a draft is the one that is proposed."""
        return draft == self.opening()

    def quick_preview(self, draft: Routes) -> Preview:
        """Return as much of `preview` as fits in a frame. An order's consequences bring the rest."""
        return self.preview(draft)

    def prepare_guides(self, piece: str) -> Slowly[None]:
        """Work out a piece's `guides` ahead of need."""
        yield from ()

    def prepare_steering(self, lead: str) -> Slowly[None]:
        """Do ahead of need what would make the first `steer` slow. Once that is done, it never pauses."""
        yield from ()

    def lead(self) -> str:
        """Return the most central piece, which the rest follow unless the player takes hold of another."""
        ends = {route.piece: route.path[-1] for route in self.opening()}
        return min(
            ends,
            key=lambda piece: fsum(distance(ends[piece], end) for end in ends.values()),
            default=self.pieces[0],
        )

    @abstractmethod
    def check_moves(self, moves: Moves) -> Verdict: ...

    @abstractmethod
    def opening(self) -> Routes:
        """Return the draft to show before the player has done anything: a proposal, or all standing still."""

    @abstractmethod
    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        """Return a draft in formation, with the lead as near the goal as it may go.

        It carries on from the routes in `after`.
        """

    @abstractmethod
    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        """Return the draft with one piece sent elsewhere."""

    @abstractmethod
    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        """Return marks for the piece's reach, and for whatever else stays put while the player drags."""

    @abstractmethod
    def preview(self, draft: Routes) -> Preview:
        """Return the draft's paths to draw, and a report on what they would cost."""

    def outcome(self, moves: Moves) -> Preview:
        """Return what a legal answer would win or lose, as a report's sections. An order finds its own."""
        return Preview()

    @abstractmethod
    def offers(self, draft: Routes) -> list[Offer]:
        """Return the ways to finish the draft, the likeliest first."""


@dataclass(frozen=True)
class WeaponRow:
    """One weapon in the list that the window shows while a volley is being aimed."""

    id: WeaponId
    label: str
    target: str  # the target's name, or empty while the weapon holds its fire
    detail: str  # how it does against its target, or in short why it has none
    verdict: Verdict
    tip: str = ""  # its figures, in words


class Assign(Decision[Shots | Pick]):
    """A decision to assign weapons to targets.

    The window keeps a draft of the shots. It starts as `opening`, is changed by `aim`, `aim_only_at`,
    `add_target` and `hold`, and is given as an answer through one of `offers`.
    """

    def prepare_aims(self) -> Slowly[None]:
        """Work out ahead of need what each weapon could fire at, but no proposal."""
        yield from ()

    def check(self, answer: Answer) -> Verdict:
        return self.check_shots(answer) if isinstance(answer, Shots) else super().check(answer)

    @abstractmethod
    def check_shots(self, shots: Shots) -> Verdict: ...

    @abstractmethod
    def opening(self) -> Shots:
        """Return a sensible volley, for the player to accept or change."""

    def default(self) -> Answer:
        return self.opening() if self.opening().shots else self.passes()[0]

    @abstractmethod
    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        """Return the draft with one weapon, or all that are of use, aimed at what was clicked.

        If none can be, return the refusal.
        """

    def aim_only_at(self, draft: Shots, target: str, shooter: str | None = None) -> Shots | Verdict:
        """Return the draft with all weapons of use, or all of one piece's, aimed at that very target.

        `aim` may spread them over the target's squad.
        """
        return self.aim(draft, target)

    def add_target(self, draft: Shots, target: str) -> Shots | Verdict:
        """Return the draft with the weapons that lose least by it moved on to one more target."""
        return self.aim(draft, target)

    def hold(self, draft: Shots, weapon: WeaponId) -> Shots:
        """Return the draft without the shots of one row of `weapons`."""
        return Shots(tuple(shot for shot in draft.shots if (shot.piece, shot.weapon) != weapon))

    def target_at(self, point: Point) -> str | None:
        """Return the target at a point of the table that is not a piece, such as a building."""
        return None

    @abstractmethod
    def weapons(self, draft: Shots) -> list[WeaponRow]: ...

    @abstractmethod
    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        """Return lines of fire and odds for the draft, or for the target and weapon that are pointed at."""

    @abstractmethod
    def offers(self, draft: Shots) -> list[Offer]:
        """Return the ways to give the draft as an answer."""
