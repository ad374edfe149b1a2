"""What the pages that list and choose forces ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from game.engine.verdict import Verdict
from game.files.library import Shelf
from game.ui.screen import Host, Screen
from game.ui.widgets import Column, Ui


class Priced(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def faction(self) -> str: ...
    @property
    def points(self) -> int: ...


F = TypeVar("F", bound=Priced)
L = TypeVar("L")  # all that a force's file holds


class Barracks(ABC, Generic[L, F]):
    title: str
    shelf: Shelf[F]
    about_files: str = ""

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def read(self, path: Path) -> L:
        """Legal or not."""

    @abstractmethod
    def force_in(self, listed: L) -> F: ...

    @abstractmethod
    def faults(self, force: F) -> Sequence[Verdict]: ...

    @abstractmethod
    def factions(self) -> Iterable[str]: ...

    @abstractmethod
    def builder(self, faction: str) -> Screen:
        """The editor, on an empty force."""

    @abstractmethod
    def editor(self, listed: L, path: Path | None) -> Screen: ...

    @abstractmethod
    def draw_roster(self, ui: Ui, column: Column, force: F, side: int) -> None: ...

    def allegiance(self, force: F) -> str:
        return force.faction
