"""The list of lessons and puzzles."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game import registry
from game.draw import palette
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.ui.screen import Host, Screen
from game.ui.screens.page import page
from game.ui.screens.rules import RulesScreen
from game.ui.system_screens import title_menu
from game.ui.widgets import ENTER, Column, Ui, last, split, trimmed

_ABOUT = {
    syllabus.COURSE: "Start here. About 15 minutes, and you are ready to play.",
    syllabus.PUZZLES: "One goal each. Any legal way to it counts.",
    syllabus.PERSONAL: "From the lessons folder, beside your saves.",
}


class LearnScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.resume()

    def resume(self) -> None:
        own, self._unread = syllabus.players_own()
        self._sections = syllabus.sections() | (
            {syllabus.PERSONAL: tuple(own)} if own or self._unread else {}
        )

    def draw(self, ui: Ui) -> None:
        host, body = self.host, page(self, ui, "Learn", 1360, 940)
        row = trimmed(FRect(body.x + 20, body.y - 52, body.w - 40, 36), left=90, right=108)
        book, aids = registry.main_system().rulebook, title_menu().study_aids
        rules, *cells = split(last(row, 260), 1 + len(aids))
        ui.button("learn/rules", rules, "Rules", lambda: host.push(RulesScreen(host, book)), size=13)
        for aid, cell in zip(aids, cells, strict=True):
            ui.button(f"learn/{aid.id}", cell, aid.label, partial(aid.open, host), size=13)
        if lesson := syllabus.first_unfinished(host.progress.finished):
            button = last(trimmed(row, right=268), 320)
            label = f"Next: {lesson.title}"
            ui.button(
                "learn/next", button, label, partial(host.teach, lesson), accent=palette.GOOD, keys=ENTER
            )
        with ui.scrolling("learn", body, 20) as column:
            for title, lessons in self._sections.items():
                self._section(ui, column, title, lessons)
            for trouble in self._unread:
                ui.paragraph(trouble, column, 12.5, palette.BAD, gap=4)

    def _section(self, ui: Ui, column: Column, title: str, lessons: Sequence[Lesson]) -> None:
        row, done = column.take(26, 4), sum(own.id in self.host.progress.finished for own in lessons)
        ui.text(f"{done} of {len(lessons)}", row, 12.5, palette.DIM, align="right")
        row = trimmed(row, left=ui.text(title, row, 16, bold=True) + 14)
        ui.text(_ABOUT.get(title, ""), row, 12.5, palette.DIM)
        for lesson, cell in column.grid(lessons, 4 if column.width > 1200 else 3, 58, 6):
            self._tile(ui, cell, lesson)
        column.y += 12

    def _tile(self, ui: Ui, cell: FRect, lesson: Lesson) -> None:
        progress, steps, line = (
            self.host.progress,
            len(lesson.scripts),
            FRect(cell.x + 12, cell.y + 8, cell.w - 24, 22),
        )
        is_done, reached = lesson.id in progress.finished, len(progress.steps.get(lesson.id, ()))
        status = "✓" if is_done else f"{reached} of {steps}" if reached else f"{steps} steps" * (steps > 1)
        tip = lesson.summary * (ui.width_of(lesson.summary, 12) > line.w)
        is_hovered = ui.add(f"learn/{lesson.id}", cell, partial(self.host.teach, lesson), tip, label=status)
        border = palette.mix(palette.BORDER, palette.GOOD, 0.6 * is_done)
        ui.box(cell, palette.HOVER if is_hovered else palette.RAISED, border, 7)
        used = ui.text(
            status, line, 12, palette.GOOD if is_done or reached else palette.FAINT, is_done, "right"
        )
        ui.text(lesson.title, trimmed(line, right=used + 6), 14, bold=True)
        ui.text(lesson.summary, line.move(0, 20), 12, palette.DIM)
