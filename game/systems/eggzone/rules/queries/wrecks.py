"""The tables for a destroyed transport (4.5) and a destroyed aircraft (5.6), and where survivors go.

`steps.damage.wrecks` rolls the dice.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import shapely

from game.engine.verdict import refused
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, standing_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import AREAS
from game.table.measure import Point
from game.table.terrain import nearest_point

_BESIDE = 2.1  # how far apart survivors are set down, in base radii: very nearly touching


class Harm(Enum):
    """What a wreck may do to each model inside it."""

    NONE = auto()
    EACH_DP = auto()  # it rolls a die for each DP that it has left, and may lose that DP
    OUTRIGHT = auto()  # it rolls one die, and may be destroyed


class Fate(NamedTuple):
    """One row of the wreck table or the crash table."""

    rule: str
    text: str  # what the log says after the destroyed model's name
    harm: Harm = Harm.NONE
    harm_roll: int = 0  # the roll on which a model inside is harmed
    energy: int | None = None  # if it explodes, the energy of the hit on all under its template


def wreck_fate(rules: HouseRules, face: int) -> Fate:
    """Return what a die does to a transport that is destroyed on the ground (4.5)."""
    if face >= rules.wreck_implodes_roll:
        return Fate("4.5", "implodes", Harm.OUTRIGHT, rules.imploding_kill_roll)
    if face >= rules.wreck_burns_roll:
        return Fate("4.5", "burns", Harm.EACH_DP, rules.burning_damage_roll)
    return Fate("4.5", "is wrecked")


def crash_fate(rules: HouseRules, face: int) -> Fate:
    """Return what a die does to an aircraft that is destroyed in the air (5.6)."""
    if face >= rules.catastrophe_roll:
        return Fate(
            "5.6", "is blown apart", Harm.OUTRIGHT, rules.catastrophe_kill_roll, rules.catastrophe_energy
        )
    if face >= rules.crash_explodes_roll:
        return Fate("5.6", "explodes and crashes", Harm.EACH_DP, rules.crash_damage_roll, rules.crash_energy)
    return Fate("5.6", "is wrecked in an emergency landing")


def nearest_ground(battle: Battle, models: Sequence[ModelId], near: Point) -> dict[ModelId, Point]:
    """Return a place for each of some squadmates, as near to a point as they may stand together.

    No place is on a roof. For infantry none is in an area garrison, since they would have to enter it.
    """
    terrain, unit = battle.terrain, battle.unit(models[0])
    room = standing_room(battle, models[0], terrain.outline)
    if unit.is_infantry:
        room = shapely.difference(room, terrain.merged(terrain.of_kind(*AREAS)).buffer(unit.radius))
    ground = PlacementArea(room, refused("4.5", "It cannot stand there"))
    squad, places = battle.models[models[0]].squad, dict[ModelId, Point]()
    mates = [battle.at(mate) for mate in battle.on_table(squad) if mate not in models]
    for model in models:
        free = ground.free_room([*mates, *places.values()], 2 * unit.radius)
        beside = free & shapely.MultiPoint(list(places.values())).buffer(_BESIDE * unit.radius)
        if not free.is_empty:
            places[model] = nearest_point(free if beside.is_empty else beside, near)
    return places


def objective_heir(battle: Battle, passenger: ModelId) -> ModelId | None:
    """Return the squadmate that takes the objectives of a passenger who dies in a wreck, if there is one.

    One in the same wreck comes first, and then the one with most DP.
    """
    wreck = battle.outermost_carrier(passenger)
    mates = [
        mate
        for mate in battle.members(battle.models[passenger].squad)
        if mate != passenger and battle.models[battle.outermost_carrier(mate)].at is not None
    ]
    return max(
        mates,
        key=lambda mate: (battle.outermost_carrier(mate) == wreck, battle.models[mate].dp),
        default=None,
    )
