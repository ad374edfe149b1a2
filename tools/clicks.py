"""Counts the clicks, drags and keys that two people would need to play as the computer does."""

import environment

from game.engine.game import AnyGame
from game.systems.eggzone.rules.decisions.prompts import PromptKind

if __name__ == "__main__":
    environment.enter()

from collections import Counter
from collections.abc import Iterator
from typing import Any

from game import new_game
from game.bot.playout import seat
from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import Assign, Decision, Move
from game.systems.eggzone.rules.steps.shooting.squad_fire import TOPIC as EMPTY_GARRISONS

_GAMES = 10


def inputs(game: AnyGame, seed: int) -> Iterator[str]:
    """Each by its purpose. A drag on a model picks its battlegroup and its squad on the way."""
    players, is_picking, is_hand_open = seat(["bot"] * 2, seed), False, False
    while decision := game.decision:
        prompt, answer = decision.prompt, players[decision.prompt.side].answer(decision, game.now)
        is_card = any(own.card and Pick(own.id) == answer for own in decision.options)
        if is_card or prompt.kind in (PromptKind.CARDS, PromptKind.CARD_TARGET, PromptKind.DISCARD):
            yield from ["Cards"] * (1 + (is_card and not is_hand_open))
        elif not prompt.picks_who_acts:
            if is_picking and not _starts_with_a_drag(game, answer):
                yield "Picking who acts"
            yield from _answering(decision, answer)
        is_picking, is_hand_open = prompt.picks_who_acts and not is_card, is_card
        game.answer(answer)


def _starts_with_a_drag(game: AnyGame, answer: Answer) -> bool:
    moved = {route.piece for route in answer.routes} if isinstance(answer, Moves) else set()
    return any(token.at for key, token in game.scene.tokens.items() if key in moved)


def _answering(decision: Decision[Any], answer: Answer) -> list[str]:
    """What the window proposes takes one key. Anything else is drafted first."""
    if isinstance(decision, Move):
        return ["Moving"] * (1 + (isinstance(answer, Moves) and answer.routes != decision.opening()))
    if decision.prompt.topic == EMPTY_GARRISONS and not isinstance(answer, Shots):
        return ["Declining to shell an empty garrison"]
    if isinstance(decision, Assign):
        changed = set(answer.shots) - set(decision.opening().shots) if isinstance(answer, Shots) else ()
        return ["Shooting"] * (1 + len({shot.target for shot in changed}))
    return ["Other choices"]


if __name__ == "__main__":
    counts = Counter(own for seed in range(_GAMES) for own in inputs(new_game(seed=seed), seed))
    for purpose, count in [*counts.most_common(), ("In all", counts.total())]:
        print(f"{purpose:40}{count / _GAMES:6.0f}")
