"""The decision of where a player puts a barricade, which is a Scattered Area Garrison (8.6.1, 8.6.2)."""

from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick, Route
from game.engine.decisions import Option, Prompt
from game.engine.marks import Preview, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.site import SiteDecision
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import inches, rectangle, step
from game.table.terrain import Piece, TerrainKind, make_piece

_SHORT, _NARROW = 2.0, 1.5  # the sides of the smallest barricade on offer, which still has room for a base
_MARKER_RADIUS = 0.6


def barricade_sizes(rules: HouseRules) -> list[tuple[float, float]]:
    """Return the length and width of each barricade on offer, starting with the largest allowed (8.6.2)."""
    length, width = rules.barricade_length, rules.barricade_width
    return list(dict.fromkeys([(length, width), (length, _NARROW), (_SHORT, _NARROW)]))


class BarricadeDecision(SiteDecision):
    """A decision of where to put one barricade. The player may instead change its size, or place no more."""

    def __init__(self, battle: Battle, side: int, size: int, left: int) -> None:
        """Ask for a barricade whose `size` is an index in `barricade_sizes`. The side has `left` to place."""
        sizes = barricade_sizes(battle.rules)
        self.next_size = (size + 1) % len(sizes)
        has_placed = left < battle.setup.scenario.barricades
        options = [Option("done", "Place no more" if has_placed else "No barricades", is_pass=True)]
        if self.next_size != size:
            next_length, next_width = sizes[self.next_size]
            options.insert(0, Option("resize", f"Make it {next_length:g}×{inches(next_width)}"))
        hint = "It gives cover, and infantry can hold it as a garrison. Click a clear place; Q and E turn it."
        super().__init__(
            Prompt(PromptKind.BARRICADE, side, f"place a barricade if you wish, {left} left", hint),
            options,
            "barricade",
            "8.6.1",
        )
        self._battle, self._size = battle, sizes[size]

    def piece_at(self, route: Route) -> Piece:
        return make_piece(TerrainKind.SCATTERED, rectangle(route.path[-1], *self._size, route.facing))

    def verdict(self, route: Route) -> Verdict:
        terrain, shape = self._battle.terrain, shapely.Polygon(self.piece_at(route).outline)
        if not terrain.outline.buffer(1e-6).covers(shape):
            return refused("8.6.1", "The barricade must lie wholly on the table")
        for i in terrain.near(shape):
            if terrain.pieces[i].kind is not TerrainKind.ROAD:
                return refused(
                    "8.6.1",
                    f"It would touch {terrain.pieces[i].title}",
                    None,
                    None,
                    Zone(terrain.shapes[i], Tone.BAD, filled=False),
                )
        if shape.intersects(self._markers):
            return refused("8.6.1", "It would touch a mission marker")
        return ALLOWED

    def default(self) -> Answer:
        return Pick("done")

    def candidates(self, rng: Random) -> list[Answer]:
        """Return random places, mostly near the mission's sites, since that is where infantry go."""
        table = self._battle.setup.table
        sites = [*mission_points(self._battle, self.prompt.side), (table.width / 2, table.height / 2)]
        places = [step(rng.choice(sites), rng.uniform(0, 360), rng.uniform(3, 9)) for _ in range(6)]
        tries = [self.answer_at(at, rng.uniform(0, 180)) for at in places]
        return [*filter(self.check_moves, tries), self.default()]

    def sketch(self, route: Route, tone: Tone) -> Preview:
        return Preview((Zone(shapely.Polygon(self.piece_at(route).outline), tone),))

    @cached_property
    def _markers(self) -> Shape:
        return shapely.MultiPoint(mission_points(self._battle, self.prompt.side)).buffer(_MARKER_RADIUS)
