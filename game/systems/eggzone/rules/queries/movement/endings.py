"""The ways in which a leg of a move can end, and the strings that stand for them in `Moves.finish`."""

import re
from typing import assert_never

from msgspec import Struct

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.eggzone.rules.state.ids import ModelId


class PlainMove(Struct, frozen=True):
    """The squad just moves. An aircraft ends in the air."""


class Land(Struct, frozen=True):
    """The aircraft lands (5.2)."""


class Unload(Struct, frozen=True):
    """The transport stops, landing if it flies, to let its passengers out (4.4.2)."""


class Drop(Struct, frozen=True):
    """The aircraft stays in the air, and lets out the passengers that have Rapid Insertion."""


class Load(Struct, frozen=True):
    """The transport stops, landing if it flies, to take passengers in (4.4.2)."""


class LeaveTable(Struct, frozen=True):
    """The squad takes an objective off the table by its own edge (2.3)."""


class Embark(Struct, frozen=True):
    """The squad gets into a transport (4.4.1)."""

    carrier: ModelId


class Enter(Struct, frozen=True):
    """The squad goes into a garrison (7.2)."""

    garrison: int


Ending = PlainMove | Land | Unload | Drop | Load | LeaveTable | Embark | Enter


def is_in_the_open(ending: Ending) -> bool:
    """Return whether an ending leaves the squad standing on the table, where it must be coherent (1.8)."""
    return not isinstance(ending, (Embark, Enter, LeaveTable))


def finish_of(ending: Ending) -> str:
    """Return the string that stands for an ending, in a saved answer and as the id of its button."""
    match ending:
        case PlainMove():
            return "move"
        case Land():
            return "land"
        case Unload():
            return "unload"
        case Drop():
            return "drop"
        case Load():
            return "load"
        case LeaveTable():
            return "leave"
        case Embark(carrier):
            return f"embark {carrier}"
        case Enter(garrison):
            return f"enter {garrison}"
        case _:
            assert_never(ending)


_WITHOUT_FIELDS: tuple[Ending, ...] = PlainMove(), Land(), Unload(), Drop(), Load(), LeaveTable()
_BY_FINISH = {finish_of(ending): ending for ending in _WITHOUT_FIELDS}


def ending_of(finish: str) -> Ending | None:
    """Return the ending that a string stands for, or None if `finish_of` never gives that string."""
    if carrier := re.fullmatch("embark (.+)", finish):
        return Embark(ModelId(carrier[1]))
    if garrison := re.fullmatch("enter (0|[1-9][0-9]{0,8})", finish):
        return Enter(int(garrison[1]))
    return _BY_FINISH.get(finish)


def as_moves(routes: Routes, ending: Ending) -> Moves:
    """Return the answer that takes models along some routes, and ends their move in some way."""
    return Moves(routes, finish_of(ending))
