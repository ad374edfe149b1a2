"""The buttons of an order in which a transport stops."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.answers import Moves
from game.engine.decisions import Offer
from game.match.orders.order import Order
from game.match.orders.planner import Shortcut
from game.match.orders.wishes import MoveWish, Part, wish_for
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Enter,
    Land,
    Load,
    PlainMove,
    Unload,
    ending_of,
    finish_of,
)


def is_unloading(part: Part) -> bool:
    return ending_in(part) in (Unload(), Drop())


def is_loading(part: Part) -> bool:
    return ending_in(part) == Load()


def is_going_straight_in(part: Part) -> bool:
    """Return whether a squad goes from door to door into a garrison, and so has no ghosts to drag."""
    return isinstance(ending_in(part), Enter) and not part.routes


def offers_beside_a_lift(offers: list[Offer]) -> list[Offer]:
    """Return the ways to stop, and not to load after all. A mere landing is offered once that is chosen."""
    return [
        replace(offer, label="Leave them") if ending_of(offer.id) == PlainMove() else offer
        for offer in offers
        if ending_of(offer.id) != Land() or _is_the_only_other(offer, offers)
    ]


def offers_beside_a_drop(offers: list[Offer]) -> list[Offer]:
    """Return the ways to drop, and to stay aboard. Landing or loading is offered once that is chosen."""
    return [
        replace(offer, label="Stay aboard") if ending_of(offer.id) == PlainMove() else offer
        for offer in offers
        if ending_of(offer.id) not in (Land(), Load()) or _is_the_only_other(offer, offers)
    ]


def lift_off_shortcuts(order: Order, focus: Part) -> Iterator[Shortcut]:
    """Yield the button that has the aircraft stay landed after their stop, or else lift off."""
    landed = [
        part
        for part in order.onward_moves
        if isinstance(part.decision, SquadMoveDecision) and part.decision.leg.is_landed
    ]
    if not landed or focus in landed:
        return
    if any(isinstance(part.answer, Moves) for part in landed):
        yield Shortcut("Stay landed", {part.id: wish_for(part.decision.passes()[0]) for part in landed})
    elif any(
        ending_of(offer.id) == PlainMove() and offer.verdict for part in landed for offer in part.offers
    ):
        yield Shortcut("Lift off", {part.id: MoveWish(finish=finish_of(PlainMove())) for part in landed})


def stay_outside_shortcuts(focus: Part) -> Iterator[Shortcut]:
    """Yield the button that stands a squad outside, on the ground or a roof, instead of going straight in."""
    if is_going_straight_in(focus):
        yield Shortcut("Stay outside", {focus.id: MoveWish(finish=finish_of(PlainMove()))})


def _is_the_only_other(offer: Offer, offers: list[Offer]) -> bool:
    """Return whether an offer is legal where a plain move is not, as for a landing beneath an aircraft."""
    return bool(offer.verdict) and not any(
        ending_of(each.id) == PlainMove() and each.verdict for each in offers
    )
