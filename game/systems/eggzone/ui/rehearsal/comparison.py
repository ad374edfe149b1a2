"""Two plans side by side, with their figures between them."""

from dataclasses import replace

from pygame import FRect

from game.draw import palette
from game.draw.factions import colours_of
from game.draw.labels.layer import Labelling
from game.draw.palette import SideColours
from game.draw.viewport import Viewport
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.figures import plan_figures
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rehearsal.plan_warnings import warnings_for
from game.systems.eggzone.ui.rehearsal.picture import draw_plan
from game.ui.battle.table.board import TablePicture
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Column, Ui, split

_ROW_HEIGHT = 23
_EXPLANATION = (
    "With every legal flight flown and unloaded, against the enemy where it stands. ✓ marks the "
    "better figure."
)


class ComparisonScreen(Screen):
    """A page that shows two plans over a table of their figures, for one side at a time."""

    def __init__(self, host: Host, first: Plan, second: Plan) -> None:
        super().__init__(host)
        self._plans, self._boards = (first, second), (TablePicture(), TablePicture())
        self._illegal = [len(breaches(plan)) + len([*warnings_for(plan)]) for plan in self._plans]
        self._choose_side(next((first.now.side_of(aircraft) for aircraft in first.waypoints), 0))

    @property
    def side_colours(self) -> SideColours:
        return colours_of(self._plans[0].scene)

    def is_busy(self) -> bool:
        return any(board.backdrop.is_settling for board in self._boards)

    def tick(self, seconds: float) -> None:
        for board in self._boards:
            board.backdrop.tick(seconds)

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, "Two plans", ui.rect.w, ui.rect.h).inflate(-24, -12)
        labels = list(dict.fromkeys(label for by_label in self._figures for label in by_label))
        height = min(_ROW_HEIGHT * len(labels) + 76, body.h * 0.42)
        pictures = split(FRect(body.topleft, (body.w, body.h - height)), 2, 16)
        for plan, board, illegal, rect in zip(
            self._plans, self._boards, self._illegal, pictures, strict=True
        ):
            is_twin = plan is self._plans[1] and plan.name == self._plans[0].name
            title = f"{plan.name}, as saved" if is_twin else plan.name
            if illegal:
                title += f" · {illegal} against the rules"
            ui.text(
                title,
                FRect(rect.topleft, (rect.w, 26)),
                15,
                palette.WARN if illegal else palette.TEXT,
                True,
                "centre",
            )
            area, table = ui.pixels(FRect(rect.x, rect.y + 26, rect.w, rect.h - 26)), plan.scene.table
            view = Viewport.fitting(table.width, table.height, area.size, 22 * ui.scale, 0.85 * ui.scale)
            view, surface = replace(view, sides=colours_of(plan.scene)), ui.surface.subsurface(area)
            marks = draw_plan(surface, view, board, plan, self._side)
            board.labels.draw(surface, view, Labelling(plan.scene), marks, self._side)
        with ui.scrolling("comparison", FRect(body.x, body.bottom - height, body.w, height), 8) as column:
            self._draw_heading(ui, column)
            for label in labels:
                self._draw_row(ui, column.take(_ROW_HEIGHT), label)

    def _choose_side(self, side: int) -> None:
        self._side = side
        self._figures = [
            {figure.label: figure for figure in plan_figures(plan, side)} for plan in self._plans
        ]

    def _draw_heading(self, ui: Ui, column: Column) -> None:
        row, battle = column.take(26, 2), self._plans[0].now
        sides = [(side, f"For {battle.side_name(side)}") for side in (0, 1) if battle.living_models(side)]
        ui.choice(
            "side",
            row.inflate(150 * len(sides) - row.w, 0),
            sides,
            self._side,
            self._choose_side,
            12,
            ui.sides[self._side],
        )
        ui.text(_EXPLANATION, column.take(24, 2), 12, palette.DIM, align="centre")

    def _draw_row(self, ui: Ui, row: FRect, label: str) -> None:
        pair = [by_label.get(label) for by_label in self._figures]
        ui.add(f"figure/{label}", row, label=" | ".join(figure.text if figure else "" for figure in pair))
        ui.fill(FRect(row.topleft, (row.w, 1)), palette.BORDER)
        ui.text(label, row, 13, palette.DIM, align="centre")
        for figure, other, cell in zip(pair, pair[::-1], split(row, 2, 16), strict=True):
            is_better = figure is not None and other is not None and figure.cost < other.cost
            words = figure.text if figure else "–"
            if is_better:
                words += " ✓"
            ui.text(words, cell, 13.5, palette.GOOD if is_better else palette.TEXT, is_better, "centre")
