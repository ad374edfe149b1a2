"""Room in a transport (4.1). A hold is named for its class, or for the classes that share it: `Wheel/Bus`."""

from collections.abc import Iterator, Mapping
from typing import Protocol


class Passenger(Protocol):
    @property
    def carried_as(self) -> Mapping[str, int]: ...


def hold_for(passenger: Passenger, room: Mapping[str, int]) -> str | None:
    """The hold that has room for one model, if any has."""
    return next((hold for hold, _ in _berths(passenger, room)), None)


def stow(passenger: Passenger, room: dict[str, int]) -> bool:
    """Take one model's room, if it is there."""
    for hold, size in _berths(passenger, room):
        room[hold] -= size
        return True
    return False


def classes_in(holds: Mapping[str, int]) -> set[str]:
    return {kind for hold in holds for kind in hold.split("/")}


def fullness(holds: Mapping[str, int], room: Mapping[str, int]) -> float:
    """The share taken of the fullest hold."""
    return max(((size - room[hold]) / size for hold, size in holds.items()), default=0)


def _berths(passenger: Passenger, room: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    for kind, size in passenger.carried_as.items():
        for hold, left in room.items():
            if left >= size and kind in hold.split("/"):
                yield hold, size
