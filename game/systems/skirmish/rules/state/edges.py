"""The edges of the table, and the strip of ground along each."""

from enum import StrEnum
from typing import NamedTuple

from game.table.measure import Path, Point
from game.table.terrain import Table


class Edge(StrEnum):
    WEST = "west"
    EAST = "east"
    NORTH = "north"
    SOUTH = "south"

    @property
    def opposite(self) -> "Edge":
        edges = list(Edge)
        return edges[edges.index(self) ^ 1]


class Strip(NamedTuple):
    """The ground along one edge."""

    table: Table
    edge: Edge
    depth: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        width, height = self.table.width, self.table.height
        return {
            Edge.WEST: (0.0, 0.0, self.depth, height),
            Edge.EAST: (width - self.depth, 0.0, width, height),
            Edge.NORTH: (0.0, 0.0, width, self.depth),
            Edge.SOUTH: (0.0, height - self.depth, width, height),
        }[self.edge]

    @property
    def line(self) -> Path:
        """The edge itself."""
        left, top, right, bottom = self._replace(depth=0.0).box
        return (left, top), (right, bottom)

    def reach(self, at: Point) -> float:
        """How far a point is from the edge."""
        axis = self.edge in (Edge.NORTH, Edge.SOUTH)
        return abs(at[axis] - self.line[0][axis])
