"""Egg Zone's part of the title screen: its buttons, and the battle that is pictured behind them."""

from functools import partial

from game.bot.advice import Strength
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.players import PERSON, Computer
from game.engine.scene import Token
from game.errors import InputError
from game.files.library import MAPS
from game.match.players import names_of_people
from game.records import replace
from game.systems.eggzone.files.library import QUICK_MAP, battle_setup
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.ui.armies.library import ArmyLibrary
from game.systems.eggzone.ui.calculator.screen import CalculatorScreen
from game.systems.eggzone.ui.rehearsal.browser import PlansScreen
from game.systems.eggzone.ui.setup import SetupScreen
from game.table.terrain import Table
from game.ui.forces.browser import ForceBrowser
from game.ui.screen import Host
from game.ui.system_screens import MenuEntry, TitleMenu

# Each is a model's art, side, radius, place and facing, and whether it is flying.
_BACKDROP_MODELS = [
    ("ucm-dropship", 0, 1.0, (23.2, 30.5), -70, True),
    ("ucm-gunship", 0, 0.75, (18.6, 26.4), -25, True),
    ("ucm-tank", 0, 0.65, (22.4, 25.6), -20, False),
    ("ucm-tank", 0, 0.65, (24.2, 26.6), -35, False),
    ("ucm-aa-tank", 0, 0.65, (21.8, 23.6), -5, False),
    ("scourge-tank", 1, 0.65, (33.6, 23.4), 175, False),
    ("scourge-tank", 1, 0.65, (35.2, 24.6), 185, False),
    ("scourge-infantry", 1, 0.5, (30.2, 19.2), 140, False),
    ("scourge-dropship", 1, 1.0, (35.6, 17.5), 120, True),
]


def quick_battle(host: Host, opponent: Strength | None = None) -> None:
    """Start the default battle, between two people or against the computer."""
    players = PERSON, Computer(opponent) if opponent else PERSON
    try:
        setup = battle_setup()
    except InputError:  # house prices can put its armies over their limit, and set-up says so
        screen = SetupScreen(host)
        screen.players = players
        host.push(screen)
    else:
        setup = replace(setup, player_names=names_of_people(players, host.settings.player_names))
        game = Game.start(EGG_ZONE, setup, Dice(host.new_seed()))
        game.players = players
        host.play(game, is_new=True)


def _open_plans(host: Host) -> None:
    """List the player's plans, or set up a first rehearsal if there are none."""
    has_plans = PLANS.paths() or UNSAVED_PLANS.paths()
    host.push(PlansScreen(host) if has_plans else SetupScreen(host, is_rehearsal=True))


def _backdrop() -> tuple[Table, list[Token]]:
    tokens = [
        Token("", side, art, radius, at, facing, (1, 1), is_flying)
        for art, side, radius, at, facing, is_flying in _BACKDROP_MODELS
    ]
    return MAPS.get(QUICK_MAP), tokens


TITLE_MENU = TitleMenu(
    backdrop=_backdrop,
    backdrop_factions=("UCM", "Scourge"),
    battles=(
        MenuEntry(
            "play the computer",
            "Play the computer",
            partial(quick_battle, opponent=Strength.NORMAL),
            "For one. A quick battle, UCM against Scourge.",
        ),
        MenuEntry(
            "quick battle", "Play a friend", quick_battle, "For two people at this screen. A quick battle."
        ),
        MenuEntry(
            "set up",
            "Set up a battle",
            lambda host: host.push(SetupScreen(host)),
            "For one or two. Your names, armies, table and mission.",
        ),
    ),
    first_battle=partial(quick_battle, opponent=Strength.EASY),
    study_aids=(MenuEntry("odds", "Odds calculator", lambda host: host.push(CalculatorScreen(host))),),
    planning_pages=(
        MenuEntry("rehearse", "Rehearse", _open_plans, "Plan a deployment for a real game."),
        MenuEntry("armies", "Armies", lambda host: host.push(ForceBrowser(ArmyLibrary(host)))),
    ),
    crash_advice="A plan is under Rehearse.",
)
