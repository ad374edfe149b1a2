"""What each piece of a table means in this game (X2.2)."""

from enum import StrEnum
from functools import lru_cache

from shapely.geometry.base import BaseGeometry as Shape

from game.systems.deathzap.rules.setup import Mission
from game.systems.skirmish.rules.state.floor import Floor
from game.table.measure import Point
from game.table.rays import Flags, Floats
from game.table.terrain import Ground, Table, path_shape, terrain_of


class Cover(StrEnum):
    """Cover is the protection that terrain gives, as extra defence dice (X4.3)."""

    OPEN = "in the open"
    SOFT = "soft cover"
    HARD = "hard cover"

    def dice(self, mission: Mission) -> int:
        return {Cover.SOFT: mission.soft_cover, Cover.HARD: mission.hard_cover}.get(self, 0)


class Battlefield(Floor):
    """A battlefield is a table as Deathzap sees it: what stops moves, blocks sight and gives cover.

    A barrier with no height, such as a river, stops moves but not sight.
    """

    def __init__(self, table: Table, mission: Mission) -> None:
        terrain = terrain_of(table)
        super().__init__(terrain, terrain.of_kind(*mission.blocking))
        # The same table with only the barriers that block sight.
        self.sight_floor = Floor(
            terrain, tuple(piece for piece in self.barriers if table.pieces[piece].height)
        )
        self.covers = dict.fromkeys(terrain.of_kind(*mission.soft), Cover.SOFT)
        self.covers |= dict.fromkeys(terrain.of_kind(*mission.hard), Cover.HARD)
        self.cover_at = lru_cache(maxsize=1024)(self._cover_at)

    def _cover_at(self, at: Point, radius: float) -> Cover:
        """Return the best cover that a base touches."""
        touched = {self.covers.get(piece) for piece in self.terrain.near(path_shape((at,)), radius)}
        return next((cover for cover in (Cover.HARD, Cover.SOFT) if cover in touched), Cover.OPEN)

    def sees(self, viewers: Floats, bases: Floats) -> Flags:
        return self.sight_floor.sees(viewers, bases)

    def visible_area(self, point: Point, reach: float) -> Shape:
        return self.sight_floor.visible_area(point, reach)

    def _is_clear(self, start: Point, end: Point) -> bool:
        return self.sight_floor.is_clear(start, end)


battlefield_of = lru_cache(maxsize=8)(Battlefield)


def table_fault(table: Table, mission: Mission) -> str:
    """Return the reason why Deathzap cannot be played on a table, or an empty string if it can."""
    if table.is_interior or table.ground is Ground.CUBES:
        return f"{table.name} is a board for another game. Deathzap needs a table out of doors"
    if (narrow := min(table.width, table.height)) < (least := 2 * mission.depth + 2):
        return (
            f"{table.name} is {narrow:g}″ across, and two deployment zones of {mission.depth:g}″ "
            f"with a gap between them need {least:g} (X2.1)"
        )
    return ""
