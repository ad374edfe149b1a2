"""Army lists from anywhere: our own files, typed text, and BattleScribe rosters."""

from dataclasses import replace
from pathlib import Path

from game.errors import InputError
from game.files.armies import read_army
from game.files.house import in_use
from game.files.lists.assembly import assemble
from game.files.lists.mentions import Imported
from game.files.lists.rosters import read_roster
from game.files.lists.typed import read_typed
from game.files.reading import as_text, is_archive, read_bytes

FOREIGN_SUFFIXES = (".txt", ".text", ".md", ".ros", ".rosz")


def read_list(path: Path, limit: int | None = None, to_mend: bool = False) -> Imported:
    """Legal or not. A limit overrules the list's own."""
    if path.suffix.lower() == ".toml":
        army = read_army(path, to_mend)
        return Imported(replace(army, limit=limit or army.limit))
    data = read_bytes(path)
    if (
        is_archive(data)
        or path.suffix.lower() in (".ros", ".rosz")
        or as_text(path, data).lstrip().startswith("<")
    ):
        return assemble(read_roster(path, data, in_use().factions), limit, str(path))
    return read_pasted(as_text(path, data), limit, str(path))


def read_pasted(text: str, limit: int | None = None, source: str = "The pasted text") -> Imported:
    if "\0" in text:
        raise InputError(f"{source}: not a text file")
    return assemble(read_typed(text, in_use().factions, source), limit, source)
