"""The shooting in an order: before the move or after it, and why a target cannot be shot."""

from collections.abc import Iterator
from typing import Any

from game.engine.answers import Shots
from game.engine.decisions import Decision
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture
from game.match.orders.wishes import Wishes
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


def has_shot_first(order: Order, decision: Decision[Any]) -> bool:
    """Return whether a decision is a move that was put off until the squad's shots had been rolled."""
    was_asked = any(part.decision.prompt.key == decision.prompt.key for part in order.parts)
    return was_asked and bool(order.targets) and any(option.id == "stay" for option in decision.options)


def interpret(order: Order, gesture: Gesture) -> Iterator[Wishes | Verdict] | None:
    """Return the refusal for a click on an enemy, if the order has no volley to aim at it."""
    battle: Battle = order.after
    target = ModelId(gesture.piece or "")
    is_enemy = target in battle.models and battle.side_of(target) != order.start.side
    if gesture.is_drag or not is_enemy or order.volleys:
        return None
    squad = battle.models[ModelId(order.piece)].squad
    aimed = ShootingDecision.of_squad(battle, squad).aim(Shots(()), target)
    no_shot = refused("1.9", f"{battle.squad_name(squad)} has no shot in this activation")
    return iter([aimed if isinstance(aimed, Verdict) else no_shot])
