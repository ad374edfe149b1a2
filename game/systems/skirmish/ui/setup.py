"""What the skirmishes' set-up screens have in common."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path

from pygame import Surface

from game.draw.ground import thumbnail
from game.files.library import MAPS
from game.records import replace
from game.systems.skirmish.ui.options import draw_options
from game.table.terrain import Table
from game.ui.screen import Host, Screen
from game.ui.screens.links import open_rule
from game.ui.screens.setup_frame import SetupFrame
from game.ui.settings import LastSetup
from game.ui.stat_card import rule_link
from game.ui.widgets import Column, Ui

_thumbnail = lru_cache(maxsize=8)(thumbnail)


class SkirmishSetup(SetupFrame):
    """A set-up screen with a choice of tables. Each skirmish game extends it."""

    def __init__(self, host: Host, ruleset: str, usual_table: str | Path) -> None:
        super().__init__(host, ruleset)
        self.ruleset, self.table = ruleset, MAPS.recall(self.last.table, usual_table)
        self.tables = [self.table]

    def choices(self) -> LastSetup:
        return replace(super().choices(), table=MAPS.key_for(self.table))

    def offer_table(self, table: Table) -> None:
        self.table = table
        if table not in self.tables:
            self.tables.append(table)

    def picture(self, ui: Ui, size: tuple[int, int]) -> Surface:
        return _thumbnail(self.table, size)

    def draw_tables(
        self,
        ui: Ui,
        column: Column,
        noun: str,
        aspect: float,
        tip: str,
        tables_screen: Callable[[], Screen] | None = None,
    ) -> None:
        """Draw the table and the others to choose from.

        `aspect` is the picture's height over its width, and `tables_screen` makes the page on which to draw
        another table.
        """
        ui.text(noun.capitalize(), heading := column.take(24, 6), 15, bold=True)
        if tables_screen:
            ui.link(
                "change table", heading, "Draw or edit one", lambda: self.host.push(tables_screen()), 12.5
            )
        frame = column.take(column.width * aspect, 6)
        ui.add(f"{self.ruleset}/picture", frame, tip=tip, label=self.table.name)
        ui.image(self.picture(ui, ui.pixels(frame).size), frame.center)
        draw_options(ui, column, noun, self.tables, self.table, self.offer_table, 2)
        column.y += 10

    def draw_terms(self, ui: Ui, column: Column, terms: Mapping[str, str]) -> None:
        """Draw a mission's terms, each with a link to its rule."""
        read = partial(open_rule, self.host, self.ruleset)
        for i, (words, rule) in enumerate(terms.items()):
            ui.text(words, rule_link(ui, f"mission/rule {i}", column.take(21), rule, read), 12.5)
