"""The referee's tools, with which the players overrule the rules by agreement (1.2, 1.3)."""

from game.engine.answers import Route
from game.engine.edits import Award, Change, Relocate, Remove, Wound
from game.engine.events import Event, Moved, Removed
from game.engine.sides import add_for_side
from game.systems.eggzone.rules.queries.referee import RULE, with_activation_reset
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage
from game.systems.eggzone.rules.steps.headlines import remove_models
from game.systems.eggzone.rules.steps.play import Play
from game.words import with_sign


def apply_change(play: Play, change: Change) -> None:
    """Apply and log a referee's change: award VP, or move, remove, damage or heal a model."""
    battle = play.now = with_activation_reset(play.now)
    match change:
        case Award(side, points):
            play.now = battle.replace(awarded=add_for_side(battle.state.awarded, side, points))
            _log(play, f"{with_sign(points)} VP for {battle.side_name(side)}")
        case Relocate(piece, to):
            model = ModelId(piece)
            play.now = battle.with_model(model, at=to)
            model_state = battle.models[model]
            _log(
                play,
                f"{battle.name(model)} is moved",
                Moved((Route(model, (battle.at(model), to), model_state.facing),), model_state.flying),
            )
        case Remove(piece):
            model = ModelId(piece)
            _log(play, f"removed {battle.names_with_cargo(model)}", Removed((model,)))
            remove_models(play, [model], RULE)
        case Wound(piece, damage) if damage > 0:
            model = ModelId(piece)
            _log(play, f"{damage} damage to {battle.name(model)}")
            apply_damage(play, model, damage, RULE)
        case Wound(piece, damage):
            model = ModelId(piece)
            dp = min(battle.models[model].dp - damage, battle.unit(model).dp)
            play.now = battle.with_model(model, dp=dp)
            _log(play, f"{battle.name(model)} is healed to {dp} DP")


def _log(play: Play, text: str, effect: Moved | Removed | None = None) -> None:
    play.log(Event(f"Referee: {text}", RULE, also=("1.2",), effect=effect))
