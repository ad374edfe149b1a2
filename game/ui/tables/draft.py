"""The table in the editor. Each change is saved at once, and can be undone."""

from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from game.errors import InputError
from game.files.library import MAPS
from game.files.reading import read_bytes
from game.files.tiled import editing, map_of, read_map
from game.files.tiled.resources import Document
from game.files.tiled.survey import Item
from game.files.tiled.workshop import Workshop
from game.files.watching import Watch
from game.files.workfile import Workfile
from game.files.writing import unused_path, write_file
from game.folders import personal
from game.records import replace
from game.table.terrain import Ground
from game.ui.history import History

_State = tuple[Workshop, frozenset[int]]
_WAYS_ON = "Mend it there. Or press Ctrl+S to save what you see here, and move that version to maps/old."


class TableDraft:
    def __init__(self, document: Document, source: Path | None = None) -> None:
        self.workshop = Workshop.of_copy(document, personal("maps", document.path.name))
        self.file = Workfile(MAPS, source, editing.map_bytes(self.workshop.document.root))
        self.history, self.selected = History[_State](), frozenset[int]()
        self._watch = Watch(filter(None, [self.file.path]))
        self.clash = ""
        self._art: tuple[object, bytes] | None = None
        self._show((self.workshop, self.selected))

    @classmethod
    def blank(cls, width: int, height: int, ground: Ground = Ground.PAVING) -> "TableDraft":
        name = "My board" if ground in (Ground.DECK, Ground.CUBES) else "My table"
        return cls(Document(editing.blank_map(name, width, height, ground), personal("maps", "new.tmx")))

    @property
    def chosen(self) -> list[Item]:
        return [self.workshop.items[i] for i in sorted(self.selected)]

    def change(self, workshop: Workshop) -> None:
        self._refuse_in_a_clash()
        if editing.map_bytes(workshop.document.root) != editing.map_bytes(self.workshop.document.root):
            self.history.record((self.workshop, self.selected))
            self._show((workshop, workshop.made))
            self.save()

    def undo(self) -> None:
        self._step(self.history.back)

    def redo(self) -> None:
        self._step(self.history.forward)

    def save(self) -> None:
        root, self.clash = self.workshop.document.root, ""
        if "name" not in self.workshop.survey.properties:  # or it would change with the file's
            editing.set_property(root, "name", self.table.name)
        self.file.save(self.table.name, editing.map_bytes(root))
        self._watch = Watch(filter(None, [self.file.path]))

    def reload(self) -> bool:
        """What Tiled has saved meanwhile becomes one more change."""
        if not (self.file.path and self._watch.has_changed()):
            return False
        try:
            workshop = Workshop(read_map(self.file.path).survey.document)
        except InputError as error:
            self.clash = f"Another program has saved this map, and it cannot be read.\n{error}\n{_WAYS_ON}"
            return True
        self.clash = ""
        self.history.record((self.workshop, self.selected))
        self._show((workshop, frozenset()))
        return True

    def trace(self, photo: Path, workshop: Workshop | None = None) -> None:
        from game.files.tiled.art import photo_for  # Pillow is slow to load

        workshop = workshop or self.workshop
        path = unused_path(personal("maps", "photos"), self.table.name, ".jpg")
        write_file(path, photo_for(workshop.survey, photo))
        self.change(workshop.changed(lambda root: editing.set_photo(root, f"photos/{path.name}")))

    def resize(self, width: float, height: float) -> None:
        workshop, photo = self.workshop.resized(width, height), self.workshop.photo()
        if photo and self.photo:
            self.trace(photo, workshop)
        else:
            self.change(workshop)

    def _refuse_in_a_clash(self) -> None:
        if self.clash:
            raise InputError(self.clash)

    def _step(self, step: Callable[[_State], _State | None]) -> None:
        self._refuse_in_a_clash()
        if state := step((self.workshop, self.selected)):
            self._show(state)
            self.save()

    def _show(self, state: _State) -> None:
        self.workshop, self.selected = state
        survey = self.workshop.survey
        layers = [own for own in survey.layers if own.element.tag in ("layer", "imagelayer")]
        art = (
            [(ElementTree.tostring(own.element), own.is_visible) for own in layers],
            [own.figure for own in survey.objects if own.tile],
            (survey.table.width, survey.table.height, survey.table.ground),
        )
        if self._art is None or self._art[0] != art:  # painting it is slow
            self._art = art, map_of(self.workshop.document, []).table.picture
        self.table = replace(survey.table, picture=self._art[1])
        photo = self.workshop.photo()
        self.photo = read_bytes(photo) if photo and photo.is_file() else b""
