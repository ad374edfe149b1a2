"""A squad's shooting: directing all its weapons, firing them and resolving the losses (3.2)."""

from dataclasses import replace

from game.engine.answers import Shots
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.resolution import fire

TOPIC = "empty garrisons"
"""The topic of a shooting decision with nothing but empty garrisons to shoot at, which lessons decline."""


async def shoot(play: Play, squad: SquadId, moment: FiringMoment = FiringMoment.AFTER_MOVE) -> bool:
    """Ask a squad for its shots, if it has any, and fire them. Return whether it fired."""
    decision = ShootingDecision.of_squad(play.now, squad, moment)
    if not decision.has_shot():
        return False
    if moment is FiringMoment.AFTER_MOVE and not decision.can_harm_an_enemy():
        hint = "It can harm no enemy from here. Click a garrison to shell it."
        decision.prompt = replace(decision.prompt, topic=TOPIC, hint=hint)
    if not isinstance(answer := await decision, Shots):
        return False
    fire(play, decision.aims_for(answer))
    await resolve_losses(play)
    return True
