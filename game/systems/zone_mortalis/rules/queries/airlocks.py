"""Where the airlocks are, and who may work them, which means to open or close them (Z3.2 to Z3.6)."""

from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.scene import Door, DoorState
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import TOLERANCE, Point
from game.table.terrain import Access

CONTACT_RANGE = 0.1  # inches from an airlock that count as being in contact with it (Z3.3)
TOUGHNESS = 7  # Z3.6
TOPIC = "airlocks"  # the standing order's topic, for a decision that offers only airlocks to attack


def doorway(battle: Battle, airlock: int) -> Shape:
    """Return the area that an airlock fills when it is closed."""
    return battle.deck.plan.doorways[airlock]


def intact_airlocks(battle: Battle) -> list[int]:
    """Return the airlocks that have not been destroyed."""
    return [airlock for airlock in battle.deck.plan.airlocks if airlock not in battle.state.destroyed]


def airlock_at(battle: Battle, point: Point) -> int | None:
    """Return the intact airlock at a point, if there is one."""
    return next((piece for piece in battle.deck.terrain.at(point) if piece in intact_airlocks(battle)), None)


def door(battle: Battle, airlock: int) -> Door:
    """Return an airlock as the window shows it."""
    if airlock in battle.state.destroyed:
        position = DoorState.DESTROYED
    elif airlock in battle.state.opened:
        position = DoorState.OPEN
    else:
        position = DoorState.CLOSED
    access = battle.setup.table.pieces[airlock].access
    return Door(position, access, battle.controllers.get(airlock), battle.deck.label(airlock))


def check_access(battle: Battle, airlock: int, side: int) -> Verdict:
    """Check that an airlock is neither locked nor controlled by anyone but a side (Z3.4, Z3.5)."""
    access, holder = battle.setup.table.pieces[airlock].access, battle.controllers.get(airlock)
    if access is Access.LOCKED:
        return refused("Z3.4", f"{battle.deck.label(airlock)} is locked. Shoot or strike it to force it")
    if access is Access.CONTROLLED and holder != side:
        whose = "nobody" if holder is None else battle.side_name(holder)
        return refused("Z3.5", f"{battle.deck.label(airlock)} is controlled by {whose}, and locked to you")
    return ALLOWED


def gap_to(battle: Battle, airlock: int, model: ModelId, at: Point | None = None) -> float:
    """Return the distance from a model's base to an airlock. It is negative for a base in the doorway."""
    centre = shapely.Point(at or battle.at(model))
    return float(doorway(battle, airlock).distance(centre)) - battle.radius(model)


def model_in_doorway(battle: Battle, airlock: int, places: Mapping[ModelId, Point]) -> ModelId | None:
    """Return a model that stands in an airlock and so stops it from closing, if there is one."""
    return next(
        (model for model, at in places.items() if gap_to(battle, airlock, model, at) < -TOLERANCE), None
    )


def with_airlock_toggled(battle: Battle, airlock: int) -> Battle:
    """Return a copy with an airlock opened if it is closed, or closed if it is open."""
    return battle.replace(opened=tuple(sorted({airlock}.symmetric_difference(battle.state.opened))))
