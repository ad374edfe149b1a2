"""What a game may add to the command line. Each game fills this in, in its `cli/commands.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import typer

from game import registry
from game.bot.milestones import Milestone
from game.bot.simulation import NORTH_SOUTH
from game.engine.rule_values import RuleValues
from game.files.library import FileLibrary

ArmySources = tuple[str | Path, str | Path]
"""Two armies, each given by its name or its file."""


@dataclass(frozen=True)
class SetupFlags:
    """The flags of `simulate` that shape a set-up. An empty table or scenario asks for the default one."""

    table: str
    armies: ArmySources
    scenario: str
    options: frozenset[str]  # those of `SimulationSetup.options` that are switched on
    has_cards: bool
    rules: RuleValues | None  # before any `options`. It is None for a game that has no values to change


@dataclass(frozen=True)
class SimulationSetup:
    """How `simulate` sets up the games of one ruleset, and what it counts in them."""

    set_up: Callable[[SetupFlags], Any]  # raises `typer.BadParameter` for a flag that does not apply
    default_armies: ArmySources
    army_name: Callable[[Any, int], str]  # given a set-up and a side
    options: tuple[str, ...] = ()  # the names that --option takes
    edges: tuple[str, str] = NORTH_SOUTH  # the two table edges that the sides deploy from
    milestones: tuple[Milestone, ...] = ()


@dataclass(frozen=True)
class ForceChecker:
    """How `force check` finds and checks one game's forces."""

    library: FileLibrary[Any]
    owns_file: Callable[[Path], bool]
    # It is given the file, the name that the user typed, the budget if any, and whether to print JSON.
    check: Callable[[Path, str, int | None, bool], None]
    max_budget: int | None = None  # None if the game's forces take no --budget


@dataclass(frozen=True)
class SystemCommands:
    """One game's commands, and its part in the shared ones. Everything is optional."""

    commands: tuple[Callable[..., None], ...] = ()  # each is named after its function
    groups: tuple[typer.Typer, ...] = ()
    simulations: Mapping[str, SimulationSetup] = field(default_factory=dict)  # by ruleset name
    simulate_help: Mapping[str, str] = field(default_factory=dict)  # by flag: a sentence to add to its help
    force_checker: ForceChecker | None = None
    # The flag of `rules` that adds the variants' rules, and its help. Only the main game's counts.
    variants_flag: tuple[str, str] = "--variants", "With the rules of the game's variants."


def commands_of(system: registry.GameSystem) -> SystemCommands:
    return system.commands or SystemCommands()


def all_commands() -> list[SystemCommands]:
    return [commands_of(system) for system in registry.systems()]
