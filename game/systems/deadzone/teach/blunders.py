"""Warnings of legal answers that a player will probably regret. Their numbers come from the rules."""

from typing import Any

from game.engine.answers import Answer, Pick
from game.engine.decisions import Decision
from game.engine.marks import percent
from game.engine.verdict import Verdict
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.actions.shooting import shots_of
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Aggression
from game.teach.subject import Blunder


def _bombs_a_friend(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of a blast that would reach a friend (D6.3).

    Blazing Away without a blast gets no warning, since firing into a melee is how a friend gets out of it.
    """
    match action := _picked_action(decision, answer):
        case ThrowGrenade():
            blast = action.blast(battle, action.square)
        case BlazeAway() if action.blast:
            blast = action.blast
        case _:
            return None
    friends = [model for model in blast.victims if battle.side_of(model) == action.side]
    if not friends:
        return None
    friend = max(friends, key=blast.pin_chance)
    text = (
        f"The blast would reach {len(friends)} of your own models. "
        f"It pins {battle.name(friend)} {percent(blast.pin_chance(friend))} of the time."
    )
    return Verdict(True, "D6.3", text, blast.pin_chance(friend))


def _enrages_a_shooter(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of enraging a model that has a shot (D7.4).

    One that fights at least as well as it shoots gets no warning, since the player may well mean it.
    """
    action = _picked_action(decision, answer)
    if not isinstance(action, GetMean) or (action.before, action.after) != (
        Aggression.ALERT,
        Aggression.ENRAGED,
    ):
        return None
    profile = battle.profile(action.model)
    shot = next((option for option in shots_of(battle, action.model, is_free=True) if option.verdict), None)
    is_a_fighter = profile.fight and profile.shoot and profile.fight <= profile.shoot
    if shot is None or is_a_fighter or battle.engaged_with(action.model):
        return None
    text = (
        f"Once enraged, {action.name} may not Aim or Shoot. "
        f"From here, a shot kills {battle.name(shot.target)} {percent(shot.odds[-1])} of the time."
    )
    return Verdict(True, "D7.4", text, shot.odds[-1])


BLUNDERS: tuple[Blunder[Battle], ...] = _bombs_a_friend, _enrages_a_shooter


def _picked_action(decision: Decision[Any], answer: Answer) -> ModelAction | None:
    return (
        decision.actions.get(answer.option)
        if isinstance(decision, ActionMenu) and isinstance(answer, Pick)
        else None
    )
