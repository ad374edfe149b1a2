"""The table editor."""

from functools import partial
from itertools import chain

import platformdirs
import pygame
from pygame import FRect

from game.draw import palette
from game.engine.marks import Tone
from game.files.tiled import PHOTO_SUFFIXES, editing
from game.files.tiled.documents import is_shown
from game.files.tiled.object_shapes import ShapeKind
from game.table.cubes import CUBE
from game.table.measure import Point
from game.table.terrain import MarkerPurpose, TerrainKind
from game.ui.editors import Editor, draw_undo_buttons, undo_on_key
from game.ui.file_picker import FilePicker
from game.ui.screen import Host, Pointer
from game.ui.tables.canvas import CanvasScreen
from game.ui.tables.document import TableDocument
from game.ui.tables.gestures import TURN_STEP, SelectedItems
from game.ui.tables.measures import outlined, shape_of
from game.ui.tables.plans import offer_plan
from game.ui.tables.properties import PropertiesPanel, duplicate, remove
from game.ui.tables.toolbox import CUBES, INDOORS, OUTDOORS, ToolboxEntry
from game.ui.tables.tools import DrawTool, EditorTool, SelectTool
from game.ui.widgets import ENTER, Action, Column, Ui, last, split, trimmed

_GAP, _BAR, _LEFT, _RIGHT = 8, 58, 196, 290
_FORMS = {
    ShapeKind.RECTANGLE: "Box",
    ShapeKind.ELLIPSE: "Oval",
    ShapeKind.POLYGON: "Polygon",
    ShapeKind.POLYLINE: "Line",
}
_NUDGES = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class EditorScreen(CanvasScreen, Editor):
    """The table editor: the tools on the left, the table in the middle, and its properties on the right."""

    document: TableDocument

    def __init__(self, host: Host, document: TableDocument) -> None:
        super().__init__(host)
        self.document, self._form, self._snap, self._photo_opacity = document, ShapeKind.RECTANGLE, 0.5, 0.75
        self.tool: EditorTool = SelectTool(document)
        self._entry: ToolboxEntry | None = None  # the toolbox's entry for the tool in use, or None for Select

    def draw(self, ui: Ui) -> None:
        document, whole = self.document, ui.rect.inflate(-2 * _GAP, -2 * _GAP)
        body = FRect(whole.x, whole.y + _BAR + _GAP, whole.w, whole.h - _BAR - _GAP)
        middle, self.tool.unit = trimmed(body, _LEFT + _GAP, _RIGHT + _GAP), self.camera.unit
        reader = document.map_editor.reader
        traced = [
            outlined(shape_of(reader, item), Tone.GOOD, self.camera.unit)
            for item in reader.items
            if document.photo and self._photo_opacity
        ]
        canvas = FRect(middle.topleft, (middle.w, middle.h - 22))
        self.draw_table(
            ui, canvas, document.table, [*traced, *self.tool.marks()], document.photo, self._photo_opacity
        )
        self._draw_handles(ui, canvas)
        ui.text(
            self.tool.hint,
            FRect(middle.x, middle.bottom - 20, middle.w, 20),
            11.5,
            palette.DIM,
            align="centre",
        )
        self._draw_bar(ui, FRect(whole.topleft, (whole.w, _BAR)))
        ui.box(left := FRect(body.topleft, (_LEFT, body.h)))
        with ui.scrolling("tools", left, 10) as column:
            self._draw_tools(ui, column)
        ui.box(right := last(body, _RIGHT))
        with ui.scrolling("properties", right, 12) as column:
            ui.paragraph(document.conflict, column, 12.5, palette.BAD, gap=8)
            properties = PropertiesPanel(ui, column, self.host, document)
            if document.selected:
                properties.draw_selection()
            else:
                properties.draw_table()
                self._draw_photo_controls(ui, column, properties)
            properties.draw_warnings()

    @property
    def question(self) -> object:
        return len(self.document.map_editor.items)  # so that a double-click places one piece

    def poll(self) -> bool:
        return not self.tool.start and self.document.reload()

    def press(self, pointer: Pointer) -> None:
        at = self._aim(pointer)
        if pointer.button == pygame.BUTTON_LEFT:
            self.tool.press(at, pointer.shift)
        elif not (isinstance(self.tool, SelectTool) and self.tool.remove_corner(at)):
            super().press(pointer)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        super().move(pointer, is_over_table)
        self.tool.at = self._aim(pointer) if is_over_table else None

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        self.tool.at = self._aim(pointer)
        self.tool.release(pointer.shift)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        document, tool = self.document, self.tool
        with_ctrl: dict[int, Action] = {
            pygame.K_d: partial(duplicate, document),
            pygame.K_a: self._select_all,
            pygame.K_s: document.save,
        }
        if key == pygame.K_ESCAPE:
            self._escape()
        elif tool.start:
            return
        elif ctrl:
            with_ctrl.get(key, partial(undo_on_key, document, key, ctrl, shift))()
        elif isinstance(tool, DrawTool) and tool.corners and key in (*ENTER, pygame.K_BACKSPACE):
            if key in ENTER:
                tool.finish()
            else:
                tool.corners.pop()
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            remove(document)
        elif document.selected and key in (*_NUDGES, pygame.K_q, pygame.K_e):
            self._nudge(key, shift)
        else:
            super().key(key, ctrl, shift)

    def _aim(self, pointer: Pointer) -> Point:
        """Tell the tool the present zoom and snap, and return the point of the table under the mouse."""
        self.tool.unit, self.tool.snap = self.camera.unit, 0 if pointer.shift else self._step
        return self.camera.point_at(pointer.at)

    @property
    def _step(self) -> float:
        """The distance in inches that pieces snap to, or 0 for none."""
        return CUBE if self.document.table.is_cubes else self._snap

    def _nudge(self, key: int, is_fine: bool) -> None:
        """Move the selection for an arrow key, or turn it for Q or E."""
        selection = SelectedItems(self.document.map_editor.reader, self.document.selected)
        far = 0.1 if is_fine else self._step or 0.1
        if key in _NUDGES:
            figures = selection.move((0, 0), (_NUDGES[key][0] * far, _NUDGES[key][1] * far), 0)
        else:
            figures = selection.turned((1 if key == pygame.K_e else -1) * (1 if is_fine else TURN_STEP))
        self.document.change(self.document.map_editor.with_shapes(figures))

    def _select_all(self) -> None:
        self._choose_tool(None)
        self.document.selected = frozenset(range(len(self.document.map_editor.items)))

    def _escape(self) -> None:
        if self.tool.cancel():
            return
        if self._entry:
            self._choose_tool(None)
        elif self.document.selected:
            self.document.selected = frozenset()
        else:
            self.leave()

    @property
    def _toolbox(self) -> dict[str, list[ToolboxEntry]]:
        table = self.document.table
        return INDOORS if table.is_interior else CUBES if table.is_cubes else OUTDOORS

    def _choose_tool(self, entry: ToolboxEntry | None) -> None:
        self._entry = entry
        if entry is None:
            self.tool = SelectTool(self.document)
        elif isinstance(kind := entry.makes, TerrainKind | MarkerPurpose):
            if isinstance(kind, TerrainKind):
                self._form = entry.form or (
                    ShapeKind.RECTANGLE if self._form is ShapeKind.POLYLINE else self._form
                )
            self.tool = DrawTool(self.document, kind, self._form)
        else:
            self.tool = kind(self.document)

    def _choose_form(self, form: ShapeKind) -> None:
        """Choose the shape to draw, for the present kind of piece or else the first that can have one."""
        entries = [*filter(None, [self._entry]), *chain(*self._toolbox.values())]
        self._choose_tool(
            next(entry for entry in entries if isinstance(entry.makes, TerrainKind))._replace(form=form)
        )

    def _draw_handles(self, ui: Ui, canvas: FRect) -> None:
        if not isinstance(self.tool, SelectTool):
            return
        for handle in self.tool.handles:
            if handle.id == "turn":
                size, colour, radius = 11, palette.WHITE, 5.5
            elif handle.id.startswith("size"):
                size, colour, radius = 8, palette.WHITE, 1
            elif handle.id.startswith("side"):
                size, colour, radius = 6, palette.LINK, 3
            else:
                size, colour, radius = 8, palette.LINK, 4
            grip = FRect(0, 0, size, size).move_to(center=self.camera.position_of(handle.at))
            if canvas.contains(grip):
                ui.box(grip, colour, palette.INK, radius)

    def _draw_bar(self, ui: Ui, rect: FRect) -> None:
        document, table = self.document, self.document.table
        ui.box(rect)
        row = rect.inflate(-20, -24)
        undo, redo, plan, play, back = split(last(row, 380), 5, 5)
        draw_undo_buttons(ui, document, undo, redo)
        ui.button(
            "plan",
            plan,
            "Plan",
            partial(offer_plan, self.host, table),
            tip="A measured plan, to print",
            size=13,
        )
        ui.button("play", play, "Play", partial(self.host.set_up_on, table), accent=palette.LINK, size=13)
        ui.button("back", back, "Back", self.leave, size=13)
        row = trimmed(row, right=400)
        snaps = [(0.0, "Off"), (0.25, "¼″"), (0.5, "½″"), (1.0, "1″")]
        if not table.is_cubes:
            ui.choice("snap", last(row, 200), snaps, self._snap, partial(setattr, self, "_snap"), 12.5)
            ui.text("Snap", last(row := trimmed(row, right=208), 40), 12.5, palette.DIM, align="right")

        def rename(name: str) -> None:
            document.change(
                document.map_editor.with_change(lambda root: editing.set_property(root, "name", name))
            )

        self.draw_name(ui, trimmed(row, 4, 60), f"{table.width:g}×{table.height:g}″", rename)

    def _draw_tools(self, ui: Ui, column: Column) -> None:
        in_use = self._entry and self._entry.id
        ui.button(
            "tool/select",
            column.take(32, 4),
            "Select",
            partial(self._choose_tool, None),
            accent=None if in_use else palette.LINK,
            size=13,
        )
        for title, entries in self._toolbox.items():
            ui.text(title, column.take(28), 12.5, palette.DIM)
            for entry, cell in column.grid(entries, 2, 30):
                accent, choose = (
                    palette.LINK if entry.id == in_use else None,
                    partial(self._choose_tool, entry),
                )
                ui.button(
                    f"tool/{entry.id}", cell, entry.label, choose, accent=accent, tip=entry.tip, size=12
                )
        if not self.document.table.is_cubes:
            ui.text("Drawn as", column.take(28), 12.5, palette.DIM)
            for forms in (list(_FORMS.items())[:2], list(_FORMS.items())[2:]):
                ui.choice("form", column.take(30, 4), forms, self._form, self._choose_form, 12)
        keys = (
            "Q and E turn, arrows nudge, and Del deletes. Right-click removes a corner, and right-drag pans."
        )
        column.y += 10
        ui.paragraph(keys, column, 11.5, palette.DIM)

    def _draw_photo_controls(self, ui: Ui, column: Column, properties: PropertiesPanel) -> None:
        document, layer = self.document, editing.photo_layer(self.document.map_editor.document.root)

        def choose() -> None:
            self.host.push(
                FilePicker(
                    self.host,
                    "A photo of the table, cropped to its edges",
                    PHOTO_SUFFIXES,
                    document.trace,
                    platformdirs.user_pictures_path(),
                )
            )

        def show_in_play(is_on: bool) -> None:
            document.change(document.map_editor.with_change(partial(editing.show_photo, is_on=is_on)))

        properties.draw_title("A photo or plan to trace")
        add, drop = split(column.take(28, 6), 2, 4)
        ui.button(
            "photo/choose",
            add,
            "Choose",
            choose,
            tip="Or drop one on the window. It is stretched over the table.",
            size=12.5,
        )
        clear = (
            None
            if layer is None
            else lambda: document.change(
                document.map_editor.with_change(lambda root: editing.set_photo(root, None))
            )
        )
        ui.button("photo/remove", drop, "Remove", clear, size=12.5)
        if layer is not None:
            shares = [(0.0, "Hidden"), (0.4, "Faint"), (0.75, "Strong"), (1.0, "Only")]
            ui.choice(
                "photo/share",
                column.take(26, 6),
                shares,
                self._photo_opacity,
                partial(setattr, self, "_photo_opacity"),
                11.5,
            )
            ui.choice(
                "photo/in play",
                column.take(26, 6),
                [(False, "Only here"), (True, "In play too")],
                is_shown(layer),
                show_in_play,
                11.5,
            )
