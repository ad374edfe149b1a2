"""Ids and names for units and models.

The first side's units are A1, A2 and so on, and the models of A1 are A1.1, A1.2 and so on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.words import number_duplicates


@dataclass(frozen=True)
class Soldier:
    """The facts about one model that never change during a game. What does change is in its `ModelState`."""

    name: str
    unit: UnitId
    side: int
    radius: float
    wounds: int  # the wounds that it has when unhurt
    main_weapon: str  # the name of the weapon that sets it apart from similar models in its unit
    casualty_rank: tuple[int, ...]  # a sort key for casualties: the model with the lowest is removed first
    art: str


@dataclass(frozen=True)
class Squad:
    """The facts about one unit that never change during a game. `models` includes the dead."""

    name: str
    side: int
    models: tuple[ModelId, ...]


def unit_ids(side: int, names: Sequence[str]) -> Iterator[tuple[UnitId, str]]:
    """Return an id and a distinct name for each of a side's units."""
    return ((UnitId(f"{'AB'[side]}{i + 1}"), name) for i, name in enumerate(number_duplicates(names)))


def model_ids(unit: UnitId, unit_name: str, names: Sequence[str]) -> dict[ModelId, str]:
    """Return the name of each of a unit's models, by id. A lone model takes its unit's name."""
    model_names = number_duplicates(names) if len(names) > 1 else [unit_name]
    return {ModelId(f"{unit}.{i + 1}"): name for i, name in enumerate(model_names)}
