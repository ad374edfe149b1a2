"""How `simulate` sets up a game of Deadzone, and how `force check` finds its forces."""

import typer

from game.bot.milestones import Milestone
from game.cli.system_commands import ForceChecker, SetupFlags, SimulationSetup, SystemCommands
from game.systems.deadzone.cli.force import check_force
from game.systems.deadzone.files import library
from game.systems.deadzone.files.catalogue import HEADING, MAX_BUDGET
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.setup import Setup


def _set_up(flags: SetupFlags) -> Setup:
    if flags.scenario:
        raise typer.BadParameter("Deadzone has one mission", param_hint="--scenario")
    return library.deadzone_setup(flags.table or library.DEADZONE_BOARD, flags.armies)


def _force_name(setup: Setup, side: int) -> str:
    return setup.forces[side].name


_MILESTONES = (
    Milestone("blast", "D6.2"),
    Milestone("wall or fall", "D6.4"),
    Milestone("fight", "D5.6"),
    Milestone("break away", "D4.6"),
    Milestone("blaze away", "D5.4"),
)

COMMANDS = SystemCommands(
    simulations={
        DEADZONE.name: SimulationSetup(_set_up, library.DEADZONE_SIDES, _force_name, milestones=_MILESTONES)
    },
    force_checker=ForceChecker(
        library.DEADZONE_FORCES, lambda path: bool(HEADING.kind_of(path)), check_force, MAX_BUDGET
    ),
)
