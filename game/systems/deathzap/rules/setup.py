"""All that is fixed for a whole game. Saves hold it."""

from typing import Annotated

from msgspec import Meta, Struct

from game.engine.player_names import NO_NAMES, PlayerNames
from game.systems.deathzap.rules.forces import Force, Name
from game.table.terrain import Table, TerrainKind

_Inches = Annotated[float, Meta(ge=1, le=48)]
_Points = Annotated[int, Meta(ge=0, le=100)]
_Dice = Annotated[int, Meta(ge=0, le=6)]
_Modifier = Annotated[int, Meta(ge=-6, le=6)]


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """A mission sets a game's length and scoring, and every number that the sources leave in doubt."""

    name: Name
    turns: Annotated[int, Meta(ge=1, le=20)]
    depth: Annotated[float, Meta(ge=2, le=48)]  # the depth of each deployment zone
    unit_vp: _Points
    centre_vp: _Points
    centre_reach: _Inches  # how near a unit must be to the centre to hold it
    range_band: Annotated[float, Meta(ge=2, le=48)]  # each band that is exceeded adds a defence die
    soft_cover: _Dice
    hard_cover: _Dice
    elite_morale: _Modifier
    recruit_morale: _Modifier
    # The kinds of terrain that give soft cover, that give hard cover, and that cannot be crossed.
    soft: tuple[TerrainKind, ...]
    hard: tuple[TerrainKind, ...]
    blocking: tuple[TerrainKind, ...]


class Setup(Struct, frozen=True, cache_hash=True):
    """A set-up is everything that is chosen before a game starts."""

    table: Table
    mission: Mission
    forces: tuple[Force, Force]
    player_names: PlayerNames = NO_NAMES
