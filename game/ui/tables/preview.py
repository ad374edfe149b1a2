"""What the game reads in a map, and what may be wrong. It follows the file as Tiled saves it."""

from collections import Counter
from functools import partial
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.engine.marks import Tone
from game.errors import InputError
from game.files.tiled import TiledMap, read_map
from game.files.tiled.map_reader import MapItem
from game.files.tiled.resources import Resources
from game.files.watching import FileWatcher
from game.table.cubes import COVER, Cubes, cubes_of, level_of, name_of
from game.table.measure import inches
from game.table.terrain import Piece, TerrainKind, footprint
from game.ui.dialogs import confirm
from game.ui.screen import Host
from game.ui.screens.page import draw_page_frame
from game.ui.tables.canvas import CanvasScreen
from game.ui.tables.document import TableDocument
from game.ui.tables.editor import EditorScreen
from game.ui.tables.measures import distances, outlined, shape_of
from game.ui.tables.plans import offer_plan
from game.ui.widgets import ENTER, Column, Ui, last, split, trimmed

_PANEL = 400


class PreviewScreen(CanvasScreen):
    """A page that shows a map beside its warnings and its pieces, and reads it again when it is saved."""

    def __init__(self, host: Host, path: Path) -> None:
        super().__init__(host)
        self.path, self.refusal = path, ""
        self.map: TiledMap | None = None
        self._editing: TableDocument | None = None
        self._load()

    def poll(self) -> bool:
        if has_changed := self._watch.has_changed():
            self._load()
        return has_changed

    def resume(self) -> None:
        """Show the file that the editor saved, which may be a copy."""
        if self._editing and self._editing.file.path:
            self.path, self._editing = self._editing.file.path, None
            self._load()

    def draw(self, ui: Ui) -> None:
        tiled = self.map
        body = draw_page_frame(
            self, ui, tiled.table.name if tiled else f"{self.path.name} cannot be read", 1500, 10_000
        )
        panel = last(body, _PANEL) if tiled else body
        with ui.scrolling(
            f"preview/{self.path}", FRect(panel.topleft, (panel.w, panel.h - 58)), 16
        ) as column:
            if tiled:
                self._draw_contents(ui, column, tiled)
            else:
                ui.add("preview/refusal", FRect(column.x, column.y, column.width, 20), label=self.refusal)
                ui.paragraph(self.refusal, column, 15, palette.BAD, gap=12)
            column.y += 10
            ui.paragraph(f"This page follows {self.path} as you save it.", column, 12, palette.DIM)
        if tiled:
            pointed = ui.hovered.subject if ui.hovered else None
            shape = shape_of(tiled.reader, pointed) if isinstance(pointed, MapItem) else None
            marks = (
                []
                if shape is None
                else [outlined(shape, Tone.OWN, self.camera.unit, True), *distances(tiled.reader, shape, ())]
            )
            self.draw_table(ui, trimmed(body.inflate(-8, -8), right=_PANEL), tiled.table, marks)
            edit, plan, play = split(FRect(panel.x + 16, panel.bottom - 52, panel.w - 32, 40), 3)
            ui.button("edit", edit, "Edit", partial(self._edit, tiled))
            ui.button(
                "plan",
                plan,
                "Plan",
                partial(offer_plan, self.host, tiled.table),
                tip="A measured plan, to print",
            )
            ui.button(
                "play",
                play,
                "Play",
                partial(self.host.set_up_on, tiled.table),
                accent=palette.LINK,
                keys=ENTER,
            )

    def _draw_contents(self, ui: Ui, column: Column, tiled: TiledMap) -> None:
        table, items = tiled.table, tiled.reader.items
        counts = ", ".join(
            f"{kind} ×{count}" for kind, count in Counter(item.source.kind for item in items).items()
        )
        ui.add("preview/summary", FRect(column.x, column.y, column.width, 20), label=counts)
        size = f"{table.width:g}×{table.height:g}″"
        ui.paragraph(f"{size}: {counts}" if counts else size, column, 13.5, gap=8)
        if not tiled.warnings:
            ui.paragraph("✓ Nothing looks wrong.", column, 13, palette.GOOD, gap=8)
        owners = {item.source.element: item for item in items}
        for i, warning in enumerate(tiled.warnings):
            top = column.y
            ui.paragraph(warning.text, column, 12.5, palette.WARN, gap=6)
            subject = None if warning.element is None else owners.get(warning.element)
            ui.add(
                f"warning/{i}",
                FRect(column.x, top, column.width, column.y - top),
                label=warning.text,
                subject=subject,
            )
        facts = partial(_facts_in_cubes, cubes_of(table)) if table.is_cubes else _facts
        for i, item in enumerate(items):
            if (row := column.take(22)).colliderect(column.view):
                if ui.add(f"piece/{i}", row, label=item.source.name, subject=item):
                    ui.box(row, palette.HOVER, None, 4)
                used = ui.text(facts(item), trimmed(row, right=6), 12, palette.DIM, align="right")
                ui.text(item.source.name or f"Unnamed, {item.source.title}", trimmed(row, 6, used + 14), 12.5)

    def _load(self) -> None:
        watch, resources = FileWatcher([self.path]), Resources()  # first, in case it is saved again meanwhile
        try:
            self.map = read_map(self.path, resources)
        except InputError as error:
            self.map, self.refusal = None, str(error)
        self._watch = watch.with_also(resources.wanted)

    def _edit(self, tiled: TiledMap) -> None:
        def edit() -> None:
            self._editing = TableDocument(tiled.reader.document, self.path)
            self.host.push(EditorScreen(self.host, self._editing))

        if tiled.left_out:
            message = f"Your file is not changed. The .tmx copy will lack: {', '.join(tiled.left_out)}."
            confirm(self.host, "Edit a copy?", message, "Edit", edit)
        else:
            edit()


def _facts_in_cubes(cubes: Cubes, item: MapItem) -> str:
    if isinstance(thing := item.thing, Piece):
        at = footprint(thing.outline).representative_point().coords[0]
        what = "cover" if thing.kind in COVER else f"{thing.kind} to level {level_of(thing.height)}"
    else:
        at, what = thing.at, _facts(item)
    return f"{what}, at {name_of(square)}" if (square := cubes.square_at((at[0], at[1]))) else what


def _facts(item: MapItem) -> str:
    if not isinstance(piece := item.thing, Piece):
        return f"{piece.purpose} marker"
    if piece.kind is TerrainKind.AIRLOCK:
        return f"airlock, {piece.access}, {'open' if piece.starts_open else 'closed'}"
    facts: list[str] = [piece.kind]
    if piece.height:
        facts.append(f"{inches(piece.height)} high")
    if piece.armoured:
        facts.append("armoured")
    return ", ".join(facts)
