"""Sending mouse and key events to the widget or the screen that they are meant for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

import pygame

from game.sound.catalogue import Sound
from game.table.measure import Point
from game.ui.double_clicks import DoubleClicks
from game.ui.drag_area import DragArea, Draggable
from game.ui.keyboard import Keyboard
from game.ui.screen import TABLE, Host, Pointer, Screen
from game.ui.sudden_changes import NewButton, NewQuestion
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, Action, Scroll, Ui, Widget

_ANSWER_KEYS = (*ENTER, pygame.K_p)
_MOUSE = "mouse"


@dataclass(frozen=True)
class _Press:
    """A mouse button that is being held."""

    button: int
    widget: Widget
    screen: Screen


class Input:
    """The router of mouse and key events. The window passes each event to `handle`.

    A key goes to the focused text field, or else to the widget that has that key, or else to the top screen.
    Input that the player cannot have meant, such as half of a double-click or a click on a button that has
    only just appeared, is dropped.
    """

    def __init__(self, host: Host, ui: Ui, window: pygame.Window, clock: Callable[[], float]) -> None:
        self._host, self._ui, self._window = host, ui, window
        self._keyboard, self._double_clicks = Keyboard(), DoubleClicks(clock)
        self._new_button, self._new_question = NewButton(clock), NewQuestion(clock)
        self._press: _Press | None = None
        self._typed_on: Screen | None = None  # the screen that got the last fresh keystroke
        self.is_fullscreen = False

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event, if it is one of the mouse or the keyboard. Return whether to draw afresh."""
        match event.type:
            case pygame.MOUSEMOTION:
                held = getattr(event, "buttons", None)
                is_lost = self._press is not None and held is not None and not held[self._press.button - 1]
                if is_lost:  # it was released where the window could not hear
                    self._end_press()
                return self._move(event.pos) or is_lost
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._button_down(event.pos, event.button)
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._button_up(event.pos, event.button)
            case pygame.MOUSEWHEEL:
                self._wheel(getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y))
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                return self._keys_up([self._keyboard.release(event)])
            case pygame.TEXTINPUT:
                for field in self._fields:
                    field.type(event.text)
            case pygame.WINDOWFOCUSLOST:
                self._keys_up(self._keyboard.release_all())
                self._end_press()
            case _:
                return False
        return True

    def under_mouse(self) -> Widget | None:
        """Return the widget under the mouse. All through a drag on the table, that is the table."""
        press = self._press
        is_dragging = press and press.widget.id == TABLE and press.screen is self._top
        return press.widget if press and is_dragging else self._ui.at(self._ui.mouse)

    def settle(self) -> bool:
        """End a drag whose screen has been covered or closed. Return whether there was one."""
        if is_cut_off := self._press is not None and self._press.screen is not self._top:
            self._end_press()
        return is_cut_off

    def frame_drawn(self) -> None:
        """Note what the window asks, and what it has put under the mouse."""
        self._new_button.drawn(self._ui.mouse, self._meaning_under_mouse())
        self._new_question.drawn((self._top, self._top.question))
        self._new_question.acting_on(None)

    def frame_shown(self) -> None:
        """Note that the player can see the result of the input so far."""
        if self._press is None:
            self._double_clicks.shown()

    @property
    def _top(self) -> Screen:
        return self._host.screens[-1]

    @property
    def _fields(self) -> list[TextField]:
        """The text fields within reach. Those behind a dialog are not."""
        return [widget.subject for widget in self._ui.widgets if isinstance(widget.subject, TextField)]

    @property
    def _pick_up(self) -> Action | None:
        """What takes up the widget that the left button holds, if that can be dragged on to the table."""
        press = self._press
        return press.widget.pick_up if press and press.button == pygame.BUTTON_LEFT else None

    def _meaning_under_mouse(self) -> object:
        """Return what tells the button under the mouse from any other, or None if there is no button.

        One that stands for something, such as an option, is another button once another question is asked.
        """
        widget, screen = self._ui.at(self._ui.mouse), self._top
        if widget is None or widget.action is None:
            return None
        if isinstance(widget.subject, Draggable):  # a card stays the same card through an animation
            return screen, widget.id, widget.label
        return screen, widget.id, None if widget.subject is None else screen.question

    def _pointer(self, position: Point, button: int = 0) -> Pointer:
        """Record where the mouse is, and return that in interface units."""
        ui = self._ui
        units = ui.size[0] / self._window.size[0] / ui.scale
        ui.mouse = position[0] * units, position[1] * units
        self._new_button.moved(ui.mouse, self._meaning_under_mouse())
        return Pointer(ui.mouse, button, self._keyboard.shift, self._keyboard.ctrl)

    def _move(self, position: Point) -> bool:
        """Follow the mouse, and return whether to draw afresh."""
        before, was_over = self._ui.mouse, self._ui.hovered
        pointer = self._pointer(position)
        dragged = self._press.widget.subject if self._press else None
        if isinstance(dragged, Scroll):
            dragged.move((pointer.at[1] - before[1]) * (dragged.view.h + dragged.max_offset) / dragged.view.h)
        elif isinstance(dragged, DragArea) or (
            isinstance(dragged, Draggable) and self._press and self._press.button == pygame.BUTTON_LEFT
        ):
            dragged.on_drag(pointer.at)
        elif isinstance(dragged, TextField) and self._press and self._press.button == pygame.BUTTON_LEFT:
            dragged.drag(pointer.at[0])
        over = self._ui.hovered = self.under_mouse()
        is_over_table = over is not None and over.id == TABLE
        if is_over_table and (pick_up := self._pick_up):
            pick_up()
        self._top.move(pointer, is_over_table)
        return is_over_table or bool(self._press) or (was_over and was_over.id) != (over and over.id)

    def _button_down(self, position: Point, button: int) -> None:
        if self._press and self._press.button != button:
            return  # a second button must not end the drag of the first
        self._end_press()  # its release was never heard
        pointer, screen = self._pointer(position, button), self._top
        widget = self._ui.at(pointer.at)
        meaning = object() if widget and widget.is_once else (screen, screen.question, widget and widget.id)
        if button == pygame.BUTTON_LEFT:
            if self._new_button.is_too_soon() or self._double_clicks.is_stray(pointer.at, meaning):
                return
            self._click_fields(widget, pointer)
        if widget:
            self._new_question.acting_on(_MOUSE)
            self._press = _Press(button, widget, screen)
            if widget.id == TABLE:
                screen.press(pointer)
            elif isinstance(widget.subject, DragArea):
                widget.subject.on_drag(pointer.at)

    def _click_fields(self, widget: Widget | None, pointer: Pointer) -> None:
        """Move the focus to the text field that was clicked, or tell each field that none was."""
        if widget and isinstance(clicked := widget.subject, TextField):
            for field in self._fields:
                field.has_focus = False
            clicked.press(pointer.at[0], self._double_clicks.count, pointer.shift)
        else:
            for field in self._fields:
                field.click_elsewhere()

    def _button_up(self, position: Point, button: int) -> None:
        if (press := self._press) is None or press.button != button:
            return
        pointer, pick_up = self._pointer(position, button), self._pick_up
        over = self._ui.at(pointer.at)
        self._new_question.acting_on(_MOUSE)
        self._end_press(over)
        if over and over.id == press.widget.id and over.action and button == pygame.BUTTON_LEFT:
            self._activate(over.action)
        elif over and over.id == TABLE and pick_up:
            pick_up()
            press.screen.press(pointer)
            press.screen.release(pointer)

    def _activate(self, action: Action) -> None:
        """Do what a widget does, and tick. The tick comes last, so that a refusal can take its place."""
        action()
        self._host.mixer.play(Sound.TICK)

    def _end_press(self, dropped_on: Widget | None = None) -> None:
        """End any drag where the mouse last was. A button that was being pressed is not clicked."""
        press, self._press = self._press, None
        if press and press.widget.id == TABLE and press.screen in self._host.screens:
            press.screen.release(Pointer(self._ui.mouse, press.button, self._keyboard.shift))
        elif press and isinstance(press.widget.subject, Draggable):
            press.widget.subject.on_drop(dropped_on)

    def _wheel(self, dx: float, dy: float) -> None:
        ui = self._ui
        under = [widget.id for widget in reversed(ui.widgets) if widget.rect.collidepoint(ui.mouse)]
        if scroll := next((ui.scrolls[name] for name in under if name in ui.scrolls), None):
            scroll.move(-48 * dy)
        elif under[:1] == [TABLE]:
            self._top.wheel(ui.mouse, dx, dy, self._keyboard.ctrl)

    def _key_down(self, event: pygame.Event) -> None:
        stroke, widgets = self._keyboard.press(event), self._ui.widgets
        widget = next((widget for widget in reversed(widgets) if stroke.key in widget.keys), None)
        field = next((field for field in self._fields if field.takes(stroke)), None)
        if not stroke.is_repeat:
            self._typed_on = self._top
        elif self._typed_on is not self._top:
            return  # a key that is still held from the last screen
        self._new_question.acting_on(stroke.key)
        if field:
            field.key(stroke)
        elif stroke.is_repeat and (widget or not stroke.may_repeat):
            return
        elif stroke.key == pygame.K_F11 or (stroke.alt and stroke.key in ENTER):
            self._toggle_fullscreen()
        elif stroke.alt:
            return  # these belong to the system, as Alt+Tab does
        elif stroke.key == pygame.K_m and not stroke.ctrl and not self._fields:  # typing starts a search
            self._activate(self._host.toggle_mute)
        elif widget is None or stroke.ctrl:
            self._top.key(stroke.key, stroke.ctrl, stroke.shift)
        elif widget.action and not self._is_too_soon(stroke.key, widget):
            self._activate(widget.action)

    def _is_too_soon(self, key: int, widget: Widget) -> bool:
        """Return whether a key would answer a question that the player cannot have read."""
        is_answer = key in _ANSWER_KEYS and not widget.may_repeat
        return is_answer and self._new_question.is_too_soon(key)

    def _keys_up(self, keys: Iterable[int]) -> bool:
        """Tell every screen that some keys are up, and return whether that changed any."""
        changes = [screen.key_up(key) for key, screen in product(keys, self._host.screens)]
        return any(changes)

    def _toggle_fullscreen(self) -> None:
        self.is_fullscreen = not self.is_fullscreen
        if self.is_fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
