"""Reading TOML as a tree in which every comment belongs to the key or the element that it is about.

A comment belongs to what precedes it on its line. One on a line by itself belongs to what follows it,
unless it ends a table and is followed by a blank line.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Item, Key, SingleKey

from game.files.toml_writing.nodes import Node, TomlData

_HEADER = re.compile(r"^([ \t]*)(\[\[[^#\n]*\]\])([ \t]*(?:#.*)?)\n", re.MULTILINE)
_BETWEEN_ELEMENTS = re.compile(r"(?:[\s,]|#.*)*")


def read_outline(text: str, data: TomlData) -> Node | None:
    """Return the tree for some valid TOML whose meaning is `data`, or None if tomlkit cannot read it."""
    root = table = Node()
    try:
        for body, header in _sections(text.removesuffix("\n") + "\n"):
            lines = _read_keys(body, table)
            first_blank = next((i for i, line in enumerate(lines) if not line.strip()), None)
            if first_blank is None:
                first_blank = 0 if header else len(lines)
            table.closing, rest = lines[:first_blank], lines[first_blank:]
            if header:
                table = Node(indent=header[1], above=rest, beside=header[3])
                _list_for(header[2], root).children.append(table)
            else:
                root.footer = rest
    except TOMLKitError:
        return None
    _set_values(root, data)
    return root


def _sections(text: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Yield the text up to each `[[header]]`, with that header, and then the rest.

    Given the whole text, tomlkit would regroup interleaved sections, and part them from their comments.
    """
    start = 0
    for header in _HEADER.finditer(text):
        body = text[start : header.start()]
        try:
            tomllib.loads(body)
        except tomllib.TOMLDecodeError:
            continue  # this line is inside a string or a list
        yield body, header
        start = header.end()
    yield text[start:], None


def _list_for(header: str, root: Node) -> Node:
    """Return the list to which a header such as `[[battlegroups.squads]]` adds a table."""
    found, path = root, tomllib.loads(header)
    while isinstance(path, dict):
        ((spelling, path),) = path.items()
        table = found.children[-1] if found is not root and found.children else found
        name = spelling.strip().lower()
        if (child := table.child(name)) is None:
            table.children.append(child := Node(name=name, key=SingleKey(spelling)))
        found = child
    return found


def _read_keys(body: str, table: Node) -> list[str]:
    """Add a section's keys to its table, and return the comment lines and blank lines after them."""
    pending = ""
    for key, item in tomlkit.parse(body).body:
        if key is None:
            pending += item.as_string()
        else:
            node = _read_item(item, item.trivia.indent, key)
            node.above, pending = pending.split("\n")[:-1], ""
            node.beside = item.trivia.comment_ws + item.trivia.comment
            table.children.append(node)
    return pending.split("\n")[:-1]


def _read_item(item: Item, indent: str, key: Key | None = None) -> Node:
    node = Node(name=key.key.strip().lower() if key else "", key=key, item=item, indent=indent)
    if isinstance(item, InlineTable):
        node.children = [_read_item(value, indent, name) for name, value in item.value.body if name]
    elif isinstance(item, Array):
        _read_elements(item, node)
    return node


def _read_elements(array: Array, node: Node) -> None:
    """Add a list's elements to its node. tomlkit keeps the comments between them private, so use the text."""
    text, position, indent = array.as_string(), 1, node.indent
    for item in [*map(tomlkit.item, array), None]:
        gap = _BETWEEN_ELEMENTS.match(text, position)
        assert gap is not None
        same_line, *lines = (re.sub(r"^(\s*),", r"\1", line) for line in gap[0].split("\n"))
        if "#" in same_line and node.children:
            node.children[-1].beside = same_line
        elif "#" in same_line:
            node.opening = same_line
        if lines:
            indent = lines.pop()
        if item is None:
            node.closing = lines
        else:
            node.children.append(_read_item(item, indent))
            node.children[-1].above = lines
            position = gap.end() + len(item.as_string())


def _set_values(node: Node, value: Any) -> None:
    node.value = value
    if isinstance(value, dict):
        for child in node.children:
            _set_values(child, value.get(child.name))
    elif isinstance(value, list) and len(value) == len(node.children):
        for child, element in zip(node.children, value, strict=True):
            _set_values(child, element)
