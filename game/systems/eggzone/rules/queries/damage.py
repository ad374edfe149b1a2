"""The numbers for destroyed transports (4.5), aircraft (5.6, 5.7) and garrisons (8.2, 8.4.2, 8.5.11).

`steps.damage` rolls the dice.
"""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId

BURNS_ON = 5  # in a burning wreck, each of a passenger's DP is lost on this roll (4.5)
IMPLODES_ON = 4  # in an imploding wreck, a passenger is destroyed on this roll (4.5)
CRASH_ACCURACY = 3  # a model under a crashing aircraft is hit on this roll (5.6)
EXPLOSION_RADIUS = 4  # how far an exploding aircraft reaches, in inches (5.7)
EXPLOSION_DAMAGES_ON = 6  # the explosion's hits damage on this roll (5.7)
# What the log says of a destroyed ground transport, and of an aircraft, for each severity.
WRECK_TEXTS = "is wrecked", "burns", "implodes"
CRASH_TEXTS = "makes an emergency landing", "explodes and crash-lands", "is blown apart"
MASONRY_ON = 5  # falling masonry hits a squad on this roll, made for each point of damage (8.2)
MASONRY_ENERGY = 4
BURIED_ON = 2  # everything in a destroyed building is destroyed too on this roll (8.4.2)


def most_damaged_model(battle: Battle, squad: SquadId) -> ModelId:
    """Return a squad's most damaged model on the table.

    Among equals it prefers one with no objective, and then the last, since a commander is in the first.
    """
    return min(
        reversed(battle.on_table(squad)),
        key=lambda model: (battle.models[model].dp, battle.objectives_carried_by([model])),
    )


def severity_of(face: int) -> int:
    """Return the row of the wreck table (4.5) or the crash table (5.6) that a die gives.

    It is 0 for a 1, which harms nobody, 1 for a 2 or 3, and 2 for a 4 to 6.
    """
    if face == 1:
        return 0
    return 1 if face <= 3 else 2


def crash_energy(severity: int) -> int:
    """Return the energy of the hit on models under a crashing aircraft: 10 or 11, by severity (5.6)."""
    return 9 + severity


def area_collapse_energy(armour: int) -> int:
    """Return the energy of the hits on a model in an area garrison that is destroyed (8.5.11).

    One more than its armour is exactly what damages on 4+ and doubles on 6.
    """
    return armour + 1
