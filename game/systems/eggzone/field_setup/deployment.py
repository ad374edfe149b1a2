"""Deploying the armies in turns, a few units at a time: on the table, at an edge or in reserve (F6)."""

from random import Random

import shapely

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.verdict import ALLOWED, refused
from game.systems.eggzone.field_setup import areas, reserves
from game.systems.eggzone.field_setup.field import (
    FINISH,
    DeploymentUnit,
    FieldPosition,
    Play,
    as_battle_play,
    automatic_rng,
)
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.random_points import random_point_in
from game.systems.eggzone.field_setup.state import Stage
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.deployment import fill_spare_room
from game.systems.eggzone.rules.steps.placement import place_models
from game.systems.eggzone.rules.steps.starting_positions import StartingPlaces
from game.table.measure import Point

_EDGE, _RESERVE, _STAY = "edge", "reserve", "stay"


def undeployed(field: FieldPosition, side: int) -> list[DeploymentUnit]:
    return [unit for unit in field.units_of(side) if unit[0] not in field.state.deployed]


def garrisons_in_zones(field: FieldPosition, side: int) -> list[int]:
    """Return the garrisons whose middles are in a side's zones."""
    ground = areas.deployment_area(field, side)
    return [
        i for i in garrisons.all_garrisons(field) if shapely.intersects_xy(ground, *field.terrain.middle(i))
    ]


async def deploy(play: Play) -> None:
    """Deploy one unit, or all the rest if that is left to the game. After the last, choose reserve rounds."""
    if (side := _next_side(play)) is not None:
        units = {unit[0]: unit for unit in undeployed(play.now, side)}
        if (chosen := await _choose_unit(play.now, side, units)) != FINISH.id:
            await _deploy_unit(play, units[SquadId(chosen)])
            return
        rng = automatic_rng(play)
        while (side := _next_side(play)) is not None:
            _deploy_at_random(play, undeployed(play.now, side)[0], rng)
    await fill_spare_room(as_battle_play(play))
    field = play.now
    play.now = field.replace(due=tuple(field.outermost_squads(field.state.due)))
    for side in (0, 1):
        await reserves.choose_round(play, side)
    play.now = play.now.replace(stage=Stage.BATTLE, phase=Phase.PRIORITY, deployed=(), batch=0)


def _next_side(play: Play) -> int | None:
    """Hand over to the other side if it is time to, and return the side that deploys next, if either does."""
    side = play.now.state.to_play
    has_finished_batch = play.now.state.batch >= play.now.rules.deploy_batch or not undeployed(play.now, side)
    if has_finished_batch and undeployed(play.now, 1 - side):
        side = 1 - side
        play.now = play.now.replace(to_play=side, batch=0)
    return side if undeployed(play.now, side) else None


async def _choose_unit(field: FieldPosition, side: int, units: dict[SquadId, DeploymentUnit]) -> str:
    options = [
        Option(
            key,
            field.unit_name(unit),
            pieces=tuple(model for squad in unit for model in field.members(squad)),
        )
        for key, unit in units.items()
    ]
    left = (
        min(field.rules.deploy_batch - field.state.batch, len(units))
        if undeployed(field, 1 - side)
        else len(units)
    )
    hint = "Each goes on the table, waits at an edge to come on in turn 1, or is held in reserve."
    prompt = Prompt(
        FieldPromptKind.UNIT, side, f"pick a unit to deploy, {left} left in this go", hint, is_listed=True
    )
    return (await Choose(prompt, [*options, FINISH])).option


async def _deploy_unit(play: Play, unit: DeploymentUnit) -> None:
    """Ask whether a unit starts on the table, at an edge or in reserve, and put it there."""
    field = play.now
    first, *others = field.outermost_squads(unit)
    side, places = field.squads[first].side, _starting_places(field, first)
    prompt = Prompt(
        FieldPromptKind.DEPLOY, side, f"deploy {field.unit_name(unit)}", placement.HINT, subject=first
    )
    can_stand = not field.squads[first].unit.traits.is_fast and places.decision(prompt).has_room()
    has_edge = (
        ALLOWED
        if areas.own_edges(field, side) or not can_stand
        else refused("F5.4", "Your zones touch no table edge")
    )
    options = [
        Option(_EDGE, "Wait at an edge", has_edge),
        Option(
            _RESERVE,
            "Hold in reserve",
            reserves.check_reserve_limit(field, side),
            report=reserves.arrival_report(field, side),
        ),
    ]
    if can_stand:
        answer = await places.decision(prompt, options, _suggested_point(field, side))
    else:
        answer = await Choose(prompt, options)
    _record_deployed(play, unit)
    if answer == Pick(_RESERVE):
        play.now = play.now.replace(reserves=(*play.now.state.reserves, *unit))
        play.log(Event(f"{field.unit_name(unit)}: in reserve", "F6.3", side, also=("F6.1",)))
    elif answer == Pick(_EDGE):
        _wait_at_edge(play, [first, *others])
    else:
        await _set_up(play, first, places, answer)
        for squad in others:
            await _deploy_further_transport(play, squad)
        await _offer_to_unload(play, unit)


