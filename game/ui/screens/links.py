"""The buttons that lead to a game's rules and its lessons."""

from functools import partial

import pygame
from pygame import FRect

from game import registry
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.ui.screen import Host
from game.ui.screens.rules import RulesScreen
from game.ui.teach.learn import LearnScreen
from game.ui.widgets import Ui, split


def draw_links(ui: Ui, row: FRect, host: Host, ruleset: str, has_key: bool = True) -> None:
    """Draw a Rules button, and a Lessons button if the syllabus has a section with the game's title.

    With `has_key`, F1 presses the Rules button.
    """
    lessons = syllabus.sections().get(registry.rulesets()[ruleset].title, ())
    rules, *rest = split(row, 2 if lessons else 1)
    keys = (pygame.K_F1,) if has_key else ()
    ui.button(f"rules/{ruleset}", rules, "Rules", partial(open_rule, host, ruleset), keys=keys, size=13)
    for cell in rest:
        unfinished = (lesson for lesson in lessons if lesson.id not in host.progress.finished)
        lesson = next(unfinished, lessons[0])
        tip = f"Next: {lesson.title}"
        ui.button(
            f"lessons/{ruleset}", cell, "Lessons", partial(_open_lesson, host, lesson), tip=tip, size=13
        )


def open_rule(host: Host, ruleset: str, number: str = "") -> None:
    host.push(RulesScreen(host, ruleset, number))


def _open_lesson(host: Host, lesson: Lesson) -> None:
    host.push(LearnScreen(host))
    host.teach(lesson)
