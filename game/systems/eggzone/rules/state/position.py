"""Bases on terrain: all that the rules for sight, movement and landing need, with or without a game."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Point, distance, within
from game.table.rays import Flags, Floats
from game.table.sight import Blockers
from game.table.terrain import Terrain, TerrainKind

# Nothing moves through these, but a model may stand on top (2.2.1).
SOLID = (TerrainKind.BUILDING, TerrainKind.IMPASSABLE)
AREAS = (TerrainKind.AREA, TerrainKind.FOREST, TerrainKind.SCATTERED)  # area garrisons (8.5, 8.6)
DIFFICULT = (TerrainKind.DIFFICULT, *AREAS)  # difficult terrain (2.2.3, 8.5.6, 8.6.5)
GARRISONS = (TerrainKind.BUILDING, *AREAS)


class Body(NamedTuple):
    """A body is a model as geometry: its round base, its height, and what else the measuring rules need.

    `Battle.body` makes one, for where a model is or for where it might go.
    """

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
    inside: int | None = None  # the garrison that it is in
    at_wall: bool = False  # it is manning a building's wall (7.7), so is off the ground and in nobody's way
    is_fast: bool = False

    @property
    def eye_level(self) -> float:
        """Return the height at which it sees and is seen, above whatever it stands on."""
        return self.height if self.large else self.height / 2


class TablePosition:
    """The terrain and the bodies on it. Sight, landing and paths are worked out from this alone.

    `Battle.position` gives a battle's. A blocker is anything that might block sight, and is known by its
    index: the terrain pieces come first, then the bodies in `grounded`.
    """

    def __init__(
        self,
        terrain: Terrain,
        bodies: Iterable[Body],
        rules: HouseRules,
        held: Collection[tuple[int, int]] = (),
    ) -> None:
        self.terrain = terrain
        self.rules = rules
        self.bodies = {body.id: body for body in bodies}
        # A (garrison, side) pair for each side with infantry in a garrison.
        self.occupied_garrisons = sorted(held)
        self.grounded = [body for body in self.bodies.values() if not body.flying and not body.at_wall]
        self._sight_heights: dict[Body, float] = {}
        self._never_blocking: dict[Body, list[int]] = {}

    def altitude(self, body: Body) -> float:
        """Return the height of a body's base. An aircraft keeps its height above the terrain (5.1)."""
        pieces = self.terrain.pieces
        if body.flying:
            under = max((pieces[i].height for i in self.terrain.at(body.at)), default=0)
            return self.rules.flying_height + min(under, self.rules.flight_ceiling)
        roof = body.inside if body.at_wall else roof_under(self.terrain, body.at)
        return 0.0 if roof is None else pieces[roof].height

    def sight_height(self, body: Body) -> float:
        """Return the height above the table at which lines of sight to and from a body end."""
        if (height := self._sight_heights.get(body)) is None:
            height = self.altitude(body)
            if not body.flying and not body.at_wall:
                height += body.eye_level
            self._sight_heights[body] = height
        return height

    def areas_containing(self, body: Body) -> list[int]:
        """Return the area garrisons, forests and scattered pieces that a body's centre is in."""
        if body.flying or body.at_wall:
            return []
        return [i for i in self.terrain.at(body.at) if self.terrain.pieces[i].kind in AREAS]

    def garrison_around(self, body: Body) -> int | None:
        """Return the garrison that a body occupies, or else an area garrison that it stands in, or None."""
        return next(iter(self.areas_containing(body)), None) if body.inside is None else body.inside

    def blockers_ignored_for(self, body: Body) -> list[int]:
        """Return the blockers that never block sight to or from a body.

        They are its own base, any base that overlaps it, and the areas that it stands in.
        """
        if (blockers := self._never_blocking.get(body)) is None:
            models = (
                [body.id, *self.overlapping_models.get(body.id, ())] if body.id in self.blocker_of else []
            )
            blockers = [self.blocker_of[model] for model in models] + self.areas_containing(body)
            self._never_blocking[body] = blockers
        return blockers

    def enemies_of(self, side: int) -> list[Body]:
        return [body for body in self.bodies.values() if body.side != side]

    def has_body_cover(self, body: Body) -> bool:
        """Return whether a body is infantry at a wall (7.7) or in an area garrison (8.5.4, 8.6.6)."""
        return body.type is UnitType.INFANTRY and (body.at_wall or bool(self.areas_containing(body)))

    def under_template(self, at: Point, radius: float) -> list[Body]:
        """Return the bodies, other than flying ones, that are at least partly under a template."""
        exposed = (body for body in self.bodies.values() if not body.flying)
        return [body for body in exposed if within(distance(body.at, at), radius + body.radius)]

    @cached_property
    def blockers(self) -> Blockers:
        """Return the shapes and heights of all that might block line of sight (3.2).

        Scattered area garrisons never block it (8.6.3), so they are given no height.
        """
        blocking = (*SOLID, TerrainKind.WALL, TerrainKind.AREA, TerrainKind.FOREST)
        tops = [piece.height if piece.kind in blocking else 0.0 for piece in self.terrain.pieces]
        tops += [self.altitude(body) + body.height for body in self.grounded]
        return Blockers(self.terrain, discs_of(self.grounded), np.array(tops))

    @cached_property
    def overlapping_models(self) -> dict[ModelId, list[ModelId]]:
        """Map each landed aircraft to the friends that stand under it, and each of those to it."""
        found: dict[ModelId, list[ModelId]] = {}
        for aircraft in (body for body in self.grounded if body.type is UnitType.AIRCRAFT):
            for body in self.grounded:
                touching_distance = aircraft.radius + body.radius
                if may_overlap(aircraft, body) and not within(
                    touching_distance, distance(aircraft.at, body.at)
                ):
                    found.setdefault(aircraft.id, []).append(body.id)
                    found.setdefault(body.id, []).append(aircraft.id)
        return found

    def squad_blocker_flags(self, squad: SquadId) -> Flags:
        """Return a flag for each blocker, which is true if it is a model of the squad."""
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
        """Map each model on the ground to its index among the blockers."""
        return {body.id: i for i, body in enumerate(self.grounded, len(self.terrain.pieces))}


def may_overlap(a: Body, b: Body) -> bool:
    """Return whether two bases may overlap, because one is a landed aircraft and the other a friend."""
    only_one_is_aircraft = (a.type is UnitType.AIRCRAFT) != (b.type is UnitType.AIRCRAFT)
    return only_one_is_aircraft and a.side == b.side and not a.flying and not b.flying


def discs_of(bodies: Iterable[Body]) -> Floats:
    """Return an array with a row of x, y and radius for each body."""
    return np.array([(*body.at, body.radius) for body in bodies], dtype=float).reshape(-1, 3)


def garrison_at(terrain: Terrain, point: Point) -> int | None:
    """Return the garrison at a point, or None. Where garrisons overlap, it is the tallest."""
    pieces = [i for i in terrain.at(point) if terrain.pieces[i].kind in GARRISONS]
    return max(pieces, key=lambda i: terrain.pieces[i].height, default=None)


def roof_under(terrain: Terrain, point: Point) -> int | None:
    """Return the impassable piece that a ground model at a point stands on top of (2.2.1), or None.

    Water is impassable but has no height, so nothing stands on it.
    """
    solid = [i for i in terrain.at(point) if terrain.pieces[i].kind in SOLID and terrain.pieces[i].height]
    return max(solid, key=lambda i: terrain.pieces[i].height, default=None)
