"""Undo, redo and saving, which every editor shares."""

from game.files.editable import EditableDocument
from game.files.library import MAPS
from game.files.workfile import Workfile


class Counter(EditableDocument):
    name = "Count"

    def set(self, number):
        self._commit(number)

    def to_bytes(self):
        return str(self.state).encode()


def test_each_step_is_saved_and_a_new_change_ends_redo():
    document = Counter(0, Workfile(MAPS, None, b"0"))
    document.undo()
    assert document.file.path is None
    document.set(1)
    document.set(2)
    saved = []
    undo, redo = document.undo, document.redo
    for step in (undo, undo, undo, redo, lambda: document.set(5), redo, undo):
        step()
        saved.append(int(document.file.path.read_bytes()))
    assert saved == [1, 0, 0, 1, 5, 5, 1]
