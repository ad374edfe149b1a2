"""What the window needs from a screen, and what a screen may ask of the window."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from game.bot.thinker import Thinker
from game.engine.game import Game
from game.rules.eggzone.armies import Army
from game.table.measure import Point
from game.table.terrain import Table
from game.teach.lessons.files import Lesson
from game.teach.progress import Progress
from game.ui.settings import Settings
from game.ui.widgets import Ui

TABLE = "table"  # the widget whose mouse events go to the screen itself


@dataclass(frozen=True)
class Pointer:
    at: Point
    button: int = 0
    shift: bool = False


class Host(Protocol):
    settings: Settings
    progress: Progress
    thinker: Thinker
    screens: list["Screen"]

    def push(self, screen: "Screen") -> None: ...
    def close(self, screen: "Screen") -> None: ...
    def home(self) -> None: ...
    def play(self, game: Game[Any], is_new: bool = False) -> None: ...
    def rehearse(self, game: Game[Any]) -> None: ...
    def teach(self, lesson: Lesson, step: int | None = None) -> None: ...
    def open(self, *paths: Path) -> None: ...
    def paste(self) -> None: ...
    def field(self, army: Army) -> None: ...
    def lay(self, table: Table) -> None: ...
    def change_settings(self, **changes: Any) -> None: ...
    def change_progress(self, **changes: Any) -> None: ...
    def new_seed(self) -> int: ...
    def quit(self) -> None: ...


class Screen(ABC):
    is_dialog = False  # drawn over the screen below it
    covers_the_window = False  # so that the panels that it keeps are not wiped first

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def close(self) -> None:
        self.host.close(self)

    def resume(self) -> None:
        """It is on top again, and the files that it shows may have changed."""

    def poll(self) -> bool:
        """Look for changes outside the window, at least once a second. Gives whether there are any."""
        return False

    def is_busy(self) -> bool:
        """Whether it wants frames without any input."""
        return False

    def tick(self, seconds: float) -> None:
        pass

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
        """Gives whether that changed anything."""
        return False

    def type(self, characters: str) -> None:
        pass


S = TypeVar("S", bound=Screen)


def bring_forward(host: Host, kind: type[S]) -> S:
    """The screen of that kind that is already open, with whatever covers it closed, or else a new one."""
    if not any(isinstance(screen, kind) for screen in host.screens):
        host.push(kind(host))
    while not isinstance(top := host.screens[-1], kind):
        top.close()
    return top
