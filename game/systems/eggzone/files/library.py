"""The armies and scenarios on offer, and the set-up of a battle between them."""

from functools import partial
from pathlib import Path

from game.files.library import MAPS, Shelf
from game.systems.eggzone.field_setup.field import make_field_setup
from game.systems.eggzone.field_setup.state import FieldSetup
from game.systems.eggzone.files.armies import fit_to_play, read_army
from game.systems.eggzone.files.house import in_use
from game.systems.eggzone.files.lists import read_list
from game.systems.eggzone.files.scenarios import read_scenario
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.state.scenarios import Scenario
from game.systems.eggzone.rules.state.setup import Setup, make_setup


def _read_legal_army(path: Path) -> Army:
    return fit_to_play(read_list(path).army, path)


def every_army() -> tuple[dict[Path, Army], list[str]]:
    """Legal or not, with the game's own first and in order of size. Then why any cannot be read."""
    found, unread = ARMIES.every(partial(read_army, to_mend=True))
    order = sorted(
        found, key=lambda path: (ARMIES.is_personal(path), found[path].limit * (not ARMIES.is_personal(path)))
    )
    return {path: found[path] for path in order}, unread


ARMIES: Shelf[Army] = Shelf("army", (".toml",), _read_legal_army, ("assets", "armies"), "armies")
SCENARIOS: Shelf[Scenario] = Shelf(
    "scenario", (".toml",), read_scenario, ("assets", "scenarios"), "scenarios"
)

QUICK_MAP = MAPS.shipped_path("meridian-square")
QUICK_ARMIES = ARMIES.shipped_path("ucm-1000"), ARMIES.shipped_path("scourge-1000")
QUICK_SCENARIO = SCENARIOS.shipped_path("quick-battle")


def battle_setup(
    table: str | Path = QUICK_MAP,
    armies: tuple[str | Path, str | Path] = QUICK_ARMIES,
    scenario: str | Path = QUICK_SCENARIO,
) -> Setup:
    return make_setup(
        MAPS.get(table), [ARMIES.get(army) for army in armies], SCENARIOS.get(scenario), deck=in_use().deck
    )


def field_setup(
    table: str | Path | None = None, armies: tuple[str | Path, str | Path] = QUICK_ARMIES
) -> FieldSetup:
    """With no table, the terrain is rolled."""
    ground = None if table is None else MAPS.get(table)
    return make_field_setup(ground, [ARMIES.get(army) for army in armies], deck=in_use().deck)
