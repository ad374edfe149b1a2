"""All that is fixed for a whole game. Saves hold it."""

from typing import Annotated

from msgspec import Meta, Struct

from game.systems.deathzap.rules.forces import Force, Name
from game.table.terrain import Kind, Table

_Inches = Annotated[float, Meta(ge=1, le=48)]
_Points = Annotated[int, Meta(ge=0, le=100)]
_Dice = Annotated[int, Meta(ge=0, le=6)]
_Modifier = Annotated[int, Meta(ge=-6, le=6)]


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """With every number of the rules that their sources leave in doubt."""

    name: Name
    turns: Annotated[int, Meta(ge=1, le=20)]
    depth: Annotated[float, Meta(ge=2, le=48)]  # of the deployment zones
    unit_vp: _Points
    centre_vp: _Points
    centre_reach: _Inches
    range_band: Annotated[float, Meta(ge=2, le=48)]  # a defence die for each that is exceeded
    soft_cover: _Dice
    hard_cover: _Dice
    elite_morale: _Modifier
    recruit_morale: _Modifier
    soft: tuple[Kind, ...]
    hard: tuple[Kind, ...]
    blocking: tuple[Kind, ...]


class Setup(Struct, frozen=True, cache_hash=True):
    table: Table
    mission: Mission
    forces: tuple[Force, Force]