async def _deploy_further_transport(play: Play, squad: SquadId) -> None:
    """Set up a further transport of a unit whose first is on the table. With no room, it waits at an edge."""
    side, places = play.now.squads[squad].side, _starting_places(play.now, squad)
    prompt = Prompt(
        FieldPromptKind.DEPLOY, side, f"deploy {play.now.squad_name(squad)}", placement.HINT, subject=squad
    )
    if (decision := places.decision(prompt, (), _suggested_point(play.now, side))).has_room():
        await _set_up(play, squad, places, await decision)
    else:
        _wait_at_edge(play, [squad])


async def _offer_to_unload(play: Play, unit: DeploymentUnit) -> None:
    """Offer to start a unit's passengers on the table, one squad at a time."""
    side = play.now.squads[unit[0]].side
    while True:
        field = play.now
        places_by_squad = {
            squad: _starting_places(field, squad) for squad in unit if _is_aboard(field, squad)
        }
        decisions = {
            squad: places.decision(
                Prompt(
                    FieldPromptKind.DEPLOY,
                    side,
                    f"deploy {field.squad_name(squad)}",
                    placement.HINT,
                    subject=squad,
                ),
                (),
                field.models[field.outermost_carrier(field.members(squad)[0])].at
                or _suggested_point(field, side),
            )
            for squad, places in places_by_squad.items()
        }
        options = [
            Option(squad, f"Set down {field.squad_name(squad)}")
            for squad in decisions
            if decisions[squad].has_room()
        ]
        hint = "Any of them may start on the table instead, anywhere in your zones."
        prompt = Prompt(
            FieldPromptKind.START_ABOARD,
            side,
            "do the passengers start aboard?",
            hint,
            is_listed=len(options) > 3,
            subject=unit[0],
        )
        if (chosen := (await Choose(prompt, [Option(_STAY, "Stay aboard"), *options])).option) == _STAY:
            return
        squad = SquadId(chosen)
        await _set_up(play, squad, places_by_squad[squad], await decisions[squad])


def _is_aboard(field: FieldPosition, squad: SquadId) -> bool:
    """Return whether every model of a squad is in holding, or in a transport that is on the table."""
    holders = {model: field.outermost_carrier(model) for model in field.members(squad)}
    return all(
        field.models[holder].in_holding or (holder != model and field.is_on_table(holder))
        for model, holder in holders.items()
    )


def _deploy_at_random(play: Play, unit: DeploymentUnit, rng: Random) -> None:
    """Deploy a unit at a random place with its passengers aboard, or at an edge if there is no room."""
    _record_deployed(play, unit)
    for squad in play.now.outermost_squads(unit):
        field, side = play.now, play.now.squads[squad].side
        decision = _starting_places(field, squad).decision(
            Prompt(FieldPromptKind.DEPLOY, side, "", subject=squad),
            (),
            random_point_in(areas.deployment_area(field, side), rng),
        )
        if field.squads[squad].unit.traits.is_fast or not decision.has_room():
            _wait_at_edge(play, [squad])
        else:
            _log_deployed(play, squad)
            place_models(as_battle_play(play), decision.opening())


async def _set_up(play: Play, squad: SquadId, places: StartingPlaces, answer: Moves | Pick) -> None:
    _log_deployed(play, squad)
    await places.carry_out(as_battle_play(play), answer)


def _log_deployed(play: Play, squad: SquadId) -> None:
    play.log(
        Event(f"{play.now.squad_name(squad)}: deployed", "F6.2", play.now.squads[squad].side, also=("F6.1",))
    )


def _wait_at_edge(play: Play, squads: list[SquadId]) -> None:
    play.now = play.now.replace(due=(*play.now.state.due, *squads))
    names = " and ".join(map(play.now.squad_name, squads))
    play.log(Event(f"{names}: waiting at an edge", "F6.2", play.now.squads[squads[0]].side, also=("F6.1",)))


def _record_deployed(play: Play, unit: DeploymentUnit) -> None:
    play.now = play.now.replace(deployed=(*play.now.state.deployed, *unit), batch=play.now.state.batch + 1)


def _starting_places(field: FieldPosition, squad: SquadId) -> StartingPlaces:
    info = field.squads[squad]
    refusal = refused("F6.2", "Each base must be on clear ground, and wholly in your zones")
    zone = areas.legal_centres(field, info.side, info.unit.radius)
    return StartingPlaces(field, squad, zone, garrisons_in_zones(field, info.side), refusal)


def _suggested_point(field: FieldPosition, side: int) -> Point:
    """Return the point near which to propose a side's next unit.

    It is the middle of each of its zones in turn, so that the proposals do not pile up.
    """
    numbers, done = field.state.zones[side], len(field.units_of(side)) - len(undeployed(field, side))
    left, top, right, bottom = areas.zone(field, side, numbers[done % len(numbers)])
    return (left + right) / 2, (top + bottom) / 2
