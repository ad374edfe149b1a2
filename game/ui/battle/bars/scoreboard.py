"""The middle of the top bar: the two sides' names, the score, and a chip for each battlegroup."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.scene import RosterGroup, Scene
from game.ui.battle.bars.chips import Chip, chips_of, draw_chip
from game.ui.widgets import Action, Align, Ui

PickGroup = Callable[[RosterGroup], Action | None]
"""Returns what a click on a group's chip does, or None if the group cannot be picked."""

SCOREBOARD = "scoreboard"
_SCORE_SIZE, _NAME_SIZE, _DETAIL_SIZE = 24, 14.5, 10.5
_SPACE = 14  # between the score, a name and its chips
_CHIP, _SMALL_CHIP, _CHIP_GAP = 25, 18, 4
_MOST_IN_A_ROW = 6  # more chips than this are small, and go in two rows
_SCORE_TIP = "Click to see how the score comes about, and how the mission stands"


@dataclass(frozen=True)
class Scoreboard:
    """The score between the sides' names, with each side's chips on the outside."""

    scene: Scene
    show_score: Action
    pick_group: PickGroup = lambda group: None

    def width(self, ui: Ui) -> float:
        """Return the width that it needs. With less, its chips go in two rows, and then names are cut."""
        sides = sum(self._name_width(ui, side) + self._chips_width(side, False) for side in (0, 1))
        return self._score_width(ui) + sides + 4 * _SPACE

    def draw(self, ui: Ui, room: FRect, centre: float) -> FRect:
        """Draw it with the score as near to a `centre` as the room allows. Return the room that it took."""
        is_tight = self.width(ui) > room.w
        chips = [self._chips_width(side, is_tight) for side in (0, 1)]
        score = FRect(0, room.y, self._score_width(ui), room.h)
        names = [self._name_width(ui, side) for side in (0, 1)]
        for_names = room.w - score.w - sum(chips) - 4 * _SPACE
        names = [min(names[side], max(for_names / 2, for_names - names[1 - side])) for side in (0, 1)]
        left, right = (names[side] + chips[side] + 2 * _SPACE for side in (0, 1))
        whole = FRect(centre - score.w / 2 - left, room.y, left + score.w + right, room.h).clamp(room)
        score.x = whole.x + left
        ui.add(SCOREBOARD, whole)
        is_hovered = ui.add("score", score, self.show_score, _SCORE_TIP, label=self._score)
        ui.text(
            self._score, score, _SCORE_SIZE, palette.LINK if is_hovered else palette.WHITE, True, "centre"
        )
        self._draw_name(ui, 0, FRect(score.x - _SPACE - names[0], room.y, names[0], room.h), "right")
        self._draw_name(ui, 1, FRect(score.right + _SPACE, room.y, names[1], room.h), "left")
        self._draw_chips(ui, 0, FRect(whole.x, room.y, chips[0], room.h), is_tight)
        self._draw_chips(ui, 1, FRect(whole.right - chips[1], room.y, chips[1], room.h), is_tight)
        return whole

    @cached_property
    def _chips(self) -> tuple[list[Chip], list[Chip]]:
        return chips_of(self.scene.sides[0]), chips_of(self.scene.sides[1])

    @property
    def _score(self) -> str:
        return f"{self.scene.vp[0]} – {self.scene.vp[1]}"

    def _score_width(self, ui: Ui) -> float:
        return ui.width_of(self._score, _SCORE_SIZE, True) + 4

    def _name_width(self, ui: Ui, side: int) -> float:
        info = self.scene.sides[side]
        name = ui.width_of(with_symbol(side, info.name), _NAME_SIZE, True)
        return max(name, ui.width_of(info.score, _DETAIL_SIZE)) + 2

    def _draw_name(self, ui: Ui, side: int, rect: FRect, align: Align) -> None:
        info, line = self.scene.sides[side], FRect(rect.x, rect.centery - 17, rect.w, 20)
        lines = f"{info.name}: {info.score}", self.scene.glossary.explain(info.score), _SCORE_TIP
        tip = "\n".join(filter(None, lines))
        ui.add(f"score {side}", rect, self.show_score, tip, label=f"{info.name} {info.score}")
        ui.text(with_symbol(side, info.name), line, _NAME_SIZE, ui.sides[side], True, align)
        ui.text(info.score, FRect(line.bottomleft, (line.w, 14)), _DETAIL_SIZE, palette.DIM, align=align)

    def _grid(self, side: int, is_tight: bool) -> tuple[int, float]:
        """Return how many of a side's chips go in a row, and their size. Both sides' are of one size."""
        counts = [len(chips) for chips in self._chips]
        if is_tight or max(counts) > _MOST_IN_A_ROW:
            return math.ceil(counts[side] / 2), _SMALL_CHIP
        return counts[side], _CHIP

    def _chips_width(self, side: int, is_tight: bool) -> float:
        across, size = self._grid(side, is_tight)
        return max(across * (size + _CHIP_GAP) - _CHIP_GAP, 0)

    def _draw_chips(self, ui: Ui, side: int, rect: FRect, is_tight: bool) -> None:
        chips, (across, size) = self._chips[side], self._grid(side, is_tight)
        top = rect.centery - (size + 1 if len(chips) > across else size / 2)
        for index, chip in enumerate(chips):
            row, place = divmod(index, across)
            cell = FRect(rect.x + place * (size + _CHIP_GAP), top + row * (size + 2), size, size)
            draw_chip(ui, cell, chip, ui.sides[side], self.pick_group(chip.group))
