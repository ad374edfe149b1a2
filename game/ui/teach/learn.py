"""The list of lessons and puzzles."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game import registry
from game.draw import palette
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.screens.rules import RulesScreen
from game.ui.system_screens import title_menu
from game.ui.widgets import ENTER, Column, Ui, last, split, trimmed

_SECTION_NOTES = {
    syllabus.COURSE: "Start here. About 15 minutes, and you are ready to play.",
    syllabus.PUZZLES: "One goal each. Any legal way to it counts.",
    syllabus.PERSONAL: "From the lessons folder, beside your saves.",
}


class LearnScreen(Screen):
    """The page with a tile for every lesson and puzzle, which shows how far the player has got."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.resume()

    def resume(self) -> None:
        personal, self._file_errors = syllabus.user_lessons()
        self._sections = dict(syllabus.sections())
        if personal or self._file_errors:
            self._sections[syllabus.PERSONAL] = tuple(personal)

    def draw(self, ui: Ui) -> None:
        host, body = self.host, draw_page_frame(self, ui, "Learn", 1360, 940)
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
                self._draw_section(ui, column, title, lessons)
            for error in self._file_errors:
                ui.paragraph(error, column, 12.5, palette.BAD, gap=4)

    def _draw_section(self, ui: Ui, column: Column, title: str, lessons: Sequence[Lesson]) -> None:
        row, done = column.take(26, 4), sum(lesson.id in self.host.progress.finished for lesson in lessons)
        ui.text(f"{done} of {len(lessons)}", row, 12.5, palette.DIM, align="right")
        row = trimmed(row, left=ui.text(title, row, 16, bold=True) + 14)
        ui.text(_SECTION_NOTES.get(title, ""), row, 12.5, palette.DIM)
        for lesson, cell in column.grid(lessons, 4 if column.width > 1200 else 3, 58, 6):
            self._draw_tile(ui, cell, lesson)
        column.y += 12

    def _draw_tile(self, ui: Ui, cell: FRect, lesson: Lesson) -> None:
        progress, steps = self.host.progress, len(lesson.scripts)
        line = FRect(cell.x + 12, cell.y + 8, cell.w - 24, 22)
        is_done = lesson.id in progress.finished
        # A lesson may have had more steps when they were done.
        steps_done = len([step for step in progress.steps.get(lesson.id, ()) if step < steps])
        if is_done:
            status = "✓"
        elif steps_done:
            status = f"{steps_done} of {steps}"
        else:
            status = f"{steps} steps" if steps > 1 else ""
        tip = lesson.summary if ui.width_of(lesson.summary, 12) > line.w else ""
        is_hovered = ui.add(f"learn/{lesson.id}", cell, partial(self.host.teach, lesson), tip, label=status)
        border = palette.mix(palette.BORDER, palette.GOOD, 0.6 if is_done else 0)
        ui.box(cell, palette.HOVER if is_hovered else palette.RAISED, border, 7)
        used = ui.text(
            status, line, 12, palette.GOOD if is_done or steps_done else palette.FAINT, is_done, "right"
        )
        ui.text(lesson.title, trimmed(line, right=used + 6), 14, bold=True)
        ui.text(lesson.summary, line.move(0, 20), 12, palette.DIM)
