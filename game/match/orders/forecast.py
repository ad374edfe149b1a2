"""A copy of a game that looks ahead, as one side knows it and with no luck either way."""

from collections.abc import Callable
from typing import Any

from game.bot.snapshot import DecisionSnapshot, take_snapshot
from game.engine.answers import Answer, Shots
from game.engine.decisions import Assign, Decision
from game.engine.game import AnyGame, Game, Step
from game.engine.ruleset import AnyRuleset, Position
from game.engine.scene import Scene
from game.engine.slow_work import Slowly, at_once

GoesOn = Callable[[Any], bool]
"""A function that says whether a forecast is to play the step that starts at a position."""


class _ShortGame(Game[Position]):
    """A game that stops at the first checkpoint from which it is not to go on."""

    def __init__(self, ruleset: AnyRuleset, setup: object, step: Step[object], goes_on: GoesOn) -> None:
        self._goes_on = goes_on
        super().__init__(ruleset, setup, step)

    def has_ended(self) -> bool:
        return super().has_ended() or (bool(self.history) and not self._goes_on(self.now))


class Forecast:
    """One moment of a game that is only being imagined. It never changes: `after` gives a later one.

    It holds none of the enemy's secrets, and none of the dice to come. Each roll shows the face that its rule
    assumes, so that shots miss and tests are passed. The enemy declines every chance to react, and
    takes the default where it must answer.
    """

    def __init__(self, game: _ShortGame, side: int, goes_on: GoesOn, ended: Position | None = None) -> None:
        self.side, self.ruleset = side, game.ruleset
        self.now: Any = game.now  # the game's own planner knows its type
        self.ended = ended  # the position at which the last answer ended its step, if it did
        is_own = game.decision is not None and game.decision.prompt.side == side
        self.decision: Decision[Any] | None = game.decision if is_own else None
        self._setup, self._step, self._goes_on = game.setup, game.step, goes_on
        self._standing_orders = game.orders
        self._game: _ShortGame | None = game
        self._scene: Scene | None = None

    @staticmethod
    def of(game: AnyGame, goes_on: GoesOn, scene: Scene | None = None) -> "Forecast":
        """Return a forecast of a game at its pending decision, for the side that is to answer.

        If that side's `scene` is at hand, it need not be made again.
        """
        assert game.decision is not None
        copy = _ShortGame(game.ruleset, game.setup, take_snapshot(game).step, goes_on)
        side = game.decision.prompt.side
        # The real game will not ask what one of the side's standing orders answers.
        copy.orders = {key: order for key, order in game.orders.items() if key[0] == side}
        forecast = Forecast(copy, side, goes_on)
        forecast._scene = scene
        return forecast

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or self.ruleset.scene(self.now)
        return self._scene

    @property
    def has_scene(self) -> bool:
        """Whether its scene, which is slow to make, has been made."""
        return self._scene is not None

    @property
    def snapshot(self) -> DecisionSnapshot:
        """Its decision as plain data, to put to the computer."""
        return DecisionSnapshot(self.ruleset.name, self._setup, self._step)

    def after(self, answer: Answer) -> "Forecast":
        """Return the forecast that follows an answer. Raises `IllegalAnswer` if the rules refuse it."""
        return at_once(self.after_slowly(answer))

    def after_slowly(self, answer: Answer) -> Slowly["Forecast"]:
        """Do the same as `after`, with pauses."""
        # A running game cannot be copied. The first to ask takes it over, and any other replays the step.
        game = self._game or _ShortGame(self.ruleset, self._setup, self._step, self._goes_on)
        game.orders = self._standing_orders
        self._game, steps_before = None, len(game.history)
        yield
        if isinstance(answer, Shots) and isinstance(game.decision, Assign):  # a replay has to aim afresh
            yield from game.decision.prepare_aims()
        game.answer(answer)
        while (asked := game.decision) and asked.prompt.side != self.side:
            yield
            if not asked.passes():
                yield from asked.prepare()
            game.answer(asked.passes()[0] if asked.passes() else asked.default())
        ended = None
        if len(game.history) > steps_before:
            ended = self.ruleset.view(self._setup, game.steps[steps_before + 1].checkpoint.state)
        return Forecast(game, self.side, self._goes_on, ended)
