"""Choosing who plays each side: a person, or the computer at some strength."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.bot.advice import Strength
from game.draw import palette
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, split

Seats = tuple[str, str]

PERSON = ""
_WORDS = {PERSON: "person"} | {strength.value: strength.word for strength in Strength}
_HEIGHT = 62


def known(seats: Seats) -> Seats:
    """A save may name a player that this release lacks. A person takes its place."""
    first, second = (seat if seat in _WORDS else PERSON for seat in seats)
    return first, second


def describe(seat: str) -> str:
    return f"{_WORDS[seat]} computer" if seat else "person"


def draw_seats(
    ui: Ui, column: Column, names: Sequence[str], seats: Seats, change: Callable[[Seats], object]
) -> None:
    for side, name in enumerate(names):
        colour, who = palette.SIDES[side], f"{'the' if seats[side] else 'a'} {describe(seats[side])}"
        ui.text(f"{palette.SYMBOLS[side]} {name}: {who}", column.take(24), 12.5, colour)
        for (seat, word), cell in zip(_WORDS.items(), split(column.take(30, 8), len(_WORDS), 4), strict=True):
            ui.button(
                f"seat {side}/{word}",
                cell,
                word.capitalize(),
                partial(change, (seats[0], seat) if side else (seat, seats[1])),
                accent=colour if seat == seats[side] else None,
                tip=f"The computer plays this side, at {word} strength" * bool(seat),
                size=12,
            )


class SeatsDialog(Dialog):
    """Changes them in the middle of a game."""

    width, extra_height = 480, 2 * _HEIGHT

    def __init__(
        self, host: Host, names: Sequence[str], seats: Seats, change: Callable[[Seats], object]
    ) -> None:
        replies = [Reply("cancel", "Cancel"), Reply("yes", "Play on", lambda: change(self._seats), True)]
        super().__init__(host, "Players", "Hand a side to the computer, or take one over.", replies)
        self._names, self._seats = names, seats

    def draw_extra(self, ui: Ui, rect: FRect) -> None:
        column = Column(rect.x, rect.y, rect.w, rect)
        draw_seats(ui, column, self._names, self._seats, partial(setattr, self, "_seats"))
