"""Building a tomlkit document from new data, laid out as the earlier text was wherever there is any.

A new list of tables has one inline table on each line, so that an army reads like an army list.
"""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Key, SingleKey, Table, Trivia, Whitespace

from game.files.toml_writing.nodes import Node

_INDENT = "  "

# tomlkit spells the first as only TOML 1.1 allows, and the game reads a bare second one as a space.
_ESCAPES = {"\x1b": r"\u001b", "\xa0": r"\u00a0"}


def document_text(root: Node, sections: Collection[str]) -> str:
    """Return a tree's text. The top-level lists named in `sections` get `[[headers]]` if they are new."""
    text = _section_body(root, sections).as_string() + _joined(_old(root).footer)
    return text.lstrip("\n")


def _section_body(table: Node, sections: Collection[str] = ()) -> Container:
    """Build the keys of the document, or of a table that has a header."""
    body = Container(parsed=True)  # or tomlkit would add blank lines
    children = _in_old_order(table)
    with_headers = [child for child in children if _has_headers(child, sections)]
    indent = ""  # a new key takes that of the key before it
    for child in children:
        if child not in with_headers:
            old = _old(child)
            if child.old and _old(table).item is None:
                indent = old.indent
            item = _item(child, indent)
            body.append(_key(child), _with_trivia(item, _joined(old.above) + indent, old.beside, "\n"))
    if closing := _comments_of_removed_keys(table) + _old(table).closing:
        body.append(None, Whitespace(_joined(closing)))
    for child in with_headers:
        tables = [_section(element, previous) for previous, element in pairwise([Node(), *child.children])]
        body.append(_key(child), AoT(tables, parsed=True))
    return body


def _has_headers(node: Node, sections: Collection[str]) -> bool:
    if not (node.is_list and node.children):
        return False
    return node.old.item is None if node.old else node.name in sections


def _section(table: Node, previous: Node) -> Table:
    old = _old(table)
    above = old.above if table.old and old.item is None else ["", *_indented(old.above, "")]
    if _old(previous).closing and (not above or above[0].strip()):
        above = ["", *above]  # or the comment that ends the previous table would seem to be about this one
    indent = old.indent if old.item is None else ""
    trivia = Trivia(indent=_joined(above) + indent, comment=old.beside)
    return Table(_section_body(table), trivia, is_aot_element=True, is_super_table=False)


def _item(node: Node, indent: str) -> Item:
    """Build a value that starts on a line with this indent."""
    old = _old(node)
    is_untouched = old.item is not None and old.value == node.value
    if old.item is not None and is_untouched and (old.indent == indent or "\n" not in old.item.as_string()):
        return old.item
    if node.is_table:
        return _inline_table(node, indent)
    return _array(node, indent) if node.is_list else _scalar(node.value)


def _inline_table(table: Node, indent: str) -> InlineTable:
    body = Container(parsed=True)
    for index, child in enumerate(_in_old_order(table)):
        body.append(None, Whitespace(", " if index else " "))
        body.append(_key(child), _with_trivia(_item(child, indent), "", "", ""))
    body.append(None, Whitespace(" "))
    return InlineTable(body, Trivia())


def _array(node: Node, indent: str) -> Array:
    old = _old(node)
    inner = indent + _INDENT
    if old.item is not None and old.children and old.indent == indent != old.children[-1].indent:
        inner = old.children[-1].indent
    items = [_item(element, inner) for element in node.children]
    parts: list[Item] = []
    if _fits_one_line(node, items):
        for item in items:
            parts += [Whitespace(","), Whitespace(" "), item]
        return Array(parts[2:], Trivia())
    parts += _comment(old.opening)
    for element, item in zip(node.children, items, strict=True):
        parts += _comment_lines(_lines_above(element, inner))
        parts += [Whitespace("\n" + inner), item, Whitespace(","), *_comment(_old(element).beside)]
    return Array([*parts, *_comment_lines(old.closing), Whitespace("\n" + indent)], Trivia())


def _fits_one_line(node: Node, items: list[Item]) -> bool:
    old = _old(node)
    if old.opening or old.closing or any("\n" in item.as_string() for item in items):
        return False
    if any(_old(element).beside or _lines_above(element, "") for element in node.children):
        return False
    if items and old.children and old.item is not None:
        return "\n" not in old.item.as_string()
    return not (node.is_rows or any(element.is_table for element in node.children))


def _lines_above(element: Node, indent: str) -> list[str]:
    """Return the lines before an element of an inline list, with any comments that cannot go inside it."""
    old = _old(element)
    displaced = []
    if element.is_table and element.old:
        displaced = _comments_of_removed_keys(element) + old.closing
        for child in _in_old_order(element):
            displaced += [*_old(child).above, _old(child).beside]
    is_in_place = old.item is not None and old.indent == indent
    return (old.above if is_in_place else _indented(old.above, indent)) + _indented(displaced, indent)


def _comments_of_removed_keys(table: Node) -> list[str]:
    """Return the comments on keys that a table has lost, since they may well be about the table itself."""
    lines = []
    for old in _old(table).children:
        if table.child(old.name) is None and not _is_explicit_default(old, table):
            lines += [*old.above, old.opening, *old.closing, old.beside]
    return _indented(lines, "")


def _is_explicit_default(old: Node, table: Node) -> bool:
    """Return whether an old key, such as `models = 1`, says what the game would still leave unsaid."""
    return old.value is None and old.item is not None and table.child(old.name) is None


def _in_old_order(table: Node) -> list[Node]:
    """Return a table's keys in the player's order, with each new key after the one it usually follows."""
    by_old = {child.old: child for child in table.children}
    ordered = []
    for old in _old(table).children:
        if old in by_old:
            ordered.append(by_old[old])
        elif _is_explicit_default(old, table):
            ordered.append(Node(name=old.name, old=old))
    position = 1 if ordered and _old(ordered[0]).above else 0  # a comment at the very top stays there
    for child in table.children:
        if child.old is None:
            ordered.insert(position, child)
        position = ordered.index(child) + 1
    return ordered


def _scalar(value: Any) -> Item:
    if not isinstance(value, str):
        item: Item = tomlkit.item(value)
        return item
    parts = re.split(f"([{''.join(_ESCAPES)}])", value)
    spelling = "".join(_ESCAPES.get(part) or tomlkit.string(part).as_string()[1:-1] for part in parts)
    return tomlkit.value(f'"{spelling}"')


def _old(node: Node) -> Node:
    """Return a node's counterpart in the earlier text, or a blank one if it is new."""
    return node.old or Node()


def _key(node: Node) -> Key:
    return _old(node).key or SingleKey(node.name)


def _with_trivia(item: Item, before: str, comment: str, after: str) -> Item:
    trivia = item.trivia
    trivia.indent, trivia.comment_ws, trivia.comment, trivia.trail = before, "", comment, after
    return item


def _comment(text: str) -> list[Item]:
    return [Comment(Trivia(comment=text, trail=""))] if text.strip() else []


def _comment_lines(lines: list[str]) -> list[Item]:
    return [part for line in lines for part in (Whitespace("\n"), *_comment(line))]


def _indented(lines: list[str], indent: str) -> list[str]:
    """Return the comments among some lines, at a new indent."""
    return [indent + line.strip() for line in lines if line.strip()]


def _joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)
