"""What a weapon can be aimed at, and the one place where that is converted to and from a saved `Shot`."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from game.engine.answers import Shot, Shots
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.state.battle import Battle


class AirlockTarget(Struct, frozen=True):
    """An airlock as the target of an attack (Z3.6)."""

    airlock: int  # the index of its terrain piece


Target = UnitId | AirlockTarget


class AimedShot(NamedTuple):
    """One weapon of one model, aimed at a target. It is the rules' typed form of the engine's `Shot`."""

    model: ModelId
    weapon: int  # its index among the model's weapons
    target: Target


def target_id(target: Target) -> str:
    """Return the string by which saves and the window know a target."""
    return f"airlock {target.airlock}" if isinstance(target, AirlockTarget) else target


def find_target(battle: Battle, id: str) -> Target:
    """Return the target that has an id. Any id that is not an airlock's is taken for a unit's."""
    airlocks = map(AirlockTarget, battle.deck.plan.airlocks)
    return next((airlock for airlock in airlocks if target_id(airlock) == id), UnitId(id))


def read_shots(battle: Battle, answer: Shots) -> list[AimedShot]:
    return [
        AimedShot(ModelId(shot.piece), shot.weapon, find_target(battle, shot.target)) for shot in answer.shots
    ]


def as_answer(shots: Iterable[AimedShot]) -> Shots:
    return Shots(tuple(Shot(shot.model, shot.weapon, target_id(shot.target)) for shot in shots))
