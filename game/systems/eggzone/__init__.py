"""Egg Zone: dropships, garrisons and alternating battlegroups."""

from typing import TYPE_CHECKING, Any

from game.registry import GameSystem, MapChecks, MapWarning, TableKind, Variant
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files import library
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.queries.movement.overflight import towers
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.table_limits import USUAL_SIZES, piece_warnings, table_warnings
from game.table.terrain import Table, terrain_of

if TYPE_CHECKING:
    from game.bot.advice import Tactics
    from game.cli.system_commands import SystemCommands
    from game.match.orders.planner import AnyPlanner
    from game.teach.subject import Subject
    from game.ui.system_screens import SystemScreens


def _table_warnings(table: Table) -> list[MapWarning]:
    return [(text, None) for text in table_warnings(table)]


def _usual_towers(table: Table) -> tuple[int, ...]:
    return towers(terrain_of(table), STANDARD.flight_ceiling)


def _load_tactics() -> "Tactics":
    from game.systems.eggzone.bot import advise

    return advise


def _load_planner() -> "AnyPlanner":
    from game.systems.eggzone.orders.planner import EggZonePlanner

    return EggZonePlanner()


def _load_subject() -> "Subject[Any, Any]":
    from game.systems.eggzone.teach.subject import EggZoneSubject

    return EggZoneSubject()


def _load_screens() -> "SystemScreens":
    from game.systems.eggzone.ui.screens import SCREENS

    return SCREENS


def _load_commands() -> "SystemCommands":
    from game.systems.eggzone.cli.commands import COMMANDS

    return COMMANDS


SYSTEM = GameSystem(
    EGG_ZONE,
    library.battle_setup,
    extra_variants=(Variant(FIELD_SETUP, library.field_setup),),
    map_checks=MapChecks(TableKind.OUTDOORS, _table_warnings, piece_warnings, USUAL_SIZES, _usual_towers),
    load_tactics=_load_tactics,
    load_planner=_load_planner,
    load_subject=_load_subject,
    load_screens=_load_screens,
    load_commands=_load_commands,
)
