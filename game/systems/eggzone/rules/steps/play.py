"""The hold that a step has on an Egg Zone game. Only the steps have one, so only they can change a game."""

from game.engine import ruleset
from game.systems.eggzone.rules.state.battle import Battle

Play = ruleset.Play[Battle]
