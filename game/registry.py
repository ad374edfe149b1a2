"""What a game supplies to the rest of the program, and how the shared packages look a game up.

Each folder under `game/systems` fills in one `GameSystem`, and `game/systems/__init__.py` registers them
all. Importing anything from `game` runs that, in a worker process too, so the look-ups here always work.
`tests/tiny_game.py` is the smallest example.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

from game.engine.ruleset import AnyRuleset
from game.table.terrain import Piece, Site, Table

if TYPE_CHECKING:  # these lie above this module, and the screens would load pygame
    from game.bot.advice import Tactics
    from game.cli.system_commands import SystemCommands
    from game.match.orders.planner import AnyPlanner
    from game.teach.subject import Subject
    from game.ui.system_screens import SystemScreens

MapWarning = tuple[str, Piece | Site | None]
"""What looks wrong in a map, and the piece or marker concerned, or None for the whole table."""


class TableKind(Enum):
    """The kinds of table that a map can describe."""

    OUTDOORS = auto()
    INTERIOR = auto()
    CUBES = auto()


@dataclass(frozen=True)
class MapChecks:
    """A game's warnings about the kind of table that it is played on. A map that has any is still read."""

    kind: TableKind
    table_warnings: Callable[[Table], Iterable[MapWarning]]
    piece_warnings: Callable[[Piece], Iterable[str]] = lambda piece: ()
    usual_sizes: tuple[tuple[int, int], ...] = ()  # in inches, smallest first, for a map that has no size
    towers: Callable[[Table], Iterable[int]] = lambda table: ()  # the pieces that aircraft usually go round


@dataclass(frozen=True)
class Variant:
    """One way to play a game: a ruleset, with the function that makes its default set-up."""

    ruleset: AnyRuleset
    default_setup: Callable[[], Any]


@dataclass(frozen=True, eq=False)
class GameSystem:
    """The definition of one game. Only its ruleset and its default set-up are needed.

    With no more than those, the game is listed on the Skirmishes page, has a plain set-up screen, and can be
    saved, replayed and simulated.

    Each `load_` function imports its part of the game when that is first wanted. That keeps the start quick,
    and lets a game be played without pygame. Read the parts through the properties of the same names.
    """

    ruleset: AnyRuleset
    default_setup: Callable[[], Any]
    summary: str = ""  # a sentence or two for the Skirmishes page
    extra_variants: tuple[Variant, ...] = ()  # further rulesets that build on `ruleset`
    map_checks: MapChecks | None = None
    load_tactics: Callable[[], "Tactics"] | None = None
    load_planner: Callable[[], "AnyPlanner"] | None = None
    load_subject: Callable[[], "Subject[Any, Any]"] | None = None
    load_screens: Callable[[], "SystemScreens"] | None = None
    load_commands: Callable[[], "SystemCommands"] | None = None

    @property
    def name(self) -> str:
        """The name by which commands, saves and assets refer to the game."""
        return self.ruleset.name

    @property
    def title(self) -> str:
        return self.ruleset.title

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Every way to play the game, the basic one first."""
        return Variant(self.ruleset, self.default_setup), *self.extra_variants

    @property
    def rulebook(self) -> str:
        """The name of the ruleset whose reference has all of the game's rules: the last to build on it."""
        return self.variants[-1].ruleset.name

    @cached_property
    def tactics(self) -> "Tactics | None":
        """The computer player. Without one, the computer takes each decision's default answer."""
        return self.load_tactics() if self.load_tactics else None

    @cached_property
    def planner(self) -> "AnyPlanner | None":
        """What drafts a player's orders. Without it, each decision is answered by itself."""
        return self.load_planner() if self.load_planner else None

    @cached_property
    def subject(self) -> "Subject[Any, Any] | None":
        """What lessons, diagrams and the coach need. Without it, the game is not taught."""
        return self.load_subject() if self.load_subject else None

    @cached_property
    def screens(self) -> "SystemScreens | None":
        """The game's screens, and the files that it opens. Reading this loads pygame."""
        return self.load_screens() if self.load_screens else None

    @cached_property
    def commands(self) -> "SystemCommands | None":
        """What the game adds to the command line. Without it, `simulate` plays only the default set-up."""
        return self.load_commands() if self.load_commands else None


_systems: list[GameSystem] = []


def register(*new_systems: GameSystem) -> None:
    """Make games known to this process. Menus and help list them in this order.

    A worker process knows only the games that `game/systems/__init__.py` registers.
    """
    for system in new_systems:
        for variant in system.variants:
            if variant.ruleset.name in variants():
                raise ValueError(f"there is already a ruleset named {variant.ruleset.name}")
        _systems.append(system)


def unregister(system: GameSystem) -> None:
    _systems.remove(system)


def systems() -> tuple[GameSystem, ...]:
    return tuple(_systems)


def main_system() -> GameSystem:
    """Return the first game. It fills the title screen, and is meant wherever no game is named."""
    return _systems[0]


def other_systems() -> tuple[GameSystem, ...]:
    """Return every game but the main one. The Skirmishes page lists these."""
    return tuple(_systems[1:])


def variants() -> dict[str, Variant]:
    """Return every variant of every game, by its ruleset's name."""
    return {variant.ruleset.name: variant for system in _systems for variant in system.variants}


def rulesets() -> dict[str, AnyRuleset]:
    """Return every ruleset of every game, by name."""
    return {name: variant.ruleset for name, variant in variants().items()}


def system_of(ruleset: str) -> GameSystem:
    """Return the game to which the ruleset of that name belongs."""
    return {variant.ruleset.name: system for system in _systems for variant in system.variants}[ruleset]


def systems_for(kind: TableKind) -> list[GameSystem]:
    """Return the games that are made for a kind of table."""
    return [system for system in _systems if system.map_checks and system.map_checks.kind is kind]


def map_checks(kind: TableKind) -> list[MapChecks]:
    return [system.map_checks for system in systems_for(kind) if system.map_checks]
