"""Who is who. The first side's units are A1, A2 and so on, and the models of A1 are A1.1, A1.2 and so on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.systems.skirmish.rules.state.ids import ModelId, UnitId


@dataclass(frozen=True)
class Soldier:
    name: str
    unit: UnitId
    side: int
    radius: float
    wounds: int  # when unhurt
    kit: str  # the weapon that tells it from the like models of its unit
    worth: tuple[int, ...]  # the least is given up first


@dataclass(frozen=True)
class Squad:
    name: str
    side: int
    models: tuple[ModelId, ...]


def unit_ids(side: int, names: Sequence[str]) -> Iterator[tuple[UnitId, str]]:
    """Each with a name of its own."""
    return ((UnitId(f"{'AB'[side]}{i + 1}"), name) for i, name in enumerate(numbered(names)))


def model_ids(unit: UnitId, unit_name: str, names: Sequence[str]) -> dict[ModelId, str]:
    """Each with its name. A lone model goes by its unit's."""
    own = numbered(names) if len(names) > 1 else [unit_name]
    return {ModelId(f"{unit}.{i + 1}"): name for i, name in enumerate(own)}


def numbered(names: Sequence[str]) -> list[str]:
    """With a number after any that is not the only one."""
    counts = Counter(names)
    return [
        f"{name} {names[: i + 1].count(name)}" if counts[name] > 1 else name for i, name in enumerate(names)
    ]
