"""Drafting and confirming the orders of a battlegroup."""

import pygame

from counting.audit import Audit
from counting.choices import Computer, difference, words_for
from counting.gestures import Table
from counting.hands import Hands
from counting.search import OrderSearch
from game.engine.answers import Answer
from game.engine.game import AnyGame, Game
from game.match.orders.draft import Draft
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.run import OrderRun
from game.table.measure import distance

_TRIES = 5  # the camera may move between inputs, so that the real ones fall on other pixels than those tried
_SAME_PLACE = 0.25  # inches


def give_orders(hands: Hands, computer: Computer, audit: Audit, draft: Draft, one_at_a_time: bool) -> bool:
    """Draft orders and confirm them, and return True, unless the computer would not activate a squad now.

    A further squad is drafted before Enter only if the dice of the earlier ones would not change the
    computer's mind about it. So nothing is chosen that it would not have chosen, with the dice seen.
    """
    draft.finish()
    if (wanted := computer.order(draft.planner, draft.start)) is None:
        return False
    count = 0
    while wanted:
        _draft_order(hands, computer, draft, wanted, count)
        count += 1
        wanted = _next_order(computer, hands.window.game, draft, count, one_at_a_time)
    _take_out_orders(hands, draft, count, keep=None)
    hands.purpose = "Confirming orders"
    draft.finish()
    while not draft.verdict and draft.is_touched:  # only after a miss, so that the battle can go on
        hands.key(pygame.K_ESCAPE)
    audit.expect(draft.start.side, [part for order in draft.orders for part in order.parts])
    hands.enter()
    return True


def _draft_order(hands: Hands, computer: Computer, draft: Draft, wanted: Order, place: int) -> None:
    hands.trace(f"Wanted in turn {draft.start.scene.turn}: {_words_for(wanted)}")
    search = OrderSearch(computer, wanted, Table(hands.window))
    _take_out_orders(hands, draft, place, keep=wanted)
    hands.purpose = _purpose_of(wanted)
    offered = draft.orders[place] if place < len(draft.orders) else None
    if not (offered and _is_same_order(offered, wanted)) or search.faults(offered):
        _take_up_if_idle(hands, draft, place)
        _give_inputs(hands, search, draft)
    search.second_thoughts = _second_thoughts(computer, hands.window.game, draft, place)
    if search.second_thoughts:
        hands.trace(f"With the dice seen, it changes its mind about {', '.join(search.second_thoughts)}")
        _take_up_if_idle(hands, draft, place)
        _give_inputs(hands, search, draft)


def _take_up_if_idle(hands: Hands, draft: Draft, place: int) -> None:
    """Open an idle squad's order by its link, if picking that squad would make the order before give way."""
    if (
        0 < place < len(draft.orders)
        and draft.orders[place].is_idle
        and not draft.orders[place - 1].is_touched
    ):
        hands.click(f"order/idle/{draft.orders[place].piece}")


def _give_inputs(hands: Hands, search: OrderSearch, draft: Draft) -> None:
    """Draft the order that a search is for, or else note the miss."""
    for tries in range(_TRIES):
        stages = search.stages(draft, is_retry=tries > 0 or bool(search.second_thoughts))
        for idea, expected in stages:
            for given in idea:
                given.give(hands)
            if not _looks_like(draft.current, expected):
                hands.trace("The draft is not as expected")
                break
        if draft.current and search.is_current(draft) and not search.faults(draft.current):
            return
        if not any(stage.idea for stage in stages):
            break
    faults = search.faults(draft.current) if draft.current and search.is_current(draft) else []
    if faults:
        part, answer, _ = faults[0]
        drafted, meant = words_for(part.decision, part.answer), words_for(part.decision, answer)
        hands.miss(f"{part.id} was drafted as {drafted}, and not {meant}")
    else:
        hands.miss("a squad could not be picked")


