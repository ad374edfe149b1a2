"""What the army builder and the table editor have in common."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.files.workfile import Workfile
from game.ui.dialogs import TextDialog, confirm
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


def leave(screen: Screen, file: Workfile, save: Action) -> None:
    if file.trouble:
        save()
    if file.trouble:
        confirm(screen.host, "It could not be saved", file.trouble, "Leave anyway", screen.close)
    else:
        screen.close()
