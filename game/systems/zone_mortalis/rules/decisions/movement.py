"""The decisions of where a unit moves, and which airlock it opens or closes when it gets there."""

from collections.abc import Iterator, Sequence
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import BACK, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Row
from game.systems.skirmish.rules.decisions import movement
from game.systems.skirmish.rules.queries.movement import MOVE, UnitMove, ends_of, goes_somewhere
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.display.movement import move_consequences
from game.systems.zone_mortalis.rules.proposals.formation import BoardingFormation
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.movement import PILE_IN_DISTANCE, Charge, PileIn, Walk
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point

_BUTTON_RANGE = 1.0  # an airlock within this many inches gets a button, even if only to say why it is refused


class BoardingMoveDecision(movement.MoveDecision[Battle]):
    """The base class of the decisions to move in Zone Mortalis, which adds this game's previews."""

    formation: BoardingFormation

    def __init__(self, move: UnitMove[Battle], prompt: Prompt, options: Sequence[Option]) -> None:
        super().__init__(BoardingFormation(move), prompt, options)

    def consequences(self, draft: Routes) -> tuple[list[Mark], list[Row]]:
        return move_consequences(self.move, draft, list(self._airlocks_in_reach(draft)))

    def _airlocks_in_reach(self, draft: Routes) -> Iterator[int]:
        """Yield the airlocks that the unit could open or close at the end of a draft."""
        return iter(())


class WalkDecision(BoardingMoveDecision):
    """Asks a player where a unit goes in the Movement phase, and whether it works an airlock there."""

    move: Walk
    _last_steered: tuple[Routes, int | None] = (), None  # the last draft steered, and its airlock
    _goal_beyond: Point | None = None  # that draft's goal, if it lies beyond a closed airlock

    def candidates(self, rng: Random) -> list[Answer]:
        """Return random answers: a move towards an enemy, an objective, an airlock or anywhere."""
        battle, table = self._battle, self._battle.setup.table
        goals = [
            *map(battle.at, battle.enemy_models(self.move.side)),
            *(site.at for site in table.markers),
            *map(battle.deck.terrain.middle, airlocks.intact_airlocks(battle)),
            (rng.uniform(0, table.width), rng.uniform(0, table.height)),
        ]
        offers = self.offers(self.steer(rng.choice(self.pieces), rng.choice(goals)))
        answers: list[Answer] = []
        for offer in offers:
            if offer.verdict:
                weight = 6 if offer.is_likely else 2
                answers += [offer.answer] * weight
        return answers + [Pick(option.id) for option in self.options if option.verdict and option.id != BACK]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        """Draft a move to a goal. A unit that can already open the airlock in its way stays put to do so."""
        start = next((route.path[-1] for route in after if route.piece == lead), None)
        airlock, routes = self.formation.course(ModelId(lead), goal, start).airlock, self.opening()
        is_shut = airlock is not None and airlock not in self._battle.state.opened
        if after or airlock is None or not (is_shut and self._airlock_offer(routes, airlock, True).verdict):
            routes = super().steer(lead, goal, after)
        self._last_steered = routes, airlock
        self._goal_beyond = goal if is_shut and airlocks.airlock_at(self._battle, goal) != airlock else None
        return routes

    def offers(self, draft: Routes) -> list[Offer]:
        """Return the ways to finish a draft. An airlock comes first if the unit was sent to it or past it."""
        in_the_way = self._last_steered[1] if ends_of(self._last_steered[0]) == ends_of(draft) else None
        airlock_offers = [
            self._airlock_offer(draft, airlock, airlock == in_the_way)
            for airlock in self._airlocks_in_reach(draft)
        ]
        return sorted(
            [*super().offers(draft), *airlock_offers],
            key=lambda offer: (not offer.is_likely, offer.id == MOVE),
        )

    def _airlocks_in_reach(self, draft: Routes) -> Iterator[int]:
        walk, ends, passed = self.move, ends_of(draft), self.move.airlocks_passed(draft)
        for airlock in airlocks.intact_airlocks(self._battle):
            is_spent = airlock in self._battle.turn.worked and not (
                airlock in passed and walk.may_operate(airlock)
            )
            if not is_spent and (airlock in passed or walk.gap_to(airlock, ends) <= _BUTTON_RANGE):
                yield airlock

    def _airlock_offer(self, draft: Routes, airlock: int, is_likely: bool) -> Offer:
        battle, walk = self._battle, self.move
        moves, is_open = Moves(draft, walk.finish_for_airlock(airlock)), airlock in battle.state.opened
        action = f"{'close' if is_open else 'open'} {battle.deck.label(airlock)}"
        label = (
            f"{walk.label} and {action}"
            if any(map(goes_somewhere, draft))
            else action[0].upper() + action[1:]
        )
        cause = f"{battle.deck.label(airlock)} opens"
        warnings = [] if is_open else hazards.warnings(battle.after_moving(draft), airlock, walk.side, cause)
        verdict, onward = self.check_moves(moves), self._goal_beyond if is_likely else None
        return Offer(moves.finish, label, moves, verdict, " ".join(warnings), is_likely, onward)


class ChargeMoveDecision(BoardingMoveDecision):
    """Asks a player where a unit's models go in a successful charge."""

    move: Charge

    def _proposal(self) -> Routes:
        return self.formation.charge_routes(self.move)

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.formation.charge_routes(self.move, goal)


class PileInDecision(BoardingMoveDecision):
    """Asks a player where a unit's models go when it piles in or consolidates."""

    move: PileIn

    def forced(self) -> Answer | None:
        return None if self.formation.models_not_in_contact(self.move) else self.passes()[0]

    def _proposal(self) -> Routes:
        """Propose closing with the enemy, or staying put if no model could get within 1″ of one."""
        gaps = (self._battle.gap(model, enemy) for model, enemy in self.move.nearest_enemies.items())
        is_in_reach = any(gap <= PILE_IN_DISTANCE + ENGAGEMENT_RANGE for gap in gaps)
        return self.formation.pile_in_routes(self.move) if is_in_reach else self.formation.stay_put()

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.formation.pile_in_routes(self.move, goal)
