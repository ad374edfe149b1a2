"""What the screens that edit armies, forces and tables have in common."""

from collections.abc import Callable
from typing import Any

import pygame
from pygame import FRect

from game.draw import palette
from game.files.editable import EditableDocument, State
from game.ui.dialogs import TextDialog, confirm_loss
from game.ui.screen import Screen
from game.ui.widgets import Action, Ui


class Editor(Screen):
    """A screen that edits its `document`, saving each change. If a save failed, it asks before it is left."""

    document: EditableDocument[Any]  # each subclass narrows this to its kind of document

    def has_unsaved_work(self) -> bool:
        if self.document.file.error:
            self.document.save()  # the disk may work again
        return bool(self.document.file.error)

    def ask_to_leave(self, leave: Action) -> None:
        confirm_loss(self.host, "It could not be saved", self.document.file.error, leave)

    def draw_name(self, ui: Ui, row: FRect, facts: str, rename: Callable[[str], object]) -> None:
        """Draw the document's name, which a click renames, over some facts and whether it is saved."""
        name, file = self.document.name, self.document.file
        if file.error:
            status, tip = "NOT SAVED: point here", file.error
        elif file.path:
            status, tip = f"saved as {file.path.name}", f"Click to rename it. It is saved as {file.path}"
        else:
            status, tip = "click to rename", "Click to rename it."

        def ask() -> None:
            self.host.push(TextDialog(self.host, "Give it a name", "", name, rename))

        is_hovered = ui.add("name", row, ask, tip, label=name)
        ui.text(name, row.move(0, -8), 16, palette.LINK if is_hovered else palette.TEXT, True)
        ui.text(f"{facts} · {status}", row.move(0, 11), 11.5, palette.BAD if file.error else palette.DIM)


def draw_undo_buttons(
    ui: Ui, document: EditableDocument[State], undo: FRect, redo: FRect | None = None
) -> None:
    ui.button("undo", undo, "Undo", document.undo if document.undo_stack else None, tip="Ctrl+Z", size=13)
    if redo:
        ui.button("redo", redo, "Redo", document.redo if document.redo_stack else None, tip="Ctrl+Y", size=13)


def undo_on_key(document: EditableDocument[State], key: int, ctrl: bool, shift: bool) -> None:
    """Undo on Ctrl+Z, redo on Ctrl+Y or Ctrl+Shift+Z, and ignore any other key."""
    if ctrl and key == pygame.K_z and not shift:
        document.undo()
    elif ctrl and key in (pygame.K_z, pygame.K_y):
        document.redo()
