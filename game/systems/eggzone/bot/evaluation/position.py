"""One side's evaluation of one position, which all of the computer's tactics draw on."""

from functools import cached_property
from random import Random

import numpy as np

from game.bot import noise
from game.systems.eggzone.bot.difficulty import Difficulty
from game.systems.eggzone.bot.evaluation.firepower import Firepower
from game.systems.eggzone.bot.evaluation.grid import TableGrid, grid_of
from game.systems.eggzone.bot.evaluation.travel import TravelTimes
from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.bot.mission.assignments import Assignments
from game.systems.eggzone.rules.state.battle import Battle
from game.table.rays import Floats


class Evaluation:
    """What the computer works out about a position, from one side's point of view.

    One is made for each decision and handed to the tactics. Its parts are worked out when first asked for.
    """

    def __init__(self, battle: Battle, side: int, difficulty: Difficulty, seed: str) -> None:
        self.battle, self.side, self.difficulty, self._seed = battle, side, difficulty, seed
        self.values = PointValues(battle, difficulty.vp_weight)

    @cached_property
    def grid(self) -> TableGrid:
        return grid_of(self.battle.terrain, self.battle.rules)

    @cached_property
    def firepower(self) -> Firepower:
        return Firepower(self.values, self.grid, self.side)

    @cached_property
    def travel(self) -> TravelTimes:
        return TravelTimes(self.battle, self.grid, self.side)

    @cached_property
    def assignments(self) -> Assignments:
        return Assignments(
            self.values, self.travel, self.side, self.noise_factor, self.difficulty.uses_empty_aircraft
        )

    def for_battle(self, battle: Battle) -> "Evaluation":
        """Return the same player's evaluation of another position."""
        return Evaluation(battle, self.side, self.difficulty, self._seed)

    def rng(self, subject: str) -> Random:
        """Return a random generator that depends only on the player's seed and the subject."""
        return Random(noise.number(self._seed, subject))

    def noise_factor(self, subject: str) -> float:
        """Return a factor near 1 by which the player misjudges the subject.

        It is the same all game, so that a weak player makes mistakes without changing its mind.
        """
        return 1 + self.difficulty.choice_noise * noise.error(self._seed, subject)

    def place_noise(self, subject: str) -> Floats | float:
        """Return the points by which the player misjudges each cell. They are the same all turn."""
        if not self.difficulty.place_noise:
            return 0.0
        rng = np.random.default_rng(noise.number(self._seed, f"{subject} {self.battle.state.turn}"))
        return rng.random(len(self.grid.xs)) * self.difficulty.place_noise
