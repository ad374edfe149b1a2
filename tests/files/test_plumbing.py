"""Text is read in the usual encodings, and files get names and messages that work on every system."""

from pathlib import Path

import pytest

from game.errors import InputError
from game.files.reading import decode_text
from game.files.writing import unused_path, write_file, write_keeping_old


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["Señor", "£5 €3", 'name = "¡Olé!½°"', "戦車 שלום مرحبا 🥚", "ÀÉÎÕÜ″×−", "x"]
)
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert decode_text(Path("a.txt"), text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["Señor", "Name;Points\nCafé;3", "3× Sabre – “Größe”"])
def test_windows_1252_is_read(text):
    assert decode_text(Path("a.txt"), text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "data", ["戦車 3両".encode("shift_jis"), "Привет мир".encode("cp1251"), b"\x89PNG\0\0"]
)
def test_anything_else_is_to_be_saved_as_utf_8(data):
    with pytest.raises(InputError, match=r"a\.txt.*Save it as UTF-8"):
        decode_text(Path("a.txt"), data)


@pytest.mark.parametrize("name", ["Aux", "con", "NUL", "Prn", "com1", "LPT9"])
def test_no_file_is_named_after_a_windows_device(tmp_path, name):
    assert unused_path(tmp_path, name, ".toml").name == f"{name.lower()}_.toml"


@pytest.mark.parametrize("write", [write_file, write_keeping_old])
def test_a_file_that_another_program_has_open_is_explained_and_left_alone(tmp_path, monkeypatch, write):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    (path := tmp_path / "cards.pdf").write_bytes(b"open in a viewer")
    for method in ("replace", "rename"):
        monkeypatch.setattr(Path, method, refuse)
    with pytest.raises(InputError, match=r"cards\.pdf.*another program has the file open"):
        write(path, b"new")
    assert path.read_bytes() == b"open in a viewer"
