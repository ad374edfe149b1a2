"""Each player's choice of army or force, on a set-up screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.ui.forces.browser import ForceBrowser
from game.ui.forces.library import Contents, EditableForceLibrary, ForceLibrary, Named, Priced
from game.ui.widgets import Column, Ui, trimmed
from game.words import count_of

_YOURS = "Yours"  # the tab of all that is not ready-made
_LINK_WIDTH = 100  # kept beside a player's name, for the link to the browser


class ForceChooser(Generic[Contents, Named]):
    """The two players' forces, and the column in which each player chooses one.

    A set-up screen calls `draw` for each side and `refresh` when it resumes, and starts a game with `chosen`.
    """

    def __init__(
        self, library: ForceLibrary[Contents, Named], paths: Sequence[Path], keys: Sequence[str]
    ) -> None:
        """Read the library's forces, and start with the two that have `keys`, or else those at `paths`."""
        self._library, self._force_in = library, library.force_in
        self._read_files()
        self._offered: list[Contents] = []  # forces that were opened from outside the player's folder
        by_key = {library.files.key_of(path): contents for path, contents in self._files.items()}
        self._chosen = [by_key.get(key) or library.read(path) for key, path in zip(keys, paths, strict=True)]
        self._open_tabs = [self._tab_of(contents) for contents in self._chosen]
        self._next_side = 0  # the player who gets the next force that is offered

    @property
    def chosen(self) -> tuple[Named, Named]:
        return self._force_in(self._chosen[0]), self._force_in(self._chosen[1])

    @property
    def keys(self) -> tuple[str, str]:
        """The keys of the chosen forces' files, by which a later chooser can start with the same two."""
        first, second = (self._library.files.key_of(self._path_of(force)) for force in self.chosen)
        return first, second

    @property
    def objection(self) -> str:
        """Why a game cannot start with these forces, or "" if it can."""
        for force in self.chosen:
            if faults := self._library.faults(force):
                return f"{force.name} is not legal: {faults[0]}"
        return ""

    @property
    def warning(self) -> str:
        return self._library.mismatch(*self.chosen)

    def offer(self, contents: Contents) -> None:
        """Give a force to the player who went to the editor, or else to each player in turn."""
        side, other, force = self._next_side, 1 - self._next_side, self._force_in(contents)
        if force not in map(self._force_in, [*self._files.values(), *self._offered]):
            self._offered.append(contents)
        self._chosen[side], self._next_side = contents, other
        self._open_tabs[side] = self._tab_of(contents)
        self._chosen[other] = self._library.opponent_for(force, self._chosen[other], self._ready_made())

    def refresh(self) -> None:
        """Read the files again. A chosen force changes with its file."""
        paths = [self._path_of(force) for force in self.chosen]
        self._read_files()
        for side, path in enumerate(paths):
            if path in self._files:
                self._chosen[side] = self._files[path]

    def draw(self, ui: Ui, column: Column, side: int, player: str) -> None:
        """Draw one side's column, under the name of its player."""
        heading = column.take(24, 6)
        ui.text(with_symbol(side, player), trimmed(heading, right=_LINK_WIDTH), 15, ui.sides[side], True)
        if self._library.tabs():
            self._draw_tabs(ui, column, side)
        self._draw_choices(ui, column, side)
        self._draw_links(ui, column, heading, side)
        self._library.draw_roster(ui, column, self.chosen[side], side)

    def _draw_tabs(self, ui: Ui, column: Column, side: int) -> None:
        for tab, cell in column.grid([*self._library.tabs(), _YOURS], 3, 25, 3):
            is_open, show = tab == self._open_tabs[side], partial(self._open_tab, side, tab)
            if ui.add(f"armies {side}/{tab}", cell, show) or is_open:
                ui.box(cell, palette.RAISED, ui.sides[side] if is_open else None, 6)
            ui.text(tab, cell, 12.5, palette.TEXT if is_open else palette.DIM, is_open, "centre")
        column.y += 4

    def _open_tab(self, side: int, tab: str) -> None:
        """Show a tab, and choose the force under it that is the best match for the other player's."""
        self._open_tabs[side] = tab
        if (choices := self._choices(side)) and self._chosen[side] not in choices:
            opponent = self.chosen[1 - side]
            self._chosen[side] = min(
                choices, key=lambda choice: self._library.unevenness(self._force_in(choice), opponent)
            )

    def _tab_of(self, contents: Contents) -> str:
        return _YOURS if contents in self._yours() else self._library.tab_of(self._force_in(contents))

    def _draw_choices(self, ui: Ui, column: Column, side: int) -> None:
        library, choices = self._library, self._choices(side)
        if not choices:
            ui.text("None yet.", column.take(27), 13, palette.DIM)
            return
        yours = self._yours()
        names = [self._force_in(contents).name for contents in choices]
        widest = max(ui.width_of(f"{name} · 000", 12.5, True) for name in names)
        across = 2 if not library.tabs() and 2 * widest + 28 < column.width else 1
        for (index, contents), cell in column.grid(list(enumerate(choices)), across, 27, 3):
            force = self._force_in(contents)
            namesakes = names[:index].count(force.name)
            ui.button(
                f"{library.noun} {side}/{force.name}" + "+" * namesakes,
                cell,
                library.button_label(force, is_players=contents in yours),
                partial(self._chosen.__setitem__, side, contents),
                accent=ui.sides[side] if force == self.chosen[side] else None,
                tip=library.button_tip(force),
                size=12.5,
            )

    def _draw_links(self, ui: Ui, column: Column, heading: FRect, side: int) -> None:
        """Draw the links to the game's editor, if it has one."""
        column.y += 8

    def _choices(self, side: int) -> list[Contents]:
        """Return the forces under a player's open tab, or all of them if the game has no tabs."""
        tab = self._open_tabs[side]
        if not self._library.tabs():
            return [*self._files.values(), *self._offered]
        if tab == _YOURS:
            return self._yours()
        return [
            choice for choice in self._ready_made() if self._library.tab_of(self._force_in(choice)) == tab
        ]

    def _read_files(self) -> None:
        self._files, self.unread = self._library.read_all()
        self._personal = {path for path in self._files if self._library.files.is_personal(path)}

    def _yours(self) -> list[Contents]:
        saved = (contents for path, contents in self._files.items() if path in self._personal)
        return [*self._offered, *saved]

    def _ready_made(self) -> list[Contents]:
        return [contents for path, contents in self._files.items() if path not in self._personal]

    def _path_of(self, force: Named) -> Path | None:
        paths = (path for path, contents in self._files.items() if self._force_in(contents) == force)
        return next(paths, None)


