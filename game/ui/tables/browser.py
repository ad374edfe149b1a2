"""The Tables page: pick one, draw one, or bring one."""

from functools import partial
from pathlib import Path

import platformdirs
from pygame import FRect, Surface

from game import registry
from game.draw import palette
from game.draw.ground import thumbnail
from game.errors import InputError
from game.files.library import MAPS
from game.files.watching import FileWatcher
from game.files.writing import move_to_old, write_file
from game.folders import bundled_path, user_path
from game.registry import TableKind
from game.table.terrain import Ground, Table
from game.ui.dialogs import confirm, tell_written
from game.ui.file_picker import FilePicker
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.tables.document import TableDocument
from game.ui.tables.editor import EditorScreen
from game.ui.tables.preview import PreviewScreen
from game.ui.widgets import Action, Column, Ui, last, split, trimmed
from game.words import and_list

_ACROSS, _TILE = 4, 226
# The headings of the ready-made tables, one for each kind of table.
_OUTDOORS, _INTERIOR, _CUBES = (
    "The game's own",
    f"Interior boards, for {and_list(system.title for system in registry.systems_for(TableKind.INTERIOR))}",
    f"Boards of cubes, for {and_list(system.title for system in registry.systems_for(TableKind.CUBES))}",
)
_BLANKS = {
    "draw 48": (_OUTDOORS, "Draw a 48×48", (48, 48, Ground.PAVING)),
    "draw 72": (_OUTDOORS, "Draw a 72×48", (72, 48, Ground.PAVING)),
    "draw interior": (_INTERIOR, "Draw an interior board", (36, 24, Ground.DECK)),
    "draw cubes": (_CUBES, "Draw a board of cubes", (24, 24, Ground.CUBES)),
}


