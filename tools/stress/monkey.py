"""Sends random clicks, drags, keys, text, wheel turns and resizes to every screen."""

import inspect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import pygame
from pygame import Event

from game.app.window import App
from game.ui.battle.screen import BattleScreen
from game.ui.screen import TABLE, Screen
from game.ui.widgets import Widget
from stress.findings import Findings
from stress.openings import OPENINGS, Opening
from stress.ordering import ordering_stroke
from stress.sandbox import SMALLEST, fresh_home, window

Pixel = tuple[int, int]

_EVENTS_PER_VISIT = 500  # a visit is the life of one window
_MAX_GESTURES_AWAY = 30  # after the screen that it started on has closed
_NAMED_KEYS = (
    "BACKSPACE DELETE DOWN UP LEFT RIGHT END HOME PAGEDOWN PAGEUP EQUALS MINUS ESCAPE F1 F2 TAB SPACE "
    "LEFTBRACKET RIGHTBRACKET KP_ENTER KP_PLUS RETURN RETURN RETURN RETURN"
)
_KEYS = [getattr(pygame, f"K_{name}") for name in (*_NAMED_KEYS.split(), *"0123469acdefghikmnopqrstvwxyzz")]
_TEXTS = [
    "a",
    "3",
    "12",
    "0",
    "-1",
    "1e9",
    "nan",
    ".",
    " ",
    "tank",
    "²",
    "é中🥚",
    '"\\',
    "../",
    "%s{",
    "W" * 90,
]
_SIZES = [(1280, 720), (1001, 777), (960, 1100), (1920, 540), (1920, 1080)]


class Monkey:
    """Makes random gestures in one window, and counts them in the findings by the class of screen."""

    def __init__(self, app: App, rng: Random, findings: Findings) -> None:
        self._app, self._rng, self._findings = app, rng, findings
        self._clicked: Counter[str] = Counter()
        self._gestures_away: Counter[type] = Counter()
        self.events = self.gestures = 0

    def roam(self) -> None:
        """Explore from the top screen, until the visit is over or that screen has long been closed.

        The longer the monkey has spent on another screen, the likelier it is to press Escape. Otherwise it
        would stay in the rule reference.
        """
        start, lost_for = self._app.screens[-1], 0
        while self.events < _EVENTS_PER_VISIT and lost_for < _MAX_GESTURES_AWAY:
            top = self._app.screens[-1]
            if start not in self._app.screens:
                lost_for += 1
            is_bored = False
            if top is not start:
                self._gestures_away[type(top)] += 1
                is_bored = self._rng.random() < self._gestures_away[type(top)] / _MAX_GESTURES_AWAY - 0.1
            if is_bored and self._rng.random() < 0.8:
                self._send(_keystroke(pygame.K_ESCAPE, 0))
            else:
                self._send(self._random_gesture())

    def _send(self, gesture: Iterator[Event]) -> None:
        self.gestures += 1
        for event in gesture:
            self._findings.counts[type(self._app.screens[-1]).__name__] += 1
            self.events += 1
            self._app.frame([event], self._rng.choice([0.02, 0.3, 2]))

    def _random_gesture(self) -> Iterator[Event]:
        has_table, top = self._app.ui.find(TABLE) is not None, self._app.screens[-1]
        has_draft = isinstance(top, BattleScreen) and top.session.draft is not None
        weights = {
            self._give_an_order: 60 if has_draft else 0,
            self._click_a_widget: 45,
            self._click_anywhere: 30 if has_table else 2,
            self._drag: 12 if has_table else 2,
            self._key: 20,
            self._type: 5,
            self._wheel: 5,
            self._resize: 0.6 if self._app.window.size == SMALLEST else 15,  # a large window is slow
        }
        return self._rng.choices(list(weights), list(weights.values()))[0]()

    def _click_a_widget(self) -> Iterator[Event]:
        """Click a widget. Those of one family share a chance, and the least clicked are the likeliest."""
        if widgets := [widget for widget in self._app.ui.widgets if widget.action or widget.tip]:
            sizes = Counter(map(_family, widgets))
            weights = [
                (1 if widget.action else 0.1)
                * (0.15 if pygame.K_ESCAPE in widget.keys else 1)
                / (sizes[_family(widget)] ** 0.7 * (1 + self._clicked[widget.id]))
                for widget in widgets
            ]
            (widget,) = self._rng.choices(widgets, weights)
            self._clicked[widget.id] += 1
            yield from self._mouse_stroke([self._pixel(widget.rect.center)], pygame.BUTTON_LEFT)

    def _click_anywhere(self) -> Iterator[Event]:
        return self._mouse_stroke([self._random_pixel()], self._rng.choice([1] * 8 + [2, 3]))

    def _drag(self) -> Iterator[Event]:
        """Drag the mouse, and now and then press a key before letting go."""
        *held, release = self._mouse_stroke(
            [self._random_pixel(), self._random_pixel()], self._rng.choice([1] * 6 + [2, 3])
        )
        yield from held
        if self._rng.random() < 0.25:
            yield from self._key()
        yield release

    def _give_an_order(self) -> Iterator[Event]:
        """Draft an order, which random gestures seldom do, and perhaps confirm it."""
        screen, rng = self._app.screens[-1], self._rng
        assert isinstance(screen, BattleScreen)
        for _ in range(rng.randint(1, 3)):
            if self._app.screens[-1] is not screen or not (path := ordering_stroke(screen.session, rng)):
                return
            pixels = [self._pixel(screen.table.camera.position_of(at)) for at in path]
            for _ in range(rng.choice([1, 1, 1, 2])):  # a second click confirms
                yield from self._mouse_stroke(pixels, pygame.BUTTON_LEFT)
            while (
                rng.random() < 0.9 and screen.session.tool.is_busy
            ):  # its slower figures come in, or some do
                screen.session.tool.tick()
        if rng.random() < 0.6:
            yield from _keystroke(pygame.K_RETURN, 0)

    def _key(self) -> Iterator[Event]:
        mod = self._rng.choice([0] * 5 + [pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT])
        return _keystroke(self._rng.choice(_KEYS), mod)

    def _type(self) -> Iterator[Event]:
        yield Event(pygame.TEXTINPUT, text=self._rng.choice(_TEXTS))

    def _wheel(self) -> Iterator[Event]:
        yield Event(pygame.MOUSEMOTION, pos=self._random_pixel())
        yield Event(pygame.MOUSEWHEEL, x=self._rng.choice([0, 0, 2]), y=self._rng.choice([-9, -3, -1, 1, 4]))

    def _resize(self) -> Iterator[Event]:
        is_small = self._app.window.size == SMALLEST
        self._app.window.size = self._rng.choice(_SIZES) if is_small else SMALLEST
        pygame.event.clear()
        yield Event(pygame.WINDOWSIZECHANGED)

    def _mouse_stroke(self, path: list[Pixel], button: int) -> Iterator[Event]:
        yield Event(pygame.MOUSEMOTION, pos=path[0])
        yield Event(pygame.MOUSEBUTTONDOWN, pos=path[0], button=button)
        yield from (Event(pygame.MOUSEMOTION, pos=at) for at in path[1:])
        yield Event(pygame.MOUSEBUTTONUP, pos=path[-1], button=button)

    def _random_pixel(self) -> Pixel:
        """Return a random pixel, which is mostly on or near a model if there are any."""
        rng, ui, top = self._rng, self._app.ui, self._app.screens[-1]
        tokens = top.session.scene.tokens.values() if isinstance(top, BattleScreen) else ()
        places = [token.at for token in tokens if token.at]
        if isinstance(top, BattleScreen) and places and rng.random() < 0.7:
            x, y = rng.choice(places)
            spread = rng.choice([0, 0, 3])
            return self._pixel(top.table.camera.position_of((rng.gauss(x, spread), rng.gauss(y, spread))))
        table = ui.find(TABLE)
        area = table.rect if table and rng.random() < 0.9 else ui.rect.inflate(40, 40)
        return self._pixel((rng.uniform(area.left, area.right), rng.uniform(area.top, area.bottom)))

    def _pixel(self, at: tuple[float, float]) -> Pixel:
        return round(at[0] * self._app.ui.scale), round(at[1] * self._app.ui.scale)


