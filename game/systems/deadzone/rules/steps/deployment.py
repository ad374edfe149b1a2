"""Choosing edges, and setting both forces up (D8.1)."""

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random

import shapely

from game.engine.answers import Answer, Moves, Route
from game.engine.decisions import Choose, Move, Offer, Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.engine.marks import Label, Mark, Preview, Tone, Zone
from game.engine.placement import PLACE, is_measurable
from game.engine.rolls import roll_off
from game.engine.verdict import Verdict, first_refusal, refused
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.roster import roster_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Phase, State
from game.systems.deadzone.rules.steps import rounds
from game.systems.skirmish.rules.queries.movement import ends_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import ModelState
from game.table.cubes import CUBE, Square, centre_of, outline_of
from game.table.measure import Point
from game.words import with_verb

_HINT = "Accept the places, click to gather them elsewhere, or drag any model to another cube."


def begin(setup: Setup) -> Battle:
    """Return the position at the start of a game, with no model on the board."""
    return Battle(
        setup,
        State({model: ModelState(soldier.wounds) for model, soldier in roster_of(setup).models.items()}),
    )


async def choose_edges(play: Play) -> None:
    """Roll off, and ask the winner to pick the north or the south edge."""
    winner, cubes = roll_off(play, (0, 0), "the choice of edge", "D8.1"), play.now.cubes
    north_side_by_edge, options = {"north": winner, "south": 1 - winner}, []
    for edge, row in zip(north_side_by_edge, (0, cubes.rows - 1), strict=True):
        area = shapely.box(0, row * CUBE, cubes.columns * CUBE, (row + 1) * CUBE)
        options.append(Option(edge, f"The {edge} edge", marks=(Zone(area, Tone.OWN),), area=area))
    hint = "You set up first, and take the first turn."
    prompt = Prompt(
        PromptKind.EDGE, winner, "pick your edge", hint, picks_edge=True, third_person_title="pick its edge"
    )
    edge = (await Choose(prompt, options)).option
    play.log(Event(with_verb(play.now.side_name(winner), f"takes the {edge} edge"), "D8.1", winner))
    play.now = play.now.replace(north=north_side_by_edge[edge], side=winner, phase=Phase.DEPLOY)


async def deploy(play: Play) -> None:
    """Ask one side to set up its whole force, and begin the first round once both have."""
    side = play.now.state.side
    if (deployment := Deployment(play.now, side)).pieces:
        answer = await deployment
        assert isinstance(answer, Moves)
        play.now = deployment.placed(answer.routes)
        drawn_routes = Moved(
            tuple(
                Route(route.piece, route.path * 2, route.facing)
                for route in deployment.drawn_routes(play.now)
            )
        )
        play.log(Event(with_verb(play.now.side_name(side), "is set up"), "D8.1", side, effect=drawn_routes))
    play.now = play.now.replace(side=1 - side)
    if len(play.now.places) == len(play.now.models):
        play.now = play.now.replace(phase=Phase.PLAY)
        rounds.begin_round(play, 1 - side)


class Deployment(Move):
    """A deployment is the decision in which a player puts all of a force in cubes at their edge."""

    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, side: int) -> None:
        prompt = Prompt(
            PromptKind.DEPLOY,
            side,
            "set up your force",
            _HINT,
            referee_may_edit=True,
            third_person_title="set up its force",
        )
        super().__init__(prompt)
        self.battle, self._is_north = battle, side == battle.state.north
        self.pieces = tuple(
            model for model in battle.models if battle.side_of(model) == side and model not in battle.places
        )

    @cached_property
    def zone(self) -> list[Square]:
        """The squares where the force may set up: the back row, and as many more rows as it needs to fit."""
        cubes = self.battle.cubes
        rows = range(cubes.rows) if self._is_north else range(cubes.rows)[::-1]
        zones = (
            [square for square in cubes.squares if square[1] in rows[: depth + 1]]
            for depth in range(cubes.rows)
        )
        return next(zone for zone in zones if self._arrange(zone, zone[0]) or len(zone) == len(cubes.squares))

    def placed(self, routes: Routes) -> Battle:
        """Return the position with each model in the cube where its route ends."""
        squares = {route.piece: self.battle.cubes.square_at(route.path[-1]) for route in routes}
        return self.battle.after_moving(
            Route(model, (centre_of(square),), self._facing) for model, square in squares.items() if square
        )

    def drawn_routes(self, after: Battle) -> Routes:
        """Return routes that put each model where it is drawn in its cube."""
        return tuple(Route(model, (layout.place_of(after, model),), self._facing) for model in self.pieces)

    def check_moves(self, moves: Moves) -> Verdict:
        routes = moves.routes
        if (
            moves.finish != PLACE
            or sorted(route.piece for route in routes) != sorted(self.pieces)
            or not all(map(is_measurable, routes))
        ):
            return refused("D8.1", "Every model needs one place")
        if outside := [
            model for model, at in ends_of(routes).items() if self.battle.cubes.square_at(at) not in self.zone
        ]:
            return refused("D8.1", f"{self.battle.name(outside[0])} is not in your back row")
        after = self.placed(routes)
        return first_refusal(after.check_room(model, after.squares[model]) for model in self.pieces)

    def opening(self) -> Routes:
        """Propose places spread out from the middle, so that one grenade does not catch every model."""
        middle = self.battle.cubes.columns // 2, self.zone[0][1]
        return self._arrange(self.zone, middle, is_spread=True) or self._arrange(self.zone, self.zone[0])

    def default(self) -> Answer:
        return Moves(self.opening(), PLACE)

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.default(), Moves(self.steer(self.pieces[0], centre_of(rng.choice(self.zone))), PLACE)]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self._arrange(self.zone, self._nearest(goal)) or self.opening()

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.drawn_routes(self.placed(draft).moved(ModelId(piece), self._nearest(goal)))

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return tuple(layout.tint(square, Tone.OWN) for square in self.zone)

    def preview(self, draft: Routes) -> Preview:
        after = self.placed(draft)
        crowded = {
            after.squares[model]: verdict
            for model in self.pieces
            if not (verdict := after.check_room(model, after.squares[model]))
        }
        return Preview(
            tuple(
                mark
                for square, verdict in crowded.items()
                for mark in (
                    Zone(outline_of(square), Tone.BAD),
                    Label(centre_of(square), verdict.text, Tone.BAD, CUBE / 2),
                )
            )
        )

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, PLACE)
        return [Offer(PLACE, "Set up", moves, self.check_moves(moves), is_likely=True)]

    @property
    def _facing(self) -> float:
        return 90.0 if self._is_north else 270.0

    def _nearest(self, goal: Point) -> Square:
        return min(self.zone, key=lambda square: math.dist(centre_of(square), goal))

    def _arrange(self, zone: Sequence[Square], around: Square, is_spread: bool = False) -> Routes:
        """Place the models, largest first, each as near to a square as it fits.

        Return nothing if some do not fit.
        """
        after = self.battle
        for model in sorted(self.pieces, key=lambda piece: -self.battle.profile(piece).size):
            if not (free := [square for square in zone if after.check_room(model, square)]):
                return ()
            costs = {
                square: (len(after.occupants(square)) if is_spread else 0, math.dist(square, around))
                for square in free
            }
            after = after.moved(model, min(free, key=costs.__getitem__))
        return self.drawn_routes(after)
