"""Everything that is fixed for a whole game. Saves hold it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.player_names import NO_NAMES, PlayerNames
from game.systems.zone_mortalis.rules.army.forces import Force
from game.table.terrain import Table


class Catastrophe(StrEnum):
    """A result on the table of Z8.1, or an order to roll for one."""

    ROLL = "roll"
    WILDFIRE = "wildfire"
    HULL_QUAKE = "hull quake"
    NO_EFFECT = "no effect"
    POWER_SURGE = "power surge"
    COLLAPSE = "structural collapse"


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """A mission's settings: its length, catastrophes, deployment zones and scoring."""

    name: str
    description: str = ""
    rounds: Annotated[int, Meta(ge=1, le=20)] = 5
    catastrophes: tuple[Catastrophe, ...] = ()  # one for each round. Later rounds roll
    depth: Annotated[float, Meta(ge=2, le=240)] = 8.0  # the depth of each deployment zone, in inches
    reserves_by: Annotated[int, Meta(ge=1, le=20)] = 3  # the last round in which reserves may arrive
    objective_vp: Annotated[int, Meta(ge=0, le=100)] = 1  # for each objective held at the end of a round
    unit_vp: Annotated[int, Meta(ge=0, le=100)] = 1  # for each enemy unit destroyed

    def catastrophe_in(self, round: int) -> Catastrophe:
        """Return the result that the mission fixes for a round, or `ROLL` if it fixes none (Z8.1)."""
        return self.catastrophes[round - 1] if round <= len(self.catastrophes) else Catastrophe.ROLL


class Setup(Struct, frozen=True, cache_hash=True):
    """The board, mission and forces that a game is played with."""

    table: Table
    mission: Mission
    forces: tuple[Force, Force]
    player_names: PlayerNames = NO_NAMES
