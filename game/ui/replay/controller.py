"""Where a replay stands, and how it moves on. It draws nothing."""

from collections.abc import Iterable, Mapping

from game.draw.effects.wrecks import Scar, scars_of
from game.engine.events import Event, Fired
from game.engine.replay import Chapter, Replay, ReplayTurn
from game.engine.scene import Scene, Token
from game.engine.story.chronicle import report_at
from game.engine.story.trails import Trails, trails_of
from game.engine.story.turn_report import TurnReport
from game.ui.battle.animation.playback import Playback
from game.ui.battle.animation.soundtrack import Soundtrack
from game.ui.battle.animation.timing import SPEEDS
from game.ui.battle.moments.commentary import Commentary
from game.ui.screen import Host

_REST_SECONDS = 0.7  # seconds for which play stays on each activation's outcome
_TURN_REST_SECONDS = 3.5  # and on the card that ends a turn


class ReplayController:
    """Steps, jumps and plays through a replay. A direction is 1 for forward and −1 for back."""

    def __init__(self, host: Host, replay: Replay, position: int) -> None:
        self._host, self.replay = host, replay
        self.position = position
        self.playback: Playback | None = None  # the animation of the step that starts at the position
        self.soundtrack = Soundtrack(host.mixer)
        self.is_playing = False
        self.pace = 1  # a multiple of the speed in the settings
        self._goal = position  # the position at which the animation will stop
        self._rest_left = 0.0
        self.commentary = Commentary(host)
        self._scars: tuple[int, tuple[Scar, ...]] = 0, ()  # a position, and the marks that are there by then
        self._told: tuple[int | None, Trails, TurnReport | None] = None, Trails(), None  # for one position
        self._closed_at: int | None = None  # the position whose turn's card has been closed

    @property
    def scene(self) -> Scene:
        """The scene on show. During an animation, the models are in `tokens` instead."""
        return self.playback.scene if self.playback else self.replay.scene(self.position)

    @property
    def tokens(self) -> Mapping[str, Token]:
        return self.playback.tokens if self.playback else self.scene.tokens

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.playback is not None

    @property
    def shown_events(self) -> list[Event]:
        """The events of the log that the animation has finished showing."""
        if self.playback is None:
            return self.replay.events(0, self.position)
        return self.replay.events(0, self.position + 1)[: -len(self.playback.waiting)]

    @property
    def scars(self) -> tuple[Scar, ...]:
        """The wrecks and scorch marks on the table, apart from any that the playback itself draws."""
        if self._scars[0] != self.position:
            self._scars = self.position, scars_of(self.replay.events(0, self.position))
        return self._scars[1]

    @property
    def chapter(self) -> Chapter | None:
        """The chapter being shown.

        It is None until the history has been read, so that drawing never waits.
        """
        return self.replay.chapter_at(self._arriving_at) if self.replay.is_read else None

    @property
    def trails(self) -> Trails:
        """The trails of the chapter that led to the position, while nothing is being animated."""
        return self._story()[0]

    @property
    def turn_report(self) -> TurnReport | None:
        """The report on the turn that ends at the position, while nothing is being animated."""
        _, report = self._story()
        return None if self._closed_at == self.position else report

    def close_turn_report(self) -> None:
        self._closed_at = self.position

    def _story(self) -> tuple[Trails, TurnReport | None]:
        replay, position, chapter = self.replay, self.position, self.chapter
        if self.playback or chapter is None:
            return Trails(), None
        if self._told[0] != position:
            events = replay.events(chapter.start, position)
            trails = trails_of(replay.scene(chapter.start), replay.scene(position), events)
            self._told, self._closed_at = (position, trails, report_at(replay, position)), None
        return self._told[1:]

    @property
    def _arriving_at(self) -> int:
        """The position at the end of the step that is being animated, or else the present one."""
        return self.position + 1 if self.playback else self.position

    def jump(self, position: int) -> None:
        """Go straight to a position. It shows no news, and only such dice as its activation left laid."""
        self._stop_at(position)
        self.commentary.banners.clear()
        self._tell(self.position, self.position)

    def watch(self, position: int, event: int = 0) -> None:
        """Play the step that starts at a position, from the last shots before one of its events, if any."""
        self.jump(position)
        self.by_checkpoint(1)
        events = self.replay.events(position, position + 1)
        shots = [index for index, earlier in enumerate(events[:event]) if isinstance(earlier.effect, Fired)]
        if self.playback and shots:
            self.playback.skip_to(shots[-1])
            self.commentary.banners.clear()
            log = self.replay.events(0, position + 1)
            self.commentary.begin(log, len(log) - len(self.playback.waiting))
            self.commentary.follow(self.playback)

    def _stop_at(self, position: int) -> None:
        if self.playback:
            self._host.mixer.fade_out()
        self.position = self._goal = min(max(position, 0), self.replay.last)
        self.playback, self.is_playing = None, False

    def by_checkpoint(self, direction: int) -> None:
        self._step(range(self.replay.last + 1), direction)

    def by_activation(self, direction: int) -> None:
        self._step(self._end_positions(self.replay.chapters), direction)

    def by_turn(self, direction: int) -> None:
        self.jump(_next_stop(self._end_positions(self.replay.turns), self.position, direction))

    def toggle_play(self) -> None:
        """Play or pause. A pause lets the step being shown finish, and at the end, play starts again."""
        if self.is_playing:
            self.is_playing, self._goal = False, self._arriving_at
            return
        if self.position == self.replay.last:
            self.jump(0)
        self.is_playing, self._rest_left = self.replay.last > 0, 0

    def tick(self, seconds: float) -> None:
        self.commentary.tick(seconds)
        seconds *= self.pace * SPEEDS.get(self._host.settings.animation, 1)
        if self.playback:
            for cue in self.playback.tick(seconds):
                self.soundtrack.follow(cue, self.playback.scene)
            self.commentary.follow(self.playback)
            if self.playback.event is None:
                self.position += 1
                self._advance()
        elif self.is_playing:
            self._rest_left -= seconds
            if self._rest_left <= 0:
                self._goal = _next_stop(self._end_positions(self.replay.chapters), self.position, 1)
                self._advance()

    def _step(self, stops: Iterable[int], direction: int) -> None:
        """Go to the next stop. Forward is animated, and cuts short any animation. Back is at once."""
        if direction < 0:
            self.jump(_next_stop(stops, self._arriving_at, direction))
        else:
            self.commentary.banners.dismiss()
            if self.playback:  # its news is still told
                self.commentary.follow(None)
                self._tell(self.position + 1, self._goal)
            self._stop_at(self._goal)
            self._goal = _next_stop(stops, self.position, direction)
            self._advance()

    def _advance(self) -> None:
        """Start animating the next step that has something to show, or else jump to the goal."""
        replay, is_animated = self.replay, self._host.settings.animation in SPEEDS
        while is_animated and self.position < self._goal:
            events = replay.events(self.position, self.position + 1)
            before, after = replay.scene(self.position), replay.scene(self.position + 1)
            self.playback = Playback(before, events, after, replay.events(0, self.position))
            if self.playback.event:
                self._tell(self.position, self.position + 1, self.playback)
                return
            self.soundtrack.sum_up(events, self.playback.scene)
            self.position += 1
        if self.position < self._goal:
            self.soundtrack.sum_up(replay.events(self.position, self._goal), replay.scene(self.position))
            self._tell(self.position, self._goal)
        self.position, self.playback = self._goal, None
        self._rest_left = _TURN_REST_SECONDS if self.turn_report else _REST_SECONDS
        if self.position >= replay.last:
            self.is_playing = False

    def _tell(self, start: int, end: int, playback: Playback | None = None) -> None:
        """Have the events between two positions told: as a playback reaches them, or else all at once."""
        replay = self.replay
        chapter = replay.chapter_at(end) if replay.is_read and playback is None else None
        dice_from = min(chapter.start, start) if chapter else start
        first, first_dice = (len(replay.events(0, position)) for position in (start, dice_from))
        self.commentary.begin(replay.events(0, end), first, first_dice)
        self.commentary.follow(playback)

    @staticmethod
    def _end_positions(parts: Iterable[Chapter | ReplayTurn]) -> list[int]:
        return [0, *(part.end for part in parts)]


def _next_stop(stops: Iterable[int], position: int, direction: int) -> int:
    """Return the nearest stop in one direction, or the position itself if there is none."""
    beyond = (stop for stop in stops if (stop - position) * direction > 0)
    return min(beyond, key=lambda stop: abs(stop - position), default=position)
