"""The skirmish games on offer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.systems.deadzone.files.library import DEADZONE_BOARD
from game.systems.deadzone.ui import opening as deadzone
from game.systems.deadzone.ui.setup import DeadzoneScreen
from game.systems.deathzap.files.library import HOME_TABLE
from game.systems.deathzap.ui import setup
from game.systems.zone_mortalis.files.library import QUICK_BOARD
from game.systems.zone_mortalis.ui.opening import open_file
from game.systems.zone_mortalis.ui.setup import BoardingScreen
from game.table.terrain import Table
from game.ui.screen import Host
from game.ui.screens.setup_frame import SetupFrame


@dataclass(frozen=True)
class Skirmish:
    ruleset: str
    summary: str
    picture: Path  # of a map
    screen: type[SetupFrame]
    claims: Callable[[Table], bool]  # whether a table is made for this game
    opens: Callable[[Host, Path], bool]  # opens a TOML file if it is this game's, and says whether it was


SKIRMISHES = (
    Skirmish(
        "zone-mortalis",
        "Board a dying ship with a few squads. Airlocks open and shut the way, chargers meet reaction fire, "
        "and each round may bring a wildfire, a blackout or the cold void.",
        QUICK_BOARD,
        BoardingScreen,
        lambda table: table.is_interior,
        open_file,
    ),
    Skirmish(
        "deathzap",
        "Squads, tanks and a giant automaton fight for a town square. Dice are matched, not beaten: "
        "a defender’s die blocks every shot like it, and a dwindling squad gets ever harder to hit.",
        HOME_TABLE,
        setup.DeathzapScreen,
        setup.is_home,
        setup.open_file,
    ),
    Skirmish(
        "deadzone",
        "Lead a handful of models through a board of stacked cubes. Pin the enemy with covering fire, "
        "lob grenades onto rooftops, and hold the centre.",
        DEADZONE_BOARD,
        DeadzoneScreen,
        lambda table: table.is_cubes,
        deadzone.open_file,
    ),
)
