"""A player's hands, which post real events to the window and count them."""

from collections import Counter

import pygame

from counting.window import Place, Window
from game.table.measure import Point

_WAY_OUT = 20  # pixels
_MOST_AIMS = 4
_MOST_INPUTS = 1000  # in one game


class Hands:
    """Each click, drag or key is one input, whatever is held with it. So is a scroll, or a camera move.

    Moving the mouse costs nothing, and nor does waiting for an animation. Set `purpose` before each input.
    """

    def __init__(self, window: Window, is_traced: bool = False) -> None:
        self.window, self._is_traced = window, is_traced
        self.purpose = ""
        self.inputs: Counter[str] = Counter()
        self.misses: list[str] = []  # words on each choice that was not the computer's

    def trace(self, words: str) -> None:
        """Print a line, if the game is being traced."""
        if self._is_traced:
            print(words, flush=True)

    def miss(self, words: str) -> None:
        """Note a choice that was not the computer's."""
        self.misses.append(f"turn {self.window.game.scene.turn}, {words}")
        self.trace(f"Missed: {words}")

    def key(self, key: int) -> None:
        self._count(f"key {pygame.key.name(key)}")
        self.window.post(pygame.KEYDOWN, key=key, mod=0)
        self.window.post(pygame.KEYUP, key=key, mod=0)
        self.window.wait()

    def enter(self) -> None:
        self.key(pygame.K_RETURN)

    def click(self, place: Place, held_key: int | None = None) -> None:
        self.drag(place, None, held_key)

    def drag(self, start: Place, end: Point | None, held_key: int | None = None) -> None:
        """Drag from a widget or a point to a point, or with no end, click."""
        window = self.window
        if isinstance(start, str):
            self.scroll_to(start)
        else:
            self.bring_into_view([start, end or start])
        self._count(f"drag {_name_of(start)} to {_name_of(end)}" if end else f"click {_name_of(start)}")
        if held_key:
            modifier = pygame.KMOD_LSHIFT if held_key == pygame.K_LSHIFT else pygame.KMOD_LCTRL
            window.post(pygame.KEYDOWN, key=held_key, mod=modifier)
        pixel = window.pixel(start)
        window.post(pygame.MOUSEMOTION, pos=pixel)
        window.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
        if end:
            self._set_off(start, end)
            for _ in range(_MOST_AIMS):  # the camera may follow a squad that is carried from the roster
                window.post(pygame.MOUSEMOTION, pos=(pixel := window.pixel(end)))
                if pixel == window.pixel(end):
                    break
        window.post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)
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
        if end == row:
            self.scroll_to(row)
        self._count(f"drag {start} to {_name_of(end)}")
        window.post(pygame.MOUSEMOTION, pos=window.pixel(end))
        window.post(pygame.MOUSEBUTTONUP, pos=window.pixel(end), button=pygame.BUTTON_LEFT)
        window.wait()

    def scroll_to(self, widget_id: str) -> None:
        """Scroll a widget into sight, if need be. Each list that is tried is an input."""
        window, purpose = self.window, self.purpose
        if window.has(widget_id):
            return
        self.purpose = "Scrolling a list"
        for name in window.lists_that_scroll():
            if not window.has(widget_id):
                self._count(f"scroll {name} to {widget_id}")
                self._scroll(name, widget_id)
        self.purpose = purpose

    def put_cards_down(self) -> None:
        """Turn the hand face down, if it is still up after a card was played."""
        if self.window.session.hand.is_open:
            purpose, self.purpose = self.purpose, "Cards"
            self.click("hand")
            self.purpose = purpose

    def point(self, widget_id: str) -> None:
        self.window.post(pygame.MOUSEMOTION, pos=self.window.pixel(widget_id))
        self.window.wait()

    def _scroll(self, name: str, widget_id: str) -> None:
        window, scroll = self.window, self.window.app.ui.scrolls[name]
        self.point(name)
        for notch in (1, -1):
            before = None
            while not window.has(widget_id) and scroll.offset != before:
                before = scroll.offset
                window.post(pygame.MOUSEWHEEL, x=0, y=notch)

    def _count(self, words: str) -> None:
        self.inputs[self.purpose] += 1
        self.trace(f"{self.inputs.total():5}  {self.purpose}: {words}")
        assert self.inputs.total() < _MOST_INPUTS, f"going round in a circle at: {self.purpose}"

    def _set_off(self, start: Place, end: Point) -> None:
        """Begin a drag. One that is to end where it began goes a little way out first."""
        window = self.window
        if isinstance(start, str):  # leaving the panel takes the squad up, and the camera may then go to it
            pixel = window.pixel(end) if window.can_see(end) else window.middle
            window.post(pygame.MOUSEMOTION, pos=pixel)
            window.wait()
            self._move_camera_to([end])
        elif window.pixel(start) == window.pixel(end):
            x, y = window.pixel(start)
            window.post(pygame.MOUSEMOTION, pos=(x + _WAY_OUT, y))

    def bring_into_view(self, points: list[Point]) -> None:
        """Move the camera, if a point is out of view or under a panel."""
        if not all(map(self.window.can_see, points)):
            self.put_cards_down()
            self.point("undo")  # off any model, which closes its card
            self._move_camera_to(points)

    def _move_camera_to(self, points: list[Point]) -> None:
        """Show the whole table, and then pan, for as long as a point is hidden."""
        purpose, self.purpose = self.purpose, "Moving the camera"
        for key in (pygame.K_HOME, None, None, None):
            if hidden := next((point for point in points if not self.window.can_see(point)), None):
                self.trace(f"Hidden: {_name_of(hidden)}, at the pixel {self.window.pixel(hidden)}")
                self.key(key or self._key_toward(hidden))
        self.purpose = purpose

    def _key_toward(self, point: Point) -> int:
        (x, y), (width, height) = self.window.pixel(point), self.window.app.window.size
        across, down = x / width - 0.5, y / height - 0.5
        if abs(across) > abs(down):
            return pygame.K_RIGHT if across > 0 else pygame.K_LEFT
        return pygame.K_DOWN if down > 0 else pygame.K_UP


def _name_of(place: Place) -> str:
    return place if isinstance(place, str) else f"({place[0]:.1f}, {place[1]:.1f})"
