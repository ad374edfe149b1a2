"""What the window needs from a screen, and what a screen may ask of the window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Protocol, TypedDict, TypeVar, Unpack

from game.bot.thinker import Thinker
from game.draw import palette
from game.engine.game import AnyGame
from game.engine.glossary import NO_GLOSSARY, Glossary
from game.engine.rule_values import RuleValues
from game.sound.mixer import Mixer
from game.table.measure import Point
from game.table.terrain import Table
from game.teach.lessons.files import Lesson
from game.teach.progress import Progress
from game.ui.settings import Settings, SettingsChanges
from game.ui.widgets import Action, Ui

TABLE = "table"  # the widget whose mouse events go to the screen itself


@dataclass(frozen=True)
class Pointer:
    """A mouse event on the `TABLE` widget: its place, its button, and whether Shift or Ctrl was held."""

    at: Point
    button: int = 0
    shift: bool = False
    ctrl: bool = False


class ProgressChanges(TypedDict, total=False):
    """New values for some fields of `Progress`."""

    is_offered: bool
    finished: tuple[str, ...]
    steps: dict[str, tuple[int, ...]]
    told: tuple[str, ...]


class Host(Protocol):
    """What a screen may ask of the window. `App` implements it."""

    settings: Settings
    progress: Progress
    thinker: Thinker
    mixer: Mixer
    clock: Callable[[], float]  # in seconds
    screens: list["Screen"]  # the stack, with the top screen last

    def push(self, screen: "Screen") -> None: ...

    def close(self, screen: "Screen") -> None: ...

    def home(self) -> None:
        """Go to the title screen, after asking about any unsaved work."""

    def reset_to_title(self) -> None:
        """Go to the title screen without asking about unsaved work, as after a bug."""

    def play(self, game: AnyGame, is_new: bool = False) -> None:
        """Replace every screen with a battle. A game that is not new takes over its earlier autosave."""

    def teach(self, lesson: Lesson, step: int | None = None) -> None:
        """Open a lesson at a step, or at the first that is still to do."""

    def open(self, *paths: Path) -> None:
        """Open files of any kind, each on the screen that suits it."""

    def paste(self) -> None:
        """Open the text on the clipboard, such as an army list."""

    def set_up_on(self, table: Table) -> None:
        """Offer a table at the set-up screen of the game that it is made for."""

    def change_settings(self, **changes: Unpack[SettingsChanges]) -> None:
        """Change some fields of `settings`, and save them."""

    def toggle_mute(self) -> None:
        """Turn the sound off or on, and show a sign that says which."""

    def change_progress(self, **changes: Unpack[ProgressChanges]) -> None:
        """Change some fields of `progress`, and save them."""

    def new_seed(self) -> int: ...

    def quit(self) -> None:
        """Close the window, after asking about any unsaved work."""


class Screen(ABC):
    """One page or dialog of the window.

    A subclass declares its widgets in `draw`, and is shown with `host.push`. Only the top screen gets input.
    """

    is_dialog = False  # drawn over the screen below it
    covers_the_window = False  # it paints every pixel, so the window need not be cleared first

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def close(self) -> None:
        self.host.close(self)

    @property
    def is_in_motion(self) -> bool:
        """Whether something is being dragged or animated, so that slow work must not lengthen a frame."""
        return False

    @property
    def question(self) -> object:
        """What the player is being asked. If a click changes it, the rest of a double-click is dropped."""
        return None

    @property
    def house_rules(self) -> RuleValues | None:
        """The rules that this screen is under, for the reference. None leaves it to the screens below."""
        return None

    @property
    def side_colours(self) -> palette.SideColours | None:
        """The colours of the two sides on this screen. None leaves it to the screens that show through it."""
        return None

    @property
    def glossary(self) -> Glossary:
        """What the figures and keywords on this screen mean."""
        return NO_GLOSSARY

    def has_unsaved_work(self) -> bool:
        """Return whether leaving now would lose something, in which case `ask_to_leave` comes first."""
        return False

    def ask_to_leave(self, leave: Action) -> None:
        """Say what would be lost, and call `leave` if the player goes on."""
        leave()

    def leave(self) -> None:
        """Close, unless there is unsaved work and the player chooses to stay."""
        confirm_leaving([self], self.close)

    def resume(self) -> None:
        """Refresh the screen when it is on top again, since the files that it shows may have changed."""

    def poll(self) -> bool:
        """Return whether anything has changed outside the window. This is called at least once a second."""
        return False

    def is_busy(self) -> bool:
        """Return whether the screen wants `tick` called and frames drawn without any input."""
        return False

    def tick(self, seconds: float) -> None:
        pass

    def work(self) -> bool:
        """Do one small piece of any slow work, once a frame has been shown. Return whether there was any."""
        return False

    def press(self, pointer: Pointer) -> None:
        pass

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        pass

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        pass

    def key_up(self, key: int) -> bool:
        """Handle the release of a key, and return whether that changed anything."""
        return False


S = TypeVar("S", bound=Screen)


def rules_in_force(host: Host) -> RuleValues | None:
    """Return the house rules of the topmost screen that has any."""
    return next((screen.house_rules for screen in reversed(host.screens) if screen.house_rules), None)


def side_colours_of(screens: Sequence[Screen]) -> palette.SideColours:
    """Return the side colours of the topmost of some screens that has any, or else the standard pair."""
    return next((screen.side_colours for screen in reversed(screens) if screen.side_colours), palette.SIDES)


def confirm_leaving(screens: Sequence[Screen], action: Action) -> None:
    """Do something that closes some screens, after asking about the unsaved work of each, from the top."""
    for depth in reversed(range(len(screens))):
        if screens[depth].has_unsaved_work():
            screens[depth].ask_to_leave(partial(confirm_leaving, screens[:depth], action))
            return
    action()


def bring_forward(host: Host, kind: type[S]) -> S:
    """Close whatever covers the open screen of a kind, and return it.

    If there is none, or closing the others would lose work, a new one is opened.
    """
    covering = list(takewhile(lambda screen: not isinstance(screen, kind), reversed(host.screens)))
    if len(covering) == len(host.screens) or any(screen.has_unsaved_work() for screen in covering):
        host.push(kind(host))
    while not isinstance(top := host.screens[-1], kind):
        top.close()
    return top
