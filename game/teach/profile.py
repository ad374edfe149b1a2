"""The side view that a diagram shows of the line between two models. All lengths are in inches."""

from typing import NamedTuple


class ProfileBlock(NamedTuple):
    """Terrain that the line crosses. `start` and `end` are distances from the first model."""

    start: float
    end: float
    height: float


class ProfileModel(NamedTuple):
    """One of the two models in a side view."""

    name: str
    side: int
    along: float  # its distance from the first model
    radius: float
    altitude: float
    height: float
    eye: float  # the height above the table from which it sees


class SideProfile(NamedTuple):
    """A side view of two models, with the terrain between them and whether the line of sight is clear."""

    blocks: tuple[ProfileBlock, ...]
    figures: tuple[ProfileModel, ProfileModel]
    is_clear: bool