class EditingForceChooser(ForceChooser[Contents, Priced]):
    """A `ForceChooser` that also shows each force's points, and links to the browser and the editor."""

    _library: EditableForceLibrary[Contents, Priced]

    def __init__(
        self, library: EditableForceLibrary[Contents, Priced], paths: Sequence[Path], keys: Sequence[str]
    ) -> None:
        super().__init__(library, paths, keys)

    def _draw_links(self, ui: Ui, column: Column, heading: FRect, side: int) -> None:
        force, row = self.chosen[side], column.take(34).move(0, 5)
        ui.link(f"build {side}", heading, self._library.build_link, partial(self._browse, side), 12.5)
        used = ui.link(f"edit {side}", row, "Edit", partial(self._edit, side), 12.5)
        words = f"{force.name}: {force.points} points"
        ui.text(words, trimmed(row, right=used + 8), 13.5, ui.sides[side], True)
        if faults := self._library.faults(force):
            self._draw_refusal(ui, column, side, faults)

    def _draw_refusal(self, ui: Ui, column: Column, side: int, faults: Sequence[object]) -> None:
        """Draw why a player's force cannot be played, and a button that opens it in the editor."""
        top, remedy = column.y, self._library.remedy(self.chosen[side])
        reasons = [f"Not legal: {faults[0]}."]
        if len(faults) > 1:
            reasons.append(f"It has {count_of(len(faults) - 1, 'other fault')}.")
        if remedy:
            reasons.append(f"{remedy}.")
        ui.paragraph(words := " ".join(reasons), column, 12.5, palette.BAD, gap=6)
        ui.add(f"refusal {side}", FRect(column.x, top, column.width, column.y - top), label=words)
        mend = partial(self._edit, side)
        ui.button(f"mend {side}", column.take(30, 4), "Mend it in the builder", mend, size=12.5)

    def _browse(self, side: int) -> None:
        self._next_side = side
        self._library.host.push(ForceBrowser(self._library))

    def _edit(self, side: int) -> None:
        self._next_side, path = side, self._path_of(self.chosen[side])
        self._library.host.push(self._library.editor(self._chosen[side], path))
