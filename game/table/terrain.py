"""A table and its terrain as plain data, and the shapes that are derived from them."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache, partial, wraps
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
import shapely
from msgspec import Meta, Struct
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import TOLERANCE, Path, Point, bearing, distance, point_between
from game.table.rays import edges_of, norm

_P = ParamSpec("_P")
_R = TypeVar("_R")

MAX_SIDE = 480  # the longest that a table's side may be, in inches
CEILING = 4.0  # the height of walls and airlocks indoors


class TerrainKind(StrEnum):
    """The kind of a piece of terrain. Each game's rules say what a kind does."""

    BUILDING = "building"
    AREA = "area"
    FOREST = "forest"
    SCATTERED = "scattered"
    IMPASSABLE = "impassable"
    DIFFICULT = "difficult"
    WALL = "wall"
    ROAD = "road"
    AIRLOCK = "airlock"


class Access(StrEnum):
    """An airlock's access says who may open and close it."""

    ACCESSIBLE = "accessible"
    LOCKED = "locked"
    CONTROLLED = "controlled"


class Size(StrEnum):
    """The size class of a piece of terrain. Unless a map gives it, it follows from the footprint's area."""

    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Piece(Struct, frozen=True, omit_defaults=True):
    """A piece is one item of terrain, such as a building, a forest or a road."""

    kind: TerrainKind
    outline: tuple[Point, ...]
    height: float
    size: Size
    name: str = ""
    armoured: bool = False
    access: Access = Access.ACCESSIBLE  # only an airlock uses this and `starts_open`
    starts_open: bool = False

    @property
    def noun(self) -> str:
        """What a player calls this kind of piece, such as "ruin"."""
        nouns = {
            TerrainKind.AREA: "ruin",
            TerrainKind.SCATTERED: "barricade",
            TerrainKind.IMPASSABLE: "obstacle",
            TerrainKind.DIFFICULT: "rough ground",
        }
        return nouns.get(self.kind, self.kind.value)

    @property
    def title(self) -> str:
        """The piece's name as it reads in a sentence, such as "the ruin"."""
        return self.name or f"the {self.noun}"


class MarkerPurpose(StrEnum):
    """A marker's purpose says which missions it is for."""

    OBJECTIVE = "objective"
    FOCAL = "focal"
    INTEL = "intel"


class Site(Struct, frozen=True):
    """A site is a marker that is placed on the map itself, for the missions that have a use for it."""

    purpose: MarkerPurpose
    at: Point


class Ground(StrEnum):
    """The surface of a table.

    It only changes the look, except that a deck is indoors and cubes make a board of cubes.
    """

    PAVING = "paving"
    GRASS = "grass"
    EARTH = "earth"
    SAND = "sand"
    SNOW = "snow"
    DECK = "deck"
    CUBES = "cubes"


