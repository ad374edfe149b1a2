"""Deploying, three units at a time (F6.1 to F6.4)."""

from random import Random

import shapely

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.verdict import ALLOWED, refused
from game.systems.eggzone.field_setup import areas, reserves
from game.systems.eggzone.field_setup.field import FINISH, Field, Play, Unit, chance, plain
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.spots import spot_in
from game.systems.eggzone.field_setup.state import Stage
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.placement import set_down
from game.systems.eggzone.rules.steps.starting_positions import LineUp
from game.table.measure import Point

_BATCH = 3
_EDGE, _RESERVE, _STAY = "edge", "reserve", "stay"


def undeployed(field: Field, side: int) -> list[Unit]:
    return [unit for unit in field.units_of(side) if unit[0] not in field.state.deployed]


def nests(field: Field, side: int) -> list[int]:
    """The garrisons whose middles are in a side's zones."""
    ground = areas.ground(field, side)
    return [i for i in garrisons.every(field) if shapely.intersects_xy(ground, *field.terrain.middle(i))]


async def deploy(play: Play) -> None:
    if (side := _next_side(play)) is not None:
        units = {unit[0]: unit for unit in undeployed(play.now, side)}
        if (chosen := await _choose_unit(play.now, side, units)) != FINISH.id:
            await _deploy(play, units[SquadId(chosen)])
            return
        rng = chance(play)
        while (side := _next_side(play)) is not None:
            _by_chance(play, undeployed(play.now, side)[0], rng)
    for side in (0, 1):
        await reserves.choose_round(play, side)
    play.now = play.now.replace(stage=Stage.BATTLE, phase=Phase.PRIORITY, deployed=(), batch=0)


def _next_side(play: Play) -> int | None:
    state = play.now.state
    if (state.batch >= _BATCH or not undeployed(play.now, state.to_play)) and undeployed(
        play.now, 1 - state.to_play
    ):
        play.now = play.now.replace(to_play=1 - state.to_play, batch=0)
    return play.now.state.to_play if undeployed(play.now, play.now.state.to_play) else None


async def _choose_unit(field: Field, side: int, units: dict[SquadId, Unit]) -> str:
    options = [
        Option(
            key, field.unit_name(unit), pieces=tuple(own for squad in unit for own in field.members(squad))
        )
        for key, unit in units.items()
    ]
    left = min(_BATCH - field.state.batch, len(units)) if undeployed(field, 1 - side) else len(units)
    hint = "Each goes on the table, waits at an edge to come on in turn 1, or is held in reserve."
    prompt = Prompt(
        FieldPromptKind.UNIT, side, f"pick a unit to deploy, {left} left in this go", hint, is_listed=True
    )
    return (await Choose(prompt, [*options, FINISH])).option


async def _deploy(play: Play, unit: Unit) -> None:
    field, (first, *others) = play.now, play.now.leaders(unit)
    side, line_up = field.squads[first].side, _line_up(field, first)
    prompt = Prompt(
        FieldPromptKind.DEPLOY, side, f"deploy {field.unit_name(unit)}", placement.HINT, subject=first
    )
    can_stand = not field.squads[first].unit.traits.is_fast and line_up.order(prompt).has_room()
    has_edge = (
        ALLOWED
        if areas.own_edges(field, side) or not can_stand
        else refused("F5.4", "Your zones touch no table edge")
    )
    options = [
        Option(_EDGE, "Wait at an edge", has_edge),
        Option(
            _RESERVE, "Hold in reserve", reserves.has_room(field, side), report=reserves.outlook(field, side)
        ),
    ]
    answer = await (
        line_up.order(prompt, options, _front(field, side)) if can_stand else Choose(prompt, options)
    )
    _count(play, unit)
    if answer == Pick(_RESERVE):
        play.now = play.now.replace(reserves=(*play.now.state.reserves, *unit))
        play.log(Event(f"{field.unit_name(unit)}: in reserve", "F6.3", side, also=("F6.1",)))
    elif answer == Pick(_EDGE):
        _wait(play, [first, *others])
    else:
        await _set_up(play, first, line_up, answer)
        for squad in others:
            await _follow(play, squad)
        await _offer_to_unload(play, unit)


