"""Finding, for each part of the new data, the part of the earlier text that it came from."""

from itertools import product
from typing import Any

from game.files.toml_writing.nodes import Node


def match(new: Node, old: Node) -> None:
    """Set `old` on each node of the new tree that was in the old one, even if it was edited or moved."""
    matcher = _Matcher()
    matcher.pair(new, old)
    matcher.pair_moved(new, old)
    matcher.pair_replaced(new)


class _Matcher:
    def __init__(self) -> None:
        self._taken: set[Node] = set()

    def pair(self, new: Node, old: Node) -> None:
        """Pair two nodes, and then those of their children that have stayed with them."""
        new.old = old
        self._taken.add(old)
        if new.is_table:
            for child in new.children:
                if old_child := old.child(child.name):
                    self.pair(child, old_child)
        elif new.is_list:
            candidates = [
                (i, j)
                for (i, element), (j, old_element) in product(
                    enumerate(new.children), enumerate(old.children)
                )
                if _label(element) == _label(old_element) or _shared_rows(element, old_element)
            ]
            for i, j in sorted(candidates, key=lambda pair: _likelihood(new, old, *pair), reverse=True):
                self._pair_if_free(new.children[i], old.children[j])

    def pair_moved(self, new_root: Node, old_root: Node) -> None:
        """Pair the tables that have moved to another list, such as a squad that boards a transport."""
        for new in new_root.walk():
            if new.old is None and new.is_table:
                candidates = [
                    old for old in old_root.walk() if old not in self._taken and _label(old) == _label(new)
                ]
                if candidates:
                    self.pair(new, max(candidates, key=lambda old: _likeness(new, old)))

    def pair_replaced(self, new_root: Node) -> None:
        """Pair the elements that were changed beyond recognition, but have kept their place."""
        for new in new_root.walk():
            if new.is_list and new.old and len(new.children) == len(new.old.children):
                for element, old_element in zip(new.children, new.old.children, strict=True):
                    self._pair_if_free(element, old_element)

    def _pair_if_free(self, new: Node, old: Node) -> None:
        if new.old is None and old not in self._taken:
            self.pair(new, old)


def _likelihood(new_list: Node, old_list: Node, new_index: int, old_index: int) -> tuple[int, ...]:
    """Rank how likely an element of a list is to have come from one of the old list. Higher is likelier."""
    new, old = new_list.children[new_index], old_list.children[old_index]
    is_equal, *likeness = _likeness(new, old)
    same_neighbours = sum(
        _value_at(new_list, new_index + step) == _value_at(old_list, old_index + step) for step in (-1, 1)
    )
    return is_equal, new.former_index == old_index, *likeness, same_neighbours, -abs(new_index - old_index)


def _likeness(new: Node, old: Node) -> tuple[int, ...]:
    shared_keys = 0
    if new.is_table and old.is_table:
        shared_keys = sum(old.value.get(key) == value for key, value in new.value.items())
    return new.value == old.value, _label(new) == _label(old), _shared_rows(new, old), shared_keys


def _label(node: Node) -> Any:
    """Return what names an element: a table's first key with its value, or else the value itself."""
    return next(iter(node.value.items()), None) if node.is_table else node.value


def _shared_rows(new: Node, old: Node) -> int:
    """Count the tables that both have in their lists, such as the squads of a renamed battlegroup."""
    old_labels = _row_labels(old)
    return sum(label in old_labels for label in _row_labels(new))


def _row_labels(table: Node) -> list[Any]:
    return [_label(row) for child in table.children for row in child.children if row.is_table]


def _value_at(elements: Node, index: int) -> Any:
    return elements.children[index].value if 0 <= index < len(elements.children) else None
