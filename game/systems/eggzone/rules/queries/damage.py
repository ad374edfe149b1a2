"""Which of a squad's models takes damage that is aimed at none of them."""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


def most_damaged_model(battle: Battle, squad: SquadId) -> ModelId:
    """Return a squad's most damaged model on the table.

    Among equals it prefers one with no objective, and then the last, since a commander is in the first.
    """
    return min(
        reversed(battle.on_table(squad)),
        key=lambda model: (battle.models[model].dp, battle.objectives_carried_by([model])),
    )
