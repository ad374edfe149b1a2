"""Egg Zone's commands, and how `simulate` sets up its battles."""

import typer

from game.cli.system_commands import SetupFlags, SimulationSetup, SystemCommands
from game.engine.rule_values import Switch
from game.files.house_rules.names import name_for_one_game
from game.records import replace
from game.systems.eggzone.cli.army import army
from game.systems.eggzone.cli.house import house
from game.systems.eggzone.cli.measure import measure
from game.systems.eggzone.cli.odds import odds
from game.systems.eggzone.cli.setup import setup
from game.systems.eggzone.cli.units import units
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files import library
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.setup import Setup

# The field of `HouseRules` that each name after --option switches on.
_OPTION_FIELDS = {
    key.replace("_", "-"): key
    for key, setting in HouseRules.settings().items()
    if isinstance(setting, Switch)
}


def _set_up_battle(flags: SetupFlags) -> Setup:
    table, scenario = flags.table or library.QUICK_MAP, flags.scenario or library.QUICK_SCENARIO
    return _with_cards_if_wanted(library.battle_setup(table, flags.armies, scenario, _rules(flags)), flags)


def _set_up_field(flags: SetupFlags) -> Setup:
    if flags.scenario:
        raise typer.BadParameter("the field set-up rolls its own missions", param_hint="--scenario")
    return _with_cards_if_wanted(library.field_setup(flags.table or None, flags.armies, _rules(flags)), flags)


def _rules(flags: SetupFlags) -> HouseRules:
    """Return the chosen rules, with each switch that --option names turned on."""
    assert isinstance(flags.rules, HouseRules)
    rules = flags.rules.with_values({_OPTION_FIELDS[name]: True for name in flags.options})
    return rules.named(name_for_one_game(flags.rules, rules))


def _with_cards_if_wanted(basic: Setup, flags: SetupFlags) -> Setup:
    return basic if flags.has_cards else replace(basic, deck=())


def _army_name(battle_setup: Setup, side: int) -> str:
    return battle_setup.forces[side].army


COMMANDS = SystemCommands(
    commands=(measure, odds, setup, units),
    groups=(army, house),
    simulations={
        ruleset.name: SimulationSetup(set_up, library.QUICK_ARMIES, _army_name, tuple(_OPTION_FIELDS))
        for ruleset, set_up in ((EGG_ZONE, _set_up_battle), (FIELD_SETUP, _set_up_field))
    },
    simulate_help={"--map": "With none, field-setup rolls its own.", "--scenario": "Not for field-setup."},
    variants_flag=("--field", "With the field set-up's rules, F1.1 to F6.6."),
)
