"""Finding, in a game's history, the recap and the turn's report that are due at its present decision."""

from bisect import bisect_left

from game.engine.answers import Faces
from game.engine.decisions import Choose, Throw
from game.engine.events import HeadlineKind
from game.engine.game import Answered, AnyGame, Step
from game.engine.players import Person
from game.engine.replay import Replay
from game.engine.scene import Scene
from game.engine.story.recap import Recap, recap_of
from game.engine.story.turn_report import TurnReport, turn_report


class Chronicle:
    """Tells what has just happened in a game. All that it gives out is public.

    It reads only the history, so it is as right after an undo or a load as in play. A scene takes some
    milliseconds to work out, so it asks for few, and keeps them from one decision to the next.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._replay: Replay | None = None
        self._turn: tuple[int, Step[object], TurnReport] | None = None  # a turn's last step, and its index

    def is_of(self, game: AnyGame) -> bool:
        return game is self._game

    def recap(self) -> Recap | None:
        """Return what the other side has done since the deciding side last played, if that has yet to act.

        There is none for a decision in the middle of the other side's activation, such as reaction fire.
        It never spans two turns, and one from the last turn ends with the side's first answer in this.
        """
        game, steps = self._game, self._game.steps
        if game.decision is None or isinstance(game.decision, Throw) or game.scene.is_setting_up:
            return None
        side = game.decision.prompt.side
        if game.scene.sides[1 - side].acting or _player_of(steps[-1]) == 1 - side:
            return None
        if steps[-1].inputs and not isinstance(
            game.decision, Choose
        ):  # it has picked a squad, and is drafting
            return None
        last = next((i for i in reversed(range(len(steps))) if _player_of(steps[i]) == 1 - side), None)
        if last is None:
            return None
        replay = self._read()
        own = [i for i in range(last + 1, len(steps)) if _player_of(steps[i]) == side]
        end = own[0] if own else replay.last
        if own and any(_has_action(step) or _has_card(step) for step in steps[end:]):
            return None
        if any(replay.acting(i) for i in own if i < len(steps) - 1):
            return None  # it has had an activation since, and did nothing with it
        first = next((i + 1 for i in reversed(range(last)) if _player_of(steps[i]) == side), 0)
        deeds = (i for i in reversed(range(first, last + 1)) if _has_action(steps[i]) or _has_card(steps[i]))
        latest = replay.scene(next(deeds, last))
        if latest.is_setting_up or (own and latest.turn < game.scene.turn):
            return None
        if not _has_come(replay.scene(first), latest.turn):  # it usually has, and a search takes many scenes
            first = bisect_left(
                range(last), True, first, key=lambda i: _has_come(replay.scene(i), latest.turn)
            )
        after = replay.scene(end) if own else game.scene
        recap = recap_of(1 - side, replay.scene(first), after, replay.events(first, end))
        return recap if recap.deeds else None

    def turn_report(self) -> TurnReport | None:
        """Return the report on the last turn, until a person answers or the computer acts in the next."""
        game, steps = self._game, self._game.steps
        if game.decision is None or game.scene.is_setting_up or game.scene.turn <= 1:
            return None
        self._find_last_turn(steps)
        if self._turn is None:
            return None
        last, _, report = self._turn
        return None if any(map(self._ends_report, steps[last + 1 :])) else report

    def _find_last_turn(self, steps: list[Step[object]]) -> None:
        turn = self._game.scene.turn
        if self._turn:
            last, step, report = self._turn
            if report.number == turn - 1 and last < len(steps) and steps[last] is step:
                return
        replay, self._turn = self._read(), None
        latest = next((i for i in reversed(range(len(steps))) if self._ends_report(steps[i])), None)
        if latest is not None and _has_come(replay.scene(latest), turn):
            return  # no report is due, and the search for one would take many scenes
        if end := _start_of_turn(replay, turn):
            report = turn_report(replay.scene(_start_of_turn(replay, turn - 1)), replay.scene(end))
            self._turn = end - 1, steps[end - 1], report

    def _read(self) -> Replay:
        self._replay = Replay(self._game, self._replay)
        return self._replay

    def _ends_report(self, step: Step[object]) -> bool:
        """Return whether a person answers in a step or the computer acts. A catastrophe is neither."""
        return bool(_choices(step)) and (_has_action(step) or self._has_persons_answer(step))

    def _has_persons_answer(self, step: Step[object]) -> bool:
        said = (given for given in _choices(step) if not given.continues_order)
        return any(isinstance(self._game.players[given.side], Person) for given in said)


def report_at(replay: Replay, position: int) -> TurnReport | None:
    """Return the report on the turn that ends at a position of a replay, if one does."""
    if position == 0 or (before := replay.scene(position - 1)).is_setting_up:
        return None
    after = replay.scene(position)
    if after.turn == before.turn and not (position == replay.last and replay.is_played_out):
        return None
    return turn_report(replay.scene(_start_of_turn(replay, before.turn)), after)


def _start_of_turn(replay: Replay, turn: int) -> int:
    """Return the first position of a turn, which is 0 if the history starts later."""
    return bisect_left(range(replay.last), True, key=lambda i: _has_come(replay.scene(i), turn))


def _has_come(scene: Scene, turn: int) -> bool:
    return scene.turn >= turn and not scene.is_setting_up


def _choices(step: Step[object]) -> list[Answered]:
    """Return the answers that players chose in a step, which leaves out real dice and standing orders."""
    answers = (given for given in step.inputs if isinstance(given, Answered))
    return [given for given in answers if not given.by_order and not isinstance(given.answer, Faces)]


def _player_of(step: Step[object]) -> int | None:
    """Return the side that a step belongs to, which is the first to choose anything in it."""
    return next((given.side for given in _choices(step)), None)


def _has_action(step: Step[object]) -> bool:
    return any(event.moves_or_fires or event.dealt for event in step.events)


def _has_card(step: Step[object]) -> bool:
    return any(event.headline and event.headline.kind is HeadlineKind.CARD for event in step.events)
