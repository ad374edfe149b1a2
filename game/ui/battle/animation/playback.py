"""Animating events one after another, and pausing so that something can be seen."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import pygame

from game.draw.overlays import draw_blast, draw_tracer
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.answers import Route
from game.engine.events import DiceLaid, Event, Fired, Moved, Removed
from game.engine.scene import DoorState, Scene, Token
from game.table.measure import heading, length, point_along, subpath
from game.table.terrain import path_shape, terrain_of
from game.ui.battle.animation.timing import SPEEDS, Cue, Stage, timing_of


class Pause:
    """Time in which to see something coming. The animation setting stretches it, or cuts it out."""

    def __init__(self, seconds: float) -> None:
        self._seconds_left = seconds

    def tick(self, seconds: float, speed: str) -> bool:
        """Let some time pass, and return whether the pause is over."""
        if speed in SPEEDS:
            self._seconds_left -= seconds * SPEEDS[speed]
        else:
            self._seconds_left = 0
        return self._seconds_left <= 0


class Playback:
    """The animation of some events, from the scene before them. The game itself has already moved on."""

    def __init__(self, before: Scene, events: Sequence[Event]) -> None:
        self.scene = before
        self.waiting = deque(events)  # the event being shown, and those still to come
        self._tokens = dict(before.tokens)
        self._elapsed = 0.0
        self.caption = ""
        self._stages = deque(Stage)  # those that the present event has yet to reach
        self._cues: list[Cue] = []
        self._advance(0)

    @property
    def event(self) -> Event | None:
        return self.waiting[0] if self.waiting else None

    @property
    def progress(self) -> float:
        """How far the current event's animation has got, from 0 to 1."""
        return min(self._elapsed / timing_of(self.waiting[0]).total, 1.0)

    @property
    def dice_progress(self) -> float:
        """How far the current event's dice have got, from 0 to 1. They come before its effect."""
        return _share(self._elapsed, timing_of(self.waiting[0]).dice)

    @property
    def effect_progress(self) -> float:
        """How far the current event's effect has got, from 0 to 1."""
        timing = timing_of(self.waiting[0])
        return _share(self._elapsed - timing.dice, timing.effect)

    @property
    def tokens(self) -> dict[str, Token]:
        """The models, where the animation has them."""
        return self._tokens_at(self.effect_progress)

    @property
    def is_told(self) -> bool:
        """Whether the current event's dice have been read, so that its outcome may be shown."""
        return Stage.EFFECT not in self._stages

    @property
    def shows_dice_rows(self) -> bool:
        """Whether the event's dice go into the rows, and so need no banner."""
        return self.event is not None and isinstance(self.event.effect, DiceLaid)

    def tick(self, seconds: float) -> list[Cue]:
        """Let some time pass, and return the cues that have come since the last call."""
        self._advance(seconds)
        cues, self._cues = self._cues, []
        return cues

    def _advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while event := self.event:
            timing = timing_of(event)
            while self._stages and timing.time_of(self._stages[0]) <= self._elapsed:
                self._reach(Cue(event, self._stages.popleft()))
            if self._elapsed < timing.total:
                return
            self._tokens = self._tokens_at(1)
            self._elapsed -= timing.total
            self.waiting.popleft()
            self._stages = deque(Stage)

    def _reach(self, cue: Cue) -> None:
        self._cues.append(cue)
        if cue.stage is Stage.EFFECT:
            if cue.event.text and not cue.event.detail:
                self.caption = cue.event.text
            self._update_doors(cue.event)

    def draw(self, surface: pygame.Surface, view: Viewport) -> None:
        event, progress = self.waiting[0], self.effect_progress
        draw_tokens(surface, view, self._tokens_at(progress).values())
        if not 0 < progress < 1:
            return
        if isinstance(event.effect, Fired):
            for line in event.effect.lines:
                draw_tracer(surface, view, line, event.side or 0, progress)
        elif isinstance(event.effect, Removed) and event.effect.at and event.effect.blast:
            draw_blast(surface, view, event.effect.at, event.effect.blast, progress)

    def _update_doors(self, event: Event) -> None:
        """Open or destroy doors in the old scene, so that nothing is seen to walk through a shut one."""
        effect, doors = event.effect, self.scene.doors
        if not doors:
            return
        terrain = terrain_of(self.scene.table)
        if isinstance(effect, Moved):
            crossed = (piece for route in effect.routes for piece in terrain.near(path_shape(route.path)))
            pieces = [door for door in crossed if door in doors and doors[door].position is DoorState.CLOSED]
            position = DoorState.OPEN
        elif isinstance(effect, Removed) and effect.at and not effect.pieces:
            pieces, position = [door for door in terrain.at(effect.at) if door in doors], DoorState.DESTROYED
        else:
            return
        changed = {**doors, **{door: replace(doors[door], position=position) for door in pieces}}
        if changed != doors:
            self.scene = replace(self.scene, doors=changed)

    def _tokens_at(self, progress: float) -> dict[str, Token]:
        effect, tokens = self.waiting[0].effect, dict(self._tokens)
        if isinstance(effect, Moved):
            for route in (route for route in effect.routes if route.piece in tokens):
                tokens[route.piece] = _token_along_route(tokens[route.piece], route, effect.flying, progress)
        elif isinstance(effect, Removed) and progress > 0.35:
            tokens |= {piece: replace(tokens[piece], at=None) for piece in effect.pieces if piece in tokens}
        return tokens


def _share(elapsed: float, seconds: float) -> float:
    """Return how much of some seconds has passed, from 0 to 1."""
    if elapsed >= seconds:
        return 1.0
    return elapsed / seconds if elapsed > 0 else 0.0


def _token_along_route(token: Token, route: Route, flying: bool, progress: float) -> Token:
    along = length(route.path) * progress * progress * (3 - 2 * progress)  # it eases in and out
    facing = route.facing if progress >= 1 else heading(subpath(route.path, 0, along + 0.1), route.facing)
    return replace(token.in_the_open(), at=point_along(route.path, along), facing=facing, flying=flying)
