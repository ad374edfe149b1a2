"""All that is fixed for a whole battle, and building it from two army lists.

A save holds the set-up once, so the fields of these classes are a file format.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count

from msgspec import Struct

from game.engine.player_names import NO_NAMES, PlayerNames, side_names
from game.records import replace
from game.systems.eggzone.rules.army.army_list import Army, ArmyEntry
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.scenarios import Scenario, fit_to_table
from game.table.terrain import Table


class Force(Struct, frozen=True):
    """The names of one side of a battle."""

    name: str  # what the side is called if its player has typed no name: usually its faction
    army: str  # the name of its army list


class Battlegroup(Struct, frozen=True):
    """A battlegroup is the squads that a player activates in one go (1.15). Each `Squad` names its group."""

    side: int
    name: str


class Squad(Struct, frozen=True, omit_defaults=True):
    """A squad is models of one unit that activate together and keep coherency (1.8).

    This is the squad as it starts. `Battle.members` gives the models that are still alive.
    """

    side: int
    battlegroup: BattlegroupId
    unit: Unit
    models: tuple[ModelId, ...]
    letter: str = ""  # tells it apart from the side's other squads of the same unit
    aboard: tuple[ModelId, ...] = ()  # the transport that each model starts in, or empty if it starts in none
    command_value: int = 0  # the CV of the commander in its first model, or 0 for none
    commander_points: int = 0


class Setup(Struct, frozen=True, dict=True):
    """All that is fixed for a whole battle. `make_setup` builds one, and `Battle.setup` holds it."""

    table: Table
    scenario: Scenario
    rules: HouseRules
    forces: tuple[Force, Force]
    battlegroups: dict[BattlegroupId, Battlegroup]
    squads: dict[SquadId, Squad]
    deck: tuple[CommandCard, ...] = ()  # the command cards, of which each side has a copy
    player_names: PlayerNames = NO_NAMES

    @cached_property
    def side_names(self) -> list[str]:
        return side_names(self.player_names, [force.name for force in self.forces])

    @cached_property
    def squad_by_model(self) -> dict[ModelId, SquadId]:
        """Map every model, living or dead, to its squad."""
        return {model: key for key, squad in self.squads.items() for model in squad.models}


def make_setup(
    table: Table,
    armies: Sequence[Army],
    scenario: Scenario,
    rules: HouseRules,
    deck: tuple[CommandCard, ...] = (),
) -> Setup:
    """Build a battle's set-up from two army lists.

    It gives ids to the battlegroups, squads and models, and puts passengers in their transports.
    """
    names = [army.faction if army.battlegroups else "Opponent" for army in armies]
    battlegroups: dict[BattlegroupId, Battlegroup] = {}
    squads: dict[SquadId, Squad] = {}
    for side, army in enumerate(armies):
        ids = (SquadId(f"{'ab'[side]}{number}") for number in count(1))
        side_squads: dict[SquadId, Squad] = {}
        for number, group in enumerate((group for group in army.battlegroups if group.entries), 1):
            battlegroup = BattlegroupId(f"{'AB'[side]}{number}")
            battlegroups[battlegroup] = Battlegroup(side, group.name)
            for entry in group.entries:
                side_squads.update(_squads_of_entry(entry, rules, side, battlegroup, ids, ()))
        squads.update(assign_letters(side_squads))
    forces = Force(names[0], armies[0].name), Force(names[1], armies[1].name)
    return Setup(table, fit_to_table(scenario, table), rules, forces, battlegroups, squads, deck)


def usual_table_size(armies: Sequence[Army], rules: HouseRules) -> tuple[int, int]:
    """Return the table size, in inches, for the larger army's points limit (1.10)."""
    return (48, 48) if max(army.limit for army in armies) <= rules.small_table_points else (72, 48)


def table_warning(table: Table, armies: Sequence[Army], rules: HouseRules) -> str:
    """Return a warning if the table is the wrong size for the armies (1.10), or "". It may still be used."""
    points, size = max(army.limit for army in armies), usual_table_size(armies, rules)
    if (table.width, table.height) == size:
        return ""
    return (
        f"{points} points are meant for a {size[0]}×{size[1]} table (1.10). You can play on this one anyway."
    )


def _squads_of_entry(
    entry: ArmyEntry,
    rules: HouseRules,
    side: int,
    battlegroup: BattlegroupId,
    ids: Iterator[SquadId],
    aboard: tuple[ModelId, ...],
) -> Iterator[tuple[SquadId, Squad]]:
    """Yield the squads of an army list's entry, and then those of its passengers."""
    size = entry.models if entry.is_one_squad else 1
    unit = entry.unit(rules)
    all_models: list[ModelId] = []
    for first in range(0, entry.models, size):
        squad = next(ids)
        models = tuple(ModelId(f"{squad}.{number + 1}") for number in range(size))
        all_models += models
        commander = (0, 0) if first else (entry.command_value, entry.commander_points)
        yield (
            squad,
            Squad(side, battlegroup, unit, models, "", aboard[first : first + size], *commander),
        )
    for passenger, places in zip(entry.carries, entry.seating(rules).places, strict=True):
        yield from _squads_of_entry(
            passenger, rules, side, battlegroup, ids, tuple(all_models[place or 0] for place in places)
        )


def assign_letters(squads: dict[SquadId, Squad]) -> Iterator[tuple[SquadId, Squad]]:
    """Yield one side's squads, with letters for those that share a name: A to Z, then AA, BB and so on."""
    totals, seen = Counter(squad.unit.short for squad in squads.values()), Counter[str]()
    for key, squad in squads.items():
        name = squad.unit.short
        laps, index = divmod(seen[name], 26)
        letter = chr(ord("A") + index) * (laps + 1) if totals[name] > 1 else ""
        seen[name] += 1
        yield key, replace(squad, letter=letter)
