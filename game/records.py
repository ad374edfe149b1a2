"""Making changed copies of frozen data, in a way that the type check can follow.

mypy checks the names and values given to `dataclasses.replace`, and treats a msgspec `Struct` as a dataclass.
It checks nothing that is given to msgspec's own `replace`, which is the one that runs.
"""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["append_unique", "replace"]

T = TypeVar("T")


def append_unique(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return the items with one more at the end, keeping only the first of any that are repeated."""
    return tuple(dict.fromkeys((*items, item)))
