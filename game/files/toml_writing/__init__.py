"""Writing TOML, and keeping what a player wrote in the file that is being replaced.

tomlkit parses and writes the text, but it does not know what a comment is about. So `outline` reads the
earlier text as a tree in which each comment belongs to a key or an element, `matching` pairs that tree
with the new data, and `layout` builds the new document from the pairs.
"""

import tomllib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files.reading import lower_keys, read_text
from game.files.toml_writing.nodes import Node, TomlData


def text_to_edit(path: Path | None) -> str:
    """Return a TOML file's text, for use as `previous` in `toml_text`, or "" if there is no such file."""
    if path is not None:
        with suppress(InputError):
            text = read_text(path).replace("\xa0", " ")  # as `read_toml` does
            if parse_previous(text):
                return text
    return ""


def parse_previous(text: str) -> TomlData:
    """Return the data in some TOML, with its keys in lower case. Invalid TOML has none."""
    try:
        data: TomlData = lower_keys(Path(), tomllib.loads(text))
    except (ValueError, RecursionError, InputError):
        return {}
    return data


def toml_text(
    data: Mapping[str, Any],
    previous: str,
    normalise: Callable[[TomlData], Mapping[str, Any]],
    sections: Collection[str] = (),
) -> str:
    """Return `data` as TOML, with the comments, key order and spelling of the `previous` text, if any.

    Keys whose value is None are left out. In a new file, the lists named in `sections` get `[[headers]]`.
    The first key of a table in a list should be the one that names it.

    `normalise` turns a file's data into what the game would write for it, with every list in the same
    order and of the same length, or raises `InputError`. That is how "sabre tank" is known to be an
    untouched "Sabre Tank", and how the result is checked to read back as `data`.
    """
    # tomlkit is slow to import, and most runs of the game write no TOML.
    from game.files.toml_writing.layout import document_text
    from game.files.toml_writing.matching import match
    from game.files.toml_writing.outline import read_outline

    def meaning(text: str) -> Any:
        with suppress(InputError):
            return Node.of(normalise(parse_previous(text))).value
        return None

    wanted = Node.of(data).value
    if previous:
        normalised = meaning(previous)
        if normalised == wanted:
            return previous
        # An untouched spelling can change its meaning, as when a line relies on a default that was edited.
        # The second attempt keeps the comments, and takes every value just as it is written.
        for old_data in (normalised, parse_previous(previous)):
            if old_data and (old := read_outline(previous, old_data)):
                match(new := Node.of(data), old)
                text = document_text(new, sections)
                if meaning(text) == wanted:
                    return text
    return document_text(Node.of(data), sections)
