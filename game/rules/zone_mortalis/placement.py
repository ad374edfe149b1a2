"""Setting a unit down: in its own end of the board, or by deep strike (Z10.1, Z4.4)."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.engine.marks import Label, Mark, Preview, Report, Row, Tone, Zone
from game.engine.placement import PLACE, Placing, is_measurable
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.rules.zone_mortalis import objectives
from game.rules.zone_mortalis.battle import LINK, Battle, Play
from game.rules.zone_mortalis.deck import Deck
from game.rules.zone_mortalis.footing import around, check_bases, check_formation, check_walls
from game.rules.zone_mortalis.move_preview import situation
from game.rules.zone_mortalis.stride import ends_of
from game.table.measure import Point, distance, inches, within
from game.table.space import areas_of, grown_discs
from game.words import says

DEEP_STRIKE = 9.0  # Z4.4
HINT = "Accept the places, click to send the unit elsewhere, or drag single models."

_APART = 0.15  # between the bases of a proposal


class Placement(Placing):
    rule: str

    def __init__(
        self, battle: Battle, unit: str, prompt: Prompt, label: str, options: Sequence[Option] = ()
    ) -> None:
        self.battle, self.unit, self.side = battle, unit, battle.units[unit].side
        self._ground = lru_cache(maxsize=None)(self._ground_for)
        models = battle.members(unit)
        super().__init__(
            prompt, models, battle.setup.table, self._ground(battle.radius(models[0])), label, options
        )

    @abstractmethod
    def _allowed(self, radius: float) -> Shape:
        """Where the rule lets the centre of a base be, whatever else is there."""

    @abstractmethod
    def _check_place(self, model: str, at: Point) -> Verdict: ...

    @abstractmethod
    def _wishes(self) -> list[Point]:
        """Good places to propose, the best first."""

    def check_moves(self, moves: Moves) -> Verdict:
        placed = sorted(route.piece for route in moves.routes if is_measurable(route))
        if moves.finish != PLACE or len(moves.routes) != len(placed) or placed != sorted(self.pieces):
            return refused(self.rule, f"There is room here for {len(placed)} of {len(self.pieces)} models")
        battle, places = self.battle, ends_of(moves.routes)
        return first_refusal(
            self._check_place(model, at)
            and check_walls(battle, model, (at,))
            and check_bases(battle, model, (at,), battle.places)
            for model, at in places.items()
        ) and check_formation(battle, places)

    def preview(self, draft: Routes) -> Preview:
        if not draft:
            return Preview()
        verdict, rows = (
            self.check_moves(Moves(draft, PLACE)),
            list(situation(self.battle.after(draft), self.unit)),
        )
        marks = [*verdict.marks, *[Label(draft[0].path[-1], verdict.text, Tone.BAD, 1.0)] * (not verdict)]
        rows = [*self._risks(), *rows]
        return Preview(tuple(marks), Report("If you set it down here", "", tuple(rows)) if rows else None)

    def _risks(self) -> list[Row]:
        return []

    def _proposal(self) -> Routes:
        """At the first wish that has room for all, or failing those, in any patch of floor that has."""
        patches = sorted(shapely.get_parts(self.region), key=lambda part: -part.area)
        middles = (patch.representative_point().coords[0] for patch in patches if not patch.is_empty)
        drafts = (self.steer(self.pieces[0], (x, y)) for x, y in (*self._wishes(), *middles))
        return next((draft for draft in drafts if self.check_moves(Moves(draft, PLACE))), ())

    def _room(self, piece: str, taken: Routes) -> Shape:
        """Within a link of one that is down, and not behind a wall from it."""
        battle, radius = self.battle, self.battle.radius(piece)
        if not taken:
            return self._ground(radius)
        links = [_link(battle.deck, route.path[-1], battle.radius(route.piece) + radius) for route in taken]
        free = areas_of(self._ground(radius).intersection(shapely.union_all(links)))
        return free.difference(around(battle, ends_of(taken), radius + _APART))

    def _ground_for(self, radius: float) -> Shape:
        floor = areas_of(self.battle.deck.free(radius).intersection(self._allowed(radius)))
        return areas_of(floor.difference(around(self.battle, self.battle.places, radius + 0.01)))


class Deployment(Placement):
    rule = "Z10.1"

    def _allowed(self, radius: float) -> Shape:
        left, top, right, bottom = zone(self.battle, self.side)
        return shapely.box(left + radius, top, right - radius, bottom)

    def _check_place(self, model: str, at: Point) -> Verdict:
        battle, depth = self.battle, self.battle.setup.mission.depth
        if within(reach := abs(at[0] - battle.edge(self.side)[0][0]) + battle.radius(model), depth):
            return ALLOWED
        text = f"{battle.name(model)} is {inches(reach, depth)} from your end, of {inches(depth)}"
        return refused("Z10.1", text, reach, depth)

    def _wishes(self) -> list[Point]:
        """Behind the doors and by the objectives of its end, and away from the units that are down."""
        battle, x = self.battle, self.battle.edge(self.side)[0][0]
        doors = map(battle.deck.terrain.middle, battle.deck.plan.airlocks)
        spots = [(at[0] + (1.5 if at[0] < x else -1.5), at[1]) for at in (*doors, *objectives.sites(battle))]

        def cost(spot: Point) -> float:
            return abs(spot[0] - x) + sum(max(6 - distance(spot, at), 0) for at in battle.places.values())

        return sorted(spots, key=cost)


class DeepStrike(Placement):
    rule = "Z4.4"

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        barred = self.battle.deck.terrain.outline.difference(self._allowed(0.0))
        return *super().guides(piece, after), Zone(barred, Tone.BAD, hatched=True)

    def _allowed(self, radius: float) -> Shape:
        battle = self.battle
        discs = np.array(
            [(*battle.at(foe), battle.radius(foe)) for foe in battle.enemies(self.side)]
        ).reshape(-1, 3)
        return areas_of(
            battle.deck.terrain.outline.difference(grown_discs(discs, DEEP_STRIKE + radius + 0.01))
        )

    def _check_place(self, model: str, at: Point) -> Verdict:
        battle = self.battle
        for foe in battle.enemies(self.side):
            if within(gap := battle.gap(model, foe, at), DEEP_STRIKE):
                text = f"{battle.name(foe)} is {inches(gap, DEEP_STRIKE)} away, and must be over 9″"
                return refused("Z4.4", text, gap, DEEP_STRIKE)
        return ALLOWED

    def _risks(self) -> list[Row]:
        return [Row("On a roll of 1, a mishap", "D3 mortal wounds", "Z4.4", tone=Tone.WARN)]

    def _wishes(self) -> list[Point]:
        battle = self.battle
        return sorted(
            objectives.sites(battle),
            key=lambda at: (
                battle.hazard_at(at) is not None,
                objectives.holder(battle, at) == self.side,
                self.region.distance(shapely.Point(at)) if self.region.area else 0,
            ),
        )


def zone(battle: Battle, side: int) -> tuple[float, float, float, float]:
    """Z10.1: left, top, right and bottom."""
    table, depth = battle.setup.table, battle.setup.mission.depth
    left = 0.0 if side == battle.state.west else table.width - depth
    return left, 0.0, left + depth, table.height


def set_down(play: Play, unit: str, routes: Routes, verb: str, rule: str) -> None:
    shown = tuple(Route(route.piece, route.path[-1:] * 2, route.facing) for route in routes)
    play.log(Event(says(play.now.name(unit), verb), rule, play.now.units[unit].side, effect=Moved(shown)))
    play.now = play.now.after(routes).but(
        reserves=tuple(own for own in play.now.state.reserves if own != unit)
    )


@lru_cache(maxsize=256)
def _link(deck: Deck, at: Point, radii: float) -> Shape:
    """A little inside the limit, and the shadows."""
    return areas_of(deck.view(at, radii + LINK)).buffer(-0.02, join_style="mitre")
