"""Garrisons (7.1): their armour and DP (8.3), who is inside, enemy presence (7.4 to 7.6), and room.

A garrison is known by the index of its piece of terrain.
"""

import math
from enum import Enum

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import GARRISONS, garrison_at
from game.table.measure import Point
from game.table.terrain import Piece, Size, TerrainKind


class EnemyPresence(Enum):
    """The enemy presence in a squad's garrison. Each value is the rule that says what the squad may do."""

    NONE = "7.4"
    LOW = "7.5"  # fewer enemy squads than friendly ones
    HIGH = "7.6"  # at least as many enemy squads as friendly ones


def starting_dp(piece: Piece, rules: HouseRules) -> int:
    """Return a garrison's starting DP, which goes by its size (8.3) unless it is a barricade (8.6.3)."""
    if piece.kind is TerrainKind.SCATTERED:
        return rules.barricade_dp
    return {
        Size.SMALL: rules.small_garrison_dp,
        Size.MEDIUM: rules.medium_garrison_dp,
        Size.LARGE: rules.large_garrison_dp,
    }[piece.size]


def armour(piece: Piece, rules: HouseRules) -> int:
    """Return the armour of a building (8.3), a barricade (8.6.3) or any other area (8.5.1)."""
    if piece.kind is TerrainKind.BUILDING:
        return rules.armoured_building_armour if piece.armoured else rules.building_armour
    return rules.barricade_armour if piece.kind is TerrainKind.SCATTERED else rules.area_armour


def dp_left(battle: Battle, garrison: int) -> int:
    damage = battle.state.garrison_damage.get(garrison, 0)
    return starting_dp(battle.terrain.pieces[garrison], battle.rules) - damage


def title(battle: Battle, garrison: int) -> str:
    return battle.terrain.pieces[garrison].title


def is_building(battle: Battle, garrison: int) -> bool:
    return battle.terrain.pieces[garrison].kind is TerrainKind.BUILDING


def all_garrisons(battle: Battle) -> tuple[int, ...]:
    """Return all the garrisons on the table."""
    return battle.terrain.of_kind(*GARRISONS)


def near(battle: Battle, shape: Shape, reach: float) -> list[int]:
    """Return the garrisons that are within some distance of a shape."""
    return [i for i in battle.terrain.near(shape, reach) if battle.terrain.pieces[i].kind in GARRISONS]


def site_of(battle: Battle, marker: Point) -> Shape:
    """Return what a mission marker is measured to: the whole garrison that holds it, or else its point."""
    garrison = garrison_at(battle.terrain, marker)
    site: Shape = shapely.Point(marker) if garrison is None else battle.terrain.shapes[garrison]
    return site


def occupants(battle: Battle, garrison: int) -> list[ModelId]:
    """Return the living models of both sides that are inside a garrison."""
    return [key for key, model in battle.models.items() if model.inside == garrison and model.dp]


def squads_in(battle: Battle, garrison: int, side: int) -> list[SquadId]:
    return [
        squad for squad in battle.squads_of(occupants(battle, garrison)) if battle.squads[squad].side == side
    ]


def enemies_with(battle: Battle, squad: SquadId) -> list[SquadId]:
    """Return the enemy squads that are in the same garrison as a squad."""
    garrison = battle.garrison_of(squad)
    return [] if garrison is None else squads_in(battle, garrison, 1 - battle.squads[squad].side)


def enemy_presence(battle: Battle, squad: SquadId) -> EnemyPresence:
    """Return whether a squad faces no (7.4), low (7.5) or high (7.6) enemy presence in its garrison."""
    garrison, enemies = battle.garrison_of(squad), len(enemies_with(battle, squad))
    if garrison is None or not enemies:
        return EnemyPresence.NONE
    friends = len(squads_in(battle, garrison, battle.squads[squad].side))
    return EnemyPresence.LOW if enemies < friends else EnemyPresence.HIGH


def has_capacity(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a garrison still stands, and can hold a squad (7.2).

    How many bases it holds goes by its starting DP, rounding up, and counts both sides together.
    """
    dp = starting_dp(battle.terrain.pieces[garrison], battle.rules)
    capacity = math.ceil(dp * battle.rules.garrison_capacity / 100)
    bases = len({*occupants(battle, garrison), *battle.members(squad)})
    if not dp_left(battle, garrison):
        return refused("8.4.1", f"No entering {title(battle, garrison)}, which is coming down")
    if bases > capacity:
        return refused(
            "7.2",
            f"That would put {bases} bases in {title(battle, garrison)}, which holds {capacity}",
            bases,
            capacity,
        )
    return ALLOWED
