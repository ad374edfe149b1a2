"""A lesson's two panels: what the step says, and how the try has turned out."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.engine.verdict import Verdict
from game.teach.lessons.files import Script
from game.ui.screens.rules import RulesScreen
from game.ui.teach.controller import LessonController
from game.ui.widgets import ENTER, Action, Column, Ui, last, trimmed

_PAD = 14
_TEXT = 14
_MOST_LINES = 8
_DOT = 15


def brief_height(ui: Ui, width: float, controller: LessonController) -> float:
    """The same for every step, so that the table does not jump."""

    def lines(script: Script) -> int:
        inner = width - 2 * _PAD
        return len(ui.lines(script.text, inner, _TEXT)) + len(ui.lines(script.task, inner - 18, _TEXT, True))

    return min(max(map(lines, controller.lesson.scripts)), _MOST_LINES) * _TEXT * 1.45 + 54


def brief(ui: Ui, rect: FRect, controller: LessonController, retry: Action, show_me: Action) -> None:
    script, tutor = controller.tutor.step.script, controller.tutor
    ui.box(rect, palette.PANEL, palette.mix(palette.BORDER, palette.GOOD, 0.5), 9)
    row = FRect(rect.x + _PAD, rect.y + 8, rect.w - 2 * _PAD + 6, 26)
    if tutor.step.solution:
        ui.button(
            "lesson/show",
            last(row, 84),
            "Show me",
            show_me,
            size=12.5,
            tip="Play the solution. Key: F2",
            keys=(pygame.K_F2,),
        )
        row = trimmed(row, right=90)
    if tutor.step.solution or tutor.step.enemy or script.dice:
        again = "Start again" if tutor.step.solution else "See it again"
        ui.button("lesson/retry", last(row, 94), again, retry, size=12.5)
        row = trimmed(row, right=100)
    row = trimmed(row, right=8)
    row = trimmed(row, left=ui.text(controller.lesson.title, row, 15, bold=True) + 14)
    _rules(ui, _dots(ui, row, controller), controller)
    with ui.scrolling("lesson", FRect(rect.x, rect.y + 30, rect.w, rect.h - 30), 7) as outer:
        column = Column(rect.x + _PAD, outer.y, rect.w - 2 * _PAD, outer.view)
        ui.paragraph(script.text, column, _TEXT, gap=2)
        if script.task:
            ui.add(
                "lesson/task",
                line := FRect(column.x, column.y, column.width, _TEXT * 1.45),
                label=script.task,
            )
            ui.text("▶", line, 10, palette.GOOD)
            column.x, column.width = column.x + 18, column.width - 18
            ui.paragraph(script.task, column, _TEXT, palette.GOOD, True)
        outer.y = column.y


def outcome(
    ui: Ui, rect: FRect, controller: LessonController, verdict: Verdict, retry: Action | None
) -> None:
    """With no way to retry, a refusal is only how far there is to go."""
    step, onward = controller.tutor.step, controller.onward
    colour = palette.GOOD if verdict else palette.BAD if retry else palette.DIM
    ui.box(rect, palette.mix(palette.PANEL, colour, 0.1), colour, 9)
    button = FRect(rect.right - 162, rect.centery - 20, 150, 40)
    if verdict:
        heading = "" if not step.solution else "That is one way." if controller.was_shown else "Well done."
        words = step.script.then or (
            "" if step.solution else "Look around as much as you like, and then go on."
        )
        ui.button("lesson/next", button, onward.label, onward.action, accent=colour, keys=ENTER)
    else:
        heading, words = "Not yet." if retry else "So far:", f"{verdict}. {step.script.hint}"
        if retry:
            ui.button("lesson/again", button, "Try again", retry, accent=colour, keys=ENTER)
    words, area = f"{heading} {words}".strip(), trimmed(rect, left=4, right=168 if verdict or retry else 4)
    pad = max((rect.h - len(ui.lines(words, area.w - 20, 13.5)) * 13.5 * 1.45) / 2 - 1, 6)
    ui.add("lesson/outcome", area, label=words)
    with ui.scrolling("lesson/words", area, 5) as column:
        column.x, column.y, column.width = area.x + 10, column.y + pad - 5, area.w - 20
        ui.paragraph(words, column, 13.5)


def _dots(ui: Ui, row: FRect, controller: LessonController) -> FRect:
    """One for each step, to turn to it by. Gives the room that is left."""
    count, now = len(controller.lesson.scripts), controller.tutor.index
    pitch = min(_DOT, row.w / count)
    for step in range(count * (count > 1)):
        cell = FRect(row.x + step * pitch, row.y, pitch, row.h)
        is_hovered = ui.add(
            f"lesson/step {step + 1}", cell, partial(controller.turn_to, step), f"Step {step + 1} of {count}"
        )
        colour = (
            palette.GOOD
            if step == now
            else palette.DIM
            if is_hovered or controller.is_done(step)
            else palette.BORDER
        )
        ui.box(FRect(0, 0, 9, 9).move_to(center=cell.center), colour, None, 4)
    return trimmed(row, left=count * pitch + 8)


def _rules(ui: Ui, row: FRect, controller: LessonController) -> None:
    host = controller.host
    for rule in reversed(controller.tutor.step.script.rules):
        if ui.width_of(rule, 12) < row.w:
            action = partial(
                lambda number: host.push(RulesScreen(host, controller.lesson.subject.book, number)),
                rule.upper(),
            )
            row = trimmed(row, right=ui.link(f"lesson/rule {rule}", row, rule, action) + 10)
