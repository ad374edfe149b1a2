"""The armies and scenarios on offer, and the set-up of a battle between them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from game.files.library import MAPS, FileLibrary
from game.systems.eggzone.field_setup.field import make_field_setup
from game.systems.eggzone.field_setup.state import FieldSetup
from game.systems.eggzone.files.armies import read_army, require_legal
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.files.lists import read_list
from game.systems.eggzone.files.scenarios import read_scenario
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.state.scenarios import Scenario
from game.systems.eggzone.rules.state.setup import Setup, make_setup


def _read_legal_army(path: Path, rules: HouseRules) -> Army:
    return require_legal(read_list(path, rules=rules).army, rules, path)


def _legal_armies(armies: Iterable[str | Path], rules: HouseRules) -> list[Army]:
    return [_read_legal_army(ARMIES.find(army), rules) for army in armies]


def every_army() -> tuple[dict[Path, Army], list[str]]:
    """Return every army that can be read, legal or not, and the reason for each that cannot.

    The game's armies come first, in order of size.
    """
    found, unread = ARMIES.read_all(partial(read_army, keep_unknown=True))
    personal = [path for path in found if ARMIES.is_personal(path)]
    shipped = sorted((path for path in found if path not in personal), key=lambda path: found[path].limit)
    return {path: found[path] for path in (*shipped, *personal)}, unread


ARMIES: FileLibrary[Army] = FileLibrary(
    "army", (".toml",), partial(_read_legal_army, rules=STANDARD), ("assets", "armies"), "armies"
)
SCENARIOS: FileLibrary[Scenario] = FileLibrary(
    "scenario", (".toml",), read_scenario, ("assets", "scenarios"), "scenarios"
)

QUICK_MAP = MAPS.shipped_path("meridian-square")
QUICK_ARMIES = ARMIES.shipped_path("ucm-1000"), ARMIES.shipped_path("scourge-1000")
QUICK_SCENARIO = SCENARIOS.shipped_path("quick-battle")


def battle_setup(
    table: str | Path = QUICK_MAP,
    armies: tuple[str | Path, str | Path] = QUICK_ARMIES,
    scenario: str | Path = QUICK_SCENARIO,
    rules: HouseRules = STANDARD,
) -> Setup:
    """Read a battle's map, armies and scenario, each by name or path, and return its set-up.

    An army that is not legal under the rules is refused.
    """
    return make_setup(
        MAPS.get(table),
        _legal_armies(armies, rules),
        SCENARIOS.get(scenario),
        rules,
        data_in_use().deck,
    )


def field_setup(
    table: str | Path | None = None,
    armies: tuple[str | Path, str | Path] = QUICK_ARMIES,
    rules: HouseRules = STANDARD,
) -> FieldSetup:
    """Return the set-up of a game with the field set-up. With no table, the terrain is rolled."""
    ground = None if table is None else MAPS.get(table)
    return make_field_setup(ground, _legal_armies(armies, rules), rules, data_in_use().deck)
