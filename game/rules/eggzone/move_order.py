"""The decision of where a squad moves, and what it does on arriving."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

import shapely

from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Preview
from game.engine.verdict import Verdict, refused
from game.rules.eggzone import garrisons, transports
from game.rules.eggzone.battle import counted
from game.rules.eggzone.formation import Formation
from game.rules.eggzone.leg import DROP, EMBARK, LAND, LEAVE, LOAD, MOVE, UNLOAD, Leg, entered_by
from game.rules.eggzone.lures import lures
from game.rules.eggzone.move_preview import MovePreview
from game.rules.eggzone.position import garrison_at, roof_under
from game.rules.eggzone.state import Going
from game.table.measure import Point, distance, length, step, within

_CATCH = 0.12  # of a full move: how far past the half-move mark a drag still rests on it
_BUTTON_ORDER = {LEAVE: -1, UNLOAD: 0, MOVE: 2, LAND: 3}  # getting into things comes between
_NEARLY = 2  # a garrison or an edge that is missed by less than this still gets a button, to say why


class MoveOrder(Move):
    def __init__(self, leg: Leg, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        super().__init__(prompt, options)
        self.leg = leg
        self.pieces = tuple(leg.movers)
        self._battle = leg.battle
        self._formation = Formation(leg)
        self._preview = MovePreview(leg, self._formation.ways)
        self._goal: Point | None = None  # of the latest drag, which says what the player means by it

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
        return next(iter(self.passes()), None) or self.ways_on()[0]

    def ways_on(self) -> list[Answer]:
        """The legal finishes to the proposal, a plain move first."""
        offers = sorted(self.offers(self.opening()), key=lambda offer: offer.id != MOVE)
        return [offer.answer for offer in offers if offer.verdict]

    def candidates(self, rng: Random) -> list[Answer]:
        """Moves with some purpose: to the mission, at an enemy, to a transport, or just somewhere."""
        setup, places = self._battle.setup, lures(self._battle, self.leg.squad)
        home = self._formation.ways.home(self.pieces[0], (setup.table.width / 2, 0))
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
            routes = self._formation.toward(rng.choice(self.pieces), goal, half=half)
            for offer in self.offers(routes):
                is_keen = offer.id == LEAVE or entered_by(offer.id) is not None
                answers += [offer.answer] * bool(offer.verdict) * (4 if is_keen else 1)
        return answers

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        battle, toward = self._battle, self._formation.toward
        self._goal = goal
        for carrier in (
            self.leg.boardable if self.leg.leaves is None else ()
        ):  # a goal by a transport most likely means getting in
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
            if (moves := self._finishing(draft, finish)) is None:
                continue
            verdict = leg.check(moves)
            if len(draft) < len(self.pieces) and (moves.routes or leg.straight(finish) is None):
                verdict = refused("2.2", f"There is room there for {len(draft)} of {len(self.pieces)} models")
            is_likely = finish == MOVE or (not is_untouched and self._is_errand(finish, draft))
            loses = warning if moves.routes == draft else ""
            offers.append(
                Offer(finish, self._label(finish, leg.stays(draft)), moves, verdict, loses, is_likely)
            )
        if (
            not any(offer.verdict and offer.is_likely for offer in offers) and leg.arrives
        ):  # so that Enter has a way on
            offers = [
                replace(offer, is_likely=entered_by(offer.id) is not None or offer.is_likely)
                for offer in offers
            ]
        return offers

    def _finishing(self, draft: Routes, finish: str) -> Moves | None:
        """The answer that finishes a draft some way. None if that is too far-fetched for a button."""
        leg, garrison, straight = self.leg, entered_by(finish), self.leg.straight(finish)
        ends = [route.path[-1] for route in draft]
        if straight or (leg.leaves is not None and finish.startswith(EMBARK)):
            return Moves((), finish) if straight or self._is_by(straight) else None
        if garrison is not None:
            gap = self._battle.terrain.gap(garrison, shapely.MultiPoint(ends))
            reach = 0.0 if leg.leaves is not None else garrisons.ENTRY + _NEARLY * self._is_aimed_at(garrison)
            if ends and within(gap, reach):
                return Moves(draft, finish)
            return Moves((), finish) if leg.leaves is not None and self._is_aimed_at(garrison) else None
        if finish == LEAVE:
            edge = self._battle.edge(leg.side).start[1]
            if not any(abs(y - edge) <= leg.unit.move + _NEARLY for _, y in ends):
                return None
            return Moves(
                tuple(Route(r.piece, (*r.path, (r.path[-1][0], edge)), r.facing) for r in draft), finish
            )
        if (
            finish.startswith(EMBARK)
            and ends
            and self._battle.unit(carrier := finish.removeprefix(EMBARK)).traits.is_gate
        ):
            reach = transports.embark_reach(self._battle, carrier, self.pieces[0]) + _NEARLY
            return (
                Moves(draft, finish)
                if min(distance(end, self._battle.at(carrier)) for end in ends) <= reach
                else None
            )
        return Moves(draft, finish)

    @staticmethod
    def _is_by(verdict: Verdict | None) -> bool:
        return verdict is not None and (verdict.measured or 0) - (verdict.limit or 0) <= _NEARLY

    def _is_aimed_at(self, garrison: int) -> bool:
        return self._goal is not None and garrison_at(self._battle.terrain, self._goal) == garrison

    def _is_errand(self, finish: str, draft: Routes) -> bool:
        """Whether the draft looks meant for a finish, so that Enter does not embark or strand by accident."""
        if (garrison := entered_by(finish)) is not None:
            return self._is_aimed_at(garrison) or any(
                garrison_at(self._battle.terrain, r.path[-1]) == garrison for r in draft
            )
        if finish == LEAVE:
            edge, height = self._battle.edge(self.leg.side).start[1], self._battle.setup.table.height
            return self._goal is not None and abs(min(max(self._goal[1], 0), height) - edge) <= _NEARLY
        if finish.startswith(EMBARK):
            at = self._battle.at(finish.removeprefix(EMBARK))
            if self.leg.leaves is not None:
                return self._goal is not None and distance(self._goal, at) <= _NEARLY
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
        if (garrison := entered_by(finish)) is not None:
            return f"Enter {garrisons.title(self._battle, garrison)}"
        if finish in (DROP, LEAVE):
            return "Drop without landing" if finish == DROP else "Leave the table"
        if leg.unit.is_aircraft and finish != MOVE and not (stays and leg.is_landed):
            return "Land" if finish == LAND else f"Land and {finish}"
        verb = (
            "Come out"
            if leg.leaves is not None
            else "Disembark"
            if leg.disembarks
            else "Fly"
            if leg.unit.is_aircraft
            else "Move"
        )
        if finish in (UNLOAD, LOAD):
            return f"{finish.capitalize()} here" if stays else f"{verb} and {finish}"
        if stays:
            return "Lift off" if leg.is_landed and finish == MOVE else "Turn on the spot"
        return f"{verb} here"