def run(first_seed: int, wanted: int) -> Findings:
    """Make visits until `wanted` gestures are done. Each starts afresh, so its seed alone repeats it."""
    findings, seed, gestures = Findings(), first_seed, 0
    with suppress(KeyboardInterrupt):  # a long run that is cut short still has a report
        while gestures < wanted:
            name = list(OPENINGS)[seed % len(OPENINGS)]
            made = 1  # so that a run in which every visit fails still ends
            with findings.recording_failure(f"seed {seed} ({name})"):
                made = _visit(OPENINGS[name], seed, findings)
            gestures += made
            print(f"seed {seed} ({name}): {gestures} gestures so far", flush=True)
            seed += 1
    findings.notes.append(f"{gestures} gestures, of {findings.counts.total()} events.")
    findings.notes.append(f"Never reached: {', '.join(_unreached_screens(findings.counts)) or 'none'}.")
    return findings


def _visit(opening: Opening, seed: int, findings: Findings) -> int:
    """Let the monkey loose in a new window, and return the number of gestures that it made."""
    with fresh_home() as home, window(home, seed) as app:
        monkey = Monkey(app, rng := Random(seed), findings)
        while monkey.events < _EVENTS_PER_VISIT:
            app.reset_to_title()
            app.ui.scrolls.clear()  # or a button that the opening needs may be out of sight
            opening(app, rng)
            app.frame([])
            monkey.roam()
    return monkey.gestures


def _keystroke(key: int, mod: int) -> Iterator[Event]:
    yield Event(pygame.KEYDOWN, key=key, mod=mod)
    yield Event(pygame.KEYUP, key=key, mod=mod & pygame.KMOD_SHIFT)  # Shift stays down, for a click


def _family(widget: Widget) -> str:
    """Return the part of a widget's id that similar widgets share, such as the rows of one list."""
    return widget.id.split(" ")[0].rpartition("/")[0] or widget.id


def _unreached_screens(reached: Counter[str]) -> list[str]:
    """Return the names of the screens that got no events, counting those of their subclasses."""

    def with_subclasses(kind: Any) -> list[type]:
        return [kind, *(subclass for child in kind.__subclasses__() for subclass in with_subclasses(child))]

    kinds = [kind for kind in with_subclasses(Screen) if not inspect.isabstract(kind)]
    return sorted(
        {
            kind.__name__
            for kind in kinds
            if not any(reached[subclass.__name__] for subclass in with_subclasses(kind))
        }
    )
