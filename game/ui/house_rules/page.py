"""The House rules page, on which the player's named sets are made, changed and shared."""

import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs
import pygame
from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.errors import InputError
from game.files.house_rules import SUFFIX, house_rules_text, kept_sets
from game.files.reading import read_text
from game.files.watching import FileWatcher
from game.files.writing import move_to_old
from game.folders import user_path
from game.ui.dialogs import Dialog, Reply, confirm, tell
from game.ui.editors import Editor, draw_undo_buttons, undo_on_key
from game.ui.file_picker import FilePicker
from game.ui.house_rules.differences import change_count
from game.ui.house_rules.document import RulesDocument, keep, kept_path_of, unused_name
from game.ui.house_rules.naming import ask_to_keep
from game.ui.house_rules.values_panel import CHANGES, ValuesPanel
from game.ui.screen import Host
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Action, Column, Ui, last, split, trimmed

_SETS_WIDTH = 250
_BAR_HEIGHT = 58
_ABOUT = "House rules change the figures of the rules. To change a unit, use house data, under Armies."

Rules = TypeVar("Rules", bound=RuleValues)


class HouseRulesScreen(Editor, Generic[Rules]):
    """The player's sets down the left, beside the values of the one that is open."""

    document: RulesDocument[Rules]

    def __init__(
        self,
        host: Host,
        standard: Rules,
        use_label: str,
        use: Callable[[Path | None], object],
        path: Path | None = None,
    ) -> None:
        """Open a kept set, or else the standard rules.

        The main button has `use_label`. It closes the page, and gives `use` the open set's file, if any.
        """
        super().__init__(host)
        self._standard, self._library = standard, kept_sets(standard)
        self._use_label, self._use = use_label, use
        self._panel = ValuesPanel(host, standard, CHANGES)
        self._open(path)

    @property
    def house_rules(self) -> Rules:
        return self.document.rules

    def take_in_file(self, rules: Rules, path: Path) -> None:
        """Open the rules that were read from a file. One from elsewhere is taken in as its text would be."""
        if self._library.is_personal(path) and path.suffix.lower() == SUFFIX:
            self._after_saving(partial(self._open, self._folder / path.name))
        else:
            self.take_in_text(rules, read_text(path))

    def take_in_text(self, rules: Rules, text: str) -> None:
        """Open the rules that were read from a text, and keep them as a set unless they are one already."""

        def show() -> None:
            if same := kept_path_of(rules):
                self._open(same)
            else:
                name = unused_name(rules.name, rules)
                self._open(keep(rules.named(name), text))
                if name != rules.name:
                    message = f"You have a different set named “{rules.name}”, which is left as it is."
                    tell(self.host, f"Kept as “{name}”", message)

        self._after_saving(show)

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, "House rules", 1360, 800)
        use = FRect(body.right - 300, body.y - 52, 172, 36)
        action = partial(self._after_saving, self._use_open_set)
        ui.button("use", use, self._use_label, action, accent=palette.LINK)
        ui.text(
            _ABOUT,
            FRect(body.x + _SETS_WIDTH + 18, use.y, use.x - body.x - _SETS_WIDTH - 30, 36),
            12.5,
            palette.DIM,
        )
        with ui.scrolling("sets", trimmed(body, right=body.w - _SETS_WIDTH), 16) as column:
            self._draw_sets(ui, column)
        ui.fill(FRect(body.x + _SETS_WIDTH, body.y - 1, 1 / ui.scale, body.h + 4), palette.BORDER)
        rest = trimmed(body, left=_SETS_WIDTH + 1)
        self._draw_bar(ui, FRect(rest.x + 17, rest.y + 12, rest.w - 33, 34))
        ui.fill(FRect(rest.x, rest.y + _BAR_HEIGHT, rest.w + 3, 1 / ui.scale), palette.BORDER)
        values = FRect(rest.x, rest.y + _BAR_HEIGHT + 1, rest.w, rest.h - _BAR_HEIGHT - 1)
        self._panel.draw(ui, values, self.document)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()
        else:
            undo_on_key(self.document, key, ctrl, shift)

    def poll(self) -> bool:
        """Follow what another program does to the sets, as when the open one is saved in a text editor."""
        if not self._watch.has_changed():
            return False
        self._list_sets()
        if self._path in self._sets and not self.document.file.error:
            with suppress(InputError):  # it is being written again, which the next poll will see
                if read_text(self._path) != self.document.state.text:
                    self._read(self._path)
        return True

    @property
    def _folder(self) -> Path:
        return user_path(self._library.players_folder)

    def _draw_sets(self, ui: Ui, column: Column) -> None:
        self._draw_set(ui, column, None, self._standard.caption, "")
        ui.text("Your sets", column.take(40).move(0, 4), 15, bold=True)
        if not self._sets:
            ui.paragraph("None yet. Change any value to start one.", column, 12.5, palette.DIM, gap=4)
        for path, rules in sorted(self._sets.items(), key=lambda item: item[1].name.casefold()):
            self._draw_set(ui, column, path, rules.name, change_count(rules))
        column.y += 6
        new, browse = split(column.take(32, 10), 2, 5)
        ui.button("sets/new", new, "New set", partial(self._after_saving, self._start_set), size=13)
        ui.button(
            "sets/browse",
            browse,
            "Open a file",
            self._browse,
            size=13,
            tip="Or drop one on the window, or paste its text",
        )
        if self._unread:
            ui.add("sets/unread", FRect(column.x, column.y, column.width, 18), label="\n".join(self._unread))
            causes = (cause.replace(str(self._folder), self._folder.name) for cause in self._unread)
            ui.paragraph("\n".join(causes), column, 12, palette.WARN)

    def _draw_set(self, ui: Ui, column: Column, path: Path | None, name: str, facts: str) -> None:
        row = column.take(34, 4)
        is_open = path == self._path and (path is not None or not self.document.name)
        show = partial(self._after_saving, partial(self._open, path))
        widget_id = f"set/{path.stem}" if path else "sets/standard"
        is_hovered = ui.add(widget_id, row, None if is_open else show, label=name)
        ui.box(
            row,
            palette.HOVER if is_hovered or is_open else palette.RAISED,
            palette.LINK if is_open else None,
            6,
        )
        used = ui.text(facts, trimmed(row, right=10), 11.5, palette.DIM, align="right")
        ui.text(name, trimmed(row, 10, used + 16), 13, bold=is_open)

    def _draw_bar(self, ui: Ui, row: FRect) -> None:
        """Draw the open set's name, and what can be done with it."""
        document, is_kept = self.document, self._path is not None
        undo, redo, copy, share, delete = split(last(row, 370), 5, 5)
        draw_undo_buttons(ui, document, undo, redo)
        for name, cell, action in (
            ("Copy", copy, self._copy),
            ("Share", share, self._share),
            ("Delete", delete, self._delete),
        ):
            ui.button(
                name.lower(), cell, name, partial(self._after_saving, action) if is_kept else None, size=13
            )
        row = trimmed(row, right=384)
        if document.name:
            self.draw_name(ui, row, change_count(document.rules).capitalize(), document.rename)
            rename = FRect(
                row.x + min(ui.width_of(document.name, 16, True), row.w) + 12, row.y - 7, 60, row.h
            )
            if rename.right < row.right:
                ui.text("Rename", rename, 12, palette.LINK)
        else:
            ui.text(self._standard.caption, row.move(0, -8), 16, bold=True)
            ui.text(
                "These stay as they are. A change starts a set of your own.",
                row.move(0, 11),
                11.5,
                palette.DIM,
            )

    def _after_saving(self, action: Action) -> None:
        """Do something that leaves the open set, after asking if its last change could not be saved."""
        if self.has_unsaved_work():
            self.ask_to_leave(action)
        else:
            action()

    def _open(self, path: Path | None) -> None:
        self._read(path)
        self._panel.show(
            CHANGES if self.document.rules.differences() else next(iter(self._standard.chapters))
        )

    def _read(self, path: Path | None) -> None:
        rules, text = (self._library.read(path), read_text(path)) if path else (self._standard, "")
        self.document, self._path = RulesDocument(rules, self._follow_file, path, text), path
        self._list_sets()

    def _follow_file(self) -> None:
        """Take note of a save, which may have made or renamed the open set's file."""
        before, self._path = self._path, self.document.file.path
        if (
            before
            and before != self._path
            and before.stem.casefold() == self.host.settings.house_rules.casefold()
        ):
            self.host.change_settings(house_rules=self._path.stem if self._path else "")
        self._list_sets()

    def _list_sets(self) -> None:
        self._watch = FileWatcher([self._folder, *self._library.paths()])
        self._sets, self._unread = self._library.read_all()

    def _use_open_set(self) -> None:
        self.close()
        self._use(self.document.file.path)

    def _start_set(self) -> None:
        ask_to_keep(self.host, "A new set of house rules", self._standard, self._open)

    def _copy(self) -> None:
        rules = self.document.rules
        ask_to_keep(self.host, f"A copy of {rules.name}", rules, self._open, self.document.state.text)

    def _browse(self) -> None:
        start = platformdirs.user_downloads_path()
        self.host.push(FilePicker(self.host, "Open house rules", (SUFFIX,), self.host.open, start))

    def _share(self) -> None:
        message = (
            f"Send this small file:\n{self.document.file.path}\n"
            "The other player drops it on the window, or opens it from this page.\n"
            "Or copy its text into a message, for them to paste here with Ctrl+V."
        )
        show = Reply("open", "Open its folder", partial(webbrowser.open, self._folder.resolve().as_uri()))
        replies = [Reply("copy", "Copy its text", self._copy_text), show, Reply("ok", "OK", is_primary=True)]
        self.host.push(Dialog(self.host, f"Share {self.document.name}", message, replies))

    def _copy_text(self) -> None:
        """Put the open set on the clipboard. It is written afresh, since a typed file may have no name."""
        try:
            pygame.scrap.put_text(house_rules_text(self.document.rules, self.document.state.text))
        except pygame.error as error:  # another program may have the clipboard locked
            raise InputError(f"The text could not be copied: {error}") from error

    def _delete(self) -> None:
        path = self.document.file.path
        assert path is not None

        def delete() -> None:
            move_to_old(path)
            self._open(None)

        message = f"Its file is moved to {path.with_name('old')}. Saved games keep their rules."
        confirm(self.host, f"Delete {self.document.name}?", message, "Delete", delete)
