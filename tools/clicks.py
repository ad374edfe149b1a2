"""Counts the clicks, drags and keys that two people would need to play as the computer does."""

import environment

if __name__ == "__main__":
    environment.enter()

from collections import Counter
from collections.abc import Iterator
from typing import Any

from game import new_game
from game.bot.playout import make_players
from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import Assign, Decision, Move
from game.engine.game import AnyGame
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.steps.shooting.squad_fire import TOPIC as EMPTY_GARRISONS

_GAMES = 10


def inputs(game: AnyGame, seed: int) -> Iterator[str]:
    """Play a game, and yield the purpose of each click, drag or key that a person would have needed.

    Picking who acts costs nothing if a drag follows, since dragging a model picks its battlegroup and squad.
    """
    players = make_players(["bot"] * 2, seed)
    is_picking = is_hand_open = False
    while decision := game.decision:
        prompt, answer = decision.prompt, players[decision.prompt.side].answer(decision, game.now)
        is_card = any(option.card and Pick(option.id) == answer for option in decision.options)
        if is_card or prompt.kind in (PromptKind.CARDS, PromptKind.CARD_TARGET, PromptKind.DISCARD):
            if is_card and not is_hand_open:
                yield "Cards"  # to open the hand
            yield "Cards"
        elif not prompt.picks_who_acts:
            if is_picking and not _starts_with_a_drag(game, answer):
                yield "Picking who acts"
            yield from _inputs_to_answer(decision, answer)
        is_picking, is_hand_open = prompt.picks_who_acts and not is_card, is_card
        game.answer(answer)


def _starts_with_a_drag(game: AnyGame, answer: Answer) -> bool:
    moved = {route.piece for route in answer.routes} if isinstance(answer, Moves) else set()
    return any(token.at for key, token in game.scene.tokens.items() if key in moved)


def _inputs_to_answer(decision: Decision[Any], answer: Answer) -> list[str]:
    """Return the inputs for one answer. The window's proposal takes one key, and each change one more."""
    if isinstance(decision, Move):
        is_changed = isinstance(answer, Moves) and answer.routes != decision.opening()
        return ["Moving", "Moving"] if is_changed else ["Moving"]
    if decision.prompt.topic == EMPTY_GARRISONS and not isinstance(answer, Shots):
        return ["Declining to shell an empty garrison"]
    if isinstance(decision, Assign):
        changed = set(answer.shots) - set(decision.opening().shots) if isinstance(answer, Shots) else ()
        return ["Shooting"] * (1 + len({shot.target for shot in changed}))
    return ["Other choices"]


if __name__ == "__main__":
    counts = Counter(purpose for seed in range(_GAMES) for purpose in inputs(new_game(seed=seed), seed))
    for purpose, count in [*counts.most_common(), ("In all", counts.total())]:
        print(f"{purpose:40}{count / _GAMES:6.0f}")
