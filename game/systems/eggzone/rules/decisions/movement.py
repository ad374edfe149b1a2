"""The decision of where a squad moves, and what it does on arriving."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Preview
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction
from game.systems.eggzone.rules.display.move_endings import Finishes
from game.systems.eggzone.rules.display.movement import MovePreview
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.proposals.goals import lures
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    Enter,
    LeaveTable,
    Load,
    PlainMove,
    as_moves,
    ending_of,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.ids import ModelId, WeaponRef
from game.systems.eggzone.rules.state.state import Going
from game.table.measure import Point, distance, length, step, within

_CATCH = 0.12  # of a full move: how far past the half-move mark a drag still rests on it


class _ReactionRisk:
    """Previews the reaction fire that a leg's routes would draw."""

    def __init__(self, leg: Leg) -> None:
        self._leg = leg

    @cached_property
    def _weapons(self) -> list[WeaponRef]:
        return reacting_weapons(self._leg.battle, self._leg.squad)

    def __call__(self, routes: Routes) -> Preview:
        return Reaction(self._leg.battle, routes, self._weapons).risk() if self._weapons else Preview()


class MoveOrder(Move):
    pieces: tuple[ModelId, ...]

    def __init__(self, leg: Leg, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        super().__init__(prompt, options)
        self.leg = leg
        self.pieces = tuple(leg.movers)
        self._battle = leg.battle
        self.formation = Formation(leg)
        self._preview = MovePreview(leg, self.formation.ways, _ReactionRisk(leg))
        self._goal: Point | None = None

    def check_moves(self, moves: Moves) -> Verdict:
        return self.leg.check(moves)

    def can_do_more(self) -> bool:
        """Whether there is anything to ask after a stop: more move, a lift-off, a transport to board."""
        has_move = any(self.formation.ways.left(model, Going.ROAD) > 0.05 for model in self.pieces)
        return has_move or any(offer.verdict for offer in self.offers(self.opening()))

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        return self.formation.arrival() if self.leg.arrives else self.formation.standing()

    def default(self) -> Answer:
        return next(iter(self.passes()), None) or self.ways_on()[0]

    def ways_on(self) -> list[Answer]:
        """The legal finishes to the proposal, a plain move first."""
        offers = sorted(self.offers(self.opening()), key=lambda offer: ending_of(offer.id) != PlainMove())
        return [offer.answer for offer in offers if offer.verdict]

    def candidates(self, rng: Random) -> list[Answer]:
        """Moves with some purpose: to the mission, at an enemy, to a transport, or just somewhere."""
        setup, places = self._battle.setup, lures(self._battle, self.leg.squad)
        home = self.formation.ways.home(self.pieces[0], (setup.table.width / 2, 0))
        anywhere = rng.uniform(0, setup.table.width), rng.uniform(0, setup.table.height)
        weights = [
            1 / (3 + distance(place, home)) ** (2 if self.leg.unit.is_infantry else 1) for place in places
        ]
        x, y = rng.choices(places, weights)[0] if places and rng.random() < 0.85 else anywhere
        goals = [((x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)), self.leg.can_stop and rng.random() < 0.6)]
        if friends := self._meeting_points():
            goals.append((step(rng.choice(friends), rng.uniform(0, 360), 2.8), True))
        answers = [self.default(), *(Pick(option.id) for option in self.options if not option.is_pass)]
        for goal, half in goals:
            routes = self.formation.toward(rng.choice(self.pieces), goal, half=half)
            for offer in self.offers(routes):
                is_keen = isinstance(ending_of(offer.id), (LeaveTable, Enter))
                answers += [offer.answer] * bool(offer.verdict) * (4 if is_keen else 1)
        return answers

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self._steer(ModelId(lead), goal, after)

    def _steer(self, lead: ModelId, goal: Point, after: Routes) -> Routes:
        battle, toward = self._battle, self.formation.toward
        self._goal = goal
        for carrier in self.leg.boardable:  # a goal by a transport most likely means getting in
            if within(distance(goal, battle.at(carrier)), transports.embark_reach(battle, carrier, lead)):
                routes = toward(lead, goal, after, half=True)
                if self.leg.check(as_moves(routes, Embark(carrier))):
                    return routes
        routes = toward(lead, goal, after)
        if self.leg.can_stop and len(routes) == 1:
            path = routes[0].path
            half = self.formation.ways.left(lead, self.leg.passage(lead, path[0]).going(path), half=True)
            if 0 < length(path) - half < _CATCH * self.leg.unit.move:
                return toward(lead, goal, after, half=True)
        return routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.formation.adjusted(draft, ModelId(piece), goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        prefix = next((route.path for route in after if route.piece == piece), ())
        return tuple(self._preview.guides(ModelId(piece), prefix))

    def preview(self, draft: Routes) -> Preview:
        return self._preview.of(draft)

    def offers(self, draft: Routes) -> list[Offer]:
        is_untouched = not self.leg.arrives and draft == self.opening()
        return Finishes(self.leg, draft, is_untouched, self._goal).offers()

    def _meeting_points(self) -> list[Point]:
        """Where there is a transport to board, or a squad to pick up."""
        battle = self._battle
        riders = transports.riders_for(battle, self.pieces[0]) if Load() in self.leg.endings else []
        return [battle.at(model) for model in self.leg.boardable + [battle.on_table(s)[0] for s in riders]]
