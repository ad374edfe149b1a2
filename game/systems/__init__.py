"""The only list of the games. To add one, give it a folder here, and add its `SYSTEM` to this list."""

from game import registry
from game.systems import deadzone, deathzap, eggzone, zone_mortalis

registry.register(eggzone.SYSTEM, zone_mortalis.SYSTEM, deathzap.SYSTEM, deadzone.SYSTEM)
