"""Comparing objects by identity, in the keys of cached drawings."""


class ByIdentity:
    """A wrapper that equals only a wrapper of the very same object, which is cheap to compare."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)
