"""The text field: how keys, the mouse and the clipboard edit a `TextBuffer`, and how it is drawn."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect

from game.draw import palette
from game.draw import text as lettering
from game.ui.keyboard import Keystroke
from game.ui.text_buffer import TextBuffer, boundaries
from game.ui.widgets import Ui

_SIZE = 14
_PADDING = 12
_SELECTION = palette.mix(palette.BACKDROP, palette.LINK, 0.4)
_BACKWARDS = (pygame.K_LEFT, pygame.K_BACKSPACE)
_DELETING = (pygame.K_BACKSPACE, pygame.K_DELETE)
_MOVING = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END)
_SHORTCUTS = (pygame.K_a, pygame.K_c, pygame.K_x, pygame.K_v, pygame.K_y, pygame.K_z)  # with Ctrl


class _Character(NamedTuple):
    """Where one character lies, in the text and in pixels from the left of the drawn line."""

    start: int
    end: int
    start_x: int  # is to the right of `end_x` in Hebrew and Arabic
    end_x: int


class TextField:
    """A box for one line of text.

    A screen keeps one, calls `draw` in each frame, and reads `text` or gives an `on_change`. `Input` finds
    the field among the widgets that were drawn, and offers it each key before the screen gets it.
    """

    def __init__(
        self,
        longest: int,
        *,
        on_change: Callable[[str], object] | None = None,
        sanitise: Callable[[str], str] = str,
        shares_keyboard: bool = False,
        needs_click: bool = False,
    ) -> None:
        """Start with no text.

        `on_change` is called after each edit that the player makes. `TextBuffer` explains the limits.
        `shares_keyboard` is for a screen with other uses for Delete or Ctrl+V. The field then has the focus
        only from when it is typed in or clicked until it is cleared or something else is clicked.
        `needs_click` is for a screen with several fields. Each has the focus only once it is clicked.
        """
        self.buffer = TextBuffer(longest, sanitise)
        self.has_focus = not (shares_keyboard or needs_click)
        self._needs_click = needs_click
        self._on_change, self._shares_keyboard = on_change, shares_keyboard
        self._is_dragging = False
        self._scrolled = 0  # pixels of the text that are hidden on the left
        self._left, self._scale = 0, 1.0  # the pixel at which the text was last drawn, and the scale

    @property
    def text(self) -> str:
        return self.buffer.text

    def suggest(self, text: str) -> None:
        """Show a text selected, so that typing replaces it. If it cannot be held as it is, stay empty."""
        self.buffer.clear()
        self.buffer.insert(text)
        if self.text != text:
            self.buffer.clear()
        self.buffer.select_all()
        self.buffer.forget_edits()

    def clear(self) -> None:
        self.buffer.clear()
        self.click_elsewhere()

    # The keyboard

    def type(self, characters: str) -> None:
        """Insert what was typed, unless another field has the focus."""
        if self.has_focus or self._shares_keyboard:
            self.has_focus = True
            with self._reporting_changes():
                self.buffer.insert(characters)

    def takes(self, stroke: Keystroke) -> bool:
        """Return whether a key is this field's, and so is kept from the screen behind it."""
        if not self.has_focus:
            return self._shares_keyboard and stroke.key == pygame.K_BACKSPACE and bool(self.text)
        if stroke.key in _MOVING or stroke.key in _DELETING:
            return True
        return stroke.key in _SHORTCUTS if stroke.ctrl else stroke.is_character

    def key(self, stroke: Keystroke) -> None:
        """Act on a key that the field `takes`. A letter does nothing here, as it also arrives in `type`."""
        self.has_focus = True
        with self._reporting_changes():
            if stroke.key in _DELETING:
                self.buffer.delete_to(self._destination(stroke))
            elif stroke.key in _MOVING:
                self.buffer.move_to(self._destination(stroke), extend=stroke.shift)
            elif stroke.ctrl and not stroke.alt and not stroke.is_repeat:  # Windows sends AltGr as Ctrl+Alt
                with suppress(pygame.error):  # another program may have the clipboard locked
                    self._use_shortcut(stroke)

    def _destination(self, stroke: Keystroke) -> int:
        """Return the index that a key moves the caret to, or deletes up to."""
        buffer, is_backwards = self.buffer, stroke.key in _BACKWARDS
        if stroke.key == pygame.K_HOME or (stroke.command and is_backwards):
            return 0
        if stroke.key == pygame.K_END or stroke.command:
            return len(buffer.text)
        if stroke.ctrl or stroke.alt:
            return buffer.previous_word() if is_backwards else buffer.next_word()
        if buffer.selected_text and not stroke.shift:
            start, end = buffer.selection
            return start if is_backwards else end
        return buffer.previous_character() if is_backwards else buffer.next_character()

    def _use_shortcut(self, stroke: Keystroke) -> None:
        buffer, key = self.buffer, stroke.key
        if key == pygame.K_z and not stroke.shift:
            buffer.undo()
        elif key in (pygame.K_z, pygame.K_y):
            buffer.redo()
        elif key == pygame.K_a:
            buffer.select_all()
        elif key == pygame.K_v:
            buffer.insert(pygame.scrap.get_text())
        elif buffer.selected_text:
            pygame.scrap.put_text(buffer.selected_text)
            if key == pygame.K_x:
                buffer.delete_to(buffer.caret)

    @contextmanager
    def _reporting_changes(self) -> Iterator[None]:
        before = self.text
        yield
        if self._on_change and self.text != before:
            self._on_change(self.text)

    # The mouse

    def press(self, x: float, clicks: int, shift: bool) -> None:
        """Place the caret. A double-click selects a word, and a third click selects all."""
        self.has_focus, self._is_dragging = True, clicks == 1
        if clicks == 1:
            self.buffer.move_to(self._index_nearest(x), extend=shift)
        elif clicks == 2:
            self.buffer.select_word_at(self._character_nearest(x).start)
        else:
            self.buffer.select_all()

    def drag(self, x: float) -> None:
        if self._is_dragging:
            self.buffer.move_to(self._index_nearest(x), extend=True)

    def click_elsewhere(self) -> None:
        if self._shares_keyboard or self._needs_click:
            self.has_focus = False

    def _character_nearest(self, x: float) -> _Character:
        pixel = x * self._scale - self._left

        def distance(character: _Character) -> float:
            left, right = sorted((character.start_x, character.end_x))
            return max(left - pixel, pixel - right)

        return min(self._characters(), key=distance, default=_Character(0, 0, 0, 0))

    def _index_nearest(self, x: float) -> int:
        pixel, character = x * self._scale - self._left, self._character_nearest(x)
        is_nearer_the_start = abs(pixel - character.start_x) < abs(pixel - character.end_x)
        return character.start if is_nearer_the_start else character.end

    # Drawing

    def draw(self, ui: Ui, widget_id: str, rect: FRect, placeholder: str, tip: str = "") -> None:
        """Draw the field, with a faint `placeholder` if it is empty. The caret does not blink."""
        ui.add(widget_id, rect, tip=tip, label=self.text, subject=self)
        ui.box(rect, palette.BACKDROP, palette.LINK if self.has_focus else palette.BORDER, 6)
        inside = rect.inflate(-2 * _PADDING, 0)
        area, self._scale = ui.pixels(inside), ui.scale
        caret_x = self._caret_x()
        self._scroll_to(caret_x, area.w)
        self._left = area.x - self._scrolled
        with ui.clipped(inside.inflate(8, 0)):
            if self.has_focus:
                self._draw_selection(ui, rect)
            if self.text:
                image = lettering.render(self.text, self._points, palette.TEXT)
                top = area.centery - lettering.font(self._points).get_height() // 2
                ui.surface.blit(image, (self._left, top))
            else:
                ui.text(placeholder, inside, _SIZE, palette.FAINT)
            if self.has_focus:
                x = (self._left + caret_x) / ui.scale if self.text else inside.x - 3
                ui.fill(FRect(x - 0.5, rect.centery - 10, 1.5, 20), palette.TEXT)

    def _draw_selection(self, ui: Ui, rect: FRect) -> None:
        start, end = self.buffer.selection
        for character in self._characters():
            if start <= character.start < end:
                left, right = sorted((character.start_x, character.end_x))
                x, width = (self._left + left) / ui.scale, (right - left) / ui.scale
                ui.fill(FRect(x, rect.centery - 10, width, 20), _SELECTION)

    def _caret_x(self) -> int:
        characters = self._characters()
        for character in characters:
            if character.end == self.buffer.caret:
                return character.end_x
        return characters[0].start_x if characters else 0

    def _scroll_to(self, caret_x: int, room: int) -> None:
        """Scroll as little as keeps the caret in view, and never past the end of the text."""
        overflow = max(lettering.width(self.text, self._points) - room, 0)
        self._scrolled = min(max(self._scrolled, caret_x - room), caret_x, overflow)

    @property
    def _points(self) -> int:
        return round(_SIZE * self._scale)

    def _characters(self) -> tuple[_Character, ...]:
        return _layout(self.text, self._points)


