"""Picking up, passing, dropping and extracting objectives (2.3, 8.5.7, 9.2.3 to 9.2.5)."""

from collections.abc import Mapping

from game.engine.announcements import announce
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, HeadlineKind, Removed
from game.engine.marks import Tone, Zone
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.objectives import (
    can_carry,
    carried_with_cargo,
    least_damaged_model,
    objective_name,
    pass_range,
    pick_ups,
    receivers,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.systems.eggzone.rules.steps.headlines import about_model
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Path, inches
from game.words import with_verb


def give_objective(play: Play, index: int, model: ModelId, verb: str, rule: str) -> None:
    """Make a model the carrier of an objective. `verb` is for the log, such as "picks up"."""
    battle = play.now
    play.now = battle.with_objective(
        index, status=ObjectiveStatus.CARRIED, carrier=model, squad=battle.models[model].squad
    )
    play.log(
        Event(
            f"{battle.name(model)} {verb} {objective_name(index)}",
            rule,
            battle.side_of(model),
            also=("9.2.4",),
        )
    )


def drop_from_wreck(play: Play, wreck: ModelId) -> None:
    """Drop the objectives of a wreck and of those who died in it, so that its survivors can pick them up."""
    for index in play.now.objectives_carried_by([wreck]):
        play.now = play.now.with_objective(
            index, status=ObjectiveStatus.DROPPED, carrier=None, at=play.now.at(wreck)
        )
    resolve_dropped_objectives(play)


def resolve_dropped_objectives(play: Play) -> None:
    """Settle the objectives whose carriers have been destroyed.

    Each lies where its carrier was. One in a garrison is picked up at once by infantry there (8.5.7).
    """
    for i, objective in enumerate(play.now.state.objectives):
        if objective.status in (ObjectiveStatus.DROPPED, ObjectiveStatus.FALLING):
            play.now = play.now.with_objective(i, status=ObjectiveStatus.LYING)
            play.log(Event(f"{objective_name(i)} is dropped", "8.5.7", detail=True))
        if play.now.state.objectives[i].status is ObjectiveStatus.LYING and (
            squad := _squad_to_pick_up(play.now, i)
        ):
            give_objective(play, i, least_damaged_model(play.now, squad), "picks up", "8.5.7")


def pick_up_objectives(play: Play, squad: SquadId, paths: Mapping[ModelId, Path]) -> None:
    """Pick up the objectives that a squad has come near enough to on its paths (9.2.3).

    This also applies `Battle.after_move`, by which the field set-up moves its markers.
    """
    play.now, events = play.now.after_move(paths)
    play.log(*events)
    for index, model, rule in pick_ups(play.now, squad, paths):
        give_objective(play, index, model, "picks up", rule)


async def offer_to_pass_objective(play: Play, squad: SquadId, rule: str = "9.2.3") -> ModelId | None:
    """Offer to pass one of a squad's objectives to a friend in reach.

    Return the model that passed it, if one did.
    """
    battle = play.now
    if not (index_by_model := receivers(battle, squad)):
        return None
    indexes, reach = sorted(set(index_by_model.values())), pass_range(battle, squad)
    options = [
        Option(
            model,
            f"Pass {'it' if len(indexes) == 1 else objective_name(index)} to {battle.name(model)}",
            pieces=tuple(battle.on_table(battle.models[model].squad)),
        )
        for model, index in index_by_model.items()
    ]
    keep = Option("keep", "Keep it" if len(indexes) == 1 else "Keep them", is_pass=True)
    prompt = Prompt(
        PromptKind.PASS_OBJECTIVE,
        battle.squads[squad].side,
        f"pass {' or '.join(map(objective_name, indexes))} on?",
        f"To a friend within {inches(reach)}.",
        referee_may_edit=True,
        subject=squad,
    )
    carriers = [battle.state.objectives[index].carrier for index in indexes]
    zones = [Zone(battle.origin(carrier).buffer(reach), Tone.OWN) for carrier in carriers if carrier]
    # After a move, keeping it comes first. In a garrison, the player has already asked to hand it out.
    options = [keep, *options] if rule == "9.2.3" else [*options, keep]
    chosen = (await Choose(prompt, options, zones)).option
    if chosen == "keep":
        return None
    index = index_by_model[ModelId(chosen)]
    give_objective(play, index, ModelId(chosen), "is handed", rule)
    return battle.state.objectives[index].carrier


def surrender_objective(play: Play, squad: SquadId, victor: SquadId | None) -> None:
    """Give the objectives that a broken squad has in its garrison to friends there, or the victor (7.9.4)."""
    if (garrison := play.now.garrison_of(squad)) is None:
        return
    candidates = list(garrisons.squads_in(play.now, garrison, play.now.squads[squad].side))
    if victor:
        candidates.append(victor)
    present = [other for other in candidates if other != squad and play.now.garrison_of(other) == garrison]
    for index in play.now.objectives_carried_by(play.now.on_table(squad)):
        if taker := next((other for other in present if can_carry(play.now, other)), None):
            give_objective(play, index, least_damaged_model(play.now, taker), "takes over", "7.9.4")


def extract_objectives(play: Play, squad: SquadId) -> None:
    """Take a squad off the table with its objectives. The squad may come back, but they stay off (2.3)."""
    battle, side = play.now, play.now.squads[squad].side
    models = battle.on_table(squad)
    text = squad_does(battle, squad, "leaves the battlefield")
    play.log(Event(text, "2.3", side, effect=Removed(tuple(models))))
    for i in carried_with_cargo(battle, models):
        carrier = battle.state.objectives[i].carrier
        assert carrier is not None
        holder = battle.models[carrier].squad
        play.now = play.now.with_objective(i, status=ObjectiveStatus.EXTRACTED, carrier=None, squad=holder)
        play.log(Event(f"{battle.side_name(side)} has extracted {objective_name(i)}", "9.2.5", side))
        title = with_verb(battle.side_name(side), f"extracts {objective_name(i)}")
        text = squad_does(battle, squad, "carries it to safety.")
        announce(play, about_model(battle, models[0], HeadlineKind.EXTRACTION, title, text))
    for model in models:
        play.now = play.now.with_model(model, at=None, flying=False)


def _squad_to_pick_up(battle: Battle, index: int) -> SquadId | None:
    """Return the squad in the garrison that picks up an objective lying there, if there is one.

    The squad that last had it comes first, then its friends, and then the enemy.
    """
    objective = battle.state.objectives[index]
    if (garrison := garrison_at(battle.terrain, objective.at)) is None:
        return None
    side = battle.squads[objective.squad].side if objective.squad else None
    able = [
        squad for squad in battle.squads_of(garrisons.occupants(battle, garrison)) if can_carry(battle, squad)
    ]
    return min(
        able, key=lambda squad: (squad != objective.squad, battle.squads[squad].side != side), default=None
    )
