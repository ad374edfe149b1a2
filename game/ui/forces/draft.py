"""A force in an editor. Each change is saved at once, and can be undone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic

from game.files.library import Shelf
from game.files.workfile import Workfile
from game.systems.skirmish.files.heading import LONGEST_NAME
from game.ui.forces.barracks import F
from game.ui.history import History


class Draft(ABC, Generic[F]):
    def __init__(self, force: F, shelf: Shelf[F], source: Path | None) -> None:
        self.force, self.history = force, History[F]()
        self.file = Workfile(shelf, source, self.text().encode())

    @abstractmethod
    def text(self) -> str:
        """Of its file."""

    def become(self, force: F) -> None:
        if force != self.force:
            self.history.record(self.force)
            self._show(force)

    def undo(self) -> None:
        self._step(self.history.back)

    def redo(self) -> None:
        self._step(self.history.forward)

    def save(self) -> None:
        self.file.save(self.force.name, self.text().encode())

    def _step(self, step: Callable[[F], F | None]) -> None:
        if force := step(self.force):
            self._show(force)

    def _show(self, force: F) -> None:
        self.force = force
        self.save()


def working_name(name: str, shelf: Shelf[Any], path: Path | None) -> str:
    """The copy of a ready-made force has a name of its own."""
    return name if path is None or shelf.is_personal(path) else f"My {name}"[:LONGEST_NAME]
