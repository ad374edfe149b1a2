"""A game's history as something to look through. It reads checkpoints and events, and plays nothing."""

import dataclasses
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from game.engine.events import Event
from game.engine.game import AnyGame, Checkpoint, Game, Step
from game.engine.ruleset import Position
from game.engine.scene import RosterGroup, Scene, StatCard
from game.records import replace

SET_UP = 0  # the number of the turn before the first


@dataclass(frozen=True)
class Chapter:
    """One activation, or one of the phases around them, from a position to a later one."""

    start: int
    end: int
    turn: int
    title: str
    side: int | None = None  # whose activation it is
    group: str = ""  # the id of the acting group in that side's roster


@dataclass(frozen=True)
class ReplayTurn:
    """The chapters of one turn."""

    number: int
    chapters: tuple[Chapter, ...]
    word: str  # what this game calls a turn

    @property
    def start(self) -> int:
        return self.chapters[0].start

    @property
    def end(self) -> int:
        return self.chapters[-1].end

    @property
    def title(self) -> str:
        return "Set-up" if self.number == SET_UP else f"{self.word} {self.number}"


class Replay:
    """A game's history, as a row of positions to look through.

    The positions run from 0 to `last`: each checkpoint, and then the present if that is further on.
    """

    def __init__(self, game: AnyGame, earlier: "Replay | None" = None) -> None:
        """Read a game's history. The scenes of an `earlier` replay of it are kept, where they still hold."""
        self.game, self.outcome = game, game.outcome
        self.is_played_out = game.is_played_out
        self._steps = [*game.history, game.step]
        self._states = [step.checkpoint.state for step in self._steps]
        if game.step.events or game.now.state != self._states[-1]:
            self._states.append(game.now.state)
        self.last = len(self._states) - 1
        self._events = game.events
        self._logged = [0, *accumulate(len(step.events) for step in self._steps)]
        self._scenes: dict[int, Scene] = earlier._scenes_shared_with(self) if earlier else {}

    def scene(self, position: int) -> Scene:
        if position not in self._scenes:
            self._scenes[position] = self.game.ruleset.scene(self._view(position))
        return self._scenes[position]

    @property
    def share_read(self) -> float:
        """The share of the scenes that have been worked out.

        `chapters` needs them all, which for a whole game takes a second or two.
        """
        return len(self._scenes) / (self.last + 1)

    @property
    def is_read(self) -> bool:
        return len(self._scenes) > self.last

    def read_ahead(self, count: int) -> None:
        """Work out a few more scenes, so that a window can spread that over its frames."""
        unread = [position for position in range(self.last + 1) if position not in self._scenes]
        for position in unread[:count]:
            self.scene(position)

    def card(self, position: int, piece: str) -> StatCard:
        return self.game.ruleset.card(self._view(position), piece)

    def events(self, start: int, end: int) -> list[Event]:
        """Return what happened between two positions."""
        return self._events[self._logged[start] : self._logged[end]]

    def open_hand(self, position: int, side: int) -> tuple[str, ...] | None:
        """Return the names of a side's cards, or None unless the game was played out.

        Any other game may yet be resumed, so its cards are still secret.
        """
        hand = self.scene(position).sides[side].hand
        return None if hand is None or not self.is_played_out else tuple(card.name for card in hand)

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """The game's activations and phases. A step with nothing to see joins the chapter before it."""
        chapters: list[Chapter] = []
        for start, end in pairwise([0, *filter(self._ends_a_chapter, range(1, self.last + 1))]):
            chapter = self._chapter(start, end)
            is_silent = not any(event.text or event.effect for event in self.events(start, end))
            if is_silent and chapters and chapters[-1].turn == chapter.turn:
                chapter = dataclasses.replace(chapters.pop(), end=end)
            chapters.append(chapter)
        return tuple(chapters)

    @cached_property
    def turns(self) -> tuple[ReplayTurn, ...]:
        word, parts = self.scene(0).turn_word, groupby(self.chapters, lambda chapter: chapter.turn)
        return tuple(ReplayTurn(turn, tuple(chapters), word) for turn, chapters in parts)

    def chapter_at(self, position: int) -> Chapter | None:
        """Return the chapter that led to a position, or None for the first position."""
        if position == 0:
            return None
        return self.chapters[bisect_left(self.chapters, position, key=lambda chapter: chapter.end)]

    def acting(self, position: int) -> tuple[int, RosterGroup] | None:
        """Return the side and the group that are in the middle of an activation, if any are."""
        sides = enumerate(self.scene(position).sides)
        return next(((side, info.acting) for side, info in sides if info.acting), None)

    def is_half_played(self, position: int) -> bool:
        """Return whether a position is the present, in the middle of a step, and so not a checkpoint."""
        return position == len(self._steps)

    def can_branch(self, position: int) -> bool:
        """Return whether play can go on from a position, as it can from all but a finished game's last."""
        return position < self.last or self.outcome is None

    def branch(self, position: int, seed: int | None = None) -> AnyGame:
        """Return a separate game with the same past. With a seed, its dice from a checkpoint on are new."""
        game = self.game
        if self.is_half_played(position):
            step, past = self._steps[-1], self._steps[:-1]
        else:
            start, past = self._steps[position].checkpoint, self._steps[:position]
            dice = start.dice if seed is None else replace(start.dice, seed=seed)
            step = Step(Checkpoint(start.state, dice))
        branch = Game(game.ruleset, game.setup, step, past)
        branch.orders, branch.players = dict(game.orders), game.players
        return branch

    def _scenes_shared_with(self, other: "Replay") -> dict[int, Scene]:
        return {
            position: scene
            for position, scene in self._scenes.items()
            if position <= other.last and other._states[position] is self._states[position]
        }

    def _view(self, position: int) -> Position:
        return self.game.ruleset.view(self.game.setup, self._states[position])

    def _turn_at(self, position: int) -> int:
        scene = self.scene(position)
        return SET_UP if scene.is_setting_up or scene.phase not in scene.phases else scene.turn

    def _ends_a_chapter(self, position: int) -> bool:
        before, after = self.scene(position - 1), self.scene(position)
        acted, acts = self._acting_group(position - 1), self._acting_group(position)
        return (
            position == self.last
            or (before.turn, before.phase) != (after.turn, after.phase)
            or acted not in (None, acts)
        )

    def _acting_group(self, position: int) -> str | None:
        acting = self.acting(position)
        return acting[1].id if acting else None

    def _chapter(self, start: int, end: int) -> Chapter:
        scene, turn = self.scene(start), self._turn_at(start)
        if (acting := next(filter(None, map(self.acting, range(start, end + 1))), None)) is None:
            return Chapter(start, end, turn, scene.phase or "Deployment")
        side, group = acting
        return Chapter(start, end, turn, f"{scene.sides[side].name}: {group.title}", side, group.id)
