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
from game.systems.deadzone.rules.state.roster import muster_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Phase, State
from game.systems.deadzone.rules.steps import rounds
from game.systems.skirmish.rules.queries.movement import ends_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import Figure
from game.table.cubes import CUBE, Square, centre_of, outline_of
from game.table.measure import Point
from game.words import says

_HINT = "Accept the places, click to gather them elsewhere, or drag any model to another cube."


def begin(setup: Setup) -> Battle:
    return Battle(setup, State({model: Figure(own.wounds) for model, own in muster_of(setup).models.items()}))


async def choose_edges(play: Play) -> None:
    winner, cubes = roll_off(play, (0, 0), "the choice of edge", "D8.1"), play.now.cubes
    norths, options = {"north": winner, "south": 1 - winner}, []
    for edge, row in zip(norths, (0, cubes.rows - 1), strict=True):
        area = shapely.box(0, row * CUBE, cubes.columns * CUBE, (row + 1) * CUBE)
        options.append(Option(edge, f"The {edge} edge", marks=(Zone(area, Tone.OWN),), area=area))
    edge = (
        await Choose(
            Prompt(
                PromptKind.EDGE,
                winner,
                "pick your edge",
                "You set up first, and take the first turn.",
                picks_edge=True,
            ),
            options,
        )
    ).option
    play.log(Event(says(play.now.side_name(winner), f"takes the {edge} edge"), "D8.1", winner))
    play.now = play.now.replace(north=norths[edge], side=winner, phase=Phase.DEPLOY)


async def deploy(play: Play) -> None:
    side = play.now.state.side
    if (deployment := Deployment(play.now, side)).pieces:
        answer = await deployment
        assert isinstance(answer, Moves)
        play.now = deployment.placed(answer.routes)
        shown = Moved(tuple(Route(own.piece, own.path * 2, own.facing) for own in deployment.shown(play.now)))
        play.log(Event(says(play.now.side_name(side), "is set up"), "D8.1", side, effect=shown))
    play.now = play.now.replace(side=1 - side)
    if len(play.now.places) == len(play.now.models):
        play.now = play.now.replace(phase=Phase.PLAY)
        rounds.begin_round(play, 1 - side)


class Deployment(Move):
    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, side: int) -> None:
        super().__init__(Prompt(PromptKind.DEPLOY, side, "set up your force", _HINT, can_pause=True))
        self.battle, self._is_north = battle, side == battle.state.north
        self.pieces = tuple(
            model for model in battle.models if battle.side_of(model) == side and model not in battle.places
        )

    @cached_property
    def zone(self) -> list[Square]:
        """The back row, and as many more as a force needs to fit."""
        cubes = self.battle.cubes
        rows = range(cubes.rows) if self._is_north else range(cubes.rows)[::-1]
        zones = (
            [square for square in cubes.squares if square[1] in rows[: depth + 1]]
            for depth in range(cubes.rows)
        )
        return next(
            zone for zone in zones if self._gathered(zone, zone[0]) or len(zone) == len(cubes.squares)
        )

    def placed(self, routes: Routes) -> Battle:
        squares = {route.piece: self.battle.cubes.square_at(route.path[-1]) for route in routes}
        return self.battle.after(
            Route(model, (centre_of(own),), self._facing) for model, own in squares.items() if own
        )

    def shown(self, after: Battle) -> Routes:
        return tuple(Route(model, (layout.place_of(after, model),), self._facing) for model in self.pieces)

    def check_moves(self, moves: Moves) -> Verdict:
        routes = moves.routes
        if (
            moves.finish != PLACE
            or sorted(own.piece for own in routes) != sorted(self.pieces)
            or not all(map(is_measurable, routes))
        ):
            return refused("D8.1", "Every model needs one place")
        if strays := [
            model for model, at in ends_of(routes).items() if self.battle.cubes.square_at(at) not in self.zone
        ]:
            return refused("D8.1", f"{self.battle.name(strays[0])} is not in your back row")
        after = self.placed(routes)
        return first_refusal(after.check_room(model, after.squares[model]) for model in self.pieces)

    def opening(self) -> Routes:
        """Spread out from the middle, so that one grenade does not catch them all."""
        middle = self.battle.cubes.columns // 2, self.zone[0][1]
        return self._gathered(self.zone, middle, is_spread=True) or self._gathered(self.zone, self.zone[0])

    def default(self) -> Answer:
        return Moves(self.opening(), PLACE)

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.default(), Moves(self.steer(self.pieces[0], centre_of(rng.choice(self.zone))), PLACE)]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self._gathered(self.zone, self._nearest(goal)) or self.opening()

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.shown(self.placed(draft).moved(ModelId(piece), self._nearest(goal)))

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return tuple(layout.tint(square, Tone.OWN) for square in self.zone)

    def preview(self, draft: Routes) -> Preview:
        after = self.placed(draft)
        crowded = {
            after.squares[model]: own
            for model in self.pieces
            if not (own := after.check_room(model, after.squares[model]))
        }
        return Preview(
            tuple(
                mark
                for square, own in crowded.items()
                for mark in (
                    Zone(outline_of(square), Tone.BAD),
                    Label(centre_of(square), own.text, Tone.BAD, CUBE / 2),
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

    def _gathered(self, zone: Sequence[Square], around: Square, is_spread: bool = False) -> Routes:
        """The largest first, each as near as it fits. Empty if some do not."""
        after = self.battle
        for model in sorted(self.pieces, key=lambda own: -self.battle.profile(own).size):
            if not (free := [square for square in zone if after.check_room(model, square)]):
                return ()
            costs = {own: (is_spread * len(after.occupants(own)), math.dist(own, around)) for own in free}
            after = after.moved(model, min(free, key=costs.__getitem__))
        return self.shown(after)
