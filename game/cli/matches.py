"""What `simulate` needs to know of each game: which flags are its own, and how they set it up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import typer
from msgspec import structs

from game.bot.milestones import Milestone
from game.bot.simulation import NORTH_SOUTH
from game.files import library
from game.rules.eggzone.setup import Options, Setup

Pair = tuple[str, str]


@dataclass(frozen=True)
class Flags:
    table: str
    armies: Pair
    scenario: str
    options: Options
    has_cards: bool


@dataclass(frozen=True)
class Match:
    set_up: Callable[[Flags], Any]
    armies: Pair = library.QUICK_ARMIES  # unless others are named
    name_of: Callable[[Any], str] = lambda force: force.army  # one of a set-up's `forces`
    edges: Pair = NORTH_SOUTH
    milestones: tuple[Milestone, ...] = ()


def _egg_zone(flags: Flags) -> Setup:
    table, scenario = flags.table or library.QUICK_MAP, flags.scenario or library.QUICK_SCENARIO
    return _with_options(library.battle_setup(table, flags.armies, scenario), flags)


def _field_setup(flags: Flags) -> Setup:
    if flags.scenario:
        raise typer.BadParameter("the field set-up rolls its own missions", param_hint="--scenario")
    return _with_options(library.field_setup(flags.table or None, flags.armies), flags)


def _with_options(setup: Setup, flags: Flags) -> Setup:
    return structs.replace(setup, options=flags.options, deck=setup.deck if flags.has_cards else ())


def _zone_mortalis(flags: Flags) -> Any:
    if flags.options != Options():
        raise typer.BadParameter("Zone Mortalis has no options", param_hint="--option")
    board, mission = flags.table or library.QUICK_BOARD, flags.scenario or library.QUICK_MISSION
    return library.zone_mortalis_setup(board, flags.armies, mission)


MATCHES = {
    "eggzone": Match(_egg_zone),
    "field-setup": Match(_field_setup),
    "zone-mortalis": Match(
        _zone_mortalis,
        library.QUICK_FORCES,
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
}
