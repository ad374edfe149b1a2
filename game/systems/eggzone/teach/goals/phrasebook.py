"""The phrasebook that Egg Zone's goals are added to. It starts with the goals that every game shares."""

from game.teach.goals import COMMON_GOALS

GOALS = COMMON_GOALS.copy()
