"""What a transport can transport (4.1).

A transport has holds, each with an amount of room. A hold is named for the class of passenger that it takes,
or for the classes that share it, as in `Wheel/Bus`.
"""

from collections.abc import Iterator, Mapping
from typing import Protocol


class Passenger(Protocol):
    """A unit or a stat card, as something to be carried."""

    @property
    def carried_as(self) -> Mapping[str, int]:
        """Return the room that one model takes, for each class that it can be carried as."""


def hold_for(passenger: Passenger, room: Mapping[str, int]) -> str | None:
    """Return the first hold that has room for one model, or None."""
    return next((hold for hold, _ in _holds_with_room(passenger, room)), None)


def stow(passenger: Passenger, room: dict[str, int]) -> bool:
    """Subtract one model's size from `room`, in place, and return whether it fitted."""
    for hold, size in _holds_with_room(passenger, room):
        room[hold] -= size
        return True
    return False


def classes_in(holds: Mapping[str, int]) -> set[str]:
    """Return the classes of passenger that some holds take."""
    return {kind for hold in holds for kind in hold.split("/")}


def fullness(holds: Mapping[str, int], room: Mapping[str, int]) -> float:
    """Return the share of the fullest hold that is taken, given the holds' sizes and the room left."""
    return max(((size - room[hold]) / size for hold, size in holds.items()), default=0)


def _holds_with_room(passenger: Passenger, room: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """Yield each hold that has room for one model, with the room that the model would take."""
    for kind, size in passenger.carried_as.items():
        for hold, left in room.items():
            if left >= size and kind in hold.split("/"):
                yield hold, size
