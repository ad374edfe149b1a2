"""Editing a line of text, without a window."""

from itertools import pairwise

import pytest

from game.ui.text_buffer import TextBuffer, boundaries

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WHOLES = ["e\u0301", FAMILY, "🇫🇷", "🇩🇪", SCOTLAND, "👍🏽", "❤\ufe0f", "\u1112\u1161\u11ab", "कि", "戦"]


def holding(text, longest=60, **options):
    buffer = TextBuffer(longest, **options)
    buffer.insert(text)
    return buffer


def test_text_is_cut_only_between_whole_characters():
    text = holding("".join(WHOLES)).text
    assert [text[start:end] for start, end in pairwise(boundaries(text))] == WHOLES


@pytest.mark.parametrize("whole", WHOLES)
def test_a_character_is_deleted_whole_and_is_not_cut_to_fit(whole):
    buffer = holding(f"a{whole}")
    buffer.delete_to(buffer.previous_character())
    assert buffer.text == "a"
    buffer = holding(f"{whole}a")
    buffer.move_to(0)
    buffer.delete_to(buffer.next_character())
    assert buffer.text == "a"
    assert holding(f"a{whole}", longest=len(whole)).text == "a"


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("\r\none\r\n\r\ntwo\tthree\n", "one two three"),
        ("\ufeffa\0b\ud800c\u202ed\uffff", "a b c d"),
        (" spaces stay ", " spaces stay "),
        ("\u3000", " "),
    ],
)
def test_what_is_inserted_is_made_one_clean_line(pasted, kept):
    assert holding(pasted).text == kept


def test_the_limit_counts_what_is_left_after_the_filter_and_the_selection():
    buffer = holding("a/b/c/d/e", longest=4, sanitise=lambda text: text.replace("/", ""))
    assert buffer.text == "abcd"
    buffer.move_to(1)
    buffer.insert("x")
    buffer.move_to(3, extend=True)
    buffer.insert("/")
    assert (buffer.text, buffer.selected_text) == ("abcd", "bc")
    buffer.insert("XYZ")
    assert (buffer.text, buffer.selection) == ("aXYd", (3, 3))


def test_words_end_at_spaces_and_signs_but_not_at_accents():
    buffer = holding("maps/cafe\u0301s  two")
    stops = []
    for step in [buffer.previous_word] * 4 + [buffer.next_word] * 4:
        buffer.move_to(step())
        stops.append(buffer.caret)
    assert stops == [13, 5, 0, 0, 4, 11, 16, 16]
    buffer.select_word_at(5)
    assert buffer.selected_text == "cafe\u0301s"


def test_the_caret_steps_out_of_a_character_that_an_edit_has_joined():
    buffer = holding("🇫 🇷")
    buffer.move_to(1)
    buffer.delete_to(2)
    assert (buffer.text, buffer.caret) == ("🇫🇷", 2)
