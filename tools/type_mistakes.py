"""Mistakes that the type check must catch. Nothing runs this file.

Strict mypy fails on a `type: ignore` that is not needed, so it fails here if any line becomes acceptable.
"""

from game.engine.decisions import Prompt
from game.records import replace
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.state.battle import Battle as BoardingBattle


def egg_zone_mistakes(battle: Battle, model: ModelId) -> None:
    battle.replace(actived=())  # type: ignore[call-arg]
    battle.replace(turn="three")  # type: ignore[arg-type]
    battle.with_model(model, flyng=True)  # type: ignore[call-arg]
    replace(battle.state, actived=())  # type: ignore[call-arg]
    battle.members(model)  # type: ignore[arg-type]
    Prompt("let out", 0, "choose who comes out")  # type: ignore[arg-type]


def skirmish_mistakes(battle: BoardingBattle) -> None:
    battle.replace_turn(actd=())  # type: ignore[call-arg]
    battle.members(next(iter(battle.models)))  # type: ignore[arg-type]
