"""Copying a frozen record with some of its fields changed, in a way that the type check can follow.

mypy checks the names and values given to `dataclasses.replace`, and treats a msgspec `Struct` as a dataclass.
It checks nothing that is given to msgspec's own `replace`, which is the one that runs.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
