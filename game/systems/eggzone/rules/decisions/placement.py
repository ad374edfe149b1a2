"""The decision of where to set a squad's models down, when they may go anywhere in some region.

It is used for squads that start on the table, for fast movers' markers (6.1), in garrisons (7.7, 8.5.3), and
when a garrison is destroyed (8.5.11).
"""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Option, Prompt, Routes
from game.engine.marks import Preview
from game.engine.placement import FAR_OUT, PLACE, PlaceInRegion, is_measurable
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.display.consequences.lone_move import outcome_of
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, nearest_places
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, model_of
from game.table.measure import Point
from game.table.terrain import nearest_point

HINT = "Accept the places, click to send the squad elsewhere, or drag single models."


class PlacementDecision(PlaceInRegion):
    """A decision to set models down on some `PlacementArea`, without overlapping.

    Pass the answer through `snapped` to get the places to use.
    """

    pieces: tuple[ModelId, ...]

    def __init__(
        self,
        battle: Battle,
        prompt: Prompt,
        models: Sequence[ModelId],
        ground: PlacementArea,
        label: str,
        options: Sequence[Option] = (),
        toward: Point | None = None,
    ) -> None:
        """Propose places near `toward`, or without it, near where each model already is."""
        super().__init__(prompt, models, battle.setup.table, ground.region, label, options)
        self._battle, self._ground, self._toward = battle, ground, toward
        self._spacing = 2 * battle.unit(models[0]).radius

    def check_moves(self, moves: Moves) -> Verdict:
        ground, placed = self._ground, [route.piece for route in moves.routes]
        is_complete = len(placed) == len(self.pieces) or (ground.is_optional and bool(placed))
        are_distinct_pieces = sorted({*placed} & {*self.pieces}) == sorted(placed)
        if moves.finish != PLACE or not is_complete or not are_distinct_pieces:
            return refused(
                ground.refusal.rule, f"There are places for {len(placed)} of {len(self.pieces)} models"
            )
        for route in moves.routes:
            if not is_measurable(route):
                return refused("1.7", "That place cannot be measured")
            if not ground.contains(route.path[-1]):
                return ground.refusal
        return ground.check_together((route.path[-1] for route in moves.routes), self._spacing)

    def snapped(self, moves: Moves) -> Routes:
        """Return an answer's routes, with each model moved exactly onto the region."""
        region = self._ground.region
        return tuple(
            Route(route.piece, (nearest_point(region, route.path[-1]),), route.facing % 360)
            for route in moves.routes
        )

    def outcome(self, moves: Moves) -> Preview:
        before = after = self._battle
        squad = before.models[self.pieces[0]].squad
        if before.squads[squad].unit.is_aircraft:  # it takes neither cover nor focal points
            return Preview()
        for route in moves.routes:
            after = after.with_model(model_of(route), at=route.path[-1], aboard=None, away_from_wall=False)
        return outcome_of(before, after, squad)

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        """Return the draft with one model moved. An optional model that is dragged far away is left out."""
        others = tuple(route for route in draft if route.piece != piece)
        if self._ground.is_optional and others and self.region.distance(shapely.Point(goal)) > FAR_OUT:
            return others
        return super().adjust(draft, piece, goal)

    def _proposal(self) -> Routes:
        return self._places_near(self._toward)

    def _places_near(self, toward: Point | None) -> Routes:
        battle = self._battle
        return tuple(
            Route(model, (place,), battle.models[model].facing if toward is None else self._facing(toward))
            for model, place in nearest_places(battle, self.pieces, self._ground, toward).items()
        )

    def _room(self, piece: str, taken: Routes) -> Shape:
        return self._ground.free_room((route.path[-1] for route in taken), self._spacing)
