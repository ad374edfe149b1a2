"""A squad's shooting, from the aiming to the last wreck."""

from game.engine.answers import Shots
from game.rules.eggzone.battle import Play
from game.rules.eggzone.movement import settle_losses
from game.rules.eggzone.shooting import fire
from game.rules.eggzone.volley import Volley


async def shoot(play: Play, squad: str, hold: str = "") -> bool:
    """Gives whether it fired. Nobody is asked who has no shot."""
    volley = Volley.of_squad(play.now, squad, hold)
    if not volley.has_shot() or not isinstance(answer := await volley, Shots):
        return False
    fire(play, volley.aims_for(answer))
    await settle_losses(play)
    return True
