"""Egg Zone's `Planner`, through which orders reach the rules."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.engine.answers import Answer
from game.engine.decisions import Decision, Offer, Option
from game.engine.marks import Mark, Preview
from game.engine.slow_work import Slowly
from game.engine.verdict import Verdict
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import Gesture, Meanings, OrderWords, Planner, Shortcut
from game.match.orders.wishes import Part, Wish, Wishes
from game.systems.eggzone.orders import attack_runs, choices, consequences, garrisons, idle, squads, volleys
from game.systems.eggzone.orders.transports import planning as transports
from game.systems.eggzone.orders.transports.buttons import lift_off_shortcuts, stay_outside_shortcuts
from game.systems.eggzone.orders.transports.guides import destination_marks, drop_guides
from game.systems.eggzone.orders.transports.suggesting import trials
from game.systems.eggzone.orders.transports.words import reworded
from game.systems.eggzone.orders.words import words_for
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.words import with_verb

# What dice force on a squad is asked when it happens, and is never part of an order.
_FORCED_BY_DICE = PromptKind.REACT, PromptKind.DAMAGED_BASE, PromptKind.SCATTER, PromptKind.KEEP_MODELS


class EggZonePlanner(Planner[Battle]):
    """The planner for Egg Zone, in which an order is one squad's activation."""

    def takes_orders(self, decision: Decision[Any], now: Battle) -> bool:
        prompt = decision.prompt
        if prompt.kind in (PromptKind.BATTLEGROUP, PromptKind.INTERCEPT):
            return True
        is_own_go = self.is_activating(now) and prompt.side == now.state.to_play
        is_in_hand = prompt.picks_who_acts or bool(now.state.active_squads)
        return is_own_go and is_in_hand and prompt.kind not in _FORCED_BY_DICE

    def is_activating(self, now: Battle) -> bool:
        return now.state.phase is Phase.SQUAD

    def is_same_go(self, earlier: Battle, now: Battle) -> bool:
        first, second = ((each.turn, each.phase, each.battlegroup) for each in (earlier.state, now.state))
        return first == second

    def is_reaction(self, decision: Decision[Any], now: Battle) -> bool:
        return self.is_activating(now) and decision.prompt.side != now.state.to_play

    def next_piece(self, decision: Decision[Any], now: Battle) -> str | None:
        return squads.next_piece(decision, now)

    def is_out_of_turn(self, order: Order) -> bool:
        return bool(order.parts) and order.parts[0].decision.prompt.kind is PromptKind.INTERCEPT

    def idle_order(self, orders: Sequence[Order], start: Forecast) -> Order | None:
        return idle.idle_order(orders, start)

    def idle_answer(self, decision: Decision[Any], now: Battle, drafted: Answer | None) -> Answer | None:
        return idle.idle_answer(decision, now, drafted)

    def why_not_asked(self, part: Part, now: Battle) -> str:
        prompt, before = part.decision.prompt, part.before.now
        squad = SquadId(prompt.subject)
        is_delayed = now.state.delayed.count(squad) > before.state.delayed.count(squad)
        return with_verb(now.squad_name(squad), "has been delayed") if is_delayed else ""

    def is_incidental(self, order: Order, part: Part) -> bool:
        return volleys.is_a_potshot(order, part)

    def option_for(self, decision: Decision[Any], now: Battle, piece: str) -> Option | None:
        return squads.option_for(decision, now, piece)

    def pieces_of(self, order: Order) -> set[str]:
        return squads.pieces_of(order) | transports.others_in(order)

    def acting_pieces(self, order: Order) -> tuple[str, ...]:
        battle: Battle = order.actions[0].before.now
        active = battle.state.active_squads
        return tuple(key for key, model in battle.models.items() if model.squad in active and model.dp > 0)

    def why_not(self, start: Forecast, piece: str) -> Verdict:
        return squads.why_not(start.now, piece)

    def propose(self, order: Order, decision: Decision[Any], now: Battle) -> Slowly[Wish | None]:
        if decision.prompt.kind is PromptKind.REACT and self._is_intercepting(order):
            return (yield from super().propose(order, decision, now))
        if decision.prompt.kind in _FORCED_BY_DICE or volleys.has_shot_first(order, decision):
            return None
        if self.is_out_of_turn(order) and decision.prompt.subject != order.parts[0].decision.prompt.subject:
            return None  # another squad's interception is an order of its own
        return (
            attack_runs.propose(order, decision)
            or (yield from garrisons.propose(order, decision, now))
            or (yield from transports.propose(order, decision, now))
            or (yield from volleys.propose(order, decision))
            or choices.propose(decision, now)
            or (yield from super().propose(order, decision, now))
        )

    def suggest(self, order: Order, decision: Decision[Any]) -> Slowly[Order | None]:
        return trials.suggest(self, order, decision)

    def has_lost_its_purpose(self, old: Order, new: Order) -> bool:
        return attack_runs.is_at_nothing(new) and bool(old.targets)

    def main_part(self, order: Order) -> Part | None:
        return choices.main_part(order)

    def options_of(self, order: Order, focus: Part) -> list[tuple[Part, Option]]:
        return list(choices.options_of(order, focus))

    def offers_of(self, order: Order, focus: Part) -> list[Offer]:
        return choices.offers_of(order, focus)

    def shortcuts_of(self, order: Order, focus: Part) -> list[Shortcut]:
        return [
            *stay_outside_shortcuts(focus),
            *lift_off_shortcuts(order, focus),
            *super().shortcuts_of(order, focus),
        ]

    def wishes_for(self, order: Order, part: Part, choice: Offer | Option) -> Wishes | None:
        return garrisons.wishes_for(order, part, choice) or volleys.wishes_for(order, part, choice)

    def consequences(self, order: Order, focus: Part) -> Iterator[Preview]:
        if self.is_out_of_turn(order):
            yield from attack_runs.interception_previews(order)
            return
        marks = tuple(destination_marks(order))
        for preview in consequences.previews(order, self.words(order, focus).title):
            yield Preview((*marks, *preview.marks), preview.report)

    def words(self, order: Order, focus: Part) -> OrderWords:
        return reworded(order, focus, words_for(order, focus))

    def interpret(self, order: Order, focus: Part, gesture: Gesture) -> Meanings | None:
        return (
            attack_runs.interpret(order, gesture)
            or transports.interpret(order, focus, gesture)
            or garrisons.interpret(order, focus, gesture)
            or volleys.interpret(order, focus, gesture)
        )

    def is_about(self, order: Order, piece: str) -> bool:
        return transports.is_about(order, piece)

    def guides(self, order: Order, focus: Part, lead: str) -> Slowly[tuple[Mark, ...]]:
        plain = yield from super().guides(order, focus, lead)
        marks = []
        for mark in drop_guides(order, focus):
            marks.append(mark)
            yield
        return tuple(marks) or plain

    def _is_intercepting(self, order: Order) -> bool:
        return self.is_out_of_turn(order) and bool(order.moves)