def _second_thoughts(computer: Computer, game: AnyGame, draft: Draft, place: int) -> dict[str, Answer]:
    """Return what the computer would do otherwise in an order, once it had seen the draft's earlier dice."""
    if place >= len(draft.orders) or not draft.verdict:
        return {}
    order = draft.orders[place]
    later = {part.id for part in order.actions if place or order.fires_before(part)}
    if not later:
        return {}
    trial = Game(game.ruleset, game.setup, game.step)
    audit = Audit(trial, computer)
    _carry_out(computer, trial, OrderRun(trial, draft.orders[: place + 1], draft.planner))
    return {miss.key: miss.wanted for miss in audit.misses() if miss.key in later}


def _looks_like(order: Order | None, expected: Order) -> bool:
    """Return whether an order has the parts that were expected, and its ghosts where they were expected."""
    if order is None or [part.id for part in order.parts] != [part.id for part in expected.parts]:
        return False
    return len(order.routes) == len(expected.routes) and all(
        distance(route.path[-1], other.path[-1]) <= _SAME_PLACE
        for route, other in zip(order.routes, expected.routes, strict=True)
    )


def _words_for(order: Order) -> str:
    return "; ".join(f"{part.id}: {words_for(part.decision, part.answer)}" for part in order.actions)


def _next_order(
    computer: Computer, game: AnyGame, draft: Draft, count: int, one_at_a_time: bool
) -> Order | None:
    """Return the order to draft after some, or None if they are to be confirmed first."""
    last = draft.orders[count - 1] if count <= len(draft.orders) else None
    if (
        last is None
        or last.end is None
        or last.end.decision is None
        or last.is_open_ended
        or not last.verdict
    ):
        return None
    would_be_skipped = any(order.is_idle for order in draft.orders[count:])
    if not would_be_skipped and (one_at_a_time or not last.is_touched):
        return None
    wanted = computer.order(draft.planner, last.end)
    if wanted is None or would_be_skipped:
        return wanted
    after_dice = _played_on_a_copy(computer, game, draft.orders[:count])
    if after_dice is None:
        return None
    with_hindsight = computer.order(draft.planner, Forecast.of(after_dice, draft.planner.is_activating))
    return wanted if with_hindsight and _is_same_order(wanted, with_hindsight) else None


def _played_on_a_copy(computer: Computer, game: AnyGame, orders: list[Order]) -> AnyGame | None:
    """Return a copy of a game with some orders carried out, or None if they would be stopped."""
    trial, side = Game(game.ruleset, game.setup, game.step), orders[0].start.side
    _carry_out(computer, trial, run := OrderRun(trial, orders))
    is_own_go = trial.decision is not None and trial.decision.prompt.side == side
    return trial if is_own_go and not run.interruption else None


def _carry_out(computer: Computer, trial: AnyGame, run: OrderRun) -> None:
    """Play orders on a copy of a game, with the computer answering for the enemy while they last."""
    assert trial.decision is not None
    side = trial.decision.prompt.side
    run.advance()
    while trial.decision and trial.decision.prompt.side != side and trial.scene.sides[side].acting:
        trial.answer(computer.answer_in(trial))
        run.advance()


def _is_same_order(order: Order, other: Order) -> bool:
    if [part.id for part in order.actions] != [part.id for part in other.actions]:
        return False
    return bool(order.verdict) and not any(
        difference(part.decision, part.answer, same.answer)
        for part, same in zip(order.actions, other.actions, strict=True)
    )


def _take_out_orders(hands: Hands, draft: Draft, first: int, keep: Order | None) -> None:
    """Take out the orders that an interruption has left over, from some place on, up to one for a squad."""
    hands.purpose = "Taking out a stopped order"
    while first < len(draft.orders) and (order := draft.orders[first]).is_touched:
        if keep and keep.piece in draft.planner.pieces_of(order):
            return
        if hands.window.has(button := f"order/{first + 1}/remove"):
            hands.click(button)
        else:
            hands.key(pygame.K_ESCAPE)


def _purpose_of(order: Order) -> str:
    kinds = [str(part.decision.prompt.kind) for part in order.actions]
    if "disembark" in kinds:
        return "Drafting drops"
    if "run" in kinds or "markers" in kinds:
        return "Drafting jets' runs"
    return "Drafting garrisons' orders" if "garrison" in kinds else "Drafting moves and volleys"
