"""Finds a font for each letter of a line: the game's font, or else one that is installed."""

import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype

from game.errors import InputWarning
from game.folders import font_file

NO_GLYPH = "□"

# Tried first, in this order: they cover many scripts, and sit well beside Inter.
_PREFERRED = (
    *("segoeui", "yugothicui", "meiryo", "microsoftyahei", "malgungothic", "nirmalaui"),
    *("hiraginosans", "pingfangsc", "applesdgothicneo", "arialunicodems", "geezapro", "arialhebrew"),
    *("notosanscjkjp", "notosanshebrew", "notosansarabic", "dejavusans", "arial"),
)
_SUFFIXES = (".ttf", ".otf", ".ttc")


class FontRun(NamedTuple):
    """A run is a part of a line that is all in one font."""

    text: str
    font: Path


def runs(text: str, is_bold: bool) -> tuple[FontRun, ...]:
    """Split a line into runs, from left to right as it is drawn.

    A letter that no font has becomes `NO_GLYPH`.
    """
    if _is_all_in_our_font(text):
        return (FontRun(text, font_file(is_bold)),)
    return _runs(text, is_bold)


def missing_letters(text: str) -> str:
    """Return the letters of a text that no installed font has, each once."""
    if _is_all_in_our_font(text):
        return ""
    return "".join(char for char in dict.fromkeys(text) if not font_with(char, False))


def missing_letters_message(letters: str) -> str:
    """Return the message that tells a player about letters that cannot be drawn."""
    name = unicodedata.name(letters[0], "").capitalize() or "unnamed"
    more = f", and {len(letters) - 1} more" if letters[1:] else ""
    return (
        f"No installed font has some letters of a name (U+{ord(letters[0]):04X}, {name}{more}), so they are "
        f"shown as {NO_GLYPH}. Install a font that has them, such as one of the Noto family"
    )


def warn_of_missing_letters(text: str) -> None:
    if letters := missing_letters(text):
        warnings.warn(missing_letters_message(letters), InputWarning, stacklevel=1)


@lru_cache(maxsize=4096)
def font_with(char: str, is_bold: bool) -> Path | None:
    """Return the first font that has a letter. Installed fonts are tried only if the game's font lacks it."""
    if _is_in_our_font(char):
        return font_file(is_bold)
    return next((path for path in installed_fonts(is_bold) if _has_letter(path, char)), None)


@cache
def installed_fonts(is_bold: bool) -> tuple[Path, ...]:
    """Return the system's font files, the likeliest to be useful first."""
    with warnings.catch_warnings(action="ignore"):  # pygame complains where there is no font list
        names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
        paths = [
            pygame.font.match_font(name, is_bold)
            for name in (*filter(names.__contains__, _PREFERRED), *names)
        ]
    return tuple(dict.fromkeys(Path(path) for path in paths if path and path.lower().endswith(_SUFFIXES)))


@lru_cache(maxsize=1024)
def _runs(text: str, is_bold: bool) -> tuple[FontRun, ...]:
    letters = []
    for char in _in_drawing_order(text):
        font = font_with(char, is_bold)
        letters.append((char, font) if font else (NO_GLYPH, font_file(is_bold)))
    by_font = groupby(letters, lambda letter: letter[1])
    return tuple(FontRun("".join(char for char, _ in stretch), font) for font, stretch in by_font)


def _in_drawing_order(text: str) -> str:
    """Turn Hebrew and Arabic to run from right to left, and join Arabic's letters."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return text
    from arabic_reshaper import reshape  # here, since few players need them
    from bidi.algorithm import get_display

    # The game's sentences run from left to right, whatever name they start with.
    is_all_right_to_left = not any(unicodedata.bidirectional(char) == "L" for char in text)
    return str(get_display(reshape(text), base_dir="R" if is_all_right_to_left else "L"))


def _is_all_in_our_font(text: str) -> bool:
    """Return whether the game's font has every letter.

    It nearly always does, and a line is measured many times as it is fitted, so this must be quick.
    """
    return text.isascii() or all(map(_is_in_our_font, text))


@cache
def _is_in_our_font(char: str) -> bool:
    return char.isspace() or _has_letter(font_file(False), char)


def _has_letter(path: Path, char: str) -> bool:
    face = _face(path)
    return face is not None and face.get_metrics(char)[0] is not None


@lru_cache(maxsize=16)
def _face(path: Path) -> pygame.freetype.Font | None:
    """Load a font. Return None if it is damaged, or has only pictures of fixed sizes, as emoji fonts do."""
    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        face = pygame.freetype.Font(path, 12)
        return face if face.scalable else None
    return None
