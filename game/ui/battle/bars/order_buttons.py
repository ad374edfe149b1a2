"""The prompt bar's buttons while an order is drafted."""

from collections.abc import Iterator
from functools import partial

import pygame

from game.engine.answers import Pick
from game.engine.decisions import Offer, Option
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.ui.battle.bars.button import Button
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import button_for
from game.ui.battle.tools.order import OrderTool
from game.ui.widgets import ENTER


def order_buttons(session: BattleSession, tool: OrderTool, order: Order) -> tuple[Button, ...]:
    """Return the buttons from right to left. The first confirms, and the rest draft something else.

    The first has the id of the choice that is drafted, so a second click on a choice confirms it.
    """
    draft, focus = tool.draft, tool.draft.focus
    asked_for = [each for each in draft.orders if not each.is_idle]
    label = tool.description.words.button if tool.description.words else "Activate"
    if len(asked_for) > 1 and not tool.description.is_working_out:
        label = f"Carry out {len(asked_for)} orders"
    drafted = button_for(focus.answer) if focus else "order/confirm"
    is_pass = focus is not None and focus.option is not None and focus.option.is_pass
    keys = (*ENTER, pygame.K_p) if is_pass else ENTER
    confirm = Button(drafted, label, session.carry_out_orders, draft.verdict, keys, draft.verdict)
    others = (
        [button for button in _choices(session, tool, order, focus) if button.id != drafted] if focus else []
    )
    return confirm, *others, *_volley_buttons(tool, order)


def _choices(session: BattleSession, tool: OrderTool, order: Order, focus: Part) -> Iterator[Button]:
    for offer in tool.draft.planner.offers_of(order, focus):
        yield Button(
            f"offer/{offer.id}",
            offer.label,
            partial(_choose, session, tool, focus.id, offer),
            offer.verdict,
            (),
            offer.verdict,
        )
    options = tool.draft.planner.options_of(order, focus)
    for part, option in options:
        is_main = part is focus or (part is options[0][0] and not focus.option)
        keys = (pygame.K_p,) if option.is_pass and is_main else ()
        action = partial(_choose, session, tool, part.id, option)
        yield Button(button_for(Pick(option.id)), option.label, action, option.verdict, keys, option)
    for shortcut in tool.draft.planner.shortcuts_of(order, focus):
        yield Button(
            f"order/{shortcut.label.lower()}", shortcut.label, partial(tool.add_wishes, shortcut.wishes)
        )


def _choose(session: BattleSession, tool: OrderTool, part_id: str, choice: Offer | Option) -> None:
    """Draft a choice for a part. The part and an offer are found afresh, since a button outlasts a drag."""
    tool.draft.finish()
    order = tool.draft.current
    if (part := order.part(part_id) if order else None) is None:
        return
    choice = next((offer for offer in part.offers if offer.id == choice.id), choice)
    if not choice.verdict:
        session.refuse(choice.verdict)
        return
    session.notice = None
    tool.choose(part, choice)


def _volley_buttons(tool: OrderTool, order: Order) -> Iterator[Button]:
    """Yield the buttons for a volley that is not in focus: to hold its fire, and to open its weapons."""
    draft = tool.draft
    if not order.volleys or draft.focus in order.volleys:
        return
    volley = order.volleys[0]
    hold = next((option for option in volley.decision.options if option.is_pass), None)
    if hold and volley.shots.shots:
        yield Button("order/hold fire", "Hold fire", partial(_hold_fire, tool, hold))
    open_weapons = partial(_open_weapons, tool)
    yield Button(
        "order/weapons", "Weapons", open_weapons, tip="Aim each weapon by itself, or shell a building"
    )


def _hold_fire(tool: OrderTool, hold: Option) -> None:
    """Hold the first volley's fire. It is found afresh, since its button outlasts a change of the order."""
    tool.draft.finish()
    if (order := tool.draft.current) and order.volleys:
        tool.choose(order.volleys[0], hold)


def _open_weapons(tool: OrderTool) -> None:
    tool.draft.finish()
    if (order := tool.draft.current) and order.volleys:
        tool.draft.select(order, part_id=order.volleys[0].id)
