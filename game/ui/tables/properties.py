"""The editor's right panel: the selected pieces' properties, or else the table's, and the warnings."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.draw import palette
from game.errors import InputError
from game.files.tiled import editing
from game.files.tiled.documents import number
from game.files.tiled.map_editor import Symmetry
from game.files.tiled.map_reader import thickness_of
from game.files.tiled.object_shapes import ShapeKind
from game.table.cubes import COVER, CUBE, level_of
from game.table.terrain import Access, Ground, MarkerPurpose, Piece, Size, Table, TerrainKind
from game.ui.dialogs import TextDialog
from game.ui.screen import Host
from game.ui.tables.document import TableDocument
from game.ui.tables.gestures import Figures, SelectedItems
from game.ui.tables.interior_tools import with_access
from game.ui.tables.measures import format_number
from game.ui.widgets import Column, Ui, last, split, trimmed

# The kinds of terrain whose `size` gives them their DP.
_SIZED_KINDS = TerrainKind.BUILDING, TerrainKind.AREA, TerrainKind.FOREST, TerrainKind.SCATTERED


class _Choices(NamedTuple):
    """The kinds of piece and the table sizes that the panel offers on one kind of table."""

    kinds: list[str]
    markers: list[str]
    sizes: list[str]
    names: dict[str, str]  # the labels of the kinds that go by another name here


_OUTDOORS = _Choices(
    [kind.value for kind in TerrainKind if kind is not TerrainKind.AIRLOCK],
    [purpose.value for purpose in MarkerPurpose],
    ["48×48", "72×48"],
    {},
)
_INDOORS = _Choices(
    [TerrainKind.WALL.value, TerrainKind.AIRLOCK.value, TerrainKind.SCATTERED.value, TerrainKind.AREA.value],
    [MarkerPurpose.OBJECTIVE.value],
    ["36×24", "48×36"],
    {TerrainKind.SCATTERED: "Crates", TerrainKind.AREA: "Machinery"},
)
_CUBES = _Choices(
    [TerrainKind.BUILDING.value, TerrainKind.SCATTERED.value, TerrainKind.WALL.value],
    [MarkerPurpose.OBJECTIVE.value],
    ["24×24", "48×24"],
    {TerrainKind.BUILDING: "Block", TerrainKind.SCATTERED: "Cover"},
)
_SYMMETRIES = {
    Symmetry.TURNED: ("Turned", "Half a turn about the centre, so that each player sees the same table"),
    Symmetry.NORTH_SOUTH: ("N to S", "As in a mirror along the centre line"),
    Symmetry.EAST_WEST: ("E to W", "As in a mirror from one player's edge to the other's"),
}


class PropertiesPanel:
    """The rows of the panel. The editor makes one in each frame, and has it draw down a column."""

    def __init__(self, ui: Ui, column: Column, host: Host, document: TableDocument) -> None:
        self.ui, self.column, self.host, self.document = ui, column, host, document
        self._choices = _choices_for(document.table)

    def draw_selection(self) -> None:
        document, chosen = self.document, self.document.chosen
        first, pieces = chosen[0], [item.thing for item in chosen if isinstance(item.thing, Piece)]
        if chosen[1:]:
            self.draw_title(f"{len(chosen)} selected")
        else:
            self._draw_text_row(
                "name",
                "Name",
                first.source.name or "None",
                lambda name: document.change(
                    document.map_editor.with_name(document.selected, "" if name == "None" else name)
                ),
            )
        if len(pieces) in (0, len(chosen)):
            kinds = self._choices.kinds if pieces else self._choices.markers
            same = {item.source.kind for item in chosen}
            self._draw_choices(
                "kind",
                kinds,
                same.pop() if len(same) == 1 else "",
                lambda kind: document.change(document.map_editor.with_class(document.selected, kind)),
                2 if document.table.is_interior else 3,
            )
        if len(pieces) == len(chosen) and all(piece.kind is TerrainKind.AIRLOCK for piece in pieces):
            self._draw_airlock(pieces[0])
        elif len(pieces) == len(chosen):
            self._draw_terrain(pieces[0], first.source.properties)
        if not document.table.is_cubes:
            self._draw_position()
        self._draw_mirror_buttons("Mirror it, for a fair table", document.selected)
        copy, delete = split(self.column.take(28, 6), 2, 4)
        self.ui.button("duplicate", copy, "Duplicate", partial(duplicate, document), tip="Ctrl+D", size=12.5)
        self.ui.button("delete", delete, "Delete", partial(remove, document), tip="Del", size=12.5)

    def draw_table(self) -> None:
        document, table = self.document, self.document.table
        self.draw_title("The table")
        size = f"{table.width:g}×{table.height:g}"
        self._draw_choices(
            "table size",
            self._choices.sizes,
            size,
            lambda words: document.resize(*map(float, words.split("×"))),
            2,
        )
        self._draw_number_row(
            "width", "West to east", table.width, lambda value: document.resize(value, table.height)
        )
        self._draw_number_row(
            "depth", "North to south", table.height, lambda value: document.resize(table.width, value)
        )
        self.draw_title("Ground")
        # A table with airlocks must stay an interior board.
        has_airlocks = any(piece.kind is TerrainKind.AIRLOCK for piece in table.pieces)
        grounds = [ground.value for ground in ([Ground.DECK] if has_airlocks else Ground)]
        self._draw_choices(
            "ground",
            grounds,
            table.ground,
            lambda ground: document.change(
                document.map_editor.with_change(lambda root: editing.set_property(root, "ground", ground))
            ),
        )
        if document.map_editor.items:
            self._draw_mirror_buttons(
                "Mirror everything, for a fair table", frozenset(range(len(document.map_editor.items)))
            )

    def _draw_mirror_buttons(self, title: str, chosen: frozenset[int]) -> None:
        def mirror(symmetry: Symmetry) -> None:
            self.document.change(self.document.map_editor.with_mirror_images(chosen, symmetry))

        self.draw_title(title)
        for (symmetry, (label, tip)), cell in zip(
            _SYMMETRIES.items(), split(self.column.take(28, 6), 3, 4), strict=True
        ):
            self.ui.button(
                f"mirror/{symmetry.value}", cell, label, partial(mirror, symmetry), tip=tip, size=12.5
            )

    def draw_warnings(self) -> None:
        document = self.document
        places = {item.source.element: i for i, item in enumerate(document.map_editor.items)}
        for n, warning in enumerate(
            document.map_editor.reader.warnings if document.map_editor.reader.objects else ()
        ):
            self.column.y += 8
            top = self.column.y
            self.ui.paragraph(warning.text, self.column, 12, palette.WARN)
            index = None if warning.element is None else places.get(warning.element)
            select = None if index is None else partial(setattr, document, "selected", frozenset({index}))
            self.ui.add(
                f"warning/{n}",
                FRect(self.column.x, top, self.column.width, self.column.y - top),
                select,
                label=warning.text,
            )

    def draw_title(self, words: str) -> None:
        self.ui.text(words, self.column.take(28).move(0, 1), 12.5, palette.DIM)

    def _set_property(self, name: str, value: str | float | bool) -> None:
        self.document.change(self.document.map_editor.with_property(self.document.selected, name, value))

    def _draw_airlock(self, piece: Piece) -> None:
        def set_access(access: Access) -> None:
            self.document.change(with_access(self.document.map_editor, self.document.selected, access))

        self.draw_title("Who can work it")
        accesses = [(access, access.title()) for access in Access]
        self.ui.choice("access", self.column.take(26, 6), accesses, piece.access, set_access, 11.5)
        starts = [(False, "Starts closed"), (True, "Starts open")]
        self.ui.choice(
            "open",
            self.column.take(26, 6),
            starts,
            piece.starts_open,
            partial(self._set_property, "open"),
            12,
        )

    def _draw_terrain(self, piece: Piece, written: dict[str, str]) -> None:
        """Draw what can be set for a piece of terrain. `written` holds the properties that its file gives."""
        if self.document.table.is_cubes:
            self._draw_level(piece)
            return
        if self.document.table.is_outdoors:
            self._draw_construction(piece, written)
        if (first := self.document.chosen[0].source).shape.kind is ShapeKind.POLYLINE:
            self._draw_number_row(
                "thickness", "Thickness", thickness_of(first), partial(self._set_property, "thickness")
            )

    def _draw_level(self, piece: Piece) -> None:
        def set_level(level: float) -> None:
            self._set_property("height", level_of(level * CUBE) * CUBE)

        if piece.kind not in COVER:
            self._draw_number_row("level", "Level of its top", level_of(piece.height), set_level, 1)

    def _draw_construction(self, piece: Piece, written: dict[str, str]) -> None:
        self._draw_number_row(
            "height",
            "Height" if "height" in written else "Height, as usual",
            piece.height,
            partial(self._set_property, "height"),
            1,
        )
        if piece.kind in _SIZED_KINDS:
            self.draw_title(f"Size, for its DP: {piece.size}")
            sizes = [("", "By area"), *((size.value, size.title()) for size in Size)]
            chosen = written.get("size", "").lower().replace("auto", "")
            self.ui.choice(
                "size", self.column.take(26, 6), sizes, chosen, partial(self._set_property, "size"), 11.5
            )
        if piece.kind in (*_SIZED_KINDS, TerrainKind.IMPASSABLE):
            builds = [(False, "Plain"), (True, "Armoured")]
            self.ui.choice(
                "armoured",
                self.column.take(26, 6),
                builds,
                piece.armoured,
                partial(self._set_property, "armoured"),
                12,
            )

    def _draw_position(self) -> None:
        document, reader = self.document, self.document.map_editor.reader
        selection, shape = SelectedItems(reader, document.selected), document.chosen[0].source.shape

        def reshape(figures: Callable[[float], Figures]) -> Callable[[float], None]:
            return lambda value: document.change(document.map_editor.with_shapes(figures(value)))

        west, north = selection.bounds[:2]
        self._draw_number_row(
            "west", "From the west edge", west, reshape(lambda value: selection.shifted((value - west, 0)))
        )
        self._draw_number_row(
            "north",
            "From the north edge",
            north,
            reshape(lambda value: selection.shifted((0, value - north))),
        )
        if len(document.selected) == 1 and shape.kind is not ShapeKind.POINT:
            left, top, right, bottom = shape.box
            for axis, (name, size) in enumerate(
                zip(("width", "depth"), reader.to_inches((right - left, bottom - top)), strict=True)
            ):
                if size:
                    self._draw_number_row(name, name.title(), size, reshape(partial(selection.sized, axis)))
            self._draw_number_row(
                "turn",
                "Turned, in degrees",
                shape.rotation,
                reshape(lambda value: selection.turned(value - shape.rotation)),
            )

    def _draw_choices(
        self, name: str, values: list[str], chosen: str, pick: Callable[[str], object], across: int = 3
    ) -> None:
        for value, cell in self.column.grid(values, across, 26):
            accent = palette.LINK if value == chosen else None
            self.ui.button(
                f"{name}/{value}",
                cell,
                self._choices.names.get(value, value.capitalize()),
                partial(pick, value),
                accent=accent,
                size=11.5,
            )

    def _draw_text_row(
        self, name: str, title: str, words: str, done: Callable[[str], object], width: float = 180
    ) -> FRect:
        """Draw a row whose value is typed into a dialog.

        Return the part of the row to the left of the value.
        """
        row = self.column.take(26, 3)
        self.ui.text(title, row, 12.5, palette.DIM)
        ask = TextDialog(self.host, title, "", words, done)
        self.ui.button(f"set/{name}", last(row, width), words, partial(self.host.push, ask), size=12.5)
        return trimmed(row, right=width + 4)

    def _draw_number_row(
        self, name: str, title: str, value: float, done: Callable[[float], object], by: float = 0
    ) -> None:
        """Draw a row for a number, with − and + buttons if it has a step `by`."""

        def typed(words: str) -> None:
            if (wanted := number(words.removesuffix("°"), title)) <= 0 and name in ("width", "depth"):
                raise InputError(f"{title} must be above 0.")
            if words != format_number(value):
                done(wanted)

        rest = self._draw_text_row(name, title, format_number(value), typed, 66)
        if by:
            less, more = split(last(rest, 60), 2, 4)
            self.ui.button(f"less/{name}", less, "−", partial(done, max(value - by, 0)))
            self.ui.button(f"more/{name}", more, "+", partial(done, value + by))


def _choices_for(table: Table) -> _Choices:
    return _INDOORS if table.is_interior else _CUBES if table.is_cubes else _OUTDOORS


def duplicate(document: TableDocument) -> None:
    """Copy the selected pieces, a little nearer the middle of the table."""
    if document.selected:
        selection, table = SelectedItems(document.map_editor.reader, document.selected), document.table
        step = CUBE if table.is_cubes else 1
        inward = [
            step if at < far / 2 else -step
            for at, far in zip(selection.centre, (table.width, table.height), strict=True)
        ]
        document.change(document.map_editor.with_copies(selection.shifted((inward[0], inward[1]))))


def remove(document: TableDocument) -> None:
    document.change(document.map_editor.without(document.selected))
