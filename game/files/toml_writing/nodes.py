"""The tree that stands for a TOML document: either the data to write, or the text that it replaces."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tomlkit.items import Item, Key

TomlData = dict[str, Any]


class TrackedTable(TomlData):
    """A table in a list that knows its index before the edit, which tells it apart from an identical one."""

    def __init__(self, data: Mapping[str, Any], former_index: int | None) -> None:
        super().__init__(data)
        self.former_index = former_index


class Rows(list[TomlData]):
    """A list of tables that is written open, on several lines, even while it is empty."""


@dataclass(eq=False)
class Node:
    """A table, a list or a single value, with the comments that belong to it."""

    value: Any = None  # as the game would write it
    name: str = ""  # its key, in lower case. An element of a list has none
    children: list["Node"] = field(default_factory=list)

    # Only in the new data:
    former_index: int | None = None
    is_rows: bool = False
    old: "Node | None" = None  # the same thing in the earlier text

    # Only in the earlier text:
    key: "Key | None" = None  # as it was spelt
    item: "Item | None" = None  # as it was spelt. There is none for what was written with `[[headers]]`
    indent: str = ""  # the indent of the line on which it starts
    above: list[str] = field(default_factory=list)  # the comment lines and blank lines before it
    beside: str = ""  # the comment after it, or after its header, with the spaces before that
    opening: str = ""  # the comment after a list's opening bracket
    closing: list[str] = field(default_factory=list)  # the comment lines after its last child
    footer: list[str] = field(default_factory=list)  # the lines at the end of the whole document

    @classmethod
    def of(cls, data: Any, name: str = "") -> "Node":
        """Build the tree for some data, leaving out keys whose value is None."""
        if isinstance(data, Mapping):
            children = [cls.of(value, key) for key, value in data.items() if value is not None]
            former_index = data.former_index if isinstance(data, TrackedTable) else None
            return cls({child.name: child.value for child in children}, name, children, former_index)
        if isinstance(data, list | tuple):
            children = [cls.of(element) for element in data]
            return cls([child.value for child in children], name, children, is_rows=isinstance(data, Rows))
        if isinstance(data, str):
            data = data.encode(errors="replace").decode()  # UTF-8 cannot hold half of a surrogate pair
        return cls(data, name)

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    def child(self, name: str) -> "Node | None":
        """Return the value of a key. Of two keys that differ only in case, the later one counts."""
        return next((child for child in reversed(self.children) if child.name == name), None)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()
