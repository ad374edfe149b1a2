"""Forecasts: the computer plays a plan to the end many times, and the results are added up."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from threading import Thread

from game import registry
from game.bot.advice import Strength
from game.bot.playout import make_players, play_out
from game.bot.simulation import GameCrash, attempt
from game.bot.statistics import WinRecord
from game.bot.workers import LostWorker, WorkerPool, cores
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rehearsal.planned_flights import PlannedFlightPlayer
from game.systems.eggzone.rehearsal.playing import game_from_plan
from game.systems.eggzone.rules.overlays.flights import Flight
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import State

_MAX_WORKERS = 8  # each holds a copy of the program


@dataclass(frozen=True)
class ForecastGame:
    """How one game of a forecast ended."""

    winner: int | None
    vp: tuple[int, int]
    alive: frozenset[ModelId]  # the models that survived
    arrived: frozenset[ModelId]  # aircraft that finished their flights as drawn


@dataclass(frozen=True)
class Rollout:
    """All of a plan that bears on a game, as plain data that can be sent to another process."""

    ruleset: str
    setup: Setup
    state: State
    flights: Mapping[ModelId, Flight]
    player: str

    @staticmethod
    def of(plan: Plan, player: str) -> "Rollout":
        """Return a plan's rollout. Raise `InputError` if the plan cannot be played."""
        game_from_plan(plan, Dice(0))  # only to check that it can be played
        flights = {aircraft: flight for aircraft, flight in plan.flights.items() if flight.verdict}
        return Rollout(plan.ruleset.name, plan.now.setup, plan.now.state, flights, player)

    def play(self, seed: int) -> ForecastGame:
        """Play one game to its end, with the same kind of player on both sides."""
        game = Game(registry.rulesets()[self.ruleset], self.setup, Step(Checkpoint(self.state, Dice(seed))))
        players = [
            PlannedFlightPlayer(self.flights, player) for player in make_players([self.player] * 2, seed)
        ]
        arrived: set[ModelId] = set()
        for _ in play_out(game, players, thorough=False):
            arrived |= players[0].arrived(game.now)
        assert game.outcome is not None
        alive = frozenset(filter(game.now.is_alive, game.now.models))
        return ForecastGame(game.outcome.winner, game.scene.vp, alive, frozenset(arrived))


@dataclass(frozen=True)
class SquadSurvival:
    """How well one squad survives the games of a forecast."""

    squad: SquadId
    survives: float  # the share of games in which at least one of its models survives
    models_left: float  # on average


@dataclass(frozen=True)
class ForecastSummary:
    """The results of a forecast's games so far, from one side's point of view."""

    plan: Plan
    side: int
    games: tuple[ForecastGame, ...]

    @property
    def record(self) -> WinRecord:
        return WinRecord.of(
            None if result.winner is None else result.winner == self.side for result in self.games
        )

    @property
    def margins(self) -> Counter[int]:
        """Count the games by the side's lead in VP."""
        return Counter(result.vp[self.side] - result.vp[1 - self.side] for result in self.games)

    @property
    def survival(self) -> list[SquadSurvival]:
        battle = self.plan.now
        return [self._survival(squad) for squad in battle.squads_of(battle.living_models(self.side))]

    def vp(self, side: int) -> float:
        """Return a side's average VP."""
        return _mean([result.vp[side] for result in self.games])

    def arrivals(self, aircraft: ModelId) -> float:
        """Return the share of games in which an aircraft finished its flight as drawn."""
        return _mean([aircraft in result.arrived for result in self.games])

    def _survival(self, squad: SquadId) -> SquadSurvival:
        models = self.plan.now.members(squad)
        left = [len(result.alive.intersection(models)) for result in self.games]
        return SquadSurvival(squad, _mean([count > 0 for count in left]), _mean(left))


class Forecast:
    """Many games played from one plan, in other processes.

    Call `play` to start some. `games` grows as they finish, and `summary` adds up those so far.
    """

    def __init__(self, plan: Plan, strength: Strength, seed: int, is_wanted: Callable[[], bool]) -> None:
        """Prepare to play a plan. After each game `is_wanted` is called, and False stops the rest."""
        self.plan, self.strength = plan, strength
        self.rollout = Rollout.of(plan, strength.value)
        self.games: list[ForecastGame] = []
        self.errors: list[str] = []
        self.games_wanted = 0
        self._next_seed, self._is_wanted = seed, is_wanted
        self._run: tuple[WorkerPool[ForecastGame | GameCrash], Thread] | None = None

    @property
    def is_running(self) -> bool:
        return self._run is not None and self._run[1].is_alive()

    def applies_to(self, plan: Plan) -> bool:
        """Tell whether the forecast holds for a plan. Its name, notes and arrows make no difference."""
        mine, theirs = ((each.now.state, each.now.setup, each.waypoints) for each in (self.plan, plan))
        return mine == theirs

    def summary(self, side: int) -> ForecastSummary:
        return ForecastSummary(self.plan, side, tuple(self.games))

    def play(self, games: int) -> None:
        """Start some more games, and return without waiting for them."""
        self.stop()
        seeds = range(self._next_seed, self._next_seed + games)
        self._next_seed, self.games_wanted = seeds.stop, len(self.games) + games
        play: Callable[[int], ForecastGame | GameCrash] = partial(attempt, self.rollout.play)
        workers = WorkerPool(play, min(games, cores(), _MAX_WORKERS), low_priority=True)
        self._run = workers, Thread(target=self._gather, args=(workers, seeds), daemon=True)
        self._run[1].start()

    def stop(self) -> None:
        if self._run:
            workers, gatherer = self._run
            workers.stop()
            gatherer.join()
        self._run = None

    def _gather(self, workers: WorkerPool[ForecastGame | GameCrash], seeds: range) -> None:
        with workers:
            try:
                for game in workers.results(seeds):
                    if isinstance(game, GameCrash):
                        self.errors.append(str(game))
                    else:
                        self.games.append(game)
                    if not self._is_wanted():
                        return
            except LostWorker as loss:
                self.errors.append(str(loss))


def _mean(figures: list[int]) -> float:
    return fmean(figures) if figures else 0.0
