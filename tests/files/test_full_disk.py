import errno
import os
from dataclasses import replace

import pytest

from game.errors import InputError
from game.files.workfile import Workfile
from game.files.writing import write_file
from game.systems.eggzone.files.house import data_in_use, save_house_data, standard_data
from game.systems.eggzone.files.library import ARMIES


@pytest.fixture
def fill_the_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left")

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


def test_a_failed_write_leaves_nothing_behind(home, fill_the_disk):
    fill_the_disk()
    with pytest.raises(InputError, match="No space left"):
        write_file(home / "cards.pdf", b"cards")
    assert list(home.iterdir()) == []


def test_house_data_stays_in_use_if_its_successor_cannot_be_written(fill_the_disk):
    first, second = (replace(standard_data(), deck=standard_data().deck[:cards]) for cards in (20, 21))
    save_house_data(first)
    fill_the_disk()
    with pytest.raises(InputError, match="No space left"):
        save_house_data(second)
    assert data_in_use() == first


def test_a_file_changed_by_another_program_stays_on_its_shelf_if_a_save_fails(home, fill_the_disk):
    write_file(path := home / "armies" / "mine.toml", b"changed elsewhere")
    file = Workfile(ARMIES, path, b"as opened")
    fill_the_disk()
    file.save("Mine", b"changed here")
    assert "No space left" in file.error
    assert path.read_bytes() == b"changed elsewhere"
