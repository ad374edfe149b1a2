"""How `simulate` sets up a game of Zone Mortalis, and how `force check` finds its forces."""

from game.bot.milestones import Milestone
from game.cli.system_commands import ForceChecker, SetupFlags, SimulationSetup, SystemCommands
from game.systems.zone_mortalis.cli.force import check_force
from game.systems.zone_mortalis.files import library
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.setup import Setup


def _set_up(flags: SetupFlags) -> Setup:
    board, mission = flags.table or library.QUICK_BOARD, flags.scenario or library.QUICK_MISSION
    return library.zone_mortalis_setup(board, flags.armies, mission)


def _force_name(setup: Setup, side: int) -> str:
    return setup.forces[side].name


_MILESTONES = (
    Milestone("wildfire", "Z8.2"),
    Milestone("hull quake", "Z8.3"),
    Milestone("power surge", "Z8.4"),
    Milestone("structural collapse", "Z8.6"),
    Milestone("spread", "Z8.7"),
    Milestone("hungry stars", "Z9.2"),
    Milestone("deep strike mishap", "Z4.4", passed=False),
    Milestone("reaction fire", "Z6.3", passed=True),
)

COMMANDS = SystemCommands(
    simulations={
        ZONE_MORTALIS.name: SimulationSetup(
            _set_up, library.QUICK_FORCES, _force_name, edges=("west", "east"), milestones=_MILESTONES
        )
    },
    force_checker=ForceChecker(library.FORCES, lambda path: bool(HEADING.kind_of(path)), check_force),
)
