"""The lesser choices in an order: what is proposed for each, and which get a button while out of focus."""

from collections.abc import Iterator
from typing import Any

from game.engine.answers import Pick
from game.engine.decisions import Choose, Decision, Offer, Option
from game.engine.dice import FACES
from game.match.orders.order import Order
from game.match.orders.wishes import Part, Wish
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.orders import garrisons
from game.systems.eggzone.orders.transports.buttons import (
    is_going_straight_in,
    is_loading,
    is_unloading,
    offers_beside_a_drop,
    offers_beside_a_lift,
)
from game.systems.eggzone.orders.volleys import SHOOT_FIRST
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.searching import SearchDecision
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.proposals.goals import candidate_goals
from game.systems.eggzone.rules.queries.missions.searching import IntelResult, intel_modifiers, intel_result
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, ending_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import distance

_MOST_BUTTONS = 2  # for one part that is out of focus. Its step leads to the rest
_ALWAYS_SHOWN = PromptKind.INTERCEPT, PromptKind.PASS_OBJECTIVE, FieldPromptKind.PASS_MARKER, PromptKind.CQB


def propose(decision: Decision[Any], battle: Battle) -> Wish | None:
    """Return the gate that is nearest to a squad's goals, or None for any other kind of decision.

    The rules' own defaults do for the rest: a squad searches, keeps what it carries, and fights its best CQB.
    """
    if decision.prompt.kind is not PromptKind.GATE:
        return None
    goals = candidate_goals(battle, SquadId(decision.prompt.subject))

    def gap_from(gate: Option) -> float:
        return min((distance(battle.at(ModelId(gate.id)), goal) for goal in goals), default=0.0)

    return Pick(min(decision.options, key=gap_from).id)


def main_part(order: Order) -> Part | None:
    """Return the part that an order is about. A search is only ever a step on the way.

    If a squad is to shoot first and has no target, that is what the player has yet to say.
    """
    deciding = garrisons.deciding_part(order)
    others = [part for part in order.actions if not isinstance(part.decision, SearchDecision)]
    unaimed = [
        part
        for part in order.volleys
        if isinstance(part.decision, ShootingDecision)
        and part.decision.moment is FiringMoment.BEFORE_MOVE
        and part.option
    ]
    moves = [part for part in order.moves if part.decision.prompt.kind is not PromptKind.FAST_MOVER_MARKERS]
    parts = (
        *unaimed,
        *moves,
        *order.volleys,
        *([deciding] if deciding else []),
        *others,
        *order.actions,
    )
    return next(iter(parts), None)


def offers_of(order: Order, focus: Part) -> list[Offer]:
    """Return the offers that get a button. Once something is drafted, one refused offer stays to say why."""
    offers = offers_beside_a_drop(list(focus.offers)) if is_unloading(focus) else list(focus.offers)
    offers = offers_beside_a_lift(offers) if is_loading(focus) else offers
    if order.suggested and is_unloading(focus):  # the button that holds position keeps them aboard
        offers = [offer for offer in offers if ending_of(offer.id) != PlainMove()]
    if is_going_straight_in(focus):  # with no routes every other ending is refused, so a shortcut gives some
        return [offer for offer in offers if offer.verdict]
    refused = [offer for offer in offers if not offer.verdict and (order.is_touched or offer.is_likely)]
    explained = next((offer for offer in refused if offer.is_likely), next(iter(refused), None))
    return [offer for offer in offers if offer.verdict or offer is explained]


def options_of(order: Order, focus: Part) -> Iterator[tuple[Part, Option]]:
    """Yield the options that get a button, each with its part, in the order of the buttons."""
    deciding = garrisons.deciding_part(order)
    # At the walls, the other things that a garrison can do take the place of backing out.
    shown = deciding if deciding and focus.decision.prompt.kind in garrisons.PLACING else focus
    if shown is deciding and deciding is not focus and deciding.answer != garrisons.SHOOT_OUT:
        shown = focus
    is_later_move = focus in order.moves[1:]  # such as a second transport's, which has its own "Shoot first"
    can_skip_stop = any(ending_of(offer.id) == PlainMove() and offer.verdict for offer in focus.offers)
    is_stopping = (is_unloading(focus) or is_loading(focus)) and can_skip_stop and not order.suggested
    for option in shown.decision.options:
        is_spare = (_is_shooting_first(option) and not is_later_move) or (option.is_pass and is_stopping)
        if option.has_button and not is_spare and (shown is focus or option != shown.option):
            yield shown, option
    if focus in order.volleys or not (order.volleys or is_later_move):  # or it is found with the weapons
        for part in order.moves[:1]:
            yield from ((part, option) for option in part.decision.options if _is_shooting_first(option))
    for part in order.actions:
        if part is not focus and isinstance(part.decision, Choose) and _is_worth_a_button(part):
            others = [option for option in part.decision.options if option != part.option]
            others.sort(key=lambda option: not option.is_pass)
            yield from ((part, option) for option in others[:_MOST_BUTTONS])


def chance_of_a_bomb(part: Part) -> float:
    """Return the chance that a part's search sets off a bomb, which only one for intel can (9.3.2)."""
    if not isinstance(part.decision, SearchDecision) or part.decision.chance_to_find is not None:
        return 0.0
    battle: Battle = part.before.now
    bonus = sum(modifier.value for modifier in intel_modifiers(battle, SquadId(part.decision.prompt.subject)))
    return [intel_result(battle.rules, face, bonus) for face in FACES].count(IntelResult.BOMB) / len(FACES)


def _is_shooting_first(option: Option) -> bool:
    return Pick(option.id) == SHOOT_FIRST


def _is_worth_a_button(part: Part) -> bool:
    if isinstance(part.decision, SearchDecision):
        return chance_of_a_bomb(part) > 0 or part.answer in part.decision.passes()
    return part.decision.prompt.kind in _ALWAYS_SHOWN
