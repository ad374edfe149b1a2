"""Reads lesson files. docs/lessons.md describes the format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from game import registry
from game.errors import InputError
from game.files.reading import look_up, lower_keys, read_toml, refuse_if_newer
from game.teach.goals import Goal, read_goal
from game.teach.lessons.actions import ACTIONS
from game.teach.phrases import MAX_SENTENCE_LENGTH, NamedPlaces, Place, Sentence, place_named
from game.teach.positions import MAX_ITEMS, Name, Names, validate_leniently
from game.teach.reference import paragraphs
from game.teach.subject import BuilderScene, StagedPosition, Subject
from game.teach.subjects import subject_called

FORMAT = 1


_Prose = Annotated[str, Meta(max_length=400)]
_Sentence = Annotated[str, Meta(max_length=MAX_SENTENCE_LENGTH)]
_Sentences = Annotated[tuple[_Sentence, ...], Meta(max_length=MAX_ITEMS)]
# The ids of the parts of the window that a step may point at, besides a game's `Subject.offers`.
_WIDGETS = (
    *("card", "report", "log", "roster", "weapons", "hand", "undo", "total", "score 0", "score 1"),
    *("ruler", "sight", "overlays", "referee", "rules", "points", "verdict"),
)
_WIDGET_FAMILIES = (
    r"(option|order|choice|group|squad|weapon|hand|cards|"
    r"line|move|limit|finding|section|count|more|fewer|fault)/.+"
)


class StepScript(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a lesson, as it is written in the file. A `LessonStep` is one that has been parsed."""

    text: _Prose
    task: _Sentence = ""
    then: _Prose = ""  # said once the goal is met
    hint: _Sentence = ""  # said after the measurement of a wrong try
    rules: Names = ()
    show: Names = ()
    point_at: Names = ()
    dice: Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=500)] = ()
    enemy: _Sentences = ()
    goal: _Sentences = ()
    keep: _Sentences = ()
    solution: _Sentences = ()
    free: bool = False  # the try lasts for the whole turn, however it is played
    hotseat: bool = False  # the learner answers for both sides
    referee: bool = False


class _Scene(Struct, frozen=True):
    """One scene of a lesson file. Its other keys are read separately, as its game's position."""

    steps: Annotated[tuple[StepScript, ...], Meta(min_length=1, max_length=MAX_ITEMS)]


class _LessonFile(Struct, frozen=True, forbid_unknown_fields=True):
    title: Name
    scenes: Annotated[tuple[_Scene, ...], Meta(min_length=1, max_length=MAX_ITEMS)]
    summary: _Sentence = ""
    format: int = FORMAT
    game: Name = registry.main_system().name


@dataclass(frozen=True)
class LessonStep:
    """One step of a lesson, ready to play: its script, with the sentences parsed and the names looked up."""

    script: StepScript
    subject: Subject[Any, Any]
    opens: StagedPosition | BuilderScene | None  # the scene that it starts, or None to carry on
    places: NamedPlaces
    shown: tuple[Place, ...]  # the places to mark on the table
    enemy: tuple[Sentence[Any], ...]
    goals: tuple[Goal, ...]
    kept: tuple[Goal, ...]  # the goals that must stay true throughout
    solution: tuple[Sentence[Any], ...]


