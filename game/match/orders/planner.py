"""What a game supplies so that its players can give orders."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from game.engine.answers import Answer, Pick, Shots
from game.engine.decisions import Assign, Choose, Decision, Move, Offer, Option
from game.engine.marks import Mark, Picture, Preview
from game.engine.ruleset import PositionT
from game.engine.slow_work import Slowly, at_once
from game.engine.verdict import Verdict
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.wishes import (
    AfterTheDice,
    MoveWish,
    Part,
    ShotsWish,
    Wish,
    Wishes,
    part_for,
    part_slowly,
    wish_for,
)
from game.table.measure import Point

_MOST_PARTS = 60  # far more than any activation has, in case proposals lead round in a circle


Meanings = Iterator[Wishes | Verdict | None]
"""Ever better guesses at what a gesture means: an order's wishes, or a refusal. None is a pause."""


@dataclass(frozen=True)
class Gesture:
    """Where the player has pointed, by a click or a drag."""

    at: Point
    piece: str | None = None  # the piece that is there
    held: str | None = None  # the piece that is being dragged, if the press was on one of the order's own
    is_drag: bool = False  # more gestures will follow at once


@dataclass(frozen=True)
class OrderStep:
    """The words for one part of an order, such as "lifts off"."""

    part_id: str
    words: str


@dataclass(frozen=True)
class OrderWords:
    """How an order is put to the player."""

    question: str  # for the prompt bar: "where do the Sabres go?"
    hint: str
    button: str  # the primary button's label: "Drop here"
    title: str  # "Drop Sabres here"
    actor: str = ""  # the name that its line of steps starts with
    steps: tuple[OrderStep, ...] = ()
    picture: Picture | None = None
    summary: str = ""  # what follows the actor's name in a list of orders, if not its title


@dataclass(frozen=True)
class Shortcut:
    """A button that changes some parts of an order without putting them in focus."""

    label: str
    wishes: Wishes


