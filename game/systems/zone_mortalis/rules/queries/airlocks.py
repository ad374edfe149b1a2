"""Where the airlocks are, and who may work them (Z3.2 to Z3.6)."""

from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.scene import Door, Position
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import TOLERANCE, Point
from game.table.terrain import Access

CONTACT = 0.1  # Z3.3
TOUGHNESS = 7  # Z3.6
TOPIC = "airlocks"  # of a decision that offers nothing but airlocks to attack


def doorway(battle: Battle, airlock: int) -> Shape:
    return battle.deck.plan.doorways[airlock]


def intact(battle: Battle) -> list[int]:
    return [airlock for airlock in battle.deck.plan.airlocks if airlock not in battle.state.destroyed]


def at_point(battle: Battle, point: Point) -> int | None:
    return next((own for own in battle.deck.terrain.at(point) if own in intact(battle)), None)


def door(battle: Battle, airlock: int) -> Door:
    state = battle.state
    is_open = airlock in state.opened
    position = (
        Position.DESTROYED if airlock in state.destroyed else Position.OPEN if is_open else Position.CLOSED
    )
    access = battle.setup.table.pieces[airlock].access
    return Door(position, access, owner(battle, airlock), battle.deck.label(airlock))


def owner(battle: Battle, airlock: int) -> int | None:
    """Z3.5: the side whose end is nearer."""
    table, west = battle.setup.table, battle.state.west
    offset = battle.deck.terrain.shapes[airlock].centroid.x - table.width / 2
    if table.pieces[airlock].access is not Access.CONTROLLED or west is None or abs(offset) <= TOLERANCE:
        return None
    return west if offset < 0 else 1 - west


def access_for(battle: Battle, airlock: int, side: int) -> Verdict:
    access, holder = battle.setup.table.pieces[airlock].access, owner(battle, airlock)
    if access is Access.LOCKED:
        return refused("Z3.4", f"{battle.deck.label(airlock)} is locked. Shoot or strike it to force it")
    if access is Access.CONTROLLED and holder != side:
        whose = "nobody" if holder is None else battle.side_name(holder)
        return refused("Z3.5", f"{battle.deck.label(airlock)} is controlled by {whose}, and locked to you")
    return ALLOWED


def gap_to(battle: Battle, airlock: int, model: ModelId, at: Point | None = None) -> float:
    """From a base's rim. It is below 0 for one that is in the doorway."""
    return float(doorway(battle, airlock).distance(shapely.Point(at or battle.at(model)))) - battle.radius(
        model
    )


def in_the_way(battle: Battle, airlock: int, places: Mapping[ModelId, Point]) -> ModelId | None:
    """A model that it would close on."""
    return next(
        (model for model, at in places.items() if gap_to(battle, airlock, model, at) < -TOLERANCE), None
    )


def flipped(battle: Battle, airlock: int) -> Battle:
    return battle.replace(opened=tuple(sorted({airlock}.symmetric_difference(battle.state.opened))))
