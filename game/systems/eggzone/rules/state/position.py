"""Bases on terrain: all that the measuring rules need, with or without a game around them."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Point, distance, within
from game.table.rays import Flags, Floats
from game.table.sight import Blockers
from game.table.terrain import Kind, Terrain

FLYING_HEIGHT = 3  # 5.1
CEILING = 8  # 5.1: the highest terrain that an aircraft crosses
SOLID = (Kind.BUILDING, Kind.IMPASSABLE)
AREAS = (Kind.AREA, Kind.FOREST, Kind.SCATTERED)
DIFFICULT = (Kind.DIFFICULT, *AREAS)  # 2.2.3, 8.5.6, 8.6.5
GARRISONS = (Kind.BUILDING, *AREAS)


class Body(NamedTuple):
    id: ModelId
    side: int
    squad: SquadId
    at: Point
    radius: float
    height: float
    type: UnitType = UnitType.TANK
    flying: bool = False
    large: bool = False
    name: str = "a model"
    inside: int | None = None  # its garrison
    at_wall: bool = False  # so up in a building, and in nobody's way
    is_fast: bool = False

    @property
    def eye_level(self) -> float:
        """Above what it stands on."""
        return self.height if self.large else self.height / 2


class Position:
    def __init__(
        self, terrain: Terrain, bodies: Iterable[Body], held: Collection[tuple[int, int]] = ()
    ) -> None:
        self.terrain = terrain
        self.bodies = {body.id: body for body in bodies}
        self.held = sorted(held)  # each garrison, with each side that has infantry inside
        self.grounded = [body for body in self.bodies.values() if not body.flying and not body.at_wall]
        self._sight_heights: dict[Body, float] = {}
        self._never_blocking: dict[Body, list[int]] = {}

    def altitude(self, body: Body) -> float:
        pieces = self.terrain.pieces
        if body.flying:
            under = max((pieces[i].height for i in self.terrain.at(body.at)), default=0)
            return FLYING_HEIGHT + (under if body.is_fast else min(under, CEILING))
        roof = body.inside if body.at_wall else roof_under(self.terrain, body.at)
        return 0.0 if roof is None else pieces[roof].height

    def sight_height(self, body: Body) -> float:
        if (height := self._sight_heights.get(body)) is None:
            height = self.altitude(body) + (0 if body.flying or body.at_wall else body.eye_level)
            self._sight_heights[body] = height
        return height

    def standing_in(self, body: Body) -> list[int]:
        """The areas, forests and scattered pieces that a model's centre is in."""
        return (
            []
            if body.flying or body.at_wall
            else [i for i in self.terrain.at(body.at) if self.terrain.pieces[i].kind in AREAS]
        )

    def never_blocking(self, body: Body) -> list[int]:
        """A model's own base, any that shares its ground, and the areas that it stands in."""
        if (own := self._never_blocking.get(body)) is None:
            bases = [body.id, *self.sheltering.get(body.id, ())] if body.id in self.blocker_of else []
            own = self._never_blocking[body] = [
                *map(self.blocker_of.__getitem__, bases),
                *self.standing_in(body),
            ]
        return own

    def enemies_of(self, side: int) -> list[Body]:
        return [body for body in self.bodies.values() if body.side != side]

    def has_body_cover(self, body: Body) -> bool:
        """7.7, 8.5.4, 8.6.6"""
        return body.type is UnitType.INFANTRY and (body.at_wall or bool(self.standing_in(body)))

    def under_template(self, at: Point, radius: float) -> list[Body]:
        exposed = (body for body in self.bodies.values() if not body.flying)
        return [body for body in exposed if within(distance(body.at, at), radius + body.radius)]

    @cached_property
    def blockers(self) -> Blockers:
        blocking = (*SOLID, Kind.WALL, Kind.AREA, Kind.FOREST)
        tops = [piece.height if piece.kind in blocking else 0.0 for piece in self.terrain.pieces]
        tops += [self.altitude(body) + body.height for body in self.grounded]
        return Blockers(self.terrain, discs_of(self.grounded), np.array(tops))

    @cached_property
    def sheltering(self) -> dict[ModelId, list[ModelId]]:
        """By model: the landed aircraft that it stands under, or the models that stand under it."""
        found: dict[ModelId, list[ModelId]] = {}
        for aircraft in (body for body in self.grounded if body.type is UnitType.AIRCRAFT):
            for body in self.grounded:
                if shelters(aircraft, body) and not within(
                    aircraft.radius + body.radius, distance(aircraft.at, body.at)
                ):
                    found.setdefault(aircraft.id, []).append(body.id)
                    found.setdefault(body.id, []).append(aircraft.id)
        return found

    def squads_blockers(self, squad: SquadId) -> Flags:
        """By blocker: whether it is a model of this squad."""
        flags = np.zeros(len(self.blockers.tops), dtype=bool)
        flags[self._blockers_by_squad.get(squad, [])] = True
        return flags

    @cached_property
    def _blockers_by_squad(self) -> dict[SquadId, list[int]]:
        found: dict[SquadId, list[int]] = {}
        for body in self.grounded:
            found.setdefault(body.squad, []).append(self.blocker_of[body.id])
        return found

    @cached_property
    def blocker_of(self) -> dict[ModelId, int]:
        return {body.id: i for i, body in enumerate(self.grounded, len(self.terrain.pieces))}


def shelters(a: Body, b: Body) -> bool:
    """Whether one is a landed aircraft and the other a friend, who may stand under it."""
    is_mixed = (a.type is UnitType.AIRCRAFT) != (b.type is UnitType.AIRCRAFT)
    return is_mixed and a.side == b.side and not a.flying and not b.flying


def discs_of(bodies: Iterable[Body]) -> Floats:
    return np.array([(*body.at, body.radius) for body in bodies], dtype=float).reshape(-1, 3)


def garrison_at(terrain: Terrain, point: Point) -> int | None:
    """Where garrisons overlap, the tallest."""
    pieces = [i for i in terrain.at(point) if terrain.pieces[i].kind in GARRISONS]
    return max(pieces, key=lambda i: terrain.pieces[i].height, default=None)


def roof_under(terrain: Terrain, point: Point) -> int | None:
    """The piece that a ground model here stands on top of (2.2.1). Water, with no height, has no top."""
    solid = [i for i in terrain.at(point) if terrain.pieces[i].kind in SOLID and terrain.pieces[i].height]
    return max(solid, key=lambda i: terrain.pieces[i].height, default=None)