class Lesson:
    """A lesson or a puzzle, read from its file. A `Tutor` takes a learner through its `steps`.

    Its positions are staged only when the steps are first wanted, so that listing lessons is quick.
    """

    def __init__(self, path: Path) -> None:
        data = lower_keys(path, read_toml(path))
        refuse_if_newer(path, data.get("format"), FORMAT, "lesson")
        self.subject = subject_called(str(data.get("game", registry.main_system().name)), f"{path}: the game")
        self.path, self.id = path, path.stem
        self._file = validate_leniently(str(path), self._with_rules_as_text(data), _LessonFile)
        scenes = data["scenes"] if isinstance(data["scenes"], list) else [data["scenes"]]
        self._positions = [
            validate_leniently(
                f"{path}: scenes {number}",
                {key: value for key, value in scene.items() if key != "steps"},
                self.subject.position,
            )
            for number, scene in enumerate(scenes, 1)
        ]
        self.title, self.summary = self._file.title, self._file.summary
        self.scripts = [script for scene in self._file.scenes for script in scene.steps]

    @property
    def rules(self) -> list[str]:
        """The numbers of the rules that the lesson teaches, in order and without repeats."""
        return list(dict.fromkeys(rule.upper() for script in self.scripts for rule in script.rules))

    @cached_property
    def steps(self) -> list[LessonStep]:
        steps: list[LessonStep] = []
        for number, (scene, position) in enumerate(zip(self._file.scenes, self._positions, strict=True), 1):
            with self._errors_at(f"scene {number}"):
                opens = self.subject.builder_scene(position) or self.subject.stage(position)
            for script in scene.steps:
                with self._errors_at(f"step {len(steps) + 1}"):
                    steps.append(_read_step(script, self.subject, opens, is_first=script is scene.steps[0]))
        return steps

    def _with_rules_as_text(self, data: Any, key: str = "") -> Any:
        """Turn rule numbers written without quotes into text. Refuse one that is ambiguous, such as 3.10."""
        if isinstance(data, dict):
            return {name: self._with_rules_as_text(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self._with_rules_as_text(item, key) for item in data]
        if key != "rules" or not isinstance(data, float):
            return data
        if f"{data}0" in paragraphs(self.subject.rulebook):
            raise InputError(
                f"{self.path}: rules: {data} and {data}0 are one number, so put the rule in quotes"
            )
        return str(data)

    @contextmanager
    def _errors_at(self, place: str) -> Iterator[None]:
        """Put the file and a place in it in front of any `InputError` raised within."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.path}: {place}: {error}") from error


def _read_step(
    script: StepScript, subject: Subject[Any, Any], scene: StagedPosition | BuilderScene, is_first: bool
) -> LessonStep:
    places: NamedPlaces = scene.places if isinstance(scene, StagedPosition) else {}
    goal_book, action_book = (
        (subject.goals, ACTIONS) if isinstance(scene, StagedPosition) else (scene.goals, scene.actions)
    )
    if unknown := [rule for rule in script.rules if rule.upper() not in paragraphs(subject.rulebook)]:
        raise InputError(f"there is no rule “{unknown[0]}”")
    if (highest := max(script.dice, default=1)) > subject.faces:
        raise InputError(f"dice: a die shows 1 to {subject.faces}, and never {highest}")
    if script.solution and not script.goal:
        raise InputError("it has a solution, but no goal")
    if script.solution and not script.task:
        raise InputError("it has a solution, but no task to say what to do")
    for widget in script.point_at:
        _check_widget(widget, subject)
    return LessonStep(
        script,
        subject,
        scene if is_first else None,
        places,
        tuple(place_named(name, places) for name in script.show),
        tuple(ACTIONS.read(text, places) for text in script.enemy),
        tuple(read_goal(text, places, goal_book) for text in script.goal),
        tuple(read_goal(text, places, goal_book) for text in script.keep),
        tuple(action_book.read(text, places) for text in script.solution),
    )


def _check_widget(widget: str, subject: Subject[Any, Any]) -> None:
    """Raise `InputError` unless a step may point at this part of the window."""
    offers = [f"offer/{name}" for name in subject.offers]
    prefixes = tuple(name for name in offers if name.endswith(" "))
    if not (re.fullmatch(_WIDGET_FAMILIES, widget) or widget.startswith(prefixes)):
        known = {name: name for name in (*_WIDGETS, *offers) if name not in prefixes}
        look_up(known, widget, "point_at: the part of the window")


def is_lesson(path: Path) -> bool:
    """Return whether a TOML file is a lesson, as opposed to some other kind of file."""
    return "scenes" in lower_keys(path, read_toml(path))
