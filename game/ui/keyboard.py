"""Turning key events into shortcuts, whatever the keyboard's layout."""

import string
from dataclasses import dataclass

import pygame

_CTRL = pygame.KMOD_CTRL | pygame.KMOD_META
_ALT = pygame.KMOD_ALT
_SYMBOLS = {symbol: ord(symbol) for symbol in f"+-=[]{string.digits}"}
_KEYPAD = {getattr(pygame, f"K_KP{digit}"): ord(digit) for digit in string.digits}
_ON_A_US_KEYBOARD = {
    **{getattr(pygame, f"KSCAN_{key.upper()}"): ord(key) for key in string.ascii_lowercase + string.digits},
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
    pygame.KSCAN_LEFTBRACKET: pygame.K_LEFTBRACKET,
    pygame.KSCAN_RIGHTBRACKET: pygame.K_RIGHTBRACKET,
}
_NAMED = 1 << 30  # is set in the code of a key that types nothing, such as Home
_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    *(pygame.K_w, pygame.K_a, pygame.K_s, pygame.K_d, pygame.K_q, pygame.K_e),
    *(pygame.K_PLUS, pygame.K_EQUALS, pygame.K_MINUS, pygame.K_KP_PLUS, pygame.K_KP_MINUS),
}


@dataclass(frozen=True)
class Keystroke:
    """A key as the game's shortcuts name it, with the modifiers that were held."""

    key: int
    ctrl: bool  # Ctrl, or a Mac's Cmd
    shift: bool
    alt: bool
    is_repeat: bool  # the key is being held down
    command: bool = False  # a Mac's Cmd, which differs from Ctrl only in a text field

    @property
    def is_character(self) -> bool:
        """Whether the key types a letter, a digit, a sign or a space."""
        return self.key >= pygame.K_SPACE and self.key != pygame.K_DELETE and not self.key & _NAMED

    @property
    def may_repeat(self) -> bool:
        """Whether holding the key repeats it outside a text field, as for panning, zooming and turning."""
        return not self.ctrl and self.key in _REPEATING


class Keyboard:
    """The keys that are held down. It turns each key event into a `Keystroke`."""

    def __init__(self) -> None:
        self._modifiers = 0
        self._held: dict[int, int] = {}  # the shortcut that each held key stands for, by its system code

    @property
    def ctrl(self) -> bool:
        return bool(self._modifiers & _CTRL)

    @property
    def shift(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_SHIFT)

    def press(self, event: pygame.Event) -> Keystroke:
        self._modifiers, is_repeat = event.mod, event.key in self._held
        key = self._held.setdefault(event.key, _shortcut(event))
        # AltGr is reported as Alt, or as Ctrl and Alt, and is how many layouts type a bracket.
        is_alt_gr = bool(event.mod & _ALT) and key != event.key and getattr(event, "unicode", "") in _SYMBOLS
        if is_alt_gr:
            return Keystroke(key, False, self.shift, False, is_repeat)
        alt, command = bool(event.mod & _ALT), bool(event.mod & pygame.KMOD_META)
        return Keystroke(key, self.ctrl, self.shift, alt, is_repeat, command)

    def release(self, event: pygame.Event) -> int:
        """Note that a key is up, and return the shortcut that it stood for."""
        self._modifiers = event.mod
        return self._held.pop(event.key, _shortcut(event))

    def release_all(self) -> list[int]:
        """Release every key and return their shortcuts. A window that loses focus hears of no release."""
        held, self._held, self._modifiers = list(self._held.values()), {}, 0
        return held


def _shortcut(event: pygame.Event) -> int:
    """Return the key that the game's shortcuts know an event by.

    A symbol goes by what was typed, a Latin letter by its label, and any other by its place on the keyboard.
    """
    key: int = event.key
    if key in _KEYPAD:
        return _KEYPAD[key]
    if (typed := getattr(event, "unicode", "")) in _SYMBOLS:
        return _SYMBOLS[typed]
    us_key = _ON_A_US_KEYBOARD.get(getattr(event, "scancode", 0), key)
    is_latin = 0 < key < 128
    # Greek and Hebrew have punctuation on the keys of Q and W.
    is_displaced = us_key in (pygame.K_q, pygame.K_w) and is_latin and not chr(key).isalpha()
    is_named = bool(key & _NAMED)  # a layout may have moved such a key
    return key if is_named or (is_latin and not is_displaced) else us_key
