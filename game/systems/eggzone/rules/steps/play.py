"""`Play` for Egg Zone: the position (`now`), the dice and the log, which every step is given."""

from game.engine import ruleset
from game.systems.eggzone.rules.state.battle import Battle

Play = ruleset.Play[Battle]
