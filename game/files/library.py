"""The maps, armies, forces, scenarios and missions on offer: the game's own, then the player's."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from game.errors import InputError, InputWarning
from game.files.armies import fit_to_play, read_army
from game.files.deadzone import forces as deadzone_forces
from game.files.deadzone.catalogue import catalogue as deadzone_catalogue
from game.files.heading import refuse_any
from game.files.house import in_use
from game.files.lists import read_list
from game.files.missions import read_scenario
from game.files.tiled import SUFFIXES as MAP_SUFFIXES
from game.files.tiled import read_table
from game.files.writing import unused_path
from game.files.zone_mortalis.forces import read_force
from game.files.zone_mortalis.missions import read_mission
from game.folders import bundled, personal
from game.rules.deadzone.boards import board_faults as cube_faults
from game.rules.deadzone.forces import Force as DeadzoneForce
from game.rules.deadzone.setup import Setup as DeadzoneSetup
from game.rules.eggzone.armies import Army
from game.rules.eggzone.scenarios import Scenario
from game.rules.eggzone.setup import Setup, make_setup
from game.rules.field_setup.field import make_field_setup
from game.rules.field_setup.state import FieldSetup
from game.rules.zone_mortalis.boards import board_faults
from game.rules.zone_mortalis.forces import Force
from game.rules.zone_mortalis.setup import Mission
from game.rules.zone_mortalis.setup import Setup as BoardingSetup
from game.table.terrain import Table

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Shelf(Generic[T]):
    noun: str
    suffixes: tuple[str, ...]
    read: Callable[[Path], T]
    shipped: tuple[str, ...]
    players_folder: str

    @property
    def suffix(self) -> str:
        """The one that the game writes."""
        return self.suffixes[0]

    def is_personal(self, path: Path) -> bool:
        return path.resolve().parent == personal(self.players_folder).resolve()

    def unused_path(self, name: str) -> Path:
        """In the player's folder, and not hidden by a shipped file of the same name."""
        return unused_path(
            personal(self.players_folder), name, self.suffix, [path.stem for path in self.paths()]
        )

    def paths(self) -> list[Path]:
        folders = [*[bundled(*self.shipped)] * bool(self.shipped), personal(self.players_folder)]
        return [
            path
            for folder in folders
            for path in sorted(folder.glob("*"))
            if path.suffix.lower() in self.suffixes
        ]

    @overload
    def every(self) -> tuple[dict[Path, T], list[str]]: ...
    @overload
    def every(self, read: Callable[[Path], U]) -> tuple[dict[Path, U], list[str]]: ...
    def every(self, read: Callable[[Path], Any] | None = None) -> tuple[dict[Path, Any], list[str]]:
        """All that can be read, perhaps by a more lenient reader. Then why the rest cannot."""
        found, unread = {}, []
        for path in self.paths():
            try:
                found[path] = (read or self.read)(path)
            except InputError as error:
                unread.append(str(error))
        return found, list(dict.fromkeys(unread))

    def get(self, name: str | Path) -> T:
        return self.read(self.find(name))

    def shipped_path(self, name: str) -> Path:
        """One of the game's own files, whatever the player has named theirs."""
        return bundled(*self.shipped, name + self.suffix)

    def named(self, name: str | Path) -> list[Path]:
        """The files on the shelf that have a name, the player's first."""
        paths = [path for path in self.paths() if _key(path.stem) == _key(str(name))]
        return sorted(paths, key=lambda path: not self.is_personal(path))

    def find(self, name: str | Path) -> Path:
        """By a file's path, or by its name on the shelf. The player's own comes before the game's."""
        path, *others = self.named(name) or [Path(name)]
        if others:
            message = f"“{name}” is taken as {path}. For the other {self.noun} of that name, give {others[0]}"
            warnings.warn(message, InputWarning, stacklevel=1)
        if not path.suffix and not path.is_file():
            names = ", ".join(sorted({_key(known.stem) for known in self.paths()}))
            raise InputError(f"there is no {self.noun} “{name}”. Give a file, or one of: {names}")
        return path


def _read_legal_army(path: Path) -> Army:
    return fit_to_play(read_list(path).army, path)


def every_army() -> tuple[dict[Path, Army], list[str]]:
    """Legal or not, with the game's own first and in order of size. Then why any cannot be read."""
    found, unread = ARMIES.every(partial(read_army, to_mend=True))
    order = sorted(
        found, key=lambda path: (ARMIES.is_personal(path), found[path].limit * (not ARMIES.is_personal(path)))
    )
    return {path: found[path] for path in order}, unread


def outdoor_maps() -> list[Path]:
    tables = {path: MAPS.read(path) for path in MAPS.paths()}
    return [path for path, own in tables.items() if not (own.is_interior or own.is_cubes)]


def _key(name: str) -> str:
    return "-".join(name.casefold().split())


MAPS: Shelf[Table] = Shelf("map", MAP_SUFFIXES, read_table, ("maps",), "maps")
ARMIES: Shelf[Army] = Shelf("army", (".toml",), _read_legal_army, ("assets", "armies"), "armies")
SCENARIOS: Shelf[Scenario] = Shelf(
    "scenario", (".toml",), read_scenario, ("assets", "scenarios"), "scenarios"
)
FORCES: Shelf[Force] = Shelf(
    "force", (".toml",), read_force, ("assets", "zone-mortalis", "forces"), "zone-mortalis/forces"
)
MISSIONS: Shelf[Mission] = Shelf(
    "mission", (".toml",), read_mission, ("assets", "zone-mortalis", "missions"), "zone-mortalis/missions"
)
DEADZONE_FORCES: Shelf[DeadzoneForce] = Shelf(
    "force", (".toml",), deadzone_forces.read_force, ("assets", "deadzone", "forces"), "deadzone/forces"
)

QUICK_MAP = MAPS.shipped_path("meridian-square")
QUICK_ARMIES = ARMIES.shipped_path("ucm-1000"), ARMIES.shipped_path("scourge-1000")
QUICK_SCENARIO = SCENARIOS.shipped_path("quick-battle")

QUICK_BOARD = MAPS.shipped_path("breach-point")
QUICK_FORCES = FORCES.shipped_path("marines"), FORCES.shipped_path("orks")
QUICK_MISSION = MISSIONS.shipped_path("dying-ship")

DEADZONE_BOARD = MAPS.shipped_path("quarantine-yard")
DEADZONE_SIDES = DEADZONE_FORCES.shipped_path("rebs"), DEADZONE_FORCES.shipped_path("marauders")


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


def zone_mortalis_setup(
    board: str | Path = QUICK_BOARD,
    forces: tuple[str | Path, str | Path] = QUICK_FORCES,
    mission: str | Path = QUICK_MISSION,
) -> BoardingSetup:
    table, orders = MAPS.get(board), MISSIONS.get(mission)
    refuse_any(board_faults(table, orders), f"{board}: not fit for Zone Mortalis")
    return BoardingSetup(table, orders, (FORCES.get(forces[0]), FORCES.get(forces[1])))


def deadzone_setup(
    board: str | Path = DEADZONE_BOARD,
    forces: tuple[str | Path, str | Path] = DEADZONE_SIDES,
    budget: int | None = None,
) -> DeadzoneSetup:
    table, known = MAPS.get(board), deadzone_catalogue()
    refuse_any(cube_faults(table), f"{board}: not fit for Deadzone")
    first, second = (deadzone_forces.fit_to_field(DEADZONE_FORCES.get(own), own, budget) for own in forces)
    return DeadzoneSetup(table, known.mission(budget), known.game[1], (first, second))
