"""The decision of where a squad moves, and what it does on arriving."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Preview
from game.engine.verdict import Verdict, refused
from game.rules.eggzone import transports
from game.rules.eggzone.battle import counted
from game.rules.eggzone.formation import Formation
from game.rules.eggzone.leg import EMBARK, LAND, LOAD, MOVE, UNLOAD, Leg
from game.rules.eggzone.move_preview import MovePreview
from game.rules.eggzone.position import roof_under
from game.rules.eggzone.state import Going
from game.table.measure import Point, distance, length, step, within

_CATCH = 0.12  # of a full move: how far past the half-move mark a drag still rests on it
_BUTTON_ORDER = {UNLOAD: 0, MOVE: 2, LAND: 3}  # loading and embarking come second


class MoveOrder(Move):
    def __init__(self, leg: Leg, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        super().__init__(prompt, options)
        self.leg = leg
        self.pieces = tuple(leg.movers)
        self._battle = leg.battle
        self._formation = Formation(leg)
        self._preview = MovePreview(leg, self._formation.ways)

    def check_moves(self, moves: Moves) -> Verdict:
        return self.leg.check(moves)

    def can_do_more(self) -> bool:
        """Whether there is anything to ask after a stop: more move, a lift-off, a transport to board."""
        has_move = any(self._formation.ways.left(model, Going.ROAD) > 0.05 for model in self.pieces)
        return has_move or any(offer.verdict for offer in self.offers(self.opening()))

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        return self._formation.arrival() if self.leg.arrives else self._formation.standing()

    def default(self) -> Answer:
        return next(iter(self.passes()), None) or Moves(self.opening(), MOVE)

    def candidates(self, rng: Random) -> list[Answer]:
        """Moves with some purpose: to a focal point, at an enemy, to a transport, or just somewhere."""
        setup, enemies = self._battle.setup, self._battle.position.enemies_of(self.leg.side)
        lures = [*setup.focal_points, *(body.at for body in enemies)]
        anywhere = rng.uniform(0, setup.table.width), rng.uniform(0, setup.table.height)
        x, y = rng.choice(lures) if lures and rng.random() < 0.75 else anywhere
        goals = [((x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)), self.leg.can_stop and rng.random() < 0.6)]
        if friends := self._meeting_points():
            goals.append((step(rng.choice(friends), rng.uniform(0, 360), 2.8), True))
        answers = [self.default(), *(Pick(option.id) for option in self.options if not option.is_pass)]
        for goal, half in goals:
            routes = self._formation.toward(rng.choice(self.pieces), goal, half=half)
            answers += [offer.answer for offer in self.offers(routes) if offer.verdict]
        return answers

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        battle, toward = self._battle, self._formation.toward
        for carrier in self.leg.boardable:  # a goal by a transport most likely means getting in
            if within(distance(goal, battle.at(carrier)), transports.embark_reach(battle, carrier, lead)):
                routes = toward(lead, goal, after, half=True)
                if self.leg.check(Moves(routes, EMBARK + carrier)):
                    return routes
        routes = toward(lead, goal, after)
        if self.leg.can_stop and len(routes) == 1:
            path = routes[0].path
            half = self._formation.ways.left(lead, self.leg.passage(lead, path[0]).going(path), half=True)
            if 0 < length(path) - half < _CATCH * self.leg.unit.move:
                return toward(lead, goal, after, half=True)
        return routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self._formation.adjusted(draft, piece, goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        prefix = next((route.path for route in after if route.piece == piece), ())
        return tuple(self._preview.guides(piece, prefix))

    def preview(self, draft: Routes) -> Preview:
        return self._preview.of(draft)

    def offers(self, draft: Routes) -> list[Offer]:
        leg, lost = self.leg, self.leg.stragglers(draft)
        is_untouched = not leg.arrives and draft == self.opening()
        warning = f"{counted(len(lost), 'model')} would be out of coherency, and lost (1.8)." if lost else ""
        offers = []
        for finish in sorted(leg.finishes, key=lambda finish: _BUTTON_ORDER.get(finish, 1)):
            if is_untouched and finish == (LAND if leg.is_landed else MOVE):
                continue  # the pass says it better
            if finish.startswith(EMBARK) and self._battle.models[finish.removeprefix(EMBARK)].flying:
                continue  # plain to see, and the bar is short of room
            verdict = leg.check(moves := Moves(draft, finish))
            if len(draft) < len(self.pieces):
                verdict = refused("2.2", f"There is room there for {len(draft)} of {len(self.pieces)} models")
            is_likely = finish == MOVE or (not is_untouched and self._is_errand(finish, draft))
            offers.append(
                Offer(finish, self._label(finish, leg.stays(draft)), moves, verdict, warning, is_likely)
            )
        return offers

    def _is_errand(self, finish: str, draft: Routes) -> bool:
        """Whether the draft looks meant for a finish, so that Enter does not embark or strand by accident."""
        if finish.startswith(EMBARK):
            at = self._battle.at(finish.removeprefix(EMBARK))
            before, after = (
                min((distance(route.path[end], at) for route in draft), default=0) for end in (0, -1)
            )
            return after < before
        is_on_a_roof = any(roof_under(self._battle.terrain, route.path[-1]) is not None for route in draft)
        return self.leg.unit.is_aircraft and (finish == LOAD or (finish == UNLOAD and not is_on_a_roof))

    def _meeting_points(self) -> list[Point]:
        """Where there is a transport to board, or a squad to pick up."""
        battle = self._battle
        riders = transports.riders_for(battle, self.pieces[0]) if LOAD in self.leg.finishes else []
        return [battle.at(model) for model in self.leg.boardable + [battle.on_table(s)[0] for s in riders]]

    def _label(self, finish: str, stays: bool) -> str:
        leg = self.leg
        if finish.startswith(EMBARK):
            return f"Embark in {self._battle.name(finish.removeprefix(EMBARK))}"
        if leg.unit.is_aircraft and finish != MOVE and not (stays and leg.is_landed):
            return "Land" if finish == LAND else f"Land and {finish}"
        verb = "Disembark" if leg.disembarks else "Fly" if leg.unit.is_aircraft else "Move"
        if finish in (UNLOAD, LOAD):
            return f"{finish.capitalize()} here" if stays else f"{verb} and {finish}"
        if stays:
            return "Lift off" if leg.is_landed and finish == MOVE else "Turn on the spot"
        return f"{verb} here"
