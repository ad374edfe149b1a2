"""The book that Egg Zone's goals are entered in."""

from game.teach.goals import COMMON_GOALS

GOALS = COMMON_GOALS.copy()
