"""The endings of a move, and the strings that saves hold for them."""

from typing import get_args

import pytest

from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Embark,
    Ending,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
    ending_of,
    finish_of,
)

SAVED = {
    "move": PlainMove(),
    "land": Land(),
    "unload": Unload(),
    "drop": Drop(),
    "load": Load(),
    "leave": LeaveTable(),
    "embark a1.2": Embark("a1.2"),
    "enter 10": Enter(10),
}


def test_every_ending_is_saved_as_its_string_and_read_back():
    assert {type(ending) for ending in SAVED.values()} == set(get_args(Ending))
    for finish, ending in SAVED.items():
        assert (finish_of(ending), ending_of(finish)) == (finish, ending)


@pytest.mark.parametrize("finish", ["", "place", "embark ", "enter", "enter x", "enter 01", "enter -1"])
def test_any_other_string_is_no_ending(finish):
    assert ending_of(finish) is None
