"""What the editors of armies, forces and tables have in common."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Protocol

from pygame import FRect

from game.draw import palette
from game.files.workfile import Workfile
from game.ui.dialogs import TextDialog, confirm_loss
from game.ui.screen import Host, Screen
from game.ui.widgets import Action, Ui


def nameplate(
    ui: Ui, row: FRect, host: Host, name: str, facts: str, file: Workfile, rename: Callable[[str], object]
) -> None:
    ask = TextDialog(host, "Give it a name", "", name, rename)
    tip = file.trouble or "Click to rename it." + f" It is saved as {file.path}" * bool(file.path)
    is_hovered = ui.add("name", row, partial(host.push, ask), tip, label=name)
    ui.text(name, row.move(0, -8), 16, palette.LINK if is_hovered else palette.TEXT, True)
    status = (
        "NOT SAVED: point here"
        if file.trouble
        else f"saved as {file.path.name}"
        if file.path
        else "click to rename"
    )
    ui.text(f"{facts} · {status}", row.move(0, 11), 11.5, palette.BAD if file.trouble else palette.DIM)


class SavedDraft(Protocol):
    """Whatever an editor is working on, which saves each change at once."""

    file: Workfile

    def save(self) -> None: ...


class Editor(Screen):
    """A screen whose draft saves each change at once. If that has failed, it asks before it is left."""

    @property
    @abstractmethod
    def saved_draft(self) -> SavedDraft: ...

    def has_unsaved_work(self) -> bool:
        if self.saved_draft.file.trouble:
            self.saved_draft.save()  # the disk may work again
        return bool(self.saved_draft.file.trouble)

    def ask_to_leave(self, leave: Action) -> None:
        confirm_loss(self.host, "It could not be saved", self.saved_draft.file.trouble, leave)
