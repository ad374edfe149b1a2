"""How `simulate` sets up a game of Deathzap."""

from game.bot.milestones import Milestone
from game.cli.system_commands import SetupFlags, SimulationSetup, SystemCommands
from game.systems.deathzap.files import library
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.setup import Setup


def _set_up(flags: SetupFlags) -> Setup:
    table, mission = flags.table or library.HOME_TABLE, flags.scenario or library.QUICK_MISSION
    return library.deathzap_setup(table, flags.armies, mission)


def _force_name(setup: Setup, side: int) -> str:
    return setup.forces[side].name


COMMANDS = SystemCommands(
    simulations={
        DEATHZAP.name: SimulationSetup(
            _set_up, library.QUICK_FORCES, _force_name, milestones=(Milestone("panic", "X3.2"),)
        )
    }
)
