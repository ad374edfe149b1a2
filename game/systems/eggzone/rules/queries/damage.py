"""The numbers for damaged and destroyed garrisons (8.2, 8.4.2, 8.5.11).

`steps.damage` rolls the dice.
"""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId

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


def area_collapse_energy(armour: int) -> int:
    """Return the energy of the hits on a model in an area garrison that is destroyed (8.5.11).

    One more than its armour is exactly what damages on 4+ and doubles on 6.
    """
    return armour + 1
