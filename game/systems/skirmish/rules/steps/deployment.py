"""Taking an edge of the table, and setting units up along it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Tone, Zone
from game.engine.ruleset import Play
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.decisions.placement import Placement
from game.systems.skirmish.rules.state.battle import P
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import Path, Point, inches, within
from game.table.terrain import Table
from game.words import says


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


async def pick_edge(play: Play[P], prompt: Prompt, strips: Sequence[Strip], noun: str = "edge") -> Edge:
    options = []
    for strip in strips:
        area, label = shapely.box(*strip.box), f"The {strip.edge} {noun}"
        options.append(Option(strip.edge.value, label, marks=(Zone(area, Tone.OWN),), area=area))
    edge, side = Edge((await Choose(prompt, options)).option), prompt.side
    text = says(play.now.side_name(side), f"takes the {edge} {noun}")
    play.log(Event(text, play.now.RULES.deployment, side))
    return edge


class EdgeDeployment(Placement[S]):
    """Every base wholly within its side's strip."""

    noun = "edge"

    def __init__(
        self, battle: S, unit: str, strip: Strip, prompt: Prompt, options: Sequence[Option] = ()
    ) -> None:
        self.strip, self.rule = strip, battle.RULES.deployment
        super().__init__(battle, unit, prompt, "Set up", options)

    def _allowed(self, radius: float) -> Shape:
        return shapely.box(*self.strip._replace(depth=self.strip.depth - radius).box)

    def _check_place(self, model: str, at: Point) -> Verdict:
        battle, depth = self.battle, self.strip.depth
        if within(reach := self.strip.reach(at) + battle.radius(model), depth):
            return ALLOWED
        text = f"{battle.name(model)} is {inches(reach, depth)} from your {self.noun}, of {inches(depth)}"
        return refused(self.rule, text, reach, depth)
