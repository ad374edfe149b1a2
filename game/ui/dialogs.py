"""Boxes that ask or tell, over whatever is behind them."""

import webbrowser
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.errors import InputError
from game.ui.screen import Host, Screen
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, ESCAPE, Action, Ui, centred


@dataclass(frozen=True)
class Reply:
    """One of a dialog's buttons."""

    id: str
    label: str
    action: Action | None = None  # a reply without one just closes, and is what Escape picks
    is_primary: bool = False  # it is highlighted, and is what Enter picks
    key: int | None = None  # picks it too

    @property
    def keys(self) -> tuple[int, ...]:
        keys: tuple[int, ...] = ENTER if self.is_primary else ()
        keys += (self.key,) if self.key else ()
        return keys if self.action else (*keys, *ESCAPE)


class Dialog(Screen):
    """A box with a title, a message and a row of replies. Push it on the host, and any reply closes it."""

    is_dialog = True
    width = 560
    extra_height = 0.0  # the room that `draw_extra` needs

    def __init__(self, host: Host, title: str, message: str, replies: Sequence[Reply]) -> None:
        super().__init__(host)
        self.title, self.message, self.replies = title, message, replies

    def draw(self, ui: Ui) -> None:
        height = len(ui.lines(self.message, self.width - 48, 14)) * 14 * 1.45 + 146 + self.extra_height
        box = centred(ui.rect, self.width, height)
        ui.box(box, radius=12)
        ui.text(self.title, FRect(box.x + 24, box.y + 20, box.w - 48, 28), 18, bold=True)
        body = FRect(box.x + 16, box.y + 50, box.w - 32, box.h - 120 - self.extra_height)
        with ui.scrolling("dialog/text", body, pad=8) as column:
            ui.paragraph(self.message, column, 14, palette.DIM)
        self.draw_extra(ui, FRect(box.x + 24, body.bottom, box.w - 48, self.extra_height))
        right = box.right - 24
        for reply in reversed(self.replies):
            rect = FRect(0, box.bottom - 60, ui.width_of(reply.label, 14, True) + 56, 38).move_to(right=right)
            accent = palette.LINK if reply.is_primary else None
            ui.button(
                f"dialog/{reply.id}",
                rect,
                reply.label,
                partial(self._reply, reply),
                accent=accent,
                keys=reply.keys,
            )
            right = rect.left - 8

    def draw_extra(self, ui: Ui, rect: FRect) -> None:
        """Draw whatever a subclass has between the message and the replies."""

    def _reply(self, reply: Reply) -> None:
        self.close()
        if reply.action:
            reply.action()


class TextDialog(Dialog):
    """A dialog that asks for one line. It opens with a suggestion, which is also the answer if left empty."""

    extra_height = 44

    def __init__(
        self,
        host: Host,
        title: str,
        message: str,
        suggestion: str,
        done: Callable[[str], object],
        yes: str = "OK",
        longest: int = 60,
        sanitise: Callable[[str], str] = str,
    ) -> None:
        accept = Reply(yes.lower(), yes, partial(self._accept, done), is_primary=True)
        super().__init__(host, title, message, [Reply("cancel", "Cancel"), accept])
        self._field, self._suggestion = TextField(longest, sanitise=sanitise), suggestion
        self._field.suggest(suggestion)

    def _accept(self, done: Callable[[str], object]) -> None:
        """Hand over the text. If it is refused, come back under the error message, so it can be corrected."""
        try:
            done(self._field.text.strip() or self._suggestion)
        except InputError:
            self._field.buffer.select_all()
            self.host.push(self)
            raise

    def draw_extra(self, ui: Ui, rect: FRect) -> None:
        self._field.draw(ui, "dialog/field", FRect(rect.x, rect.y, rect.w, 38), self._suggestion)


def tell_written(host: Host, title: str, message: str, path: Path) -> None:
    """Say that a file or folder was written, with a button that opens it in the system's program for it."""
    show = Reply("open", "Open it", lambda: webbrowser.open(path.resolve().as_uri()))
    host.push(Dialog(host, title, message, [show, Reply("ok", "OK", is_primary=True)]))


def tell(host: Host, title: str, message: str) -> None:
    host.push(Dialog(host, title, message, [Reply("ok", "OK", is_primary=True)]))


def confirm(host: Host, title: str, message: str, yes: str, action: Action) -> None:
    host.push(
        Dialog(host, title, message, [Reply("cancel", "Cancel"), Reply("yes", yes, action, is_primary=True)])
    )


def confirm_loss(host: Host, title: str, message: str, leave: Action) -> None:
    """Ask before work is lost. Enter and Escape both stay, so that no stray key loses it."""
    replies = [Reply("yes", "Leave anyway", leave), Reply("cancel", "Stay", is_primary=True)]
    host.push(Dialog(host, title, message, replies))
