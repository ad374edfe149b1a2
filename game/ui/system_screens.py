"""What a game may add to the window. Each game fills this in, in its `ui/screens.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game import registry
from game.engine.game import AnyGame
from game.engine.scene import Token
from game.table.terrain import Table
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.screen import Host, Screen
from game.ui.screens.setup_frame import SetupFrame

if TYPE_CHECKING:  # a lesson ends by starting the main game's first battle, so it imports this module
    from game.ui.teach.controller import LessonController


@dataclass(frozen=True)
class MenuEntry:
    """A button on the title screen."""

    id: str
    label: str
    open: Callable[[Host], None]
    about: str = ""  # a line on what it is: written on a large button, and the tip of a small one


@dataclass(frozen=True)
class TitleMenu:
    """The main game's part of the title screen. Other games are reached through the Skirmishes page."""

    backdrop: Callable[[], tuple[Table, Sequence[Token]]]  # the battle that is pictured behind the menu
    backdrop_factions: tuple[str, str]  # whose colours its two sides wear
    battles: tuple[
        MenuEntry, ...
    ]  # the ways to play. The first is for one person, and is the usual next step
    first_battle: Callable[[Host], None]  # starts the easy game that follows the beginners' course
    study_aids: tuple[MenuEntry, ...] = ()  # beside Learn, and again on the Learn page
    planning_pages: tuple[MenuEntry, ...] = ()  # the pages for preparing a battle, beside Tables
    crash_advice: str = ""  # a sentence for the dialog after a bug, on where to find any other unsaved work


@dataclass(frozen=True)
class BattleLink:
    """A link in the battle screen's top bar, to a screen of the game that works on the present position."""

    id: str
    label: str
    open: Callable[[Host, AnyGame], None]


@dataclass(frozen=True)
class BatchOpener:
    """Opens a kind of file of which several, dropped together, must be read as one."""

    accepts: Callable[[Path], bool]
    open: Callable[[Host, Sequence[Path]], None]


@dataclass(frozen=True)
class SystemScreens:
    """One game's screens, and the files that it opens. Only the set-up screen is needed."""

    setup: type[SetupFrame]
    wants_table: Callable[[Table], bool] = lambda table: False  # whether a table is made for this game
    # `open_file` is offered each file that has one of `file_suffixes`, and says whether it was this game's.
    file_suffixes: tuple[str, ...] = ()
    open_file: Callable[[Host, Path], bool] = lambda host, path: False
    batch_opener: BatchOpener | None = None
    open_text: Callable[[Host, str], None] | None = None  # for text that is pasted or dropped
    # Makes the screen for a lesson's step in army building.
    builder_lesson: Callable[["LessonController", ArmyAttempt[Any]], Screen] | None = None
    battle_links: tuple[BattleLink, ...] = ()
    controls: tuple[tuple[str, str], ...] = ()  # each a control and its meaning, for the Controls page
    title_menu: TitleMenu | None = None


def all_screens() -> list[SystemScreens]:
    """Return the screens of every game that has some. The main game's come last, as the fallback."""
    in_order = *registry.other_systems(), registry.main_system()
    return [system.screens for system in in_order if system.screens]


def title_menu() -> TitleMenu:
    screens = registry.main_system().screens
    assert screens is not None and screens.title_menu is not None, "the main game must fill the title screen"
    return screens.title_menu


def battle_links(ruleset: str) -> tuple[BattleLink, ...]:
    screens = registry.system_of(ruleset).screens
    return screens.battle_links if screens else ()
