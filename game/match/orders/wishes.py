"""What a player has said about one decision of an order, and the answer that comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import Assign, Choose, Decision, Move, Offer, Option, Routes
from game.engine.marks import Preview
from game.engine.slow_work import Slowly
from game.engine.verdict import ALLOWED, Verdict
from game.match.answer_preview import offer_for, offer_id_of, option_for
from game.match.orders.forecast import Forecast
from game.table.measure import Point

_NO_SHOTS = Shots(())


@dataclass(frozen=True)
class MoveWish:
    """A wish for a `Move`. Routes are used while they are legal, and otherwise it steers for the goal.

    With neither, it takes the routes that the decision proposes.
    """

    routes: Routes | None = None
    goal: Point | None = None
    lead: str = ""  # the piece that is to reach the goal, or "" for the decision's own choice
    finish: str = ""  # the id of the offer to take, or "" for the likeliest


@dataclass(frozen=True)
class ShotsWish:
    """A wish for an `Assign`. Shots are used while they are legal, and otherwise it aims at the target.

    If neither will do, it takes the volley that the decision proposes.
    """

    shots: Shots | None = None
    target: str | Point | None = None


@dataclass(frozen=True)
class AfterTheDice:
    """A wish to be asked a decision once the volley before it has been rolled. The order ends there."""


Wish = MoveWish | ShotsWish | Pick | AfterTheDice
Wishes = Mapping[str, Wish]
"""Wishes by the ids of their parts."""


def wish_for(answer: Answer) -> Wish:
    """Return the wish that asks for exactly an answer."""
    if isinstance(answer, Moves):
        return MoveWish(answer.routes or None, finish=answer.finish)
    if isinstance(answer, Shots):
        return ShotsWish(answer)
    assert isinstance(answer, Pick), "real dice are never part of an order"
    return answer


@dataclass(frozen=True, eq=False)
class Part:
    """One decision of an order, with the answer that is drafted for it."""

    id: str  # its prompt's key, followed by a number if the order has had that key before
    before: Forecast
    answer: Answer
    verdict: Verdict
    routes: Routes = ()  # for a `Move`, the draft. An offer may close it up before it becomes the answer
    shots: Shots = _NO_SHOTS  # for an `Assign`, the draft
    offers: tuple[Offer, ...] = ()

    @property
    def decision(self) -> Decision[Any]:
        assert self.before.decision is not None
        return self.before.decision

    @property
    def option(self) -> Option | None:
        """The option that the answer picks, if it picks one."""
        return option_for(self.answer, self.decision)

    @property
    def offer(self) -> Offer | None:
        """The offer that gives the answer, if one does."""
        return offer_for(self.answer, self.offers)

    @property
    def choice(self) -> object:
        """What tells one kind of answer to the part from another, whatever its routes or its targets."""
        answer = self.answer
        return self.id, bool(self.verdict), answer if isinstance(answer, Pick) else offer_id_of(answer)

    @cached_property
    def preview(self) -> Preview:
        """The decision's own marks and report for this part."""
        match self.decision:
            case Move() as move:
                return move.quick_preview(self.routes)
            case Assign() as assign:
                return assign.preview(self.shots)
            case Choose() as choose:
                return choose.preview(self.option)
        return Preview()


def part_for(part_id: str, before: Forecast, wish: Wish, is_exact: bool = False) -> Part:
    """Return the part that comes of a wish at a forecast's decision.

    With `is_exact`, as for what the player has just drafted, routes or shots are kept even if refused.
    """
    decision = before.decision
    assert decision is not None
    if isinstance(decision, Move) and isinstance(wish, MoveWish):
        return _move_part(part_id, before, decision, wish, is_exact)
    if isinstance(decision, Assign) and isinstance(wish, ShotsWish):
        return _volley_part(part_id, before, decision, wish, is_exact)
    answer = wish if isinstance(wish, Pick) else decision.default()
    part = Part(part_id, before, answer, decision.check(answer))
    if isinstance(decision, Move):
        return replace(part, routes=decision.opening(), offers=tuple(decision.offers(decision.opening())))
    if isinstance(decision, Assign):
        return replace(part, offers=tuple(decision.offers(decision.opening())))
    return part


def part_slowly(part_id: str, before: Forecast, wish: Wish, is_exact: bool = False) -> Slowly[Part]:
    """Do the same as `part_for`, with pauses while the first steering of a move is prepared for."""
    decision = before.decision
    if isinstance(decision, Move) and isinstance(wish, MoveWish) and wish.goal and wish.routes is None:
        yield from decision.prepare_steering(
            wish.lead if wish.lead in decision.pieces else decision.pieces[0]
        )
    return part_for(part_id, before, wish, is_exact)


def _move_part(part_id: str, before: Forecast, decision: Move, wish: MoveWish, is_exact: bool) -> Part:
    routes = tuple(route for route in wish.routes or () if route.piece in decision.pieces)  # some may be dead
    if routes or wish.routes == ():
        part = _along(part_id, before, decision, routes, wish.finish)
        if part.verdict or is_exact:
            return part
    if wish.goal is None:
        return _along(part_id, before, decision, decision.opening(), wish.finish)
    lead = wish.lead if wish.lead in decision.pieces else decision.lead()
    return _along(part_id, before, decision, decision.steer(lead, wish.goal), wish.finish)


def _along(part_id: str, before: Forecast, decision: Move, routes: Routes, finish: str) -> Part:
    """Return the part for some routes, with the ending that is asked for if legal, or else the likeliest."""
    offers = tuple(decision.offers(routes))
    answers = [offer.answer for offer in offers if offer.id == finish and offer.verdict]
    if finish and not answers and decision.check(Moves(routes, finish)):
        answers.append(Moves(routes, finish))
    answers += [offer.answer for offer in offers if offer.is_likely and offer.verdict]
    if not answers and decision.is_opening(routes):
        answers = decision.passes() or [decision.default()]
    if answers:
        return Part(part_id, before, answers[0], ALLOWED, routes, offers=offers)
    refusals = [offer for offer in offers if not offer.verdict]
    nearest = next((offer for offer in refusals if offer.is_likely), None) or next(iter(offers), None)
    if nearest is None:
        return Part(part_id, before, Moves(routes, finish), decision.check(Moves(routes, finish)), routes)
    return Part(part_id, before, nearest.answer, nearest.verdict, routes, offers=offers)


def _volley_part(part_id: str, before: Forecast, decision: Assign, wish: ShotsWish, is_exact: bool) -> Part:
    shots = wish.shots
    if shots is None or not (is_exact or not shots.shots or decision.check(shots)):
        aimed = None if wish.target is None else decision.aim(decision.opening(), wish.target)
        shots = aimed if isinstance(aimed, Shots) else decision.opening()
    answer = shots if shots.shots or not decision.passes() else decision.passes()[0]
    offers = tuple(decision.offers(shots if shots.shots else decision.opening()))
    return Part(part_id, before, answer, decision.check(answer), shots=shots, offers=offers)
