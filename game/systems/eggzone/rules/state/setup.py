"""All that is fixed for a whole battle. Saves hold it once, so its fields are a file format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count

from msgspec import Struct

from game.records import replace
from game.systems.eggzone.rules.army.army_list import Army, Entry
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.scenarios import Scenario, fitted
from game.table.terrain import Table


class Options(Struct, frozen=True, omit_defaults=True):
    """Readings of the rules that the players may switch."""

    only_transports_enter: bool = False  # 2.1
    save_per_damage_point: bool = False  # 3.4
    every_search_counts: bool = False  # 9.2
    each_flame_burns: bool = False  # 12.6


class Force(Struct, frozen=True):
    name: str
    army: str


class Battlegroup(Struct, frozen=True):
    side: int
    name: str


class Squad(Struct, frozen=True, omit_defaults=True):
    side: int
    battlegroup: BattlegroupId
    unit: Unit
    models: tuple[ModelId, ...]
    letter: str = ""  # tells it from the side's other squads of the same unit
    aboard: tuple[ModelId, ...] = ()  # by model: the transport that it starts in
    command_value: int = 0  # of a commander in its first model
    commander_points: int = 0


class Setup(Struct, frozen=True, dict=True):
    table: Table
    scenario: Scenario
    options: Options
    forces: tuple[Force, Force]
    battlegroups: dict[BattlegroupId, Battlegroup]
    squads: dict[SquadId, Squad]
    deck: tuple[CommandCard, ...] = ()  # each side has a copy

    @cached_property
    def squad_by_model(self) -> dict[ModelId, SquadId]:
        """The squad of every model, living or dead."""
        return {model: key for key, squad in self.squads.items() for model in squad.models}


def make_setup(
    table: Table,
    armies: Sequence[Army],
    scenario: Scenario,
    options: Options | None = None,
    deck: tuple[CommandCard, ...] = (),
) -> Setup:
    """Number two armies' battlegroups, squads and models, and seat everyone in their transports."""
    names = [army.faction if army.battlegroups else "Opponent" for army in armies]
    if names[0] == names[1]:
        names = [f"{names[0]} Blue", f"{names[1]} Amber"]
    battlegroups: dict[BattlegroupId, Battlegroup] = {}
    squads: dict[SquadId, Squad] = {}
    for side, army in enumerate(armies):
        ids = (SquadId(f"{'ab'[side]}{number}") for number in count(1))
        own: dict[SquadId, Squad] = {}
        for number, group in enumerate((group for group in army.battlegroups if group.entries), 1):
            battlegroup = BattlegroupId(f"{'AB'[side]}{number}")
            battlegroups[battlegroup] = Battlegroup(side, group.name)
            for entry in group.entries:
                own.update(_muster(entry, side, battlegroup, ids, ()))
        squads.update(lettered(own))
    forces = Force(names[0], armies[0].name), Force(names[1], armies[1].name)
    return Setup(table, fitted(scenario, table), options or Options(), forces, battlegroups, squads, deck)


def usual_size(armies: Sequence[Army]) -> tuple[int, int]:
    """1.10"""
    return (48, 48) if max(army.limit for army in armies) <= 1600 else (72, 48)


def table_warning(table: Table, armies: Sequence[Army]) -> str:
    """1.10: the wrong size of table is worth a word, but no refusal."""
    points, size = max(army.limit for army in armies), usual_size(armies)
    if (table.width, table.height) == size:
        return ""
    return (
        f"{points} points are meant for a {size[0]}×{size[1]} table (1.10). You can play on this one anyway."
    )


def _muster(
    entry: Entry, side: int, battlegroup: BattlegroupId, ids: Iterator[SquadId], aboard: tuple[ModelId, ...]
) -> Iterator[tuple[SquadId, Squad]]:
    size = entry.models if entry.is_one_squad else 1
    everyone: list[ModelId] = []
    for first in range(0, entry.models, size):
        squad = next(ids)
        models = tuple(ModelId(f"{squad}.{number + 1}") for number in range(size))
        everyone += models
        commander = (0, 0) if first else (entry.command_value, entry.commander_points)
        yield (
            squad,
            Squad(side, battlegroup, entry.unit, models, "", aboard[first : first + size], *commander),
        )
    for passenger, places in zip(entry.carries, entry.seating.places, strict=True):
        yield from _muster(passenger, side, battlegroup, ids, tuple(everyone[place or 0] for place in places))


def lettered(squads: dict[SquadId, Squad]) -> Iterator[tuple[SquadId, Squad]]:
    totals, seen = Counter(squad.unit.short for squad in squads.values()), Counter[str]()
    for key, squad in squads.items():
        name = squad.unit.short
        letter = chr(ord("A") + seen[name] % 26) * (1 + seen[name] // 26) if totals[name] > 1 else ""
        seen[name] += 1
        yield key, replace(squad, letter=letter)
