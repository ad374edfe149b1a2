"""A lesson's two panels: the step's instructions, and the outcome of the player's attempt."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.canvas import LEADING
from game.engine.verdict import Verdict
from game.teach.lessons.files import StepScript
from game.ui.screens.rules import RulesScreen
from game.ui.teach.controller import LessonController
from game.ui.widgets import ENTER, Action, Column, Ui, last, trimmed

_PAD = 14
_TEXT_SIZE = 14
_MAX_LINES = 8
WIDEST = 860
_OUTCOME_SIZE, _OUTCOME_BUTTON = 13.5, 150
_DOT_SPACING = 15


def instructions_height(ui: Ui, width: float, controller: LessonController) -> float:
    """Return the height of the tallest step's instructions. Keeping that much room stops the rest jumping."""
    return max(step_height(ui, width, script) for script in controller.lesson.scripts)


def step_height(ui: Ui, width: float, script: StepScript) -> float:
    """Return the height of one step's instructions."""
    inner = width - 2 * _PAD
    lines = len(ui.lines(script.text, inner, _TEXT_SIZE)) + len(
        ui.lines(script.task, inner - 18, _TEXT_SIZE, True)
    )
    return min(lines, _MAX_LINES) * _TEXT_SIZE * LEADING + 50


def outcome_size(ui: Ui, room: float, controller: LessonController, verdict: Verdict) -> tuple[float, float]:
    """Return the size of the verdict on an attempt, with its button, in a room of some width."""
    words, beside = _outcome_words(controller, verdict, True), _OUTCOME_BUTTON + 44
    width = min(ui.width_of(words, _OUTCOME_SIZE) + beside + 4, room, WIDEST)
    lines = len(ui.lines(words, width - beside, _OUTCOME_SIZE))
    return width, max(lines * _OUTCOME_SIZE * LEADING + 20, 62)


def draw_instructions(
    ui: Ui, rect: FRect, controller: LessonController, retry: Action, show_me: Action
) -> None:
    """Draw the step's text and task, under the lesson's title and buttons."""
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
    _draw_rule_links(ui, _draw_step_dots(ui, row, controller), controller)
    with ui.scrolling("lesson", FRect(rect.x, rect.y + 30, rect.w, rect.h - 30), 7) as outer:
        column = Column(rect.x + _PAD, outer.y, rect.w - 2 * _PAD, outer.view)
        ui.paragraph(script.text, column, _TEXT_SIZE, gap=2)
        if script.task:
            line = FRect(column.x, column.y, column.width, _TEXT_SIZE * 1.45)
            ui.add("lesson/task", line, label=script.task)
            ui.text("▶", line, 10, palette.GOOD)
            column.x, column.width = column.x + 18, column.width - 18
            ui.paragraph(script.task, column, _TEXT_SIZE, palette.GOOD, True)
        outer.y = column.y


def draw_outcome(
    ui: Ui, rect: FRect, controller: LessonController, verdict: Verdict, retry: Action | None
) -> None:
    """Draw the verdict on an attempt, with a button to go on or to try again.

    Without `retry`, a refusal is shown as progress so far, and not as a failure.
    """
    next_button = controller.next_button
    failure_colour = palette.BAD if retry else palette.DIM
    colour = palette.GOOD if verdict else failure_colour
    ui.box(rect, palette.mix(palette.PANEL, colour, 0.1), colour, 9)
    button = FRect(rect.right - _OUTCOME_BUTTON - 12, rect.centery - 20, _OUTCOME_BUTTON, 40)
    if verdict:
        ui.button(
            "lesson/next",
            button,
            next_button.label,
            next_button.action,
            accent=colour,
            keys=ENTER,
            may_repeat=True,
        )
    elif retry:
        ui.button("lesson/again", button, "Try again", retry, accent=colour, keys=ENTER)
    words = _outcome_words(controller, verdict, retry is not None)
    area = trimmed(rect, left=4, right=_OUTCOME_BUTTON + 18 if verdict or retry else 4)
    pad = max(
        (rect.h - len(ui.lines(words, area.w - 20, _OUTCOME_SIZE)) * _OUTCOME_SIZE * LEADING) / 2 - 1, 6
    )
    ui.add("lesson/outcome", area, label=words)
    with ui.scrolling("lesson/words", area, 5) as column:
        column.x, column.y, column.width = area.x + 10, column.y + pad - 5, area.w - 20
        ui.paragraph(words, column, _OUTCOME_SIZE)


def _outcome_words(controller: LessonController, verdict: Verdict, is_final: bool) -> str:
    step = controller.tutor.step
    if not verdict:
        return f"{'Not yet.' if is_final else 'So far:'} {verdict}. {step.script.hint}".strip()
    if not step.solution:
        return step.script.then or "Look around as much as you like, and then go on."
    return f"{'That is one way.' if controller.was_shown else 'Well done.'} {step.script.then}".strip()


def _draw_step_dots(ui: Ui, row: FRect, controller: LessonController) -> FRect:
    """Draw a dot that turns to each step, if there are several, and return the room that is left."""
    count, current = len(controller.lesson.scripts), controller.tutor.index
    pitch = min(_DOT_SPACING, row.w / count)
    for step in range(count if count > 1 else 0):
        cell = FRect(row.x + step * pitch, row.y, pitch, row.h)
        is_hovered = ui.add(
            f"lesson/step {step + 1}", cell, partial(controller.turn_to, step), f"Step {step + 1} of {count}"
        )
        if step == current:
            colour = palette.GOOD
        elif is_hovered or controller.is_done(step):
            colour = palette.DIM
        else:
            colour = palette.BORDER
        ui.box(FRect(0, 0, 9, 9).move_to(center=cell.center), colour, None, 4)
    return trimmed(row, left=count * pitch + 8)


def _draw_rule_links(ui: Ui, row: FRect, controller: LessonController) -> None:
    def open_rule(number: str) -> None:
        controller.host.push(RulesScreen(controller.host, controller.lesson.subject.rulebook, number))

    for rule in reversed(controller.tutor.step.script.rules):
        if ui.width_of(rule, 12) < row.w:
            action = partial(open_rule, rule.upper())
            row = trimmed(row, right=ui.link(f"lesson/rule {rule}", row, rule, action) + 10)
