"""The decision of where a unit moves, and which airlock it works on arriving."""

from collections.abc import Iterator, Sequence
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import BACK, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Row
from game.systems.skirmish.rules.decisions import movement
from game.systems.skirmish.rules.queries.movement import MOVE, Stride, ends_of, goes_somewhere
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.rules.display.movement import outlook
from game.systems.zone_mortalis.rules.proposals.formation import Formation
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.movement import PILE_IN, Charge, PileIn, Walk
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point

_NEARLY = 1.0  # an airlock this near the unit gets a button, if only to say why it is refused


class MoveOrder(movement.MoveOrder[Battle]):
    formation: Formation

    def __init__(self, stride: Stride[Battle], prompt: Prompt, options: Sequence[Option]) -> None:
        super().__init__(Formation(stride), prompt, options)

    def outlook(self, draft: Routes) -> tuple[list[Mark], list[Row]]:
        return outlook(self.stride, draft, list(self._in_reach(draft)))

    def _in_reach(self, draft: Routes) -> Iterator[int]:
        """The airlocks that it could work."""
        return iter(())


class WalkOrder(MoveOrder):
    stride: Walk
    _bound_for: tuple[Routes, int | None] = (), None  # the last draft steered, and the airlock in its way
    _beyond: Point | None = None  # that draft's goal, unless it was the airlock itself

    def candidates(self, rng: Random) -> list[Answer]:
        """At an enemy, an objective or an airlock, or just somewhere."""
        battle, table = self._battle, self._battle.setup.table
        goals = [
            *map(battle.at, battle.enemies(self.stride.side)),
            *(site.at for site in table.markers),
            *map(battle.deck.terrain.middle, airlocks.intact(battle)),
            (rng.uniform(0, table.width), rng.uniform(0, table.height)),
        ]
        offers = self.offers(self.steer(rng.choice(self.pieces), rng.choice(goals)))
        answers = [offer.answer for offer in offers if offer.verdict for _ in range(2 + 4 * offer.is_likely)]
        return answers + [Pick(own.id) for own in self.options if own.verdict and own.id != BACK]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        """A unit that can open the airlock in its way from where it stands saves its move for afterwards."""
        start = next((route.path[-1] for route in after if route.piece == lead), None)
        airlock, routes = self.formation.course(ModelId(lead), goal, start).airlock, self.opening()
        is_shut = airlock is not None and airlock not in self._battle.state.opened
        if after or airlock is None or not (is_shut and self._working(routes, airlock, True).verdict):
            routes = super().steer(lead, goal, after)
        self._bound_for = routes, airlock
        self._beyond = goal if is_shut and airlocks.at_point(self._battle, goal) != airlock else None
        return routes

    def offers(self, draft: Routes) -> list[Offer]:
        """Working an airlock comes first if the unit was sent to it, or past it."""
        bound_for = self._bound_for[1] if ends_of(self._bound_for[0]) == ends_of(draft) else None
        working = [self._working(draft, own, own == bound_for) for own in self._in_reach(draft)]
        return sorted(
            [*super().offers(draft), *working], key=lambda offer: (not offer.is_likely, offer.id == MOVE)
        )

    def _in_reach(self, draft: Routes) -> Iterator[int]:
        walk, ends, passed = self.stride, ends_of(draft), self.stride.passes(draft)
        for airlock in airlocks.intact(self._battle):
            is_spent = airlock in self._battle.turn.worked and not (
                airlock in passed and walk.may_work(airlock)
            )
            if not is_spent and (airlock in passed or walk.gap_to(airlock, ends) <= _NEARLY):
                yield airlock

    def _working(self, draft: Routes, airlock: int, is_likely: bool) -> Offer:
        battle, walk = self._battle, self.stride
        moves, is_open = Moves(draft, walk.working(airlock)), airlock in battle.state.opened
        deed = f"{'close' if is_open else 'open'} {battle.deck.label(airlock)}"
        label = f"{walk.label} and {deed}" if any(map(goes_somewhere, draft)) else deed[0].upper() + deed[1:]
        cause = f"{battle.deck.label(airlock)} opens"
        warnings = [] if is_open else hazards.warnings(battle.after(draft), airlock, walk.side, cause)
        verdict, onward = self.check_moves(moves), self._beyond if is_likely else None
        return Offer(moves.finish, label, moves, verdict, " ".join(warnings), is_likely, onward)


class ChargeOrder(MoveOrder):
    stride: Charge

    def _proposal(self) -> Routes:
        return self.formation.charging(self.stride)

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.formation.charging(self.stride, goal)


class PileInOrder(MoveOrder):
    stride: PileIn

    def forced(self) -> Answer | None:
        return None if self.formation.can_close(self.stride) else self.passes()[0]

    def _proposal(self) -> Routes:
        """A unit with nobody in reach is not drawn away from where it stands."""
        gaps = (self._battle.gap(model, foe) for model, foe in self.stride.quarry.items())
        is_in_reach = any(gap <= PILE_IN + ENGAGED for gap in gaps)
        return self.formation.piling_in(self.stride) if is_in_reach else self.formation.standing()

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.formation.piling_in(self.stride, goal)
