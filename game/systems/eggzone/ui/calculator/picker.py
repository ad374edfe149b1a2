"""The odds calculator's list for one side: its factions, its search and its units."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.systems.eggzone.teach.calculator_sides import CalculatorSquad, Combatant, matches_search
from game.systems.eggzone.ui.armies.rows import silhouette
from game.ui.text_field import TextField
from game.ui.widgets import Column, Scroll, Ui, trimmed

_ROW_HEIGHT = 26
_MAX_QUERY_LENGTH = 40


class UnitPicker:
    """The list from which one side's unit is chosen, with its faction buttons and its search."""

    def __init__(
        self,
        name: str,
        combatants: Sequence[Combatant],
        chosen: Combatant,
        changed: Callable[[Combatant], None],
    ) -> None:
        self.name, self._combatants, self._changed = name, combatants, changed
        self.search = TextField(_MAX_QUERY_LENGTH, on_change=self._search)
        self.show(chosen)

    def show(self, combatant: Combatant) -> None:
        """Drop any search, and list a combatant's faction with that combatant chosen."""
        self.search.clear()
        self._chosen, self._must_scroll = combatant, True
        self._listed = [other for other in self._combatants if other.group == combatant.group]

    def choose(self, combatant: Combatant) -> None:
        self._chosen = combatant
        self._changed(combatant)

    def draw(self, ui: Ui, column: Column, height: float, side: int) -> None:
        """Draw the faction buttons, the search, and a list of the given height."""
        groups = list(dict.fromkeys(combatant.group for combatant in self._combatants))
        for group, cell in column.grid(groups, 3, 25, 3):
            accent = ui.sides[side] if group == self._chosen.group else None
            ui.button(
                f"{self.name}/faction/{group}",
                cell,
                group,
                partial(self._open, group),
                accent=accent,
                size=12,
            )
        column.y += 3
        tip = "" if self.search.has_focus else "Tab"
        self.search.draw(ui, f"{self.name}/search", column.take(30, 4), "Type to search every faction", tip)
        self._draw_list(ui, column.take(height, 6), side)

    def key(self, key: int) -> None:
        if (by := {pygame.K_UP: -1, pygame.K_DOWN: 1}.get(key)) and self._listed:
            self._pick(self._listed[((self._chosen_index or 0) + by) % len(self._listed)])
            self._must_scroll = True

    @property
    def _chosen_index(self) -> int | None:
        return next((i for i, combatant in enumerate(self._listed) if self._is_chosen(combatant)), None)

    def _is_chosen(self, combatant: Combatant) -> bool:
        return (combatant.group, combatant.name) == (self._chosen.group, self._chosen.name)

    def _draw_list(self, ui: Ui, rect: FRect, side: int) -> None:
        if self._must_scroll:
            ui.scrolls[f"{self.name}/list"] = Scroll(
                max(((self._chosen_index or 0) + 0.5) * _ROW_HEIGHT - rect.h / 2, 0)
            )
        self._must_scroll = False
        with ui.scrolling(f"{self.name}/list", rect, 4) as column:
            if not self._listed:
                ui.text("Nothing has that name.", trimmed(column.take(_ROW_HEIGHT), left=8), 13, palette.DIM)
            for combatant in self._listed:
                if not (row := trimmed(column.take(_ROW_HEIGHT), right=8)).colliderect(rect):
                    continue
                is_chosen, note = self._is_chosen(combatant), combatant.group if self.search.text else ""
                tip = combatant.name if ui.width_of(combatant.name + note, 12.5, True) > row.w - 48 else ""
                if (
                    ui.add(
                        f"{self.name}/unit/{combatant.group}/{combatant.name}",
                        row,
                        partial(self._pick, combatant),
                        tip,
                    )
                    or is_chosen
                ):
                    ui.box(row, palette.HOVER if is_chosen else palette.RAISED, None, 5)
                words = (
                    silhouette(ui, row, combatant.card, side)
                    if isinstance(combatant, CalculatorSquad)
                    else trimmed(row, left=8)
                )
                used = ui.text(note, trimmed(words, right=6), 11, palette.DIM, align="right")
                ui.text(combatant.name, trimmed(words, right=used + 10), 12.5, bold=is_chosen)

    def _pick(self, combatant: Combatant) -> None:
        """Choose a combatant. If it is the chosen one already, it keeps its options."""
        self.choose(self._chosen if self._is_chosen(combatant) else combatant)

    def _open(self, group: str) -> None:
        if group != self._chosen.group:
            self.choose(next(combatant for combatant in self._combatants if combatant.group == group))
        self.show(self._chosen)

    def _search(self, query: str) -> None:
        if not query.strip():
            self.show(self._chosen)
            return
        self._must_scroll = True
        self._listed = [combatant for combatant in self._combatants if matches_search(combatant, query)]
        if self._listed:
            self._pick(self._listed[0])
