"""Coherency: the smaller part of a squad that ends a move split up is removed as a casualty (1.8)."""

from collections.abc import Mapping

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Removed
from game.engine.marks import Ring, Tone
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.movement.coherency import coherency_of, is_coherent, largest_groups
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.headlines import mishap, remove_models
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point


async def enforce_coherency(play: Play, squad: SquadId, planned: Mapping[ModelId, Point]) -> None:
    """Remove the models that are not in the squad's largest coherent group. The owner breaks a tie.

    `planned` is where each model was meant to end its move. The test uses those places, so that losses to
    reaction fire on the way never break coherency. A squad in `State.split` is exempt.
    """
    battle = play.now
    if squad in battle.state.split:
        if battle.on_table(squad) == battle.members(squad) and is_coherent(battle, squad):
            end_exemption(play, squad)
        return
    dp = {model: battle.models[model].dp if model in battle.models else 0 for model in planned}
    largest = largest_groups(planned, dp, coherency_of(battle, squad))
    living_groups = ([model for model in group if dp[model]] for group in largest)
    choices = [group for group in living_groups if group]
    if not choices:
        return
    options = [
        Option(
            group[0],
            "Keep " + ", ".join(map(battle.name, group)),
            pieces=tuple(group),
            marks=tuple(Ring(planned[model], battle.unit(model).radius + 0.2, Tone.GOOD) for model in group),
        )
        for group in choices
    ]
    side = battle.squads[squad].side
    hint = "The squad has split into equal parts, and only one survives (1.8)."
    kept = await Choose(
        Prompt(PromptKind.KEEP_MODELS, side, "choose which models to keep", hint, subject=squad), options
    )
    survivors = next(group for group in choices if group[0] == kept.option)
    for model in planned:
        if dp[model] and model not in survivors:
            text = f"{play.now.name(model)} is out of coherency, and is lost"
            play.log(
                Event(
                    text, "1.8", side, effect=Removed((model,), planned[model]), mishap=mishap([model], "1.8")
                )
            )
            remove_models(play, [model], "1.8")


def end_exemption(play: Play, squad: SquadId) -> None:
    """Make a squad keep coherency again, if it was exempt for having been split up."""
    play.now = play.now.replace(split=tuple(other for other in play.now.state.split if other != squad))
