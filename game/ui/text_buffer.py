"""A line of text with a caret and a selection. `TextField` draws it, and nothing here needs a window."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

_JOINER = "\u200d"  # makes one picture of the emoji on either side of it
_NON_JOINER = "\u200c"  # is part of the spelling of Persian and Indic words
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)  # a pair of them is a country's flag
_FLAG_TAGS = range(0xE0020, 0xE0080)  # these spell out a region's flag, such as Scotland's
_HANGUL_ENDINGS = range(0x1160, 0x1200)  # the rest of a syllable that is stored in pieces, as macOS does


class _Snapshot(NamedTuple):
    """What an undo brings back."""

    text: str
    anchor: int
    caret: int


class TextBuffer:
    """A line of text that is being edited.

    The selection lies between `anchor` and `caret`, which are indexes into `text`. They are equal when
    nothing is selected. Neither ever rests inside what a reader sees as one character.
    """

    def __init__(self, longest: int, sanitise: Callable[[str], str] = str) -> None:
        """Start with no text.

        `longest` counts code points. `sanitise` takes unwanted characters out of all that is inserted.
        """
        self.text = ""
        self.caret = self.anchor = 0
        self._longest, self._sanitise = longest, sanitise
        self._undo_stack: list[_Snapshot] = []
        self._redo_stack: list[_Snapshot] = []
        self._typed_to: int | None = None  # where a run of typing has reached, which one undo takes back

    @property
    def selection(self) -> tuple[int, int]:
        """The start and the end of the selection."""
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected_text(self) -> str:
        start, end = self.selection
        return self.text[start:end]

    def clear(self) -> None:
        self.text = ""
        self.move_to(0)
        self.forget_edits()

    def forget_edits(self) -> None:
        """Make the present text the earliest that an undo can bring back."""
        self._undo_stack.clear()
        self._redo_stack.clear()

    def undo(self) -> None:
        self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore(self._redo_stack, self._undo_stack)

    def _restore(self, source: list[_Snapshot], other: list[_Snapshot]) -> None:
        if source:
            other.append(_Snapshot(self.text, self.anchor, self.caret))
            self.text, self.anchor, self.caret = source.pop()
            self._typed_to = None

    def move_to(self, index: int, extend: bool = False) -> None:
        """Move the caret. With `extend` the anchor stays put, so that the text between is selected."""
        self.caret, self._typed_to = index, None
        if not extend:
            self.anchor = index

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word_at(self, index: int) -> None:
        """Select the word that has the character at an index, or else the gap between two words."""
        self.anchor = self.caret = 0
        for start, end, _ in self._words_and_gaps():
            if start <= index:
                self.anchor, self.caret = start, end

    def previous_character(self) -> int:
        """Return the start of the character before the caret."""
        return max((index for index in boundaries(self.text) if index < self.caret), default=0)

    def next_character(self) -> int:
        """Return the end of the character after the caret."""
        return min((index for index in boundaries(self.text) if index > self.caret), default=len(self.text))

    def previous_word(self) -> int:
        """Return the nearest start of a word before the caret."""
        starts = (start for start, _, is_word in self._words_and_gaps() if is_word and start < self.caret)
        return max(starts, default=0)

    def next_word(self) -> int:
        """Return the nearest end of a word after the caret."""
        ends = (end for _, end, is_word in self._words_and_gaps() if is_word and end > self.caret)
        return min(ends, default=len(self.text))

    def insert(self, text: str) -> None:
        """Clean a text, and replace the selection with as much of it as fits. If none does, do nothing."""
        room = self._longest - len(self.text) + len(self.selected_text)
        text = self._sanitise(_as_one_line(text))[: room + 1]
        if fitting := max(index for index in boundaries(text) if index <= room):
            is_typed = len(text) == 1
            if not (is_typed and self.anchor == self.caret == self._typed_to):
                self._remember()
            self._replace_selection(text[:fitting])
            self._typed_to = self.caret if is_typed else None

    def delete_to(self, index: int) -> None:
        """Delete the selection or, if there is none, the text between the caret and an index."""
        if self.anchor == self.caret == index:
            return
        self._remember()
        if self.anchor == self.caret:
            self.anchor = index
        self._replace_selection("")

    def _remember(self) -> None:
        self._undo_stack.append(_Snapshot(self.text, self.anchor, self.caret))
        self._redo_stack.clear()

    def _replace_selection(self, text: str) -> None:
        start, end = self.selection
        self.text = self.text[:start] + text + self.text[end:]
        # The characters on either side of the caret may have joined into one.
        self.move_to(min(index for index in boundaries(self.text) if index >= start + len(text)))

    def _words_and_gaps(self) -> list[tuple[int, int, bool]]:
        """Return the start and end of each word and of each gap, and whether it is a word."""
        stretches: list[tuple[int, int, bool]] = []
        for start, end in pairwise(boundaries(self.text)):
            is_word = self.text[start].isalnum()
            if stretches and stretches[-1][2] == is_word:
                stretches[-1] = stretches[-1][0], end, is_word
            else:
                stretches.append((start, end, is_word))
        return stretches


def boundaries(text: str) -> list[int]:
    """Return the indexes where a text can be cut without splitting an accent or an emoji, ends included."""
    found = [0]
    for index in range(1, len(text)):
        if not _continues(text[found[-1] : index], text[index]):
            found.append(index)
    return [*found, len(text)] if text else found


def _continues(character: str, following: str) -> bool:
    """Return whether a code point belongs to the character before it."""
    code = ord(following)
    if code in _FLAG_LETTERS:
        return len(character) == 1 and ord(character) in _FLAG_LETTERS
    return (
        unicodedata.category(following).startswith("M")  # accents, vowel signs and variation selectors
        or _is_invisible_part(following)
        or code in _SKIN_TONES
        or code in _HANGUL_ENDINGS
        or (character.endswith(_JOINER) and not following.isspace())
    )


def _is_invisible_part(char: str) -> bool:
    return char in (_JOINER, _NON_JOINER) or ord(char) in _FLAG_TAGS


def _as_one_line(text: str) -> str:
    """Put one space for each run of line breaks and control characters, and drop those at the ends."""
    return re.sub(r"\n+", " ", "".join(map(_cleaned, text)).strip("\n"))


def _cleaned(char: str) -> str:
    """Return a plain space for any kind of space, and a line break for whatever else cannot be shown."""
    if char.isprintable() or _is_invisible_part(char):
        return char
    return " " if unicodedata.category(char) == "Zs" else "\n"
