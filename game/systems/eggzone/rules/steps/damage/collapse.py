"""Falling masonry, and garrisons that are destroyed (8.2, 8.4, 8.5.11, 8.5.12, 8.6.7, 8.6.8)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Prompt
from game.engine.events import Event, Removed
from game.engine.rolls import at_random, roll_for
from game.engine.verdict import refused
from game.systems.eggzone.rules.army.attack import Blow
from game.systems.eggzone.rules.decisions import infantry, placement
from game.systems.eggzone.rules.decisions.placement import Placement
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.damage import BURIED_ON, MASONRY_ENERGY, MASONRY_ON, levelling_energy
from game.systems.eggzone.rules.queries.infantry import doors
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.placement import Ground, standing_room
from game.systems.eggzone.rules.queries.shooting.targets import blow
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.systems.eggzone.rules.state.state import Status
from game.systems.eggzone.rules.steps.damage.casualties import choose_base, harm
from game.systems.eggzone.rules.steps.placement import set_down
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import damage_of
from game.table.terrain import Kind

_CLEAR_OF_IT = 2  # 8.5.11


async def shake(play: Play, garrison: int, damage: int) -> None:
    """What follows from some damage to a garrison."""
    kind = play.now.terrain.pieces[garrison].kind
    if garrisons.occupants(play.now, garrison):
        also = () if kind is Kind.BUILDING else ("8.6.7",) if kind is Kind.SCATTERED else ("8.5.2",)
        for _ in range(roll_for(play, damage, MASONRY_ON, f"Falling masonry on {MASONRY_ON}+", "8.2", *also)):
            await _masonry(play, garrison)
    if garrisons.dp_left(play.now, garrison) or any(other == garrison for other, _ in play.now.state.shaken):
        return
    shape = play.now.terrain.shapes[garrison]
    dust = Removed((), play.now.terrain.middle(garrison), float(shapely.minimum_bounding_radius(shape)))
    title = garrisons.title(play.now, garrison)
    rule, fate = {
        Kind.BUILDING: ("8.4.1", "collapses into a ruin"),
        Kind.SCATTERED: ("8.6.8", "is swept away"),
    }.get(kind, ("8.5.12", "is levelled"))
    play.log(Event(f"{title[0].upper()}{title[1:]} {fate}", rule, effect=dust))
    if kind is Kind.BUILDING:
        _collapse(play, garrison)
    else:
        await _level(play, garrison, is_safe=kind is Kind.SCATTERED)


async def _masonry(play: Play, garrison: int) -> None:
    battle = play.now
    if squads := battle.squads_of(garrisons.occupants(battle, garrison)):
        squad = at_random(play, squads, battle.squad_name, "8.2")
        play.log(
            Event(f"Masonry hits {battle.squad_name(squad)}, energy {MASONRY_ENERGY}", "8.2", detail=True)
        )
        if damage := damage_of(
            play, blow(battle, battle.on_table(squad)[0], MASONRY_ENERGY, kind=Blow.MASONRY)
        ):
            harm(play, await choose_base(play, squad, damage, "falling masonry"), damage, "8.2")


def _collapse(play: Play, building: int) -> None:
    battle = play.now
    bases, buried = garrisons.occupants(battle, building), objectives.inside(battle, building)
    survivor = _survivor(play, bases, buried) if bases or buried else None
    for i in buried:
        if i != survivor:
            play.now = play.now.with_objective(i, status=Status.DESTROYED, carrier=None)
            play.log(Event(f"{objectives.name(i)} is destroyed", "8.4.2", detail=True))
        elif battle.state.objectives[i].carrier:
            play.now = play.now.with_objective(
                i, status=Status.DROPPED, carrier=None, at=battle.terrain.middle(building)
            )
    if dead := [base for base in bases if base != survivor]:
        play.log(
            Event(
                f"Buried: {', '.join(map(battle.name, dead))}",
                "8.4.2",
                detail=True,
                effect=Removed(tuple(dead)),
            )
        )
        play.now = play.now.without(dead)

    on_the_roof = [
        body for body in battle.position.grounded if roof_under(battle.terrain, body.at) == building
    ]
    for body in on_the_roof:
        if roll_for(play, 1, 2, f"{body.name}, on the roof: destroyed on 2+", "2.2.1"):
            harm(play, body.id, battle.models[body.id].dp, "2.2.1")
    _raze(play, building)
    if isinstance(survivor, str):
        places = infantry.spread_out(play.now, battle.models[survivor].squad, building).opening()
        set_down(play, places, building)
        play.now = play.now if places else play.now.without([survivor])
    for squad in battle.squads_of(body.id for body in on_the_roof if battle.unit(body.id).is_infantry):
        if {*play.now.members(squad)} <= {body.id for body in on_the_roof}:
            for model in play.now.members(squad):
                play.now = play.now.with_model(model, inside=building)


def _survivor(play: Play, bases: list[ModelId], buried: list[int]) -> ModelId | int | None:
    """8.4.2: on a 1, one base or one objective."""
    battle = play.now
    if roll_for(play, 1, BURIED_ON, f"Everything inside is destroyed on {BURIED_ON}+", "8.4.2"):
        return None
    parties: list[SquadId | int] = [*battle.squads_of(bases), *buried]
    party = at_random(
        play,
        parties,
        lambda one: objectives.name(one) if isinstance(one, int) else battle.squad_name(one),
        "8.4.2",
    )
    survivor = (
        party if isinstance(party, int) else at_random(play, battle.on_table(party), battle.name, "8.4.2")
    )
    name = objectives.name(survivor) if isinstance(survivor, int) else battle.name(survivor)
    play.log(Event(f"{name} survives in the ruin", "8.4.2", detail=True))
    return survivor


async def _level(play: Play, area: int, is_safe: bool) -> None:
    battle, shape = play.now, play.now.terrain.shapes[area]
    caught = garrisons.occupants(battle, area)
    if not is_safe:
        others = [
            body
            for body in battle.position.grounded
            if body.inside is None and roof_under(battle.terrain, body.at) is None
        ]
        caught += [body.id for body in others if area in battle.position.standing_in(body)]
        for model in caught:
            play.log(Event(f"{battle.name(model)} is caught in it", "8.5.11", detail=True))
            attack = blow(
                battle, model, levelling_energy(battle.unit(model).armour), hits=battle.models[model].dp
            )
            harm(play, model, damage_of(play, attack), "8.5.11")
    _raze(play, area)
    for model in (key for key, model in battle.models.items() if model.inside == area):
        play.now = play.now.with_model(model, inside=None)
    region = shape.buffer(doors.DOORSTEP) if is_safe else shape.buffer(_CLEAR_OF_IT) - shape
    for squad in battle.squads_of(caught):
        if movers := [model for model in play.now.on_table(squad) if model in caught]:
            await _scatter(play, squad, movers, region, "8.6.8" if is_safe else "8.5.11")


async def _scatter(play: Play, squad: SquadId, movers: list[ModelId], region: Shape, rule: str) -> None:
    """Models that have no room to go stay where they are. Either way the squad may have been parted."""
    battle, radius = play.now, play.now.squads[squad].unit.radius
    mates = [
        shapely.Point(battle.at(model)).buffer(2.02 * radius)
        for model in battle.on_table(squad)
        if model not in movers
    ]
    room = standing_room(battle, movers[0], region).difference(shapely.union_all(mates))
    ground = Ground(room, refused(rule, "Each base must be in the tinted ground, beside what was destroyed"))
    prompt = Prompt(
        PromptKind.SCATTER,
        battle.squads[squad].side,
        f"get {battle.squad_name(squad)} clear",
        placement.HINT,
        subject=squad,
    )
    order = Placement(battle, prompt, movers, ground, "Place them here")
    if order.has_room() and isinstance(answer := await order, Moves):
        set_down(play, order.snapped(answer))
    if not is_coherent(play.now, squad):
        play.now = play.now.replace(split=including(play.now.state.split, squad))


def _raze(play: Play, garrison: int) -> None:
    state = play.now.state
    play.now = play.now.replace(
        razed=(*state.razed, garrison),
        garrison_damage={i: damage for i, damage in state.garrison_damage.items() if i != garrison},
        intel_markers=tuple(marker for marker in state.intel_markers if marker[0] != garrison),
    )