async def _follow(play: Play, squad: SquadId) -> None:
    """Another of the transports that share a squad."""
    side, line_up = play.now.squads[squad].side, _line_up(play.now, squad)
    prompt = Prompt(
        FieldPromptKind.DEPLOY, side, f"deploy {play.now.squad_name(squad)}", placement.HINT, subject=squad
    )
    if (order := line_up.order(prompt, (), _front(play.now, side))).has_room():
        await _set_up(play, squad, line_up, await order)
    else:
        _wait(play, [squad])


async def _offer_to_unload(play: Play, unit: Unit) -> None:
    side = play.now.squads[unit[0]].side
    while True:
        field, line_ups = (
            play.now,
            {own: _line_up(play.now, own) for own in unit if _is_riding(play.now, own)},
        )
        orders = {
            squad: line_up.order(
                Prompt(
                    FieldPromptKind.DEPLOY,
                    side,
                    f"deploy {field.squad_name(squad)}",
                    placement.HINT,
                    subject=squad,
                ),
                (),
                field.models[field.outermost(field.members(squad)[0])].at or _front(field, side),
            )
            for squad, line_up in line_ups.items()
        }
        options = [
            Option(own, f"Set down {field.squad_name(own)}") for own in orders if orders[own].has_room()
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
        await _set_up(play, squad, line_ups[squad], await orders[squad])


def _is_riding(field: Field, squad: SquadId) -> bool:
    """All of it, in transports that are on the table or in holding."""
    holders = {own: field.outermost(own) for own in field.members(squad)}
    return all(
        field.models[holder].in_holding or (holder != own and field.is_on_table(holder))
        for own, holder in holders.items()
    )


def _by_chance(play: Play, unit: Unit, rng: Random) -> None:
    """On the table if there is room, with everyone aboard."""
    _count(play, unit)
    for squad in play.now.leaders(unit):
        field, side = play.now, play.now.squads[squad].side
        order = _line_up(field, squad).order(
            Prompt(FieldPromptKind.DEPLOY, side, "", subject=squad),
            (),
            spot_in(areas.ground(field, side), rng),
        )
        if field.squads[squad].unit.traits.is_fast or not order.has_room():
            _wait(play, [squad])
        else:
            _announce(play, squad)
            set_down(plain(play), order.opening())


async def _set_up(play: Play, squad: SquadId, line_up: LineUp, answer: Moves | Pick) -> None:
    _announce(play, squad)
    await line_up.carry_out(plain(play), answer)


def _announce(play: Play, squad: SquadId) -> None:
    play.log(
        Event(f"{play.now.squad_name(squad)}: deployed", "F6.2", play.now.squads[squad].side, also=("F6.1",))
    )


def _wait(play: Play, squads: list[SquadId]) -> None:
    play.now = play.now.replace(due=(*play.now.state.due, *squads))
    names = " and ".join(map(play.now.squad_name, squads))
    play.log(Event(f"{names}: waiting at an edge", "F6.2", play.now.squads[squads[0]].side, also=("F6.1",)))


def _count(play: Play, unit: Unit) -> None:
    play.now = play.now.replace(deployed=(*play.now.state.deployed, *unit), batch=play.now.state.batch + 1)


def _line_up(field: Field, squad: SquadId) -> LineUp:
    info = field.squads[squad]
    refusal = refused("F6.2", "Each base must be on clear ground, and wholly in your zones")
    zone = areas.room_for(field, info.side, info.unit.radius)
    return LineUp(field, squad, zone, nests(field, info.side), refusal)


def _front(field: Field, side: int) -> Point:
    """A different zone's middle for each unit in turn, so that proposals do not pile up."""
    numbers, done = field.state.zones[side], len(field.units_of(side)) - len(undeployed(field, side))
    left, top, right, bottom = areas.zone(field, side, numbers[done % len(numbers)])
    return (left + right) / 2, (top + bottom) / 2
