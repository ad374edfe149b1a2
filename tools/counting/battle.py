"""Playing one battle through the window, and counting its inputs."""

import gc
import os
import tempfile
from collections import Counter
from typing import NamedTuple

from counting.audit import Audit
from counting.cards import give_cards
from counting.choices import Computer
from counting.hands import Hands
from counting.orders import give_orders
from counting.questions import answer_question
from counting.window import Window
from game import new_game
from game.app.spare_time import collect_if_due
from game.ui.dialogs import Dialog


class Count(NamedTuple):
    """What one battle took."""

    seed: int
    inputs: Counter[str]  # by purpose
    misses: list[str]


class Player:
    """Someone at the window who makes the computer's choices, for both sides."""

    def __init__(self, hands: Hands, computer: Computer, one_at_a_time: bool = False) -> None:
        self._hands, self._computer, self._one_at_a_time = hands, computer, one_at_a_time
        self._audit = Audit(hands.window.game, computer)

    def go_on(self) -> None:
        """Give the inputs for whatever the window asks next, and check what the game has made of them."""
        self._give_inputs()
        for miss in self._audit.misses():
            self._hands.miss(miss.words)

    def _give_inputs(self) -> None:
        hands, computer, session = self._hands, self._computer, self._hands.window.session
        if isinstance(hands.window.app.screens[-1], Dialog):
            hands.purpose = "Agreeing to a warning"
            hands.click("dialog/yes")
            return
        stop = session.match.interruption
        if session.draft or (stop and stop.side == session.side):  # so none of its orders is waiting
            self._audit.expect(session.side, ())
        if give_cards(hands, computer):
            return
        if session.draft and give_orders(hands, computer, self._audit, session.draft, self._one_at_a_time):
            return
        assert session.view.decision is not None
        answer_question(hands, session.view.decision, computer.answer_in(hands.window.game))


def count_a_battle(seed: int, one_at_a_time: bool = False, is_traced: bool = False) -> Count:
    """Play a quick battle from its briefing to its end, with the standard settings and nothing saved."""
    gc.set_threshold(50_000)  # the search makes many objects and few cycles
    with tempfile.TemporaryDirectory() as os.environ["EGGZONE_HOME"]:
        hands = Hands(Window(game := new_game(seed=seed)), is_traced)
        player = Player(hands, Computer(seed), one_at_a_time)
        hands.purpose = "Other questions"
        hands.enter()  # the briefing
        while game.decision:
            player.go_on()
            collect_if_due()  # as the window does whenever it is idle
    return Count(seed, hands.inputs, hands.misses)
