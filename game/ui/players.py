"""Choosing who plays each side: a person, or the computer at some strength."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.bot.advice import Strength
from game.draw.palette import with_symbol
from game.engine.players import PERSON, Computer, Player, Players
from game.engine.sides import for_side
from game.match.players import describe_player
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, split

_CHOICES: dict[str, Player] = {"person": PERSON} | {
    strength.word: Computer(strength) for strength in Strength
}
_HEIGHT = 62


def draw_player_choices(
    ui: Ui, column: Column, side: int, name: str, players: Players, change: Callable[[Players], object]
) -> None:
    """Draw a row of buttons for one side. A click calls `change` with both players."""
    colour, current = ui.sides[side], players[side]
    article = "the" if isinstance(current, Computer) else "a"
    heading = with_symbol(side, f"{name}: {article} {describe_player(current)}")
    ui.text(heading, column.take(24), 12.5, colour)
    cells = split(column.take(30, 8), len(_CHOICES), 4)
    for (word, player), cell in zip(_CHOICES.items(), cells, strict=True):
        chosen: Players = for_side(players, side, player)
        ui.button(
            f"seat {side}/{word}",
            cell,
            word.capitalize(),
            partial(change, chosen),
            accent=colour if player == current else None,
            tip=f"The computer plays this side, at {word} strength" if isinstance(player, Computer) else "",
            size=12,
        )


class PlayersDialog(Dialog):
    """A dialog that changes who plays each side, in the middle of a game."""

    width, extra_height = 480, 2 * _HEIGHT

    def __init__(
        self, host: Host, names: Sequence[str], players: Players, change: Callable[[Players], object]
    ) -> None:
        replies = [Reply("cancel", "Cancel"), Reply("yes", "Play on", lambda: change(self._players), True)]
        super().__init__(host, "Players", "Hand a side to the computer, or take one over.", replies)
        self._names, self._players = names, players

    def draw_extra(self, ui: Ui, rect: FRect) -> None:
        column = Column(rect.x, rect.y, rect.w, rect)
        for side, name in enumerate(self._names):
            draw_player_choices(ui, column, side, name, self._players, partial(setattr, self, "_players"))