class Table(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A table is a map as it is saved: its size in inches, its terrain and its markers.

    `terrain_of` gives its shapes, for asking geometric questions.
    """

    name: str
    width: Annotated[float, Meta(gt=0, le=MAX_SIDE)]
    height: Annotated[float, Meta(gt=0, le=MAX_SIDE)]
    pieces: tuple[Piece, ...] = ()
    markers: tuple[Site, ...] = ()
    ground: Ground = Ground.PAVING
    picture: bytes = b""  # a JPEG that comes with the map, and is drawn in place of the ground

    @property
    def is_interior(self) -> bool:
        return self.ground is Ground.DECK or any(piece.kind is TerrainKind.AIRLOCK for piece in self.pieces)

    @property
    def is_cubes(self) -> bool:
        return self.ground is Ground.CUBES and not self.is_interior

    @property
    def is_outdoors(self) -> bool:
        """Whether it is an ordinary table, measured freely and under open sky."""
        return not (self.is_interior or self.is_cubes)


_BUILDING_HEIGHTS = {Size.SMALL: 4.0, Size.MEDIUM: 6.0, Size.LARGE: 8.0}
_HEIGHTS = {
    TerrainKind.FOREST: 3.0,
    TerrainKind.AREA: 2.0,
    TerrainKind.IMPASSABLE: 2.0,
    TerrainKind.WALL: 1.0,
    TerrainKind.AIRLOCK: CEILING,
}


def make_piece(
    kind: TerrainKind,
    outline: Iterable[Point],
    height: float | None = None,
    size: Size | None = None,
    name: str = "",
    armoured: bool = False,
) -> Piece:
    """Make a piece. A size or a height that is not given is the usual one for its footprint and kind."""
    points = tuple((float(x), float(y)) for x, y in outline)
    if size is None:
        area = footprint(points).area + TOLERANCE
        size = Size.SMALL if area < 16 else Size.MEDIUM if area < 36 else Size.LARGE
    if height is None:
        height = _BUILDING_HEIGHTS[size] if kind is TerrainKind.BUILDING else _HEIGHTS.get(kind, 0.0)
    return Piece(kind, points, float(height), size, name, armoured)


def footprint(outline: tuple[Point, ...]) -> Shape:
    """Return the ground inside an outline. An outline that crosses itself keeps every lobe."""
    if len(outline) < 3:
        return shapely.Polygon()
    return shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)


def outline_of(polygon: shapely.Polygon) -> tuple[Point, ...]:
    """Return a polygon as one outline.

    A seam joins it to each hole, so that a closed wall keeps its courtyard.
    """
    polygon = shapely.orient_polygons(polygon)
    outer = [(x, y) for x, y in polygon.exterior.coords]
    return *outer[:-1], *(
        point for hole in polygon.interiors for point in (outer[0], *((x, y) for x, y in hole.coords))
    )


def frame_of(shape: Shape) -> tuple[Point, float, float, float]:
    """Return the centre, bearing, length and width of the smallest rectangle round a shape."""
    a, b, c = ((x, y) for x, y in shapely.get_coordinates(shapely.oriented_envelope(shape))[:3])
    sides = sorted([(distance(a, b), bearing(a, b)), (distance(b, c), bearing(b, c))])
    return point_between(a, c, 0.5), sides[1][1], sides[1][0], sides[0][0]


@lru_cache(maxsize=64)
def path_shape(path: Path) -> Shape:
    """Return a path as a shapely line, or as a point if it goes nowhere."""
    return cast(Shape, shapely.linestrings(path) if len(set(path)) > 1 else shapely.points(path[0]))


@lru_cache(maxsize=512)
def point_shape(point: Point) -> Shape:
    """Return a point as a shape. Making one is slow, and each model is measured from many times."""
    return shapely.Point(point)


def nearest_point(shape: Shape, point: Point) -> Point:
    """Return the nearest point of a shape, which is the point itself if it is in the shape."""
    x, y = shapely.shortest_line(shape, shapely.Point(point)).coords[0]
    return x, y


class Terrain:
    """The terrain is a table's pieces as shapes, indexed for queries.

    Get it from `terrain_of`, which caches it. A piece is known by its index in `table.pieces`. `at(point)`
    gives the pieces at a point, and `merged(pieces)` their union. Both are cached.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.pieces = table.pieces
        self.outline = shapely.box(0, 0, table.width, table.height)
        self.shapes = np.array([footprint(piece.outline) for piece in table.pieces], dtype=object)
        shapely.prepare(self.shapes)
        self._boxes = list(enumerate(shapely.bounds(self.shapes).tolist()))
        self._tree = shapely.STRtree(self.shapes)
        per_piece = [edges_of(shape) for shape in self.shapes]
        self.edges = np.concatenate([np.empty((0, 4)), *per_piece])
        starts, ends = self.edges[:, :2], self.edges[:, 2:]
        self.edge_discs = np.column_stack([(starts + ends) / 2, norm(ends - starts) / 2])  # for quick culling
        self.edge_pieces = np.repeat(np.arange(len(per_piece)), [len(edges) for edges in per_piece])
        self.heights = np.array([piece.height for piece in table.pieces])
        self.merged = lru_cache(maxsize=64)(self._merge)
        self.roads = self.merged(self.of_kind(TerrainKind.ROAD))
        self.at = lru_cache(maxsize=2048)(self._at)
        self.caches: dict[object, Callable[..., Any]] = {}  # used by `per_terrain`

    def of_kind(self, *kinds: TerrainKind) -> tuple[int, ...]:
        return tuple(i for i, piece in enumerate(self.pieces) if piece.kind in kinds)

    def near(self, shape: Shape, reach: float = 0.0) -> list[int]:
        """Return the pieces that are within reach of a shape, in order."""
        return sorted(self._tree.query(shape, "dwithin", reach + TOLERANCE).tolist())

    def _at(self, point: Point) -> tuple[int, ...]:
        x, y = point
        boxed = (
            i for i, (left, top, right, bottom) in self._boxes if left <= x <= right and top <= y <= bottom
        )
        return tuple(i for i in boxed if shapely.intersects_xy(self.shapes[i], x, y))

    def first_within(self, pieces: tuple[int, ...], shape: Shape, reach: float) -> int | None:
        """Return the first of some pieces that is within reach of a shape.

        It is quick when none is, as is usual.
        """
        if not pieces or not shapely.dwithin(self.merged(pieces), shape, reach + TOLERANCE):
            return None
        return next((i for i in self.near(shape, reach) if i in pieces), None)

    def _merge(self, pieces: tuple[int, ...]) -> Shape:
        merged = shapely.union_all(self.shapes[list(pieces)])
        shapely.prepare(merged)
        return merged

    def middle(self, piece: int) -> Point:
        """Return a point that is well inside a piece."""
        shape = self.shapes[piece]
        inner = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
        return inner.x, inner.y

    def gap(self, piece: int, shape: Shape) -> float:
        """Return the distance from a piece to a shape."""
        return float(shapely.distance(self.shapes[piece], shape))

    def contains_disc(self, point: Point, radius: float) -> bool:
        """Return whether a disc lies wholly on the table."""
        x, y = point
        return min(x, y, self.table.width - x, self.table.height - y) >= radius - TOLERANCE


@lru_cache(maxsize=4)  # each gathers over a megabyte of results, and a game needs a new one for each ruin
def terrain_of(table: Table) -> Terrain:
    return Terrain(table)


def per_terrain(query: Callable[Concatenate[Terrain, _P], _R]) -> Callable[Concatenate[Terrain, _P], _R]:
    """Cache a query's results on its terrain, so that they are freed with it.

    `lru_cache` would keep the terrain of past games alive.
    """

    @wraps(query)
    def cached(terrain: Terrain, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        if query not in terrain.caches:
            terrain.caches[query] = lru_cache(maxsize=512)(partial(query, terrain))
        return cast(_R, terrain.caches[query](*args, **kwargs))

    return cached
