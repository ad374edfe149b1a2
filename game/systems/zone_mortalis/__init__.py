"""Zone Mortalis: boarding actions in the corridors of a ship."""

from typing import TYPE_CHECKING, Any

from game.registry import GameSystem, MapChecks, TableKind
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.boards import board_warnings

if TYPE_CHECKING:
    from game.bot.advice import Tactics
    from game.cli.system_commands import SystemCommands
    from game.teach.subject import Subject
    from game.ui.system_screens import SystemScreens


def _default_setup() -> Any:
    from game.systems.zone_mortalis.files.library import zone_mortalis_setup

    return zone_mortalis_setup()


def _load_tactics() -> "Tactics":
    from game.systems.zone_mortalis.bot import advise

    return advise


def _load_subject() -> "Subject[Any, Any]":
    from game.systems.zone_mortalis.teach.subject import ZoneMortalisSubject

    return ZoneMortalisSubject()


def _load_screens() -> "SystemScreens":
    from game.systems.zone_mortalis.ui.screens import SCREENS

    return SCREENS


def _load_commands() -> "SystemCommands":
    from game.systems.zone_mortalis.cli.commands import COMMANDS

    return COMMANDS


SYSTEM = GameSystem(
    ZONE_MORTALIS,
    _default_setup,
    summary=(
        "Board a dying ship with a few squads. Airlocks open and shut the way, chargers meet reaction fire, "
        "and each round may bring a wildfire, a blackout or the cold void."
    ),
    map_checks=MapChecks(TableKind.INTERIOR, board_warnings),
    load_tactics=_load_tactics,
    load_subject=_load_subject,
    load_screens=_load_screens,
    load_commands=_load_commands,
)
