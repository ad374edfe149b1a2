"""Losing the models that end a move out of coherency (1.8)."""

from collections.abc import Mapping

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Removed
from game.engine.marks import Ring, Tone
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent, largest_groups
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point


async def lose_stragglers(play: Play, squad: SquadId, planned: Mapping[ModelId, Point]) -> None:
    """Test a squad by where its move was meant to end, since losses to fire on the way never break it."""
    before = play.now
    if squad in before.state.split:
        if before.on_table(squad) == before.members(squad) and is_coherent(before, squad):
            play.now = before.replace(split=tuple(other for other in before.state.split if other != squad))
        return
    dp = {model: before.models[model].dp if model in before.models else 0 for model in planned}
    choices = [
        living
        for group in largest_groups(planned, dp, before.squads[squad].unit.traits.link)
        if (living := [m for m in group if dp[m]])
    ]
    if not choices:
        return
    options = [
        Option(
            group[0],
            "Keep " + ", ".join(map(before.name, group)),
            pieces=tuple(group),
            marks=tuple(Ring(planned[model], before.unit(model).radius + 0.2, Tone.GOOD) for model in group),
        )
        for group in choices
    ]
    side, hint = (
        before.squads[squad].side,
        "The squad has split into equal parts, and only one survives (1.8).",
    )
    kept = await Choose(
        Prompt(PromptKind.KEEP_MODELS, side, "choose which models to keep", hint, subject=squad), options
    )
    survivors = next(group for group in choices if group[0] == kept.option)
    for model in planned:
        if dp[model] and model not in survivors:
            text = f"{play.now.name(model)} is out of coherency, and is lost"
            play.log(Event(text, "1.8", side, effect=Removed((model,), planned[model])))
            play.now = play.now.without([model])
