"""The goals that Egg Zone's lessons can set.

Importing each module adds its goals to `GOALS`. A sentence is tried against them in the order that they were
added.
"""

from game.systems.eggzone.teach.goals import actions, locations, missions, shooting
from game.systems.eggzone.teach.goals.phrasebook import GOALS

__all__ = ["GOALS", "actions", "locations", "missions", "shooting"]
