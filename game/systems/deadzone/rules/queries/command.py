"""Who commands a side, and how many models it may activate in a turn (D3.1)."""

from game.systems.deadzone.rules.army.forces import Role
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId


def commander(battle: Battle, side: int) -> ModelId:
    """D3.1: the best leader, or with none the next in rank."""
    return max(
        battle.living_models(side),
        key=lambda own: (battle.profile(own).role is Role.LEADER, sum(battle.profile(own).command)),
    )


def command_total(battle: Battle, side: int) -> int:
    return max(sum(battle.profile(commander(battle, side)).command), 1) if battle.living_models(side) else 0
