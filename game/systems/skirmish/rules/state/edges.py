"""The edges of the table, and the strip of ground along each."""

from enum import StrEnum
from typing import NamedTuple

from game.table.measure import Path, Point
from game.table.terrain import Table


class Edge(StrEnum):
    """One of the four edges of the table."""

    WEST = "west"
    EAST = "east"
    NORTH = "north"
    SOUTH = "south"

    @property
    def opposite(self) -> "Edge":
        return {Edge.WEST: Edge.EAST, Edge.EAST: Edge.WEST, Edge.NORTH: Edge.SOUTH, Edge.SOUTH: Edge.NORTH}[
            self
        ]


class Strip(NamedTuple):
    """The ground within some depth of one table edge, such as a deployment zone."""

    table: Table
    edge: Edge
    depth: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The strip's left, top, right and bottom."""
        width, height = self.table.width, self.table.height
        return {
            Edge.WEST: (0.0, 0.0, self.depth, height),
            Edge.EAST: (width - self.depth, 0.0, width, height),
            Edge.NORTH: (0.0, 0.0, width, self.depth),
            Edge.SOUTH: (0.0, height - self.depth, width, height),
        }[self.edge]

    @property
    def line(self) -> Path:
        """The two ends of the table edge."""
        left, top, right, bottom = self._replace(depth=0.0).box
        return (left, top), (right, bottom)

    def distance_from_edge(self, at: Point) -> float:
        """Return the distance from a point to the table edge."""
        axis = 1 if self.edge in (Edge.NORTH, Edge.SOUTH) else 0
        return abs(at[axis] - self.line[0][axis])
