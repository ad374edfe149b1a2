"""The registry of rulesets: the one place that imports them by name."""

from game.engine.saves import Rulesets
from game.rules.deadzone.ruleset import DEADZONE
from game.rules.deathzap.ruleset import DEATHZAP
from game.rules.eggzone.ruleset import EGG_ZONE
from game.rules.field_setup.ruleset import FIELD_SETUP
from game.rules.zone_mortalis.ruleset import ZONE_MORTALIS

RULESETS: Rulesets = {own.name: own for own in (EGG_ZONE, FIELD_SETUP, ZONE_MORTALIS, DEATHZAP, DEADZONE)}
