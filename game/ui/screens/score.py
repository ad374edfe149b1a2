"""The score, point by point, and the state of the mission."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.scene import Scene
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Column, Ui, split, trimmed

_TALLY_ROW_HEIGHT = 28


class ScoreScreen(Screen):
    """The dialog that shows how the mission stands, and how the score comes about."""

    is_dialog = True

    def __init__(self, host: Host, scene: Scene, open_rule: Callable[[str], None]) -> None:
        super().__init__(host)
        self._scene, self._open_rule = scene, open_rule

    def draw(self, ui: Ui) -> None:
        scene = self._scene
        height = 270 + _TALLY_ROW_HEIGHT * len(scene.tally) + 26 * len(scene.standing)
        with ui.scrolling(
            "score/page", draw_page_frame(self, ui, "The score, as it stands", 760, height), 22
        ) as column:
            for i, row in enumerate(scene.standing):
                line = FRect(column.x, column.y, column.width, 20)
                ui.rule_link(f"score/standing {i}", line, row.rule, partial(self._open_rule, row.rule))
                used = ui.text(row.value, trimmed(line, right=52), 13.5, align="right")
                words = Column(column.x, column.y, column.width - 64 - used, column.view)
                ui.paragraph(row.label, words, 13.5, palette.DIM if row.value else palette.TEXT, gap=6)
                column.y = words.y
            column.y += 10
            draw_tally(ui, column, scene, self._open_rule)


def draw_tally(ui: Ui, column: Column, scene: Scene, open_rule: Callable[[str], None]) -> None:
    """Draw the table of each side's figures, with the victory points as its last row."""
    for side, cell in enumerate(_figure_cells(column.take(30))):
        ui.text(with_symbol(side, scene.sides[side].name), cell, 14, ui.sides[side], True, "centre")
    for i, (label, numbers, rule, *_) in enumerate(scene.tally):
        figures = [str(number) for number in numbers]
        ui.add(f"tally/{i}", row := column.take(_TALLY_ROW_HEIGHT), label=" ".join([label, *figures]))
        ui.text(label, row, 13.5, palette.DIM)
        ui.rule_link(f"tally/rule {i}", row, rule, partial(open_rule, rule))
        for figure, cell in zip(figures, _figure_cells(row), strict=True):
            ui.text(figure, cell, 14, align="centre")
    ui.fill(column.take(1, 4), palette.BORDER)
    ui.text("Victory points", row := column.take(40), 16, bold=True)
    for side, cell in enumerate(_figure_cells(row)):
        ui.text(str(scene.vp[side]), cell, 24, ui.sides[side], True, "centre")


def _figure_cells(row: FRect) -> list[FRect]:
    return split(trimmed(row, left=row.w - 330, right=44), 2)
