"""Resolving what damage has queued: wrecks, falling masonry, collapses and dropped objectives."""

from collections.abc import Awaitable, Callable

from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.steps import transports
from game.systems.eggzone.rules.steps.damage import garrison_damage
from game.systems.eggzone.rules.steps.damage.wrecks import roll_for_wreck
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.play import Play

BailOut = Callable[[Play, ModelId], Awaitable[None]]
"""A step that disembarks a wreck's passengers. It is passed in, because `movement` imports this module."""


async def resolve(play: Play, bail_out: BailOut) -> None:
    """Resolve each destroyed model and then each damaged garrison, oldest first, until none is left.

    Each may cause more losses, which join the queues.
    """
    while play.now.state.unresolved_losses or play.now.state.unresolved_damage:
        state = play.now.state
        if state.unresolved_losses:
            await _resolve_next_wreck(play, bail_out)
        else:
            play.now = play.now.replace(unresolved_damage=state.unresolved_damage[1:])
            await garrison_damage.resolve_garrison_damage(play, *state.unresolved_damage[0])
    transports.lose_squads_in_holding(play)
    objectives.resolve_dropped_objectives(play)


async def _resolve_next_wreck(play: Play, bail_out: BailOut) -> None:
    """Remove the first destroyed model in the queue, after any crash and its passengers' escape."""
    battle, active = play.now, play.now.state.active_squads
    model, *later = battle.state.unresolved_losses
    # A position with a wreck is valid only while a squad is active. If none is, use the wreck's squad.
    play.now = battle.replace(
        unresolved_losses=tuple(later), active_squads=active or (battle.models[model].squad,)
    )
    crashes = battle.models[model].flying and battle.unit(model).type is UnitType.AIRCRAFT  # 5.4
    if crashes or battle.passengers(model):
        roll_for_wreck(play, model)
    if play.now.passengers(model):
        objectives.drop_from_wreck(play, model)
        await bail_out(play, model)
    play.now = play.now.without([model]).replace(active_squads=active)
