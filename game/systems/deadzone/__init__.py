"""Deadzone: a few models a side, on a board of cubes."""

from typing import TYPE_CHECKING, Any

from game.registry import GameSystem, MapChecks, TableKind
from game.systems.deadzone.files.board_warnings import board_warnings
from game.systems.deadzone.rules.ruleset import DEADZONE

if TYPE_CHECKING:
    from game.bot.advice import Tactics
    from game.cli.system_commands import SystemCommands
    from game.teach.subject import Subject
    from game.ui.system_screens import SystemScreens


def _default_setup() -> Any:
    from game.systems.deadzone.files.library import deadzone_setup

    return deadzone_setup()


def _load_tactics() -> "Tactics":
    from game.systems.deadzone.bot import advise

    return advise


def _load_subject() -> "Subject[Any, Any]":
    from game.systems.deadzone.teach.subject import DeadzoneSubject

    return DeadzoneSubject()


def _load_screens() -> "SystemScreens":
    from game.systems.deadzone.ui.screens import SCREENS

    return SCREENS


def _load_commands() -> "SystemCommands":
    from game.systems.deadzone.cli.commands import COMMANDS

    return COMMANDS


SYSTEM = GameSystem(
    DEADZONE,
    _default_setup,
    summary=(
        "Lead a handful of models through a board of stacked cubes. Pin the enemy with covering fire, "
        "lob grenades onto rooftops, and hold the centre."
    ),
    map_checks=MapChecks(TableKind.CUBES, board_warnings),
    load_tactics=_load_tactics,
    load_subject=_load_subject,
    load_screens=_load_screens,
    load_commands=_load_commands,
)
