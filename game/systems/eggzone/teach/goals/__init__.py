"""The goals of Egg Zone. Importing each module enters its own in the book."""

from game.systems.eggzone.teach.goals import deeds, fire, ground, missions
from game.systems.eggzone.teach.goals.book import GOALS

__all__ = ["GOALS", "deeds", "fire", "ground", "missions"]
