"""Plays quick battles through the window, as the normal computer would for both sides, and counts the inputs.

It fails if a game takes more than the goal on average, or if any choice could not be given.
"""

import os
import sys
import tempfile

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from argparse import ArgumentParser
from collections import Counter

from counting.cards import give_cards
from counting.choices import Computer
from counting.hands import Hands
from counting.orders import give_orders
from counting.questions import answer_question
from counting.window import Window

from game import new_game
from game.ui.dialogs import Dialog

GOAL = 350


def play(seed: int, one_at_a_time: bool = False, turns: int = 99) -> Hands:
    """Play one battle, or its first few turns, and return the hands that did."""
    window, computer = Window(game := new_game(seed=seed)), Computer(seed)
    hands = Hands(window)
    hands.purpose = "Other questions"
    hands.enter()  # the briefing
    while game.decision and game.now.state.turn <= turns:
        _go_on(hands, computer, one_at_a_time)
    return hands


def _go_on(hands: Hands, computer: Computer, one_at_a_time: bool) -> None:
    """Give the inputs for whatever the window asks next."""
    session = hands.window.session
    if isinstance(hands.window.app.screens[-1], Dialog):
        hands.purpose = "Agreeing to a warning"
        hands.click("dialog/yes")
    elif give_cards(hands, computer):
        return
    elif not (session.draft and give_orders(hands, computer, session.draft, one_at_a_time)):
        assert session.view.decision is not None
        answer_question(
            hands, session.view.decision, computer.answer(session.view.decision, session.view.now)
        )


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--one-at-a-time", action="store_true", help="confirm each squad's order by itself")
    args = parser.parse_args()
    inputs, misses = Counter[str](), Counter[str]()
    for seed in range(args.seed, args.seed + args.games):
        with tempfile.TemporaryDirectory() as os.environ["EGGZONE_HOME"]:
            hands = play(seed, args.one_at_a_time)
        print(
            f"Seed {seed}: {hands.inputs.total()} inputs, {hands.misses.total()} choices missed", flush=True
        )
        inputs, misses = inputs + hands.inputs, misses + hands.misses
    for purpose, count in [*inputs.most_common(), ("In all", inputs.total())]:
        print(f"{purpose:40}{count / args.games:6.1f}")
    for kind, count in misses.most_common():
        print(f"Missed in all: {count} of “{kind}”")
    return 0 if inputs.total() <= GOAL * args.games and not misses else 1


if __name__ == "__main__":
    sys.exit(main())
