"""A small immediate-mode toolkit. Each frame draws its widgets and so declares what can be clicked.

Positions and sizes are in units that `scale` turns into pixels.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeVar

import pygame
from pygame import FRect

from game.draw import palette, shapes, text
from game.draw.collage import Cutout
from game.draw.palette import Colour, mix
from game.engine.glossary import NO_GLOSSARY
from game.table.measure import Point
from game.ui.window_painter import WindowPainter

T = TypeVar("T")
Action = Callable[[], object]
Align = Literal["left", "centre", "right"]

RULE_SIGN = "§"
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ESCAPE = (pygame.K_ESCAPE,)

_SHADOW = 8  # how far a floating panel's shadow spreads


@dataclass(frozen=True)
class Widget:
    """An area that was drawn in this frame, and what a click, a key or the mouse resting on it does."""

    id: str  # stable, so that tests and lessons can point at it
    rect: FRect
    action: Action | None = None
    tip: str = ""
    keys: tuple[int, ...] = ()  # each of these does what a click does
    label: str = ""  # the words that it shows, for tests to read
    subject: object = None  # what it stands for, for a screen that highlights it elsewhere
    is_once: bool = False  # a double-click counts as one click, for a row that the next row replaces
    may_repeat: bool = False  # its key may be pressed at any pace, since it answers no question
    pick_up: Action | None = None  # a drag on to the table does this, and then clicks where it ends


@dataclass
class Column:
    """A stack of rows. `y` is the next row's top, and `view` is what is visible."""

    x: float
    y: float
    width: float
    view: FRect

    def take(self, height: float, gap: float = 0) -> FRect:
        """Return the next row, and move down past it and the gap below it."""
        row = FRect(self.x, self.y, self.width, height)
        self.y += height + gap
        return row

    def grid(
        self, items: Sequence[T], across: int, height: float, gap: float = 4
    ) -> Iterator[tuple[T, FRect]]:
        """Yield each item with its cell, in as many rows as they need."""
        for first in range(0, len(items), across):
            yield from zip(
                items[first : first + across], split(self.take(height, gap), across, gap), strict=False
            )


@dataclass
class Scroll:
    """The state of a scrolling area, which lasts from frame to frame."""

    offset: float = 0.0  # how far down it is scrolled
    max_offset: float = 0.0  # the greatest offset
    view: FRect = field(default_factory=FRect)
    subject: Hashable = None  # what was last brought into view
    is_estimated: bool = False  # the height of what is above the view was only guessed

    def move(self, by: float) -> None:
        self.offset = min(max(self.offset + by, 0), self.max_offset)


