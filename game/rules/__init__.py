"""The registry of rulesets: the one place that imports them by name."""

from game.engine.saves import Rulesets
from game.rules.eggzone.ruleset import EGG_ZONE

RULESETS: Rulesets = {EGG_ZONE.name: EGG_ZONE}
