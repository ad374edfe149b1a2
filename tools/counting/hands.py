"""A player's hands, which post real events to the window and count them."""

import os
from collections import Counter

import pygame

from counting.window import Place, Window
from game.table.measure import Point

_WAY_OUT = 20  # pixels
_MOST_INPUTS = 1000  # in one game


class Hands:
    """Each click, drag or key is one input, whatever is held with it. So is each move of the camera.

    Moving the mouse costs nothing, and nor does waiting for an animation. Set `purpose` before each input.
    """

    def __init__(self, window: Window) -> None:
        self.window = window
        self.purpose = ""
        self.inputs: Counter[str] = Counter()
        self.misses: Counter[str] = Counter()  # choices that no inputs were found to give

    def key(self, key: int) -> None:
        self._count()
        self.window.post(pygame.KEYDOWN, key=key, mod=0)
        self.window.post(pygame.KEYUP, key=key, mod=0)
        self.window.wait()

    def enter(self) -> None:
        self.key(pygame.K_RETURN)

    def click(self, place: Place, held_key: int | None = None) -> None:
        self.drag(place, None, held_key)

    def drag(self, start: Place, end: Place | None, held_key: int | None = None) -> None:
        """Drag from one place to another. A drag that ends where it began goes a little way out first."""
        self.bring_into_view([place for place in (start, end) if isinstance(place, tuple)])
        self.drag_as_it_lies(start, end, held_key)

    def drag_as_it_lies(self, start: Place, end: Place | None, held_key: int | None = None) -> None:
        """Drag, or with no end click, without first bringing anything into view."""
        window = self.window
        self._count()
        first, last = window.pixel(start), window.pixel(end or start)
        if held_key:
            modifier = pygame.KMOD_LSHIFT if held_key == pygame.K_LSHIFT else pygame.KMOD_LCTRL
            window.post(pygame.KEYDOWN, key=held_key, mod=modifier)
        self._press_and_release(first, last if end else None)
        if held_key:
            window.post(pygame.KEYUP, key=held_key, mod=0)
        window.wait()

    def drag_a_card(self, start: str, row: str, spot: Point | None) -> None:
        """Drag a card to its target's spot, or to its row of the list. Scrolling that list is an input."""
        window = self.window
        window.post(pygame.MOUSEMOTION, pos=window.pixel(start))
        window.post(pygame.MOUSEBUTTONDOWN, pos=window.pixel(start), button=pygame.BUTTON_LEFT)
        window.post(pygame.MOUSEMOTION, pos=window.pixel("panel/left"))
        window.wait()
        end = spot if spot and not window.has(row) and window.can_see(spot) else row
        self._count()
        if end == row and not window.has(row):
            self._scroll_to(row)
        window.post(pygame.MOUSEMOTION, pos=window.pixel(end))
        window.post(pygame.MOUSEBUTTONUP, pos=window.pixel(end), button=pygame.BUTTON_LEFT)
        window.wait()

    def _scroll_to(self, row: str) -> None:
        window = self.window
        self._count()
        scroll = window.app.ui.scrolls["choices"]
        while not window.has(row) and scroll.offset > 0:
            window.post(pygame.MOUSEWHEEL, x=0, y=1)
        while not window.has(row) and scroll.offset < scroll.max_offset:
            window.post(pygame.MOUSEWHEEL, x=0, y=-1)

    def point(self, widget_id: str) -> None:
        self.window.post(pygame.MOUSEMOTION, pos=self.window.pixel(widget_id))
        self.window.wait()

    def _count(self) -> None:
        self.inputs[self.purpose] += 1
        assert self.inputs.total() < _MOST_INPUTS, f"going round in a circle at: {self.purpose}"

    def _press_and_release(self, first: Point, last: Point | None) -> None:
        window = self.window
        window.post(pygame.MOUSEMOTION, pos=first)
        window.post(pygame.MOUSEBUTTONDOWN, pos=first, button=pygame.BUTTON_LEFT)
        if last and not window.is_on_table(first):  # off the panel, which closes any that opened from it
            window.post(pygame.MOUSEMOTION, pos=window.app.window.get_surface().get_rect().center)
        elif last == first:
            window.post(pygame.MOUSEMOTION, pos=(first[0] + _WAY_OUT, first[1]))
        if last:
            window.post(pygame.MOUSEMOTION, pos=last)
        window.post(pygame.MOUSEBUTTONUP, pos=last or first, button=pygame.BUTTON_LEFT)

    def bring_into_view(self, points: list[Point]) -> None:
        """Show the whole table, and then pan, for as long as a point is out of view or under a panel."""
        window, purpose = self.window, self.purpose
        if all(map(window.can_see, points)):
            return
        self.point("undo")  # off any model, which closes its card
        if os.environ.get("TRACE") and not all(map(window.can_see, points)):
            print(
                "CAMERA",
                [
                    (p, window.pixel(p), getattr(window.app.ui.at(window.pixel(p)), "id", None))
                    for p in points
                    if not window.can_see(p)
                ],
            )
        self.purpose = "Moving the camera"
        for key in (pygame.K_HOME, None, None, None):
            if hidden := next((point for point in points if not window.can_see(point)), None):
                self.key(key or self._key_toward(hidden))
        self.purpose = purpose

    def _key_toward(self, point: Point) -> int:
        (x, y), (width, height) = self.window.pixel(point), self.window.app.window.size
        across, down = x / width - 0.5, y / height - 0.5
        if abs(across) > abs(down):
            return pygame.K_RIGHT if across > 0 else pygame.K_LEFT
        return pygame.K_DOWN if down > 0 else pygame.K_UP
