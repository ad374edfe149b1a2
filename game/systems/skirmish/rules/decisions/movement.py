"""The decision of where a unit moves."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Generic

import shapely

from game.engine.answers import Answer, Moves
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Caption, Label, Mark, Preview, Report, Row, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.systems.skirmish.rules.proposals.formation import Formation
from game.systems.skirmish.rules.queries.movement import MOVE, goes_somewhere, paths_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import Point, inches, length
from game.table.space import areas_of

_REACH = Caption("Can move here", "Where the middle of the leading model can end its move.")
_TOO_NEAR = Caption("Too near the enemy", "This move must keep out of the hatched ground.")


class MoveDecision(Move, Generic[S]):
    """Asks a player where a unit moves.

    It drafts paths from a click with its `Formation`, checks them against the move's rules, and previews
    them. Each game supplies `consequences`.
    """

    def __init__(self, formation: Formation[S], prompt: Prompt, options: Sequence[Option]) -> None:
        super().__init__(prompt, options)
        self.move, self.formation, self._battle = formation.move, formation, formation.move.battle
        self.pieces = tuple(self.move.starts)

    def check_moves(self, moves: Moves) -> Verdict:
        return self.move.check(moves)

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        return self._proposal()

    def _proposal(self) -> Routes:
        return self.formation.stay_put()

    def default(self) -> Answer:
        moves = Moves(self.opening(), MOVE)
        return (
            moves if any(map(goes_somewhere, moves.routes)) and self.check_moves(moves) else self.passes()[0]
        )

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.default(), *self.passes()]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.formation.toward(ModelId(lead), goal, after)

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.formation.with_model_moved(draft, ModelId(piece), goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        model = ModelId(piece)
        prefix = paths_of(after).get(model, ())
        move, region = self.move, self.formation.pathfinder.routes_for(model, prefix).region()
        reach = Zone(
            areas_of(region - move.no_stopping(self._battle.radius(model))), Tone.OWN, caption=_REACH
        )
        zones = [
            move.engagement_zone(enemy, 0.0) for enemy in move.within_reach(model, move.enemies_to_avoid)
        ]
        if not zones:
            return (reach,)
        return reach, Zone(shapely.union_all(zones), Tone.BAD, hatched=True, caption=_TOO_NEAR)

    @abstractmethod
    def consequences(self, draft: Routes) -> tuple[list[Mark], list[Row]]:
        """Return the marks and rows that show what a draft would lead to under this game's rules."""

    def preview(self, draft: Routes) -> Preview:
        move, moved = self.move, list(filter(goes_somewhere, draft))
        marks, rows = self.consequences(draft)
        marks += [Stroke(route.path, Tone.OWN, width=1.5) for route in moved]
        if furthest := max(moved, key=lambda route: length(route.path), default=None):
            model = ModelId(furthest.piece)
            verdict, left = move.check(Moves(draft, MOVE)), move.left[model]
            gauge = f"{inches(round(length(furthest.path), 1))} of {inches(round(left, 1))}"
            text, tone = (gauge, Tone.OWN) if verdict else (verdict.text, Tone.BAD)
            marks += [
                *verdict.marks,
                Label(furthest.path[-1], text, tone, self._battle.radius(model)),
            ]
            if not verdict:
                rows = [Row(verdict.text, rule=verdict.rule, strong=True, tone=Tone.BAD), *rows]
        title = "If you move here" if moved else "If you stay here"
        return Preview(tuple(marks), Report(title, "", tuple(rows)))

    def offers(self, draft: Routes) -> list[Offer]:
        if not any(map(goes_somewhere, draft)):
            return []
        moves = Moves(draft, MOVE)
        return [Offer(MOVE, self.move.label, moves, self.check_moves(moves), is_likely=True)]
