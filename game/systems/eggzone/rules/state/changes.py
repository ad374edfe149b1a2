"""The keywords that `Battle.replace` and its like accept, so that mypy checks their names and values.

Each class repeats the fields of a struct in `state`. A test fails if the two differ.
"""

from typing import TypedDict, TypeVar

from game.systems.eggzone.rules.state.command_cards import Boon
from game.systems.eggzone.rules.state.state import Going, Model, Objective, Phase, Status
from game.table.measure import Point
from game.table.terrain import Piece

T = TypeVar("T")


class StateChanges(TypedDict, total=False):
    """New values for some fields of a `State`."""

    models: dict[str, Model]
    loyalty: tuple[int | None, ...]
    phase: Phase
    turn: int
    north: int | None
    to_play: int
    active: tuple[str, ...]
    last_activated: tuple[str | None, str | None]
    split: tuple[str, ...]
    fallen: tuple[str, ...]
    garrison_damage: dict[int, int]
    fp: tuple[int, int]
    conceded: int | None
    playing_on: bool
    laid: tuple[Piece, ...]
    razed: tuple[int, ...]
    shaken: tuple[tuple[int, int], ...]
    objectives: tuple[Objective, ...]
    intel_markers: tuple[tuple[int, int], ...]
    intel: tuple[int, int]
    found_points: tuple[Point, ...]
    awarded: tuple[int, int]
    delayed: tuple[str, ...]
    hands: tuple[tuple[int, ...], tuple[int, ...]]
    dealt: tuple[tuple[int, ...], tuple[int, ...]]
    waiting: tuple[int, ...]
    priority_bonus: tuple[int, int]
    battlegroup: str | None
    spent: tuple[str, ...]
    activated: tuple[str, ...]
    to_shoot: tuple[str, ...]
    embarked: tuple[str, ...]
    disembarked: tuple[str, ...]
    storming: tuple[str, ...]
    entered: tuple[str, ...]
    searched: tuple[str, ...]
    boons: tuple[Boon, ...]


class ModelChanges(TypedDict, total=False):
    """New values for some fields of a `Model`."""

    squad: str
    dp: int
    at: Point | None
    facing: float
    flying: bool
    aboard: str | None
    inside: int | None
    hidden: bool
    in_holding: bool
    marker: Point | None
    used: tuple[int, ...]
    moved: float
    going: Going
    halved: bool
    fired: tuple[int, ...]
    leeway: float
    let_in: tuple[str, ...]
    let_out: tuple[str, ...]


class ObjectiveChanges(TypedDict, total=False):
    """New values for some fields of an `Objective`."""

    at: Point
    status: Status
    carrier: str | None
    squad: str | None
    searched_by: tuple[str, ...]
    is_intel: bool


def including(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return the items with one more at the end, unless it is among them already."""
    return items if item in items else (*items, item)
