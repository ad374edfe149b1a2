"""What every editor works on: a value with undo, redo and a file."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from game.files.workfile import Workfile

State = TypeVar("State")


class EditableDocument(ABC, Generic[State]):
    """An army, force, table or plan that is open in an editor. Nothing here draws.

    `state` is one immutable value, which holds all that undo brings back. A subclass turns each of the
    player's actions into a new state and passes it to `_commit`. By default every change is saved at once.
    """

    state: State

    def __init__(self, state: State, file: Workfile) -> None:
        self.file = file
        self.undo_stack: list[State] = []
        self.redo_stack: list[State] = []
        self._set_state(state)

    @property
    @abstractmethod
    def name(self) -> str:
        """The name that a new file is named after."""

    @abstractmethod
    def to_bytes(self) -> bytes:
        """Return what the file should hold."""

    def save(self) -> None:
        """Write the file. A failure is not raised, but left in `file.error`."""
        self.file.save(self.name, self.to_bytes())

    def undo(self) -> None:
        self._step(self.undo_stack, self.redo_stack)

    def redo(self) -> None:
        self._step(self.redo_stack, self.undo_stack)

    def _commit(self, state: State) -> None:
        """Make a change that can be undone, and autosave it."""
        self._record(state)
        self._autosave()

    def _record(self, state: State) -> None:
        """Make a change that can be undone, without saving it."""
        self.undo_stack.append(self.state)
        self.redo_stack.clear()
        self._set_state(state)

    def _step(self, source: list[State], other: list[State]) -> None:
        """Go to the state on top of one stack, and leave the present state on the other."""
        if source:
            other.append(self.state)
            self._set_state(source.pop())
            self._autosave()

    def _set_state(self, state: State) -> None:
        """Take on a state. A subclass extends this to refresh whatever it works out from the state."""
        self.state = state

    def _autosave(self) -> None:
        """Keep the state safe after a change, an undo or a redo."""
        self.save()
