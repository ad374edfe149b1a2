"""Lesson files. docs/lessons.md describes the format."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.armies import army_from
from game.files.house import standard
from game.files.reading import lower_keys, named, read_toml, refuse_if_newer, shaped
from game.rules.eggzone.armies import Army
from game.rules.field_setup.ruleset import FIELD_SETUP
from game.rules.field_setup.state import Face, Stage
from game.rules.field_setup.state import Goal as Mission
from game.table.terrain import Ground, Kind, Size
from game.teach.goals import GOALS, Goal, read_goal
from game.teach.lessons.acts import ACTS
from game.teach.lessons.army_drill import ARMY_ACTS, ARMY_GOALS
from game.teach.phrases import LONGEST_SENTENCE, Cast, Place, Sentence, place_named
from game.teach.positions import MOST, Find, Name, Names, Position, Start
from game.teach.reference import paragraphs
from game.teach.staging import Staged, staged

FORMAT = 1
BOOK = FIELD_SETUP.name  # whose reference has every rule

_Prose = Annotated[str, Meta(max_length=400)]
_Sentence = Annotated[str, Meta(max_length=LONGEST_SENTENCE)]
_Sentences = Annotated[tuple[_Sentence, ...], Meta(max_length=MOST)]
_LISTS = "rules", "show", "point_at", "enemy", "goal", "keep", "solution", "cards"
_LISTS_OF_POINTS = "at", "focal_points", "objectives", "found"
_OUR_WORDS: dict[str, Iterable[str]] = {
    "kind": Kind,
    "size": Size,
    "ground": Ground,
    "stage": Stage,
    "mission": Mission,
    "start": get_args(Start),
    "intel": get_args(Find),
}
_WIDGETS = (
    *("card", "report", "log", "roster", "weapons", "hand", "undo", "total", "score 0", "score 1"),
    *("ruler", "sight", "overlays", "referee", "rules"),
    *(f"offer/{own}" for own in ("move", "land", "unload", "drop", "load", "leave", "fire", "place", "run")),
)
_FAMILIES = r"(option|choice|group|squad|weapon|hand|line|move|limit|finding)/.+|offer/(enter|embark) .+"


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """One step, as it is written."""

    text: _Prose
    task: _Sentence = ""
    then: _Prose = ""  # said once the goal is met
    hint: _Sentence = ""  # said after the measurement of a wrong try
    rules: Names = ()
    show: Names = ()
    point_at: Names = ()
    dice: Annotated[tuple[Face, ...], Meta(max_length=500)] = ()
    enemy: _Sentences = ()
    goal: _Sentences = ()
    keep: _Sentences = ()
    solution: _Sentences = ()
    free: bool = False  # the try lasts for the whole turn, however it is played
    hotseat: bool = False  # the learner answers for both sides
    referee: bool = False


class _Scene(Position, frozen=True, forbid_unknown_fields=True):
    steps: Annotated[tuple[Script, ...], Meta(min_length=1, max_length=MOST)]
    army: dict[str, Any] | None = None


class _LessonFile(Struct, frozen=True, forbid_unknown_fields=True):
    title: Name
    scenes: Annotated[tuple[_Scene, ...], Meta(min_length=1, max_length=MOST)]
    summary: _Sentence = ""
    format: int = FORMAT


@dataclass(frozen=True)
class Step:
    script: Script
    opens: Staged | Army | None  # None carries on from the step before
    shown: tuple[Place, ...]
    enemy: tuple[Sentence[Any], ...]
    goals: tuple[Goal, ...]
    kept: tuple[Goal, ...]
    solution: tuple[Sentence[Any], ...]


class Lesson:
    """Its positions are set up only when its steps are first wanted, so that a list of lessons is quick."""

    def __init__(self, path: Path) -> None:
        data = _as_meant(path, lower_keys(path, read_toml(path)))
        refuse_if_newer(path, data.get("format"), FORMAT, "lesson")
        self.path, self.id, self._file = path, path.stem, shaped(path, data, _LessonFile)
        self.title, self.summary = self._file.title, self._file.summary
        self.scripts = [script for scene in self._file.scenes for script in scene.steps]

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule.upper() for script in self.scripts for rule in script.rules))

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for number, scene in enumerate(self._file.scenes, 1):
            with self._placed(f"scene {number}"):
                opens = staged(scene) if scene.army is None else self._army(scene.army)
            for script in scene.steps:
                with self._placed(f"step {len(steps) + 1}"):
                    steps.append(_step(script, opens, is_first=script is scene.steps[0]))
        return steps

    def _army(self, data: dict[str, Any]) -> Army:
        return army_from(Path("army"), data, standard().factions)

    @contextmanager
    def _placed(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.path}: {place}: {error}") from error


def _step(script: Script, scene: Staged | Army, is_first: bool) -> Step:
    cast: Cast = scene.cast if isinstance(scene, Staged) else {}
    goal_book, act_book = (GOALS, ACTS) if isinstance(scene, Staged) else (ARMY_GOALS, ARMY_ACTS)
    if unknown := [rule for rule in script.rules if rule.upper() not in paragraphs(BOOK)]:
        raise InputError(f"there is no rule “{unknown[0]}”")
    if script.solution and not script.goal:
        raise InputError("it has a solution, but no goal")
    if script.solution and not script.task:
        raise InputError("it has a solution, but no task to say what to do")
    for widget in script.point_at:
        if not re.fullmatch(_FAMILIES, widget):
            named({own: own for own in _WIDGETS}, widget, "point_at: the part of the window")
    return Step(
        script,
        scene if is_first else None,
        tuple(place_named(name, cast) for name in script.show),
        tuple(ACTS.read(text, cast) for text in script.enemy),
        tuple(read_goal(text, cast, goal_book) for text in script.goal),
        tuple(read_goal(text, cast, goal_book) for text in script.keep),
        tuple(act_book.read(text, cast) for text in script.solution),
    )


def _as_meant(path: Path, data: Any, key: str = "") -> Any:
    """One thing will do for a list of one, our own words may be in any case, and a rule needs no quotes."""
    if isinstance(data, dict):
        return (
            data
            if key in ("spots", "army")
            else {own: _as_meant(path, value, own) for own, value in data.items()}
        )
    if key in _LISTS and isinstance(data, str | float):
        data = [data]
    if isinstance(data, list):
        if key in _LISTS_OF_POINTS and data and not isinstance(data[0], list):
            return [data]
        return [
            _rule(path, own) if key == "rules" and isinstance(own, float) else _as_meant(path, own)
            for own in data
        ]
    if key in _OUR_WORDS and isinstance(data, str):
        return named({str(own): own for own in _OUR_WORDS[key]}, data, f"{path}: the {key}")
    return data


def _rule(path: Path, number: float) -> str:
    if f"{number}0" in paragraphs(BOOK):
        raise InputError(f"{path}: rules: {number} and {number}0 are one number, so put the rule in quotes")
    return str(number)


def is_lesson(path: Path) -> bool:
    return "scenes" in lower_keys(path, read_toml(path))