class TablesScreen(Screen):
    """A page of every table's thumbnail, the player's first, with the ways to make or open another."""

    def __init__(self, host: Host, interior: bool | None = None, cubes: bool = False) -> None:
        """List the tables. If `interior` or `cubes` says which kind a game can use, only those are shown."""
        super().__init__(host)
        self._wanted_heading = _CUBES if cubes else {None: None, False: _OUTDOORS, True: _INTERIOR}[interior]
        self._tables: dict[Path, Table | str] = {}  # or why it cannot be read
        self._pictures: dict[Path, tuple[tuple[int, int], Surface]] = {}
        # The next thumbnail to draw, and its size. One is drawn in each frame, so the page opens at once.
        self._next_thumbnail: tuple[Path, tuple[int, int]] | None = None
        self.resume()

    def resume(self) -> None:
        self._yours = [path for path in MAPS.paths() if MAPS.is_personal(path)]
        self._shipped = [path for path in MAPS.paths() if path not in self._yours]
        self._headings = {path: _heading_for(self._table(path)) for path in self._shipped}
        self._watch = FileWatcher([user_path("maps"), *self._yours])
        for path in self._yours:
            self._tables.pop(path, None)
            self._pictures.pop(path, None)

    def poll(self) -> bool:
        if has_changed := self._watch.has_changed():
            self.resume()
        return has_changed

    def is_busy(self) -> bool:
        return self._next_thumbnail is not None

    def tick(self, seconds: float) -> None:
        if self._next_thumbnail:
            path, size = self._next_thumbnail
            table = self._table(path)
            self._pictures[path] = (
                size,
                thumbnail(table, size) if isinstance(table, Table) else Surface((0, 0)),
            )

    def draw(self, ui: Ui) -> None:
        body, self._next_thumbnail = draw_page_frame(self, ui, "Tables", 1240, 860), None
        actions: dict[str, tuple[str, Action]] = {
            name: (label, partial(self._edit_blank, *blank))
            for name, (heading, label, blank) in _BLANKS.items()
            if self._wanted_heading in (None, heading)
        }
        actions |= {
            "tiled": ("Start one in Tiled", self._start_in_tiled),
            "browse": ("Open a map", self._browse),
        }
        row = FRect(body.x + 20, body.y + 12, body.w - 40, 36)
        for (name, (label, action)), cell in zip(actions.items(), split(row, len(actions), 10), strict=True):
            ui.button(name, cell, label, action, size=13.5)
        with ui.scrolling(
            "tables", FRect(body.x, row.bottom + 4, body.w, body.bottom - row.bottom - 4), 20
        ) as column:
            self._draw_tiles(ui, column, "Yours", self._yours)
            for heading in (_OUTDOORS, _INTERIOR, _CUBES):
                self._draw_tiles(
                    ui, column, heading, [path for path in self._shipped if self._headings[path] == heading]
                )
            ui.paragraph(
                f"Drop a map on the window, or keep it in {user_path('maps')}", column, 12.5, palette.DIM
            )

    def _draw_tiles(self, ui: Ui, column: Column, title: str, paths: list[Path]) -> None:
        paths = [path for path in paths if self._is_wanted(self._tables.get(path))]
        if paths:
            ui.paragraph(title, column, 15, bold=True, gap=6)
        for path, cell in column.grid(paths, _ACROSS, _TILE, 10):
            if cell.colliderect(column.view):
                self._draw_tile(ui, cell, path)

    def _is_wanted(self, table: Table | str | None) -> bool:
        return not isinstance(table, Table) or self._wanted_heading in (None, _heading_for(table))

    def _draw_tile(self, ui: Ui, cell: FRect, path: Path) -> None:
        table, picture = self._tables.get(path), FRect(cell.x + 8, cell.y + 8, cell.w - 16, cell.h - 52)
        tip = table if isinstance(table, str) else f"{path.name}: look at it, edit it or print its plan"
        is_hovered = ui.add(f"table/{path.stem}", cell, partial(self.host.open, path), tip)
        ui.box(cell, palette.BACKDROP, palette.LINK if is_hovered else palette.BORDER)
        size, drawn = ui.pixels(picture).size, self._pictures.get(path)
        if drawn and drawn[0] == size:
            ui.image(drawn[1], picture.center)
        else:
            self._next_thumbnail = self._next_thumbnail or (path, size)
        row = FRect(picture.x, picture.bottom + 8, picture.w, 28)
        if isinstance(table, Table):
            ui.button(
                f"play/{path.stem}", last(row, 54), "Play", partial(self.host.set_up_on, table), size=12.5
            )
            row = trimmed(row, right=58)
        elif table:
            ui.text("Cannot be read", picture, 13, palette.BAD, align="centre")
        if path in self._yours:
            ui.text(path.name, FRect(row.x, row.bottom - 7, row.w - 32, 14), 10, palette.DIM)
            ui.button(f"delete/{path.stem}", last(row, 28), "×", partial(self._delete, path), tip="Delete")
            row = trimmed(row, right=32)
        ui.text(
            f"{table.name} · {table.width:g}×{table.height:g}" if isinstance(table, Table) else path.name,
            row,
            12.5,
            bold=True,
        )

    def _table(self, path: Path) -> Table | str:
        if path not in self._tables:
            try:
                self._tables[path] = MAPS.read(path)
            except InputError as error:
                self._tables[path] = str(error)
        return self._tables[path]

    def _edit_blank(self, width: int, height: int, ground: Ground) -> None:
        self.host.push(EditorScreen(self.host, TableDocument.blank(width, height, ground)))

    def _start_in_tiled(self) -> None:
        path, kit = MAPS.unused_path("my table"), bundled_path("maps", "tiled")
        write_file(path, (kit / "blank.tmx").read_bytes())
        for source in (
            file
            for file in kit.iterdir()
            if file.suffix != ".tmx" and not user_path("maps", file.name).exists()
        ):
            write_file(user_path("maps", source.name), source.read_bytes())
        self.host.push(PreviewScreen(self.host, path))
        message = (
            f"In Tiled, open the project {user_path('maps', 'egg-zone.tiled-project')} and then {path.name}. "
        )
        tell_written(
            self.host,
            "A blank table is ready",
            message + "Draw on the layer of each kind, and save.",
            path.parent,
        )

    def _browse(self) -> None:
        self.host.push(
            FilePicker(
                self.host,
                "Open a map",
                (*MAPS.suffixes, ".json"),
                self.host.open,
                platformdirs.user_documents_path(),
            )
        )

    def _delete(self, path: Path) -> None:
        confirm(
            self.host,
            f"Delete {path.name}?",
            f"It is moved to {path.with_name('old')}",
            "Delete",
            partial(move_to_old, path),
        )


def _heading_for(table: Table | str) -> str:
    if isinstance(table, str) or table.is_outdoors:
        return _OUTDOORS
    return _INTERIOR if table.is_interior else _CUBES
