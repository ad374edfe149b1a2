"""What `simulate` needs to know of each game: which flags are its own, and how they set it up."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from game.bot.milestones import Milestone
from game.bot.simulation import NORTH_SOUTH
from game.records import replace
from game.systems.deadzone.files.library import DEADZONE_BOARD, DEADZONE_SIDES, deadzone_setup
from game.systems.deathzap.files import library as deathzap
from game.systems.eggzone.files.library import (
    QUICK_ARMIES,
    QUICK_MAP,
    QUICK_SCENARIO,
    battle_setup,
    field_setup,
)
from game.systems.eggzone.rules.state.setup import Options, Setup
from game.systems.zone_mortalis.files.library import (
    QUICK_BOARD,
    QUICK_FORCES,
    QUICK_MISSION,
    zone_mortalis_setup,
)

Pair = tuple[str, str]
Sources = tuple[str | Path, str | Path]  # names or files


@dataclass(frozen=True)
class Flags:
    table: str
    armies: Sources
    scenario: str
    options: Options
    has_cards: bool


@dataclass(frozen=True)
class Match:
    set_up: Callable[[Flags], Any]
    armies: Sources = QUICK_ARMIES  # unless others are named
    name_of: Callable[[Any], str] = lambda force: force.army  # one of a set-up's `forces`
    edges: Pair = NORTH_SOUTH
    milestones: tuple[Milestone, ...] = ()


def _egg_zone(flags: Flags) -> Setup:
    table, scenario = flags.table or QUICK_MAP, flags.scenario or QUICK_SCENARIO
    return _with_options(battle_setup(table, flags.armies, scenario), flags)


def _field_setup(flags: Flags) -> Setup:
    if flags.scenario:
        raise typer.BadParameter("the field set-up rolls its own missions", param_hint="--scenario")
    return _with_options(field_setup(flags.table or None, flags.armies), flags)


def _with_options(setup: Setup, flags: Flags) -> Setup:
    return replace(setup, options=flags.options, deck=setup.deck if flags.has_cards else ())


def _refuse_options(flags: Flags, title: str) -> None:
    if flags.options != Options():
        raise typer.BadParameter(f"{title} has no options", param_hint="--option")


def _zone_mortalis(flags: Flags) -> Any:
    _refuse_options(flags, "Zone Mortalis")
    board, mission = flags.table or QUICK_BOARD, flags.scenario or QUICK_MISSION
    return zone_mortalis_setup(board, flags.armies, mission)


def _deathzap(flags: Flags) -> Any:
    _refuse_options(flags, "Deathzap")
    table, mission = flags.table or deathzap.HOME_TABLE, flags.scenario or deathzap.QUICK_MISSION
    return deathzap.deathzap_setup(table, flags.armies, mission)


def _deadzone(flags: Flags) -> Any:
    _refuse_options(flags, "Deadzone")
    if flags.scenario:
        raise typer.BadParameter("Deadzone has one mission", param_hint="--scenario")
    return deadzone_setup(flags.table or DEADZONE_BOARD, flags.armies)


MATCHES = {
    "eggzone": Match(_egg_zone),
    "field-setup": Match(_field_setup),
    "zone-mortalis": Match(
        _zone_mortalis,
        QUICK_FORCES,
        lambda force: force.name,
        ("west", "east"),
        (
            Milestone("wildfire", "Z8.2"),
            Milestone("hull quake", "Z8.3"),
            Milestone("power surge", "Z8.4"),
            Milestone("structural collapse", "Z8.6"),
            Milestone("spread", "Z8.7"),
            Milestone("hungry stars", "Z9.2"),
            Milestone("deep strike mishap", "Z4.4", passed=False),
            Milestone("reaction fire", "Z6.3", passed=True),
        ),
    ),
    "deathzap": Match(
        _deathzap,
        deathzap.QUICK_FORCES,
        lambda force: force.name,
        milestones=(Milestone("panic", "X3.2"),),
    ),
    "deadzone": Match(
        _deadzone,
        DEADZONE_SIDES,
        lambda force: force.name,
        milestones=(
            Milestone("blast", "D6.2"),
            Milestone("wall or fall", "D6.4"),
            Milestone("fight", "D5.6"),
            Milestone("break away", "D4.6"),
            Milestone("blaze away", "D5.4"),
        ),
    ),
}
