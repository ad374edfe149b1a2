"""Giving a game the answers of card orders, each when it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game.engine.answers import Answer, Pick
from game.engine.cards import CardStage
from game.engine.decisions import Decision, Option
from game.engine.game import AnyGame
from game.match.cards.imagining import slots_in_hand
from game.match.cards.order import CardOrder, CardPlay, Ending
from game.words import and_list


@dataclass
class _Plan:
    """What a side has said and the game has not yet asked for."""

    plays: list[CardPlay] = field(default_factory=list)
    ending: Ending | None = None


class CardRun:
    """Both sides' card orders on their way through a game. Call `advance` after every change to the game.

    None of it is saved. Without it, each side is simply asked when its time comes.
    """

    def __init__(self, game_of: Callable[[], AnyGame], answer: Callable[[Answer, bool], None]) -> None:
        """`answer` answers the game, and is told whether an undo takes that back with the answer before."""
        self._game_of, self._answer = game_of, answer
        self._plans: dict[int, _Plan] = {}
        self._reasons: dict[int, str] = {}

    @property
    def drafting_side(self) -> int | None:
        """The side that keeps the window to draft its plays, though the other person is being asked."""
        if not (self._game.is_hotseat and self._game.decision and self._is_asked_to_discard()):
            return None
        side = 1 - self._game.decision.prompt.side
        return side if side in self._plans and self._plans[side].ending is None else None

    def drafted(self, side: int) -> tuple[CardPlay, ...]:
        """Return the plays that a side has drafted, which are its secret."""
        return tuple(self._plans[side].plays) if side in self._plans else ()

    def places(self, side: int) -> list[int]:
        """Return the slot in a side's whole hand of each card that it keeps, and then of each drafted one."""
        kept, drafted = slots_in_hand(self._game, side, self.drafted(side))
        return [*kept, *drafted]

    def why_asked_again(self, side: int) -> str:
        """Return why a side's order was handed back, or "". This may name a card that it still holds."""
        return self._reasons.get(side, "")

    def give(self, side: int, order: CardOrder) -> None:
        """Take a side's order, and carry out as much of it as the game is ready for."""
        self._reasons.pop(side, None)
        if self._is_asked_to_discard(side):
            self._discard_and_draw(side, order.discards)
        plan = self._plans.setdefault(side, _Plan())
        plan.plays += [order.play] if order.play else []
        plan.ending = order.ending
        self.advance()

    def withdraw(self, side: int, play: CardPlay) -> None:
        self._plans[side].plays.remove(play)

    def clear(self) -> None:
        self._plans.clear()
        self._reasons.clear()

    def advance(self) -> None:
        """Give every answer that is due, and forget the plan of a side whose time for cards has passed."""
        self._give_answers()
        game = self._game
        self._plans = {
            side: plan for side, plan in self._plans.items() if game.ruleset.card_time(game.now, side)
        }

    def _give_answers(self) -> None:
        while decision := self._game.decision:
            side = decision.prompt.side
            if self._is_asked_to_discard():
                if not self._has_only_to_draw(decision):
                    return
                self._answer(decision.passes()[0], True)
            elif side in self._plans and _is_time_to_play(decision):
                self._follow(side, self._plans[side], decision)
            else:
                return

    @property
    def _game(self) -> AnyGame:
        return self._game_of()

    def _is_asked_to_discard(self, side: int | None = None) -> bool:
        """Return whether the pending decision is a side's choice of discards, or with None, anyone's."""
        game, decision = self._game, self._game.decision
        if decision is None or not decision.prompt.is_about_cards or side not in (None, decision.prompt.side):
            return False
        time = game.ruleset.card_time(game.now, decision.prompt.side)
        return time is not None and time.stage is CardStage.DISCARD

    def _has_only_to_draw(self, decision: Decision[Any]) -> bool:
        """Return whether a person has nothing to discard, and no opponent to keep the new cards from."""
        is_alone = not (self._game.is_hotseat or self._game.computer_to_answer)
        return is_alone and not any(option.card for option in decision.options)

    def _discard_and_draw(self, side: int, slots: frozenset[int]) -> None:
        is_begun = False
        for slot in sorted(slots, reverse=True):  # so that the other cards keep their places
            if self._is_asked_to_discard(side) and (option := self._option_for(slot)):
                self._answer(Pick(option.id), is_begun)
                is_begun = True
        if self._is_asked_to_discard(side) and self._game.decision:
            self._answer(self._game.decision.passes()[0], is_begun)

    def _follow(self, side: int, plan: _Plan, decision: Decision[Any]) -> None:
        """Make a plan's next play, or else end the plan."""
        if plan.plays:
            play = plan.plays.pop(0)
            if obstacle := self._obstacle_to(side, play):
                self._hand_back(side, _not_played(play, obstacle, plan.plays))
            else:
                self._play(side, play)
        elif plan.ending is Ending.ASK_AGAIN:
            self._hand_back(side, "You wanted to decide at this point.")
        else:
            del self._plans[side]
            if plan.ending is Ending.DONE:
                self._answer(decision.passes()[0], False)

    def _hand_back(self, side: int, reason: str) -> None:
        del self._plans[side]
        self._reasons[side] = reason

    def _obstacle_to(self, side: int, play: CardPlay) -> str:
        """Return why a play is no longer legal, or "" if it is."""
        game, hand = self._game, self._game.scene.sides[side].hand or ()
        if play.card not in hand:
            return "it has left your hand"
        reach = game.ruleset.card_reach(game.now, side, hand.index(play.card), play.use)
        if play.target and play.target.id not in [target.id for target in reach.targets]:
            return f"it can no longer be played on {play.target.label}"
        return "" if reach.verdict else reach.verdict.text[:1].lower() + reach.verdict.text[1:]

    def _play(self, side: int, play: CardPlay) -> None:
        hand = self._game.scene.sides[side].hand or ()
        option = self._option_for(hand.index(play.card), play.use)
        assert option is not None
        self._answer(Pick(option.id), False)
        if play.target:
            self._answer(Pick(play.target.id), True)

    def _option_for(self, slot: int, use: int | None = None) -> Option | None:
        """Return the pending option for one use of a card, or with None, the first for that card."""
        for option in self._game.decision.options if self._game.decision else ():
            if option.card and option.card[0] == slot and use in (None, option.card[1]):
                return option
        return None


def _is_time_to_play(decision: Decision[Any]) -> bool:
    return decision.prompt.is_about_cards or any(option.card for option in decision.options)


def _not_played(play: CardPlay, obstacle: str, later: list[CardPlay]) -> str:
    kept = f" You also still hold {and_list(each.card.name for each in later)}." if later else ""
    return f"{play.card.name} was not played: {obstacle}.{kept}"