class Planner(ABC, Generic[PositionT]):
    """A planner fills in all that a player leaves unsaid in an order, and says what will come of it.

    It keeps no state. It sees only forecasts, and so knows no more than the player does.
    """

    _holds_fire = False

    def holding_fire(self) -> Self:
        """Return a planner like this one, whose orders end with no volley unless the player aims one."""
        planner = copy(self)
        planner._holds_fire = True
        return planner

    @abstractmethod
    def takes_orders(self, decision: Decision[Any], now: PositionT) -> bool:
        """Return whether a decision is answered by an order: it opens its side's activation, or is in it."""

    @abstractmethod
    def is_activating(self, now: PositionT) -> bool:
        """Return whether the next step is still part of one side's go, so that a forecast may play it."""

    @abstractmethod
    def is_same_go(self, earlier: PositionT, now: PositionT) -> bool:
        """Return whether the side that was acting at an earlier position has acted ever since."""

    @abstractmethod
    def is_reaction(self, decision: Decision[Any], now: PositionT) -> bool:
        """Return whether a decision is put to a side in the middle of its enemy's activation."""

    @abstractmethod
    def next_piece(self, decision: Decision[Any], now: PositionT) -> str | None:
        """Return a piece of the squad that is acting or is to be offered next, or None to offer none."""

    @abstractmethod
    def pieces_of(self, order: Order) -> set[str]:
        """Return the pieces that an order is for: those that activate, and all that they carry."""

    @abstractmethod
    def acting_pieces(self, order: Order) -> tuple[str, ...]:
        """Return the pieces that are active in the scene of an order's first action, without making that."""

    @abstractmethod
    def why_not(self, start: Forecast, piece: str) -> Verdict:
        """Return why a piece cannot be given the next order."""

    def is_out_of_turn(self, order: Order) -> bool:
        """Return whether an order is given in the middle of the enemy's activation, to which it replies."""
        return False

    def idle_order(self, orders: Sequence[Order], start: Forecast) -> Order | None:
        """Return the order that follows some others unasked, if no squad that is left has anything to do."""
        return None

    def idle_answer(self, decision: Decision[Any], now: PositionT, drafted: Answer | None) -> Answer | None:
        """Return the answer to a question that is not worth asking, or None if it is worth it.

        `drafted` is what orders that are about to stop have for it, if anything.
        """
        return None

    def why_not_asked(self, part: Part, now: PositionT) -> str:
        """Return a clause on why the game has not come to a part's decision, or "" if that is not known."""
        return ""

    def is_incidental(self, order: Order, part: Part) -> bool:
        """Return whether a volley matters so little that it is aimed afresh, unasked, if its target goes."""
        return False

    def option_for(self, decision: Decision[Any], now: PositionT, piece: str) -> Option | None:
        """Return the option that leads to a piece's order, at a decision of who acts."""
        return next((option for option in decision.options if piece in option.pieces), None)

    def propose(self, order: Order, decision: Decision[Any], now: PositionT) -> Slowly[Wish | None]:
        """Return the wish for a decision that follows an order's parts, if the player has said nothing.

        None ends the order there, so that the player is asked once they have seen the dice.
        """
        yield from decision.prepare()
        if isinstance(decision, Move):
            return MoveWish()
        return ShotsWish() if isinstance(decision, Assign) else wish_for(decision.default())

    def suggest(self, order: Order, decision: Decision[Any]) -> Slowly[Order | None]:
        """Return a finished order for a squad of which the player has said nothing, at its first action.

        It is for orders that can only be judged whole. With None, each part is proposed in its turn.
        """
        yield from ()
        return None

    def has_lost_its_purpose(self, old: Order, new: Order) -> bool:
        """Return whether an order that was stopped, and is drafted again, had better be proposed afresh."""
        return False

    def main_part(self, order: Order) -> Part | None:
        """Return the part that is in focus until the player picks another."""
        return next(iter((*order.moves, *order.volleys, *order.actions)), None)

    def options_of(self, order: Order, focus: Part) -> list[tuple[Part, Option]]:
        """Return the options that get a button while a part is in focus, each with the part that has it."""
        return [(focus, option) for option in focus.decision.options if option.has_button]

    def offers_of(self, order: Order, focus: Part) -> list[Offer]:
        """Return the offers of the part in focus that get a button."""
        return list(focus.offers)

    def shortcuts_of(self, order: Order, focus: Part) -> list[Shortcut]:
        """Return the buttons for the likeliest changes to the parts that are not in focus.

        A part that follows a volley can also be put off, until the player has seen what that has done.
        """
        is_after_a_volley = order.fires_before(focus)
        return [Shortcut("Decide after the dice", {focus.id: AfterTheDice()})] if is_after_a_volley else []

    def wishes_for(self, order: Order, part: Part, choice: Offer | Option) -> Wishes | None:
        """Return all of an order's wishes after a button is pressed, or None if it changes only its part."""
        return None

    def interpret(self, order: Order, focus: Part, gesture: Gesture) -> Meanings | None:
        """Return what a gesture means for a whole order, or None if it only steers or aims one part.

        The window waits for the first value, so that should be a pause unless it comes quickly.
        """
        return None

    def is_about(self, order: Order, piece: str) -> bool:
        """Return whether a click on a friendly piece is for `interpret`, and does not pick its squad."""
        return False

    def guides(self, order: Order, focus: Part, lead: str) -> Slowly[tuple[Mark, ...]]:
        """Return the marks that stay put while a part is in focus, such as the reach of the `lead` piece."""
        if isinstance(focus.decision, Move) and lead:
            yield from focus.decision.prepare_guides(lead)
            return focus.decision.guides(lead)
        return focus.decision.guides if isinstance(focus.decision, Choose) else ()

    def consequences(self, order: Order, focus: Part) -> Iterator[Preview]:
        """Yield ever fuller previews of a finished order. Each should take only a few milliseconds."""
        yield Preview(report=focus.preview.report)

    def words(self, order: Order, focus: Part) -> OrderWords:
        """Return how an order is put to the player. It must be quick, and the order may not be finished."""
        named = focus.offer or focus.option
        prompt = focus.decision.prompt
        label = named.label if named else "Confirm"
        return OrderWords(prompt.title, prompt.hint, label, label)

    def extend(self, order: Order) -> Order:
        """Return an order with its next part drafted, or else marked as finished."""
        return at_once(self.extend_slowly(order))

    def extend_slowly(self, order: Order) -> Slowly[Order]:
        """Do the same as `extend`, with pauses."""
        if not order.verdict:
            return replace(order, is_finished=True)
        end = order.end or order.start
        if order.end is None and order.parts:
            end = yield from order.parts[-1].before.after_slowly(order.parts[-1].answer)
        yield
        if (part := (yield from self._next_part(order, end))) is None:
            return replace(order, end=end, is_finished=True)
        return replace(order, parts=(*order.parts, part), end=None)

    def extend_or_suggest(self, order: Order) -> Slowly[Order]:
        """Do the same as `extend_slowly`, unless a whole order is suggested in place of the first action."""
        extended = yield from self.extend_slowly(order)
        if order.wishes or order.actions or order.is_sketch or not extended.actions:
            return extended
        first = extended.actions[0]
        whole = yield from self.suggest(replace(order, end=first.before), first.decision)
        return replace(whole, wishes={}, suggested=whole.wishes) if whole else extended

    def finish(self, order: Order) -> Order:
        """Return an order with all its parts drafted."""
        while not order.is_finished:
            order = self.extend(order)
        return order

    def _next_part(self, order: Order, end: Forecast) -> Slowly[Part | None]:
        decision, now = end.decision, end.now
        has_activated = end.ended and order.parts and self.is_activating(order.parts[-1].before.now)
        if decision is None or has_activated or len(order.parts) >= _MOST_PARTS:
            return None
        part_id = order.id_of_next(decision.prompt.key)
        if decision.prompt.picks_who_acts:
            option = self.option_for(decision, now, order.piece)
            has_acted = part_id != decision.prompt.key
            if option is None or has_acted:
                return None
            wished = order.wishes.get(part_id)  # another squad may act for the piece, as its transport does
            is_legal = isinstance(wished, Pick) and decision.check(wished)
            return part_for(part_id, end, wished if wished and is_legal else Pick(option.id))
        wish = order.wishes.get(part_id)
        if isinstance(wish, AfterTheDice):
            if order.fires_before():
                return None
            wish = None
        if isinstance(decision, Assign):  # even a volley that is wished for is checked and offered
            yield from decision.prepare()
        if wish and (part := (yield from part_slowly(part_id, end, wish))).verdict:
            return part
        wish = yield from self.propose(order, decision, now)
        if self._holds_fire and isinstance(wish, ShotsWish):
            wish = ShotsWish(Shots(()))
        if wish is None and not order.actions:  # the player is being asked now, so there must be a draft
            wish = wish_for(decision.default())
        yield
        return None if wish is None else (yield from part_slowly(part_id, end, wish))


AnyPlanner = Planner[Any]
