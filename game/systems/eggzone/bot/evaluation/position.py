"""One side's reading of one position. It lasts for one decision."""

from functools import cached_property
from random import Random

import numpy as np

from game.bot import noise
from game.systems.eggzone.bot.difficulty import Skill
from game.systems.eggzone.bot.evaluation.firepower import Firepower
from game.systems.eggzone.bot.evaluation.grid import Chart, chart_of
from game.systems.eggzone.bot.evaluation.travel import Travel
from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.bot.mission.assignments import Postings
from game.systems.eggzone.rules.state.battle import Battle
from game.table.rays import Floats


class Outlook:
    def __init__(self, battle: Battle, side: int, skill: Skill, seed: str) -> None:
        self.battle, self.side, self.skill, self._seed = battle, side, skill, seed
        self.stakes = Stakes(battle, skill.zeal)

    @cached_property
    def chart(self) -> Chart:
        return chart_of(self.battle.terrain)

    @cached_property
    def firepower(self) -> Firepower:
        return Firepower(self.stakes, self.chart, self.side)

    @cached_property
    def travel(self) -> Travel:
        return Travel(self.battle, self.chart, self.side)

    @cached_property
    def postings(self) -> Postings:
        return Postings(self.stakes, self.travel, self.side, self.whim, self.skill.uses_empty_aircraft)

    def of(self, battle: Battle) -> "Outlook":
        return Outlook(battle, self.side, self.skill, self._seed)

    def chance(self, subject: str) -> Random:
        return Random(noise.number(self._seed, subject))

    def whim(self, subject: str) -> float:
        """A factor near 1. It is the same all game, so that a weak player errs without dithering."""
        return 1 + self.skill.whim * noise.error(self._seed, subject)

    def blur(self, subject: str) -> Floats | float:
        """Points to add to each cell. They are the same all turn."""
        if not self.skill.blur:
            return 0.0
        rng = np.random.default_rng(noise.number(self._seed, f"{subject} {self.battle.state.turn}"))
        return rng.random(len(self.chart.xs)) * self.skill.blur
