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

SPEEDS = {"slow": 0.55, "normal": 1.0, "fast": 2.2}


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
        self.tick(0)

    @property
    def event(self) -> Event | None:
        return self.waiting[0] if self.waiting else None

    @property
    def progress(self) -> float:
        """How far the current event's animation has got, from 0 to 1."""
        return self._elapsed / _duration(self.waiting[0])

    @property
    def shows_dice_rows(self) -> bool:
        """Whether the event's dice go into the rows, and so need no banner."""
        return self.event is not None and isinstance(self.event.effect, DiceLaid)

    def tick(self, seconds: float) -> None:
        self._elapsed += seconds
        while event := self.event:
            if event.text and not event.detail:
                self.caption = event.text
            self._update_doors(event)
            if self._elapsed < (duration := _duration(event)):
                return
            self._tokens = self._tokens_at(1)
            self._elapsed -= duration
            self.waiting.popleft()

    def draw(self, surface: pygame.Surface, view: Viewport) -> None:
        event, progress = self.waiting[0], self.progress
        draw_tokens(surface, view, self._tokens_at(progress).values())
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


def _token_along_route(token: Token, route: Route, flying: bool, progress: float) -> Token:
    along = length(route.path) * progress * progress * (3 - 2 * progress)  # it eases in and out
    facing = route.facing if progress >= 1 else heading(subpath(route.path, 0, along + 0.1), route.facing)
    return replace(token.in_the_open(), at=point_along(route.path, along), facing=facing, flying=flying)


def _duration(event: Event) -> float:
    """Return the seconds that an event's animation takes at the normal speed."""
    match event.effect:
        case Moved(routes):
            furthest = max(length(route.path) for route in routes)
            return min(0.2 + 0.035 * furthest, 0.7) if furthest else 0
        case Fired():
            return 0.3
        case DiceLaid():
            return 0.7 if event.dice else 0
        case Removed(blast=blast):
            return 0.45 if blast else 0.1
    return 0.5 if event.dice else 0
