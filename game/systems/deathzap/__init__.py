"""Deathzap: a quick skirmish in which dice are matched, not beaten."""

from typing import TYPE_CHECKING, Any

from game.registry import GameSystem
from game.systems.deathzap.rules.ruleset import DEATHZAP

if TYPE_CHECKING:
    from game.bot.advice import Tactics
    from game.cli.system_commands import SystemCommands
    from game.teach.subject import Subject
    from game.ui.system_screens import SystemScreens


def _default_setup() -> Any:
    from game.systems.deathzap.files.library import deathzap_setup

    return deathzap_setup()


def _load_tactics() -> "Tactics":
    from game.systems.deathzap.bot import advise

    return advise


def _load_subject() -> "Subject[Any, Any]":
    from game.systems.deathzap.teach.subject import DeathzapSubject

    return DeathzapSubject()


def _load_screens() -> "SystemScreens":
    from game.systems.deathzap.ui.screens import SCREENS

    return SCREENS


def _load_commands() -> "SystemCommands":
    from game.systems.deathzap.cli.commands import COMMANDS

    return COMMANDS


SYSTEM = GameSystem(
    DEATHZAP,
    _default_setup,
    summary=(
        "Squads, tanks and a giant automaton fight for a town square. Dice are matched, not beaten: "
        "a defender’s die blocks every shot like it, and a dwindling squad gets ever harder to hit."
    ),
    load_tactics=_load_tactics,
    load_subject=_load_subject,
    load_screens=_load_screens,
    load_commands=_load_commands,
)
