"""Who commands a side, and how many models it may activate in a turn (D3.1)."""

from game.systems.deadzone.rules.army.forces import Role
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId


def commander(battle: Battle, side: int) -> ModelId:
    """Return the model that commands a side: its best leader, or else the model with most Command (D3.1)."""
    return max(
        battle.living_models(side),
        key=lambda model: (battle.profile(model).role is Role.LEADER, sum(battle.profile(model).command)),
    )


def command_total(battle: Battle, side: int) -> int:
    """Return how many models a side may activate in one turn. It is at least 1 while any is alive."""
    return max(sum(battle.profile(commander(battle, side)).command), 1) if battle.living_models(side) else 0
