"""The registry of rulesets: the one place that imports them by name."""

from game.engine.saves import Rulesets
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS

RULESETS: Rulesets = {own.name: own for own in (EGG_ZONE, FIELD_SETUP, ZONE_MORTALIS, DEATHZAP, DEADZONE)}