@lru_cache(maxsize=8)
def _layout(text: str, points: int) -> tuple[_Character, ...]:
    """Return where each character of a line is drawn."""
    stretches = _right_to_left_stretches(text)

    def width(start: int, end: int) -> int:
        return lettering.width(text[start:end], points)

    characters = []
    for start, end in pairwise(boundaries(text)):
        if stretch := next((stretch for stretch in stretches if start in stretch), None):
            right = width(0, stretch.stop)
            edges = right - width(stretch.start, start), right - width(stretch.start, end)
        else:
            edges = width(0, start), width(0, end)
        characters.append(_Character(start, end, *edges))
    return tuple(characters)


def _right_to_left_stretches(text: str) -> list[range]:
    """Return the stretches of Hebrew or Arabic. A number within one is counted as a part of it."""
    directions = [unicodedata.bidirectional(char) for char in text]
    stretches: list[range] = []
    is_within = False
    for index, direction in enumerate(directions):
        if direction == "L":
            is_within = False
        elif is_within and direction in ("R", "AL", "NSM", "EN", "AN"):
            stretches[-1] = range(stretches[-1].start, index + 1)
        elif direction in ("R", "AL"):
            stretches.append(range(index, index + 1))
            is_within = True
    return [range(len(text))] if stretches and "L" not in directions else stretches
