"""The goals of Egg Zone. Importing each module enters its own in the book."""

from game.teach.eggzone.goals import deeds, fire, ground, missions
from game.teach.eggzone.goals.book import GOALS

__all__ = ["GOALS", "deeds", "fire", "ground", "missions"]
