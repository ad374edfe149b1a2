"""Where a replay stands, and how it moves on. It draws nothing."""

from collections.abc import Iterable

from game.engine.events import Event
from game.engine.replay import Chapter, Replay, Turn
from game.ui.battle.playback import SPEEDS, Playback
from game.ui.screen import Host

_REST = 0.7  # seconds for which play stays on each activation's outcome


class Projector:
    def __init__(self, host: Host, replay: Replay, position: int) -> None:
        self._host, self.replay = host, replay
        self.position = position
        self.playback: Playback | None = None  # of the step that starts at the position
        self.is_playing = False
        self.pace = 1
        self._goal = position
        self._rest = 0.0

    @property
    def shown_events(self) -> list[Event]:
        """The log runs no further ahead than the animation."""
        if self.playback is None:
            return self.replay.events(0, self.position)
        return self.replay.events(0, self.position + 1)[: -len(self.playback.waiting)]

    @property
    def chapter(self) -> Chapter | None:
        """The one being shown. Drawing asks for it, and must not wait for the history to be read."""
        position = self.position + (self.playback is not None)
        return self.replay.chapter_at(position) if self.replay.is_read else None

    def jump(self, position: int) -> None:
        self.position = self._goal = min(max(position, 0), self.replay.last)
        self.playback, self.is_playing = None, False

    def by_checkpoint(self, way: int) -> None:
        self._step(range(self.replay.last + 1), way)

    def by_activation(self, way: int) -> None:
        self._step(self._ends(self.replay.chapters), way)

    def by_turn(self, way: int) -> None:
        self.jump(_next(self._ends(self.replay.turns), self.position, way))

    def toggle(self) -> None:
        """A pause lets the step that is being shown finish. At the end, play starts again."""
        if self.is_playing:
            self.is_playing, self._goal = False, self.position + (self.playback is not None)
            return
        if self.position == self.replay.last:
            self.jump(0)
        self.is_playing, self._rest = self.replay.last > 0, 0

    def tick(self, seconds: float) -> None:
        seconds *= self.pace * SPEEDS.get(self._host.settings.animation, 1)
        if self.playback:
            self.playback.tick(seconds)
            if self.playback.event is None:
                self.position += 1
                self._go_on()
        elif self.is_playing:
            self._rest -= seconds
            if self._rest <= 0:
                self._goal = _next(self._ends(self.replay.chapters), self.position, 1)
                self._go_on()

    def _step(self, stops: Iterable[int], way: int) -> None:
        """Forward is animated, and cuts short whatever was. Back is at once."""
        if way < 0:
            self.jump(_next(stops, self.position + (self.playback is not None), way))
        else:
            self.jump(self._goal)
            self._goal = _next(stops, self.position, way)
            self._go_on()

    def _go_on(self) -> None:
        """To the next step with something to show, or else to the goal."""
        replay, is_animated = self.replay, self._host.settings.animation in SPEEDS
        while is_animated and self.position < self._goal:
            events = replay.events(self.position, self.position + 1)
            self.playback = Playback(replay.scene(self.position), events)
            if self.playback.event:
                return
            self.position += 1
        self.position, self.playback, self._rest = self._goal, None, _REST
        self.is_playing &= self.position < replay.last

    @staticmethod
    def _ends(parts: Iterable[Chapter | Turn]) -> list[int]:
        return [0, *(part.end for part in parts)]


def _next(stops: Iterable[int], position: int, way: int) -> int:
    """The nearest stop in one direction, or the position itself if there is none."""
    beyond = (stop for stop in stops if (stop - position) * way > 0)
    return min(beyond, key=lambda stop: abs(stop - position), default=position)
