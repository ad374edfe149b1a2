"""The decision of where to put a whole unit on the board, in coherency."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Option, Prompt, Routes
from game.engine.marks import Label, Preview, Report, Row, Tone
from game.engine.placement import PLACE, PlaceInRegion, is_measurable
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.skirmish.rules.queries.bases import check_bases, check_formation, check_walls, grown_bases
from game.systems.skirmish.rules.queries.movement import ends_of
from game.systems.skirmish.rules.state.edges import Strip
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import COHERENCY_RANGE, S
from game.table.measure import Point, inches, within
from game.table.space import areas_of

HINT = "Accept the places, click to send the unit elsewhere, or drag single models."

_BASE_SPACING = 0.15  # inches left between the bases of a proposal


class Placement(PlaceInRegion, Generic[S]):
    """Asks a player where to put a unit on the board. A subclass says where its rule allows that."""

    rule: str

    def __init__(
        self, battle: S, unit: UnitId, prompt: Prompt, label: str, options: Sequence[Option] = ()
    ) -> None:
        self.battle, self.unit, self.side = battle, unit, battle.units[unit].side
        self._free_area = lru_cache(maxsize=None)(self._find_free_area)
        models = battle.members(unit)
        super().__init__(
            prompt,
            models,
            battle.floor.terrain.table,
            self._free_area(battle.radius(models[0])),
            label,
            options,
        )

    @abstractmethod
    def _allowed_area(self, radius: float) -> Shape:
        """Return the area in which the rule lets a base's centre be, ignoring walls and other models."""

    @abstractmethod
    def _check_place(self, model: ModelId, at: Point) -> Verdict:
        """Check one model's place against the rule."""

    @abstractmethod
    def _preferred_places(self) -> list[Point]:
        """Return the places to propose for the unit, the best first."""

    @abstractmethod
    def _consequences(self, after: S) -> list[Row]:
        """Return rows that say what its place means for the unit, given the position `after` it is placed."""

    def check_moves(self, moves: Moves) -> Verdict:
        placed = sorted(route.piece for route in moves.routes if is_measurable(route))
        if moves.finish != PLACE or len(moves.routes) != len(placed) or placed != sorted(self.pieces):
            return refused(self.rule, f"There is room here for {len(placed)} of {len(self.pieces)} models")
        battle, places = self.battle, ends_of(moves.routes)
        return first_refusal(
            self._check_place(model, at)
            and check_walls(battle, model, at)
            and check_bases(battle, model, (at,), battle.places)
            for model, at in places.items()
        ) and check_formation(battle, places)

    def preview(self, draft: Routes) -> Preview:
        if not draft:
            return Preview()
        verdict, rows = (
            self.check_moves(Moves(draft, PLACE)),
            self._consequences(self.battle.after_moving(draft)),
        )
        marks = list(verdict.marks)
        if not verdict:
            marks.append(Label(draft[0].path[-1], verdict.text, Tone.BAD, 1.0))
        return Preview(tuple(marks), Report("If you set it down here", "", tuple(rows)) if rows else None)

    def _proposal(self) -> Routes:
        """Propose the first preferred place with room for the unit, or else any patch of floor with room."""
        patches = sorted(shapely.get_parts(self.region), key=lambda part: -part.area)
        middles = (patch.representative_point().coords[0] for patch in patches if not patch.is_empty)
        drafts = (self.steer(self.pieces[0], (x, y)) for x, y in (*self._preferred_places(), *middles))
        return next((draft for draft in drafts if self.check_moves(Moves(draft, PLACE))), ())

    def _room(self, piece: str, taken: Routes) -> Shape:
        """Return where a model may go: on free floor, and in coherency with one that is already placed."""
        battle, radius = self.battle, self.battle.radius(ModelId(piece))
        if not taken:
            return self._free_area(radius)
        links = [
            _coherency_zone(battle.floor, at, battle.radius(model) + radius)
            for model, at in ends_of(taken).items()
        ]
        free = areas_of(self._free_area(radius).intersection(shapely.union_all(links)))
        return free.difference(grown_bases(battle, ends_of(taken), radius + _BASE_SPACING))

    def _find_free_area(self, radius: float) -> Shape:
        floor = areas_of(self.battle.floor.free_area(radius).intersection(self._allowed_area(radius)))
        return areas_of(floor.difference(grown_bases(self.battle, self.battle.places, radius + 0.01)))


@lru_cache(maxsize=256)
def _coherency_zone(floor: Floor, at: Point, radii: float) -> Shape:
    """Return the area that is in coherency with a base, shrunk a little from the limit and the walls."""
    return areas_of(floor.visible_area(at, radii + COHERENCY_RANGE)).buffer(-0.02, join_style="mitre")


class EdgeDeployment(Placement[S]):
    """Asks a player to set a unit up with every base wholly within its side's strip."""

    noun = "edge"

    def __init__(
        self, battle: S, unit: UnitId, strip: Strip, prompt: Prompt, options: Sequence[Option] = ()
    ) -> None:
        self.strip, self.rule = strip, battle.RULES.deployment
        super().__init__(battle, unit, prompt, "Set up", options)

    def _allowed_area(self, radius: float) -> Shape:
        return shapely.box(*self.strip._replace(depth=self.strip.depth - radius).box)

    def _check_place(self, model: ModelId, at: Point) -> Verdict:
        battle, depth = self.battle, self.strip.depth
        if within(reach := self.strip.distance_from_edge(at) + battle.radius(model), depth):
            return ALLOWED
        text = f"{battle.name(model)} is {inches(reach, depth)} from your {self.noun}, of {inches(depth)}"
        return refused(self.rule, text, reach, depth)
