"""A squad's shooting, from the aiming to the last wreck."""

from dataclasses import replace

from game.engine.answers import Shots
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, Volley
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.resolution import fire

TOPIC = "empty garrisons"


async def shoot(play: Play, squad: SquadId, moment: FiringMoment = FiringMoment.AFTER_MOVE) -> bool:
    """Gives whether it fired. Nobody is asked who has no shot."""
    volley = Volley.of_squad(play.now, squad, moment)
    if not volley.has_shot():
        return False
    if moment is FiringMoment.AFTER_MOVE and not volley.has_prey():
        hint = "It can harm no enemy from here. Click a garrison to shell it."
        volley.prompt = replace(volley.prompt, topic=TOPIC, hint=hint)
    if not isinstance(answer := await volley, Shots):
        return False
    fire(play, volley.aims_for(answer))
    await settle_losses(play)
    return True
