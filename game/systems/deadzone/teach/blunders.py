"""Legal answers that a player will most likely regret. Every figure comes from the rules' own queries."""

from typing import Any

from game.engine.answers import Answer, Pick
from game.engine.decisions import Decision
from game.engine.marks import percent
from game.engine.verdict import Verdict
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import Throw
from game.systems.deadzone.rules.actions.menu import Menu
from game.systems.deadzone.rules.actions.shooting import shots_of
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Aggression
from game.teach.subject import Blunder


def _bombs_a_friend(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """D6.3. Plain Blazing Away is let by, since firing into a melee is how a friend gets out of it."""
    match deed := _deed(decision, answer):
        case Throw():
            blast = deed.blast(battle, deed.square)
        case BlazeAway() if deed.blast:
            blast = deed.blast
        case _:
            return None
    friends = [model for model in blast.victims if battle.side_of(model) == deed.side]
    if not friends:
        return None
    friend = max(friends, key=blast.pinning)
    text = (
        f"The blast would reach {len(friends)} of your own models. "
        f"It pins {battle.name(friend)} {percent(blast.pinning(friend))} of the time."
    )
    return Verdict(True, "D6.3", text, blast.pinning(friend))


def _enrages_a_shooter(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """D7.4. One that fights at least as well as it shoots may well mean it."""
    deed = _deed(decision, answer)
    if not isinstance(deed, GetMean) or (deed.before, deed.after) != (Aggression.ALERT, Aggression.ENRAGED):
        return None
    profile = battle.profile(deed.model)
    shot = next((own for own in shots_of(battle, deed.model, is_free=True) if own.verdict), None)
    is_a_fighter = profile.fight and profile.shoot and profile.fight <= profile.shoot
    if shot is None or is_a_fighter or battle.engaged_with(deed.model):
        return None
    text = (
        f"Once enraged, {deed.name} may not Aim or Shoot. "
        f"From here, a shot kills {battle.name(shot.target)} {percent(shot.odds[-1])} of the time."
    )
    return Verdict(True, "D7.4", text, shot.odds[-1])


BLUNDERS: tuple[Blunder[Battle], ...] = _bombs_a_friend, _enrages_a_shooter


def _deed(decision: Decision[Any], answer: Answer) -> Deed | None:
    return (
        decision.deeds.get(answer.option) if isinstance(decision, Menu) and isinstance(answer, Pick) else None
    )
