"""What the normal computer would choose, and how far a drafted answer is from that."""

from collections import Counter
from typing import Any

import msgspec

from game.bot.playout import make_players
from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import Decision, Move
from game.engine.game import AnyGame
from game.engine.ruleset import Position
from game.match.orders.dictation import Dictation
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.queries.movement.endings import (
    Land,
    PlainMove,
    ending_of,
    finish_of,
    is_in_the_open,
)
from game.table.measure import Point, distance, middle_of

TOLERANCE = 1.0  # inches between the middle of a squad and where the computer would have put it


class Computer:
    """The normal computer for both sides, which remembers its answers."""

    def __init__(self, seed: int) -> None:
        self._players = make_players(["bot"] * 2, seed)
        self._answers: dict[tuple[str, bytes], Answer] = {}

    def answer(self, decision: Decision[Any], now: Position) -> Answer:
        key = decision.prompt.key + decision.prompt.title, msgspec.msgpack.encode(now.state)
        if key not in self._answers:
            self._answers[key] = self._players[decision.prompt.side].answer(decision, now)
        return self._answers[key]

    def answer_in(self, game: AnyGame) -> Answer:
        """Return the answer to a game's pending decision, from what its side may know."""
        assert game.decision is not None
        return self.answer(game.decision, game.ruleset.seen_by(game.now, game.decision.prompt.side, game.now))

    def order(self, planner: AnyPlanner, start: Forecast) -> Order | None:
        """Return the next squad's whole order, or None if the computer passes or plays a card."""
        dictation = Dictation(planner, start)
        while (asked := dictation.asked) and asked.decision:
            dictation.answer(self.answer(asked.decision, asked.now))
        return dictation.order


def difference(decision: Decision[Any], given: Answer, wanted: Answer) -> int:
    """Return in how many ways two answers are different choices, which is 0 if they are the same.

    Moves must end in the same way, and within `TOLERANCE`. Volleys must fire the same weapons at the same
    targets, though it does not matter which of a squad's like models takes which.
    """
    if given == wanted:
        return 0
    if isinstance(decision, Move):
        (finish, place), (wanted_finish, goal) = (outcome(decision, one) for one in (given, wanted))
        is_near = place == goal or bool(place and goal and distance(place, goal) <= TOLERANCE)
        return (finish != wanted_finish) + 2 * (not is_near)
    if isinstance(given, Shots) or isinstance(wanted, Shots):
        fired, wanted_fired = _fired(given), _fired(wanted)
        return max((fired - wanted_fired).total(), (wanted_fired - fired).total())
    return 1


def outcome(decision: Move, answer: Answer) -> tuple[str, Point | None]:
    """Return how a move ends, and where its middle then is, if that matters."""
    if isinstance(answer, Pick):
        if not isinstance(decision, SquadMoveDecision) or decision.leg.arrives or answer.option != "stay":
            return answer.option, None
        places = [decision.leg.battle.at(piece) for piece in decision.pieces]
        return finish_of(Land() if decision.leg.is_landed else PlainMove()), middle_of(places)
    assert isinstance(answer, Moves)
    if isinstance(decision, AttackRunDecision):
        return answer.finish, answer.routes[0].path[1]
    ending = ending_of(answer.finish)
    if ending is not None and not is_in_the_open(ending):
        return answer.finish, None
    return answer.finish, middle_of([route.path[-1] for route in answer.routes])


def words_for(decision: Decision[Any], answer: Answer) -> str:
    """Return a few words on what an answer chooses."""
    if isinstance(answer, Shots):
        fired = sorted(_fired(answer).items())
        return ", ".join(f"{count} of weapon {weapon} at {target}" for (weapon, target), count in fired)
    if isinstance(answer, Moves) and isinstance(decision, Move):
        finish, place = outcome(decision, answer)
        return f"{finish} at ({place[0]:.1f}, {place[1]:.1f})" if place else finish
    return answer.option if isinstance(answer, Pick) else str(answer)


def _fired(answer: Answer) -> Counter[tuple[int, str]]:
    shots = answer.shots if isinstance(answer, Shots) else ()
    return Counter((shot.weapon, shot.target) for shot in shots)