class Ui:
    """What a screen draws with. Drawing a widget also records it in `widgets`, where `Input` looks for it.

    The window calls `begin`, has its screens draw, and calls `painter.end`. It repeats that while
    `needs_another_pass`.
    """

    def __init__(self) -> None:
        self.painter = WindowPainter()
        self.scale = 1.0
        self.sides = palette.SIDES  # the colours of the two sides, on the screen that is being drawn
        self.glossary = NO_GLOSSARY  # what the words on that screen mean
        self.mouse: Point = (-1, -1)
        self.widgets: list[Widget] = []
        self.floating_rects: dict[str, FRect] = {}  # the panels drawn over the table so far in this pass
        self.scrolls: dict[str, Scroll] = {}
        self.hovered: Widget | None = None
        self.needs_another_pass = False
        self._clip = FRect()
        # For each floating panel: its key, its picture and its widgets.
        self._panels: dict[str, tuple[Hashable, Cutout, list[Widget]]] = {}

    @property
    def surface(self) -> pygame.Surface:
        """The surface to draw on, which holds all that has been drawn or laid so far."""
        return self.painter.surface

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height, in pixels."""
        return self.painter.size

    @property
    def rect(self) -> FRect:
        width, height = self.painter.size
        return FRect(0, 0, width / self.scale, height / self.scale)

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        """Start a pass of drawing, with no widgets."""
        self.painter.begin(surface)
        self.scale, self.widgets, self.needs_another_pass = scale, [], False
        self._clip, self.floating_rects = self.rect, {}

    def at(self, point: Point) -> Widget | None:
        """Return the topmost widget at a point."""
        return next((widget for widget in reversed(self.widgets) if widget.rect.collidepoint(point)), None)

    def find(self, widget_id: str) -> Widget | None:
        return next((widget for widget in self.widgets if widget.id == widget_id), None)

    def add(
        self,
        widget_id: str,
        rect: FRect,
        action: Action | None = None,
        tip: str = "",
        keys: tuple[int, ...] = (),
        label: str = "",
        subject: object = None,
        is_once: bool = False,
        may_repeat: bool = False,
        pick_up: Action | None = None,
    ) -> bool:
        """Declare a widget, and return whether the mouse is on it."""
        if (visible := rect.clip(self._clip)).w and visible.h:
            self.widgets.append(
                Widget(widget_id, visible, action, tip, keys, label, subject, is_once, may_repeat, pick_up)
            )
        # A screen under a dialog may have a widget of the same id elsewhere.
        return (
            self.hovered is not None and self.hovered.id == widget_id and self.hovered.rect.colliderect(rect)
        )

    def pixels(self, rect: FRect) -> pygame.Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        right, bottom = round(rect.right * scale), round(rect.bottom * scale)
        return pygame.Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def fill(self, rect: FRect, colour: Colour) -> None:
        shapes.fill_rect(self.surface, colour, self.pixels(rect))

    def side_colour(self, side: int | None, neutral: Colour = palette.TEXT) -> Colour:
        """Return a side's colour, or the neutral one for what belongs to neither side."""
        return neutral if side is None else self.sides[side]

    def hairline(self, x: float, y: float, width: float, colour: Colour) -> None:
        """Draw a thin level line, which is at least a pixel thick at any scale."""
        self.fill(FRect(x, y, width, max(round(self.scale), 1) / self.scale), colour)

    def box(
        self,
        rect: FRect,
        fill: Colour = palette.PANEL,
        border: Colour | None = palette.BORDER,
        radius: float = 8,
    ) -> None:
        shapes.box(
            self.surface,
            self.pixels(rect),
            fill,
            border,
            round(radius * self.scale),
            max(round(self.scale), 1),
        )

    def image(self, image: pygame.Surface, centre: Point) -> None:
        self.surface.blit(
            image, image.get_rect(center=(round(centre[0] * self.scale), round(centre[1] * self.scale)))
        )

    def width_of(self, words: str, size: float = 13, bold: bool = False) -> float:
        return text.width(words, round(size * self.scale), bold) / self.scale

    def text(
        self,
        words: str,
        rect: FRect,
        size: float = 13,
        colour: Colour = palette.TEXT,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """Draw one line, centred in the rect's height and shortened to its width. Return the width used."""
        area, points = self.pixels(rect), round(size * self.scale)
        image = text.render(text.shorten(words, points, area.w + 1, bold), points, colour, bold)
        x = area.x + (area.w - image.width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.surface.blit(image, (x, area.centery - text.font(points, bold).get_height() // 2))
        return image.width / self.scale if words else 0

    def lines(self, words: str, width: float, size: float = 13, bold: bool = False) -> tuple[str, ...]:
        """Return some words wrapped to a width."""
        return (
            text.wrap_lines(words, round(size * self.scale), int(width * self.scale), bold) if words else ()
        )

    def paragraph(
        self,
        words: str,
        column: Column,
        size: float = 13,
        colour: Colour = palette.TEXT,
        bold: bool = False,
        gap: float = 0,
    ) -> None:
        """Draw wrapped words down a column, and then a gap. Empty words take no room at all."""
        for line in self.lines(words, column.width, size, bold):
            self.text(line, column.take(size * 1.45), size, colour, bold)
        column.y += gap if words else 0

    def button(
        self,
        widget_id: str,
        rect: FRect,
        label: str,
        action: Action | None,
        *,
        accent: Colour | None = None,
        tip: str = "",
        keys: tuple[int, ...] = (),
        size: float = 14,
        dimmed: bool = False,
        subject: object = None,
        is_once: bool = False,
        may_repeat: bool = False,
    ) -> None:
        """Draw a button, which is disabled if it has no action and stands out if it has an accent.

        A dimmed one looks disabled but can be clicked, so that its action can say why it is refused.
        """
        label = f"{label} ⏎" if pygame.K_RETURN in keys else label
        tip = tip or (label if self.width_of(label, size, True) > rect.w - 12 else "")
        is_hovered = self.add(widget_id, rect, action, tip, keys, label, subject, is_once, may_repeat)
        if dimmed or action is None:
            fill, border, ink = palette.PANEL, palette.BORDER, palette.FAINT
        elif accent:
            fill, border, ink = mix(accent, palette.WHITE, 0.2 if is_hovered else 0), None, palette.INK
        else:
            fill, border, ink = (
                palette.HOVER if is_hovered else palette.RAISED,
                mix(palette.BORDER, palette.DIM, 0.25),
                palette.TEXT,
            )
        self.box(rect, fill, border, 7)
        self.text(label, rect.inflate(-12, 0), size, ink, accent is not None, "centre")

    def link(
        self,
        widget_id: str,
        rect: FRect,
        label: str,
        action: Action,
        size: float = 12,
        colour: Colour = palette.LINK,
        tip: str = "",
    ) -> float:
        """Draw clickable text at the right of a rect, and return the width used."""
        width = self.width_of(label, size)
        area = FRect(rect.right - width, rect.y, width + 1, rect.h)
        is_hovered = self.add(widget_id, area.inflate(8, 0), action, tip, label=label, is_once=True)
        self.text(label, area, size, palette.WHITE if is_hovered else colour)
        return width

    def rule_link(self, widget_id: str, rect: FRect, rule: str, action: Action, size: float = 12) -> float:
        """Draw a rule's number as a link, and return the width used. Its sign sets it apart from a figure."""
        words = f"{RULE_SIGN}{rule}" if rule else ""
        width = self.width_of(words, size)
        area, tip = FRect(rect.right - width, rect.y, width + 1, rect.h), f"Read rule {rule}" if rule else ""
        is_hovered = self.add(widget_id, area.inflate(8, 0), action, tip, label=rule, is_once=True)
        self.text(words, area, size, palette.WHITE if is_hovered else palette.LINK)
        return width

    def choice(
        self,
        widget_id: str,
        rect: FRect,
        options: Sequence[tuple[T, str]],
        chosen: T,
        pick: Callable[[T], object],
        size: float = 13,
        accent: Colour = palette.LINK,
    ) -> None:
        """Draw a row of buttons for some values and their labels, with the chosen one highlighted."""
        for (value, label), cell in zip(options, split(rect, len(options), 4), strict=True):
            self.button(
                f"{widget_id}/{value}",
                cell,
                label,
                partial(pick, value),
                accent=accent if value == chosen else None,
                size=size,
            )

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        """Confine drawing and clicking to a rect."""
        outer = self._clip
        self._set_clip(rect.clip(outer))
        try:
            yield
        finally:
            self._set_clip(outer)

    @contextmanager
    def scrolling(
        self, widget_id: str, rect: FRect, pad: float = 12, follow: bool = False
    ) -> Iterator[Column]:
        """Yield a column that scrolls within a rect. With `follow`, a view at the end stays at the end."""
        scroll = self.scrolls.setdefault(widget_id, Scroll())
        top, was_at_end = rect.y + pad - scroll.offset, scroll.offset >= scroll.max_offset - 1
        column = Column(rect.x + pad, top, rect.w - 2 * pad, rect)
        self.add(widget_id, rect)
        with self.clipped(rect.inflate(0, -4)):
            yield column
        drawn_at, scroll.view, scroll.max_offset = (
            scroll.offset,
            rect,
            max(column.y - top + 2 * pad - rect.h, 0),
        )
        scroll.move(scroll.max_offset if follow and was_at_end else 0)
        self.needs_another_pass |= abs(scroll.offset - drawn_at) > 0.01
        if scroll.max_offset > 1:
            thumb = max((rect.h - 12) * rect.h / (rect.h + scroll.max_offset), 24)
            y = rect.y + 6 + (rect.h - 12 - thumb) * scroll.offset / scroll.max_offset
            is_hovered = self.add(
                f"{widget_id}/bar", FRect(rect.right - 10, rect.y, 10, rect.h), subject=scroll
            )
            self.box(
                FRect(rect.right - 8, y, 4, thumb), palette.DIM if is_hovered else palette.FAINT, None, 2
            )

    def scroll_to(self, widget_id: str, rect: FRect) -> None:
        """Bring something just drawn in a scrolling area into view."""
        scroll = self.scrolls[widget_id]
        if by := min(rect.top - scroll.view.top, 0) or max(rect.bottom - scroll.view.bottom, 0):
            scroll.move(by)
            self.needs_another_pass = True

    def reveal(self, widget_id: str, rect: FRect, subject: Hashable) -> None:
        """Scroll to a rect once for each new subject, and then leave the scrolling to the player."""
        if (scroll := self.scrolls[widget_id]).subject != subject:
            scroll.subject = subject
            self.scroll_to(widget_id, FRect(rect.topleft, (rect.w, min(rect.h, scroll.view.h))))

    def floating_panel(self, panel_id: str, rect: FRect, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw a panel over the table, with a shadow. It takes the clicks that land on it.

        `draw` paints the panel's own box, and is called only when `key` or the mouse has changed its looks.
        """
        hovered = self.hovered.id if self.hovered and rect.colliderect(self.hovered.rect) else None
        scrolled = tuple(scroll.offset for scroll in self.scrolls.values() if rect.contains(scroll.view))
        key = key, tuple(rect), self.scale, self.sides, hovered, scrolled
        self.floating_rects[panel_id] = rect
        if panel_id in self._panels and self._panels[panel_id][0] == key:
            self.widgets += self._panels[panel_id][2]
        else:
            first = len(self.widgets)
            self._panels[panel_id] = key, self._draw_panel(panel_id, rect, draw), self.widgets[first:]
        self.painter.lay([self._panels[panel_id][1]])

    def _draw_panel(self, panel_id: str, rect: FRect, draw: Callable[[], None]) -> Cutout:
        def draw_over_shadow() -> None:
            shapes.shadow(self.surface, self.pixels(rect), round(_SHADOW * self.scale))
            self.add(f"panel/{panel_id}", rect)
            draw()

        return self.painter.cut_out(self.pixels(rect.inflate(2 * _SHADOW, 2 * _SHADOW)), draw_over_shadow)

    def clear_panel_cache(self) -> None:
        """Drop the panels and drawings that have been kept, so that all the window is drawn afresh."""
        self._panels.clear()
        self.painter.forget()

    def veil(self) -> None:
        """Darken all that is drawn so far and drop its widgets, ready for a dialog to go on top."""
        self.surface.fill((90, 90, 96), special_flags=pygame.BLEND_RGB_MULT)
        self.widgets.clear()

    def spotlight(self, widget_ids: Collection[str]) -> None:
        """Outline whichever of some widgets are on screen."""
        for widget in (widget for widget in self.widgets if widget.id in widget_ids):
            area = self.pixels(widget.rect.inflate(6, 2).clip(self.rect))
            pygame.draw.rect(self.surface, palette.GOOD, area, round(2.5 * self.scale), round(9 * self.scale))

    def _set_clip(self, rect: FRect) -> None:
        self._clip = rect
        self.surface.set_clip(self.pixels(rect))


def split(rect: FRect, count: int, gap: float = 8) -> list[FRect]:
    """Divide a rect into equal cells, side by side."""
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + i * (width + gap), rect.y, width, rect.h) for i in range(count)]


def trimmed(rect: FRect, left: float = 0, right: float = 0) -> FRect:
    """Return a rect with some width taken off its left and its right."""
    return FRect(rect.x + left, rect.y, max(rect.w - left - right, 0), rect.h)


def last(row: FRect, width: float) -> FRect:
    """Return the right-hand end of a row."""
    return trimmed(row, left=row.w - width)


def centred(outer: FRect, width: float, height: float) -> FRect:
    """Return a rect in the middle of another, made smaller if it would not leave a margin."""
    return FRect(0, 0, min(width, outer.w - 24), min(height, outer.h - 24)).move_to(center=outer.center)
