"""Picking up, passing, dropping and extracting objectives (2.3, 8.5.7, 9.2.3 to 9.2.5)."""

from collections.abc import Mapping

import shapely

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Removed
from game.engine.marks import Tone, Zone
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.objectives import (
    PASS_RANGE,
    PICK_UP_RANGE,
    can_carry,
    carried_with_cargo,
    held_by,
    least_damaged_model,
    objective_name,
    receivers,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Path, Point, distance, within
from game.table.terrain import path_shape

_PICK_UP_IN_AREA = 2  # 8.5.7: the reach, in inches, for picking one up in an area garrison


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
    """Pick up an objective that lies near enough to any point of a squad's paths (9.2.3).

    This also applies `Battle.after_move`, by which the field set-up moves its markers.
    """
    play.now, events = play.now.after_move(paths)
    play.log(*events)
    for i, objective in enumerate(play.now.state.objectives):
        if objective.status is not ObjectiveStatus.LYING or not can_carry(play.now, squad):
            continue
        terrain, garrison = play.now.terrain, garrison_at(play.now.terrain, objective.at)
        is_in_area = garrison is not None and not garrisons.is_building(play.now, garrison)
        if garrison is not None and _is_out_of_reach(play.now, objective.at, garrison):
            continue
        gaps = {
            model: path_shape(path).distance(shapely.Point(objective.at))
            for model, path in paths.items()
            if play.now.is_on_table(model)
            and roof_under(terrain, path[-1]) == roof_under(terrain, objective.at)
        }
        if gaps and within(min(gaps.values()), _PICK_UP_IN_AREA if is_in_area else PICK_UP_RANGE):
            nearest = min(gaps, key=gaps.__getitem__)
            give_objective(play, i, nearest, "picks up", "8.5.7" if is_in_area else "9.2.3")


async def offer_to_pass_objective(play: Play, squad: SquadId, rule: str = "9.2.3") -> ModelId | None:
    """Offer to pass a squad's objective to a friend in reach. Return the model that passed it, if one did."""
    battle, index = play.now, held_by(play.now, squad)
    if index is None or not (models := receivers(battle, squad)):
        return None
    carrier = battle.state.objectives[index].carrier
    assert carrier is not None
    options = [
        Option(
            model,
            f"Pass it to {battle.name(model)}",
            pieces=tuple(battle.on_table(battle.models[model].squad)),
        )
        for model in models
    ]
    keep = Option("keep", "Keep it", is_pass=True)
    prompt = Prompt(
        PromptKind.PASS_OBJECTIVE,
        battle.squads[squad].side,
        f"pass {objective_name(index)} on?",
        f"To a friend within {PASS_RANGE}″.",
        referee_may_edit=True,
        subject=squad,
    )
    reach = Zone(battle.origin(carrier).buffer(PASS_RANGE), Tone.OWN)
    # After a move, keeping it comes first. In a garrison, the player has already asked to hand it out.
    options = [keep, *options] if rule == "9.2.3" else [*options, keep]
    chosen = (await Choose(prompt, options, [reach])).option
    if chosen == "keep":
        return None
    give_objective(play, index, ModelId(chosen), "is handed", rule)
    return carrier


def surrender_objective(play: Play, squad: SquadId, victor: SquadId | None) -> None:
    """Give a broken squad's objective to a friend in the garrison, or else to the victor (7.9.4)."""
    battle, index, garrison = play.now, held_by(play.now, squad), play.now.garrison_of(squad)
    if index is None or garrison is None:
        return
    candidates = list(garrisons.squads_in(battle, garrison, battle.squads[squad].side))
    if victor:
        candidates.append(victor)
    for other in candidates:
        if can_carry(battle, other) and battle.garrison_of(other) == garrison:
            give_objective(play, index, least_damaged_model(battle, other), "takes over", "7.9.4")
            return


def extract_objectives(play: Play, squad: SquadId) -> None:
    """Take a squad off the table with its objectives. The squad may come back, but they stay off (2.3)."""
    battle, side = play.now, play.now.squads[squad].side
    models = battle.on_table(squad)
    play.log(Event(f"{battle.squad_name(squad)}: off the table", "2.3", side, effect=Removed(tuple(models))))
    for i in carried_with_cargo(battle, models):
        carrier = battle.state.objectives[i].carrier
        assert carrier is not None
        holder = battle.models[carrier].squad
        play.now = play.now.with_objective(i, status=ObjectiveStatus.EXTRACTED, carrier=None, squad=holder)
        play.log(Event(f"{battle.side_name(side)} has extracted {objective_name(i)}", "9.2.5", side))
    for model in models:
        play.now = play.now.with_model(model, at=None, flying=False)


def _is_out_of_reach(battle: Battle, at: Point, garrison: int) -> bool:
    """Return whether an objective in a garrison is out of reach of a model that moves past.

    It is if it lies at a building's middle, which is inside and not on the roof, or in an occupied area
    garrison.
    """
    if garrisons.is_building(battle, garrison):
        return within(distance(at, battle.terrain.middle(garrison)), 0)
    return bool(garrisons.occupants(battle, garrison))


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
