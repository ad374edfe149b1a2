"""What follows from damage: wrecks, masonry, collapses and dropped objectives, however long the chain."""

from collections.abc import Awaitable, Callable

from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.steps import transports
from game.systems.eggzone.rules.steps.damage import collapse
from game.systems.eggzone.rules.steps.damage.wrecks import roll_for_wreck
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.play import Play

BailOut = Callable[[Play, ModelId], Awaitable[None]]
"""Gets the passengers out of a wreck. That is a move, which can itself cause losses."""


async def resolve(play: Play, bail_out: BailOut) -> None:
    """Each loss once, in the order that they arose."""
    while play.now.state.fallen or play.now.state.shaken:
        state = play.now.state
        if state.fallen:
            await _wreck(play, bail_out)
        else:
            play.now = play.now.replace(shaken=state.shaken[1:])
            await collapse.shake(play, *state.shaken[0])
    transports.lose_squads_in_holding(play)
    objectives.resolve_dropped_objectives(play)


async def _wreck(play: Play, bail_out: BailOut) -> None:
    battle, active = play.now, play.now.state.active
    model, *later = battle.state.fallen
    # A wreck stands only while some squad is active. If a card or the referee made it, that is its own.
    play.now = battle.replace(fallen=tuple(later), active=active or (battle.models[model].squad,))
    crashes = battle.models[model].flying and battle.unit(model).type is UnitType.AIRCRAFT  # 5.4
    if crashes or battle.passengers(model):
        roll_for_wreck(play, model)
        await bail_out(play, model)
    play.now = play.now.without([model]).replace(active=active)
