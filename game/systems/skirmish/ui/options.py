"""Boards and missions to choose between, at set-up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from game.draw import palette
from game.ui.widgets import Column, Ui


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


def draw_options(
    ui: Ui,
    column: Column,
    noun: str,
    options: Sequence[T],
    chosen: T,
    pick: Callable[[T], object],
    columns: int,
) -> None:
    """Draw a grid of buttons for some named things, with the chosen one highlighted."""
    for (i, option), cell in column.grid(list(enumerate(options)), columns, 30):
        key = option.name + "+" * sum(earlier.name == option.name for earlier in options[:i])
        accent = palette.LINK if option == chosen else None
        ui.button(f"{noun}/{key}", cell, option.name, partial(pick, option), accent=accent, size=12.5)
