"""The table that is open in the editor."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.library import MAPS
from game.files.reading import read_bytes
from game.files.tiled import editing, map_of, read_map
from game.files.tiled.map_editor import MapEditor
from game.files.tiled.map_reader import MapItem
from game.files.tiled.resources import TiledDocument
from game.files.watching import FileWatcher
from game.files.workfile import Workfile
from game.files.writing import unused_path, write_file
from game.folders import user_path
from game.records import replace
from game.table.terrain import Ground

_CONFLICT_ADVICE = (
    "Mend it there. Or press Ctrl+S to save what you see here, and move that version to maps/old."
)


class _State(NamedTuple):
    map_editor: MapEditor
    selected: frozenset[int]  # indexes into the map's items


class TableDocument(EditableDocument[_State]):
    """A Tiled map that is being edited, with its selection. It takes in what Tiled saves meanwhile."""

    def __init__(self, document: TiledDocument, source: Path | None = None) -> None:
        map_editor = MapEditor.of_copy(document, user_path("maps", document.path.name))
        file = Workfile(MAPS, source, editing.map_bytes(map_editor.document.root))
        self._watch = FileWatcher(filter(None, [file.path]))
        self.conflict = ""  # says that another program has left the file unreadable, which halts editing
        self._art: tuple[object, bytes] | None = None  # what the picture was painted from, and the picture
        super().__init__(_State(map_editor, frozenset()), file)

    @classmethod
    def blank(cls, width: int, height: int, ground: Ground = Ground.PAVING) -> "TableDocument":
        name = "My board" if ground in (Ground.DECK, Ground.CUBES) else "My table"
        return cls(
            TiledDocument(editing.blank_map(name, width, height, ground), user_path("maps", "new.tmx"))
        )

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def map_editor(self) -> MapEditor:
        return self.state.map_editor

    @property
    def selected(self) -> frozenset[int]:
        return self.state.selected

    @selected.setter
    def selected(self, selected: frozenset[int]) -> None:
        self.state = self.state._replace(selected=selected)

    @property
    def chosen(self) -> list[MapItem]:
        return [self.map_editor.items[i] for i in sorted(self.selected)]

    def change(self, map_editor: MapEditor) -> None:
        self._refuse_during_conflict()
        if editing.map_bytes(map_editor.document.root) != editing.map_bytes(self.map_editor.document.root):
            self._commit(_State(map_editor, map_editor.last_edited))

    def to_bytes(self) -> bytes:
        return editing.map_bytes(self.map_editor.document.root)

    def save(self) -> None:
        root, self.conflict = self.map_editor.document.root, ""
        if "name" not in self.map_editor.reader.properties:  # or it would change with the file's
            editing.set_property(root, "name", self.table.name)
        super().save()
        self._watch = FileWatcher(filter(None, [self.file.path]))

    def reload(self) -> bool:
        """Take what another program has saved as one more change. Return whether it has saved anything."""
        if not (self.file.path and self._watch.has_changed()):
            return False
        try:
            map_editor = MapEditor(read_map(self.file.path).reader.document)
        except InputError as error:
            self.conflict = (
                f"Another program has saved this map, and it cannot be read.\n{error}\n{_CONFLICT_ADVICE}"
            )
            return True
        self.conflict = ""
        self._record(_State(map_editor, frozenset()))
        return True

    def trace(self, photo: Path, map_editor: MapEditor | None = None) -> None:
        """Lay a photograph under the table, to draw over. A copy of it is kept beside the maps."""
        from game.files.tiled.art import photo_for  # Pillow is slow to load

        map_editor = map_editor or self.map_editor
        path = unused_path(user_path("maps", "photos"), self.table.name, ".jpg")
        write_file(path, photo_for(map_editor.reader, photo))
        self.change(map_editor.with_change(lambda root: editing.set_photo(root, f"photos/{path.name}")))

    def resize(self, width: float, height: float) -> None:
        map_editor, photo = self.map_editor.with_size(width, height), self.map_editor.photo()
        if photo and self.photo:
            self.trace(photo, map_editor)
        else:
            self.change(map_editor)

    def _refuse_during_conflict(self) -> None:
        if self.conflict:
            raise InputError(self.conflict)

    def _step(self, source: list[_State], other: list[_State]) -> None:
        self._refuse_during_conflict()
        super()._step(source, other)

    def _set_state(self, state: _State) -> None:
        super()._set_state(state)
        reader = self.map_editor.reader
        layers = [layer for layer in reader.layers if layer.element.tag in ("layer", "imagelayer")]
        art = (
            [(ElementTree.tostring(layer.element), layer.is_visible) for layer in layers],
            [placed.shape for placed in reader.objects if placed.tile],
            (reader.table.width, reader.table.height, reader.table.ground),
        )
        if self._art is None or self._art[0] != art:  # painting it is slow
            self._art = art, map_of(self.map_editor.document, []).table.picture
        self.table = replace(reader.table, picture=self._art[1])
        photo = self.map_editor.photo()
        self.photo = read_bytes(photo) if photo and photo.is_file() else b""
