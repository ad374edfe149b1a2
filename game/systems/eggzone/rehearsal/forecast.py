"""A plan, played to the end many times by the computer, and how those games ended."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from threading import Thread
from typing import Any

from game import registry
from game.bot.advice import Strength
from game.bot.playout import play_out, seat
from game.bot.simulation import Breakdown, attempt
from game.bot.statistics import Record
from game.bot.workers import LostWorker, WorkerPool, cores
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rehearsal.planned_flights import FlightOrders
from game.systems.eggzone.rehearsal.playing import game_of
from game.systems.eggzone.rules.overlays.flights import Flight

_MOST_WORKERS = 8  # each holds a copy of the program


@dataclass(frozen=True)
class Ending:
    winner: int | None
    vp: tuple[int, int]
    alive: frozenset[str]  # models
    arrived: frozenset[str]  # aircraft that finished their flights as drawn


@dataclass(frozen=True)
class Rollout:
    """All of a plan that bears on a game, as plain data for another process."""

    ruleset: str
    setup: Any
    state: Any
    flights: Mapping[str, Flight]
    player: str

    @staticmethod
    def of(plan: Plan, player: str) -> "Rollout":
        """Raises `InputError` for a plan that cannot be played."""
        game = game_of(plan, Dice(0))
        flights = {aircraft: flight for aircraft, flight in plan.flights.items() if flight.verdict}
        return Rollout(plan.ruleset.name, game.setup, plan.now.state, flights, player)

    def play(self, seed: int) -> Ending:
        game = Game(registry.rulesets()[self.ruleset], self.setup, Step(Checkpoint(self.state, Dice(seed))))
        players = [FlightOrders(self.flights, player) for player in seat([self.player] * 2, seed)]
        arrived: set[str] = set()
        for _ in play_out(game, players, thorough=False):
            arrived |= players[0].arrived(game.now)
        assert game.outcome is not None
        alive = frozenset(filter(game.now.is_alive, game.now.models))
        return Ending(game.outcome.winner, game.scene.vp, alive, frozenset(arrived))


@dataclass(frozen=True)
class Fate:
    squad: str
    survives: float  # the share of games that it ends with any model
    models_left: float  # on average


@dataclass(frozen=True)
class Spread:
    """Some endings, from one side's point of view."""

    plan: Plan
    side: int
    endings: tuple[Ending, ...]

    @property
    def record(self) -> Record:
        return Record.of(None if own.winner is None else own.winner == self.side for own in self.endings)

    @property
    def margins(self) -> Counter[int]:
        """Games, by its lead in VP."""
        return Counter(own.vp[self.side] - own.vp[1 - self.side] for own in self.endings)

    @property
    def fates(self) -> list[Fate]:
        battle = self.plan.now
        return [self._fate(squad) for squad in battle.squads_of(battle.of_side(self.side))]

    def vp(self, side: int) -> float:
        return _mean([own.vp[side] for own in self.endings])

    def arrivals(self, aircraft: str) -> float:
        return _mean([aircraft in own.arrived for own in self.endings])

    def _fate(self, squad: str) -> Fate:
        models = self.plan.now.members(squad)
        left = [len(own.alive.intersection(models)) for own in self.endings]
        return Fate(squad, _mean([count > 0 for count in left]), _mean(left))


class Forecast:
    """The games are played in other processes, and `endings` grows as they finish."""

    def __init__(self, plan: Plan, strength: Strength, seed: int, is_wanted: Callable[[], bool]) -> None:
        """`is_wanted` is asked after each game, in case whoever asked has gone without a word."""
        self.plan, self.strength = plan, strength
        self.rollout = Rollout.of(plan, strength.value)
        self.endings: list[Ending] = []
        self.troubles: list[str] = []
        self.asked = 0
        self._next_seed, self._is_wanted = seed, is_wanted
        self._run: tuple[WorkerPool[Ending | Breakdown], Thread] | None = None

    @property
    def is_running(self) -> bool:
        return self._run is not None and self._run[1].is_alive()

    def is_of(self, plan: Plan) -> bool:
        """Its name, notes and arrows make no difference to a game."""
        mine, theirs = ((own.now.state, own.now.setup, own.waypoints) for own in (self.plan, plan))
        return mine == theirs

    def spread(self, side: int) -> Spread:
        return Spread(self.plan, side, tuple(self.endings))

    def play(self, games: int) -> None:
        """So many more. It does not wait for them."""
        self.stop()
        seeds = range(self._next_seed, self._next_seed + games)
        self._next_seed, self.asked = seeds.stop, len(self.endings) + games
        play: Callable[[int], Ending | Breakdown] = partial(attempt, self.rollout.play)
        workers = WorkerPool(play, min(games, cores(), _MOST_WORKERS), low_priority=True)
        self._run = workers, Thread(target=self._gather, args=(workers, seeds), daemon=True)
        self._run[1].start()

    def stop(self) -> None:
        if self._run:
            workers, gatherer = self._run
            workers.stop()
            gatherer.join()
        self._run = None

    def _gather(self, workers: WorkerPool[Ending | Breakdown], seeds: range) -> None:
        with workers:
            try:
                for game in workers.results(seeds):
                    if isinstance(game, Breakdown):
                        self.troubles.append(str(game))
                    else:
                        self.endings.append(game)
                    if not self._is_wanted():
                        return
            except LostWorker as loss:
                self.troubles.append(str(loss))


def _mean(figures: list[int]) -> float:
    return fmean(figures) if figures else 0.0
