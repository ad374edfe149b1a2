"""All that is fixed for a whole game. Saves hold it."""

from typing import Annotated

from msgspec import Meta, Struct

from game.engine.player_names import NO_NAMES, PlayerNames
from game.systems.deadzone.rules.army.forces import Force, Needed, Points
from game.table.terrain import Table

Count = Annotated[int, Meta(ge=1, le=12)]
Bonus = Annotated[int, Meta(ge=-6, le=6)]
Vp = Annotated[int, Meta(ge=0, le=100)]


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """A mission sets the size of the forces, the length of the game and how VP are scored (D8.2, D8.3)."""

    budget: Points
    rounds: Annotated[int, Meta(ge=1, le=20)]
    winning_vp: Annotated[int, Meta(ge=1, le=1000)]
    kill_vp: Vp
    cheap_kill_vp: Vp  # scored in place of `kill_vp` for a model that costs `cheap_points` or less
    cheap_points: Points
    centre_vp: Vp


class RuleValues(Struct, frozen=True, forbid_unknown_fields=True):
    """The numbers that the sources leave in doubt. `assets/deadzone/game.toml` explains each.

    The code reads them as `battle.figures`, which is their name in that file and in saves.
    """

    cube_holds: Annotated[int, Meta(ge=4, le=8)]
    sprint: Annotated[int, Meta(ge=2, le=4)]
    wounds: Count
    exposed: Bonus
    higher: Bonus
    cover: Bonus
    blaze_dice: Count
    blaze_wasted: Annotated[int, Meta(ge=0, le=12)]
    moving_in: Bonus
    friend: Bonus
    injured: Bonus
    pinned: Bonus
    enraged: Bonus
    berserk: Bonus
    throw_range: Count
    on_target: Count
    frag_dice: Count
    frag_needs: Needed
    crash_dice: Count
    crash_needs: Needed


class Setup(Struct, frozen=True, cache_hash=True):
    """A set-up is everything that is chosen before a game starts."""

    table: Table
    mission: Mission
    figures: RuleValues
    forces: tuple[Force, Force]
    player_names: PlayerNames = NO_NAMES
