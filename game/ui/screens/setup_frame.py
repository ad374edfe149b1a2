"""What every game's set-up screen has: a table, the players, the dice, and a button to start."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from pygame import FRect

from game.draw import palette
from game.engine.dice import Dice
from game.engine.game import AnyGame
from game.engine.player_names import LONGEST_NAME, PlayerNames
from game.engine.players import PERSON, Computer, Players
from game.engine.rule_values import RuleValues
from game.engine.sides import for_side
from game.errors import InputError
from game.match.players import names_of_people, replace_unknown_players
from game.table.terrain import Table
from game.ui.dialogs import TextDialog
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.players import draw_player_choices
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.settings import LastSetup
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, Column, Ui, last, split, trimmed

_ANY_SEED = "random"
_SEED_DIGITS = 18
_SEED_ADVICE = "The same seed and the same decisions give the same game."


class SetupFrame(Screen):
    """The base of every game's set-up screen, which holds the choice of players, their names and the dice.

    A subclass lays out its page with the `draw_` methods here, and builds its game in `new_game`. It starts
    from the `last` choices, and adds its own to `choices`, which are kept when a game begins.
    """

    rules_picker: HouseRulesPicker[Any] | None = None  # a game that has house rules makes one

    def __init__(self, host: Host, name: str = "") -> None:
        """Start from the choices that are kept under a name. A seed is never kept, as it repeats the dice."""
        super().__init__(host)
        self._name, self.last = name, host.settings.last_setups.get(name, LastSetup())
        first, second = (Computer(strength) if strength else PERSON for strength in self.last.players)
        self.players, self.typed_dice = replace_unknown_players((first, second)), self.last.typed_dice
        self.seed: int | None = None
        self._name_fields = [self._name_field(side) for side in (0, 1)]

    @property
    def player_names(self) -> PlayerNames:
        return names_of_people(self.players, self.host.settings.player_names)

    def name_of(self, side: int) -> str:
        return self.player_names[side].strip() or f"Player {side + 1}"

    def choices(self) -> LastSetup:
        """Return what is chosen, in the form in which it is kept."""
        first, second = (player.strength if isinstance(player, Computer) else "" for player in self.players)
        return LastSetup(players=(first, second), typed_dice=self.typed_dice)

    @property
    def house_rules(self) -> RuleValues | None:
        return self.rules_picker.rules if self.rules_picker else None

    @abstractmethod
    def offer_table(self, table: Table) -> None:
        """Choose a table that the player has opened or made elsewhere."""

    @abstractmethod
    def new_game(self, dice: Dice) -> AnyGame:
        """Return a new game, set up as the screen shows."""

    def begin(self, game: AnyGame) -> None:
        """Give a game the chosen players, and open it."""
        game.players = self.players
        self.host.play(game, is_new=True)

    def draw_page(self, ui: Ui, title: str) -> tuple[list[FRect], FRect]:
        """Draw the page's frame, and return its four columns and the room for its footer."""
        body = draw_page_frame(self, ui, title, 1360, 800)
        footer = FRect(body.x + 20, body.bottom - 58, body.w - 40, 42)
        return split(FRect(body.x + 4, body.y, body.w - 8, body.h - 66), 4, 0), footer

    def draw_players(self, ui: Ui, column: Column, with_names: bool = True) -> None:
        ui.text("Players", column.take(24, 6), 15, bold=True)
        for side, field in enumerate(self._name_fields):
            draw_player_choices(ui, column, side, self.name_of(side), self.players, self._set_players)
            if with_names and self.players[side] == PERSON:
                field.draw(ui, f"name {side}", column.take(30, 8), "Type a name, if you like")

    def draw_dice(self, ui: Ui, column: Column) -> None:
        row, seed = FRect(column.x, column.y, column.width, 24), _ANY_SEED if self.seed is None else self.seed
        ui.link("seed", row, f"Seed: {seed}", self._ask_for_seed, tip=_SEED_ADVICE)
        words = "Dice", "The game rolls", "We type them in"
        draw_switch(ui, column, "typed_dice", *words, self.typed_dice, self._set_typed_dice)

    def draw_footer(
        self,
        ui: Ui,
        footer: FRect,
        obstacle: str,
        warning: str,
        advice: str,
        unread: Sequence[str],
        verb: str = "Start",
    ) -> None:
        """Draw the start button, beside the obstacle, or else the warning, or else the advice.

        An obstacle stops the game from starting, and a warning does not. `unread` says why some files could
        not be read, and goes in the tooltip.
        """
        warning, line = obstacle or warning, trimmed(footer, right=220)
        tips = list(unread)
        if ui.width_of(warning, 12.5) > line.w:
            tips.insert(0, warning)
        ui.add("setup/advice", line, tip="\n".join(tips) or advice, label=warning)
        ui.text(warning or advice, line, 12.5, palette.WARN if warning else palette.DIM)
        start = None if obstacle else self._start
        ui.button("start", last(footer, 200), verb, start, accent=palette.LINK, keys=ENTER, size=16)

    def _name_field(self, side: int) -> TextField:
        def keep(name: str) -> None:
            self.host.change_settings(player_names=for_side(self.host.settings.player_names, side, name))

        field = TextField(LONGEST_NAME, on_change=keep, needs_click=True)
        field.suggest(self.host.settings.player_names[side])
        return field

    def _set_players(self, players: Players) -> None:
        self.players = players

    def _set_typed_dice(self, is_on: bool) -> None:
        self.typed_dice = is_on

    def _start(self) -> None:
        seed = self.host.new_seed() if self.seed is None else self.seed
        choices = self.choices()
        self.begin(self.new_game(Dice(seed, typed=self.typed_dice)))
        self.host.change_settings(last_setups={**self.host.settings.last_setups, self._name: choices})

    def _ask_for_seed(self) -> None:
        message = f"Type a whole number, or leave it empty for a new one each time. {_SEED_ADVICE}"
        self.host.push(TextDialog(self.host, "The seed of the dice", message, _ANY_SEED, self._set_seed))

    def _set_seed(self, words: str) -> None:
        if words.lower() == _ANY_SEED:
            self.seed = None
        elif re.fullmatch(rf"-?\d{{1,{_SEED_DIGITS}}}", words):
            self.seed = int(words)
        else:
            raise InputError(f"“{words}” is not a whole number of at most {_SEED_DIGITS} digits.")


def draw_switch(
    ui: Ui,
    column: Column,
    widget_id: str,
    title: str,
    off: str,
    on: str,
    value: bool,
    change: Callable[[bool], object],
) -> None:
    """Draw a title over two buttons, labelled `off` and `on`, that set a boolean."""
    ui.text(title, column.take(24), 12.5, palette.DIM)
    ui.choice(widget_id, column.take(30, 6), [(False, off), (True, on)], value, change, 12)


def unreadable_files_warning(causes: Sequence[str]) -> str:
    """Return a warning that counts the files that could not be read, or "" if there are none."""
    return f"{len(causes)} of your files cannot be read. Point here to see why." if causes else ""
