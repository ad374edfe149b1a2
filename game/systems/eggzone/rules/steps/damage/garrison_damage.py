"""Falling masonry (8.2, 8.6.7), and destroyed building and area garrisons (8.4, 8.5.11, 8.5.12, 8.6.8)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.announcements import announce, begin_roll, end_roll
from game.engine.answers import Moves
from game.engine.decisions import Prompt
from game.engine.events import BlastKind, Event, Headline, HeadlineKind, Removed
from game.engine.rolls import at_random, roll_for
from game.engine.verdict import refused
from game.records import append_unique
from game.systems.eggzone.rules.army.attack import AttackKind
from game.systems.eggzone.rules.decisions import infantry, placement
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.roll_titles import title_at
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, standing_room
from game.systems.eggzone.rules.queries.shooting.targets import unaimed_attack
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body, roof_under
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage, choose_base
from game.systems.eggzone.rules.steps.headlines import head_count, mishap, remove_models
from game.systems.eggzone.rules.steps.placement import place_models
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_whole_attack
from game.table.terrain import TerrainKind
from game.words import at_least, count_of


async def resolve_garrison_damage(play: Play, garrison: int, damage: int) -> None:
    """Roll for falling masonry for each point of damage, and destroy the garrison if it has no DP left."""
    kind = play.now.terrain.pieces[garrison].kind
    if garrisons.occupants(play.now, garrison):
        also = {TerrainKind.BUILDING: (), TerrainKind.SCATTERED: ("8.6.7",)}.get(kind, ("8.5.2",))
        needed = play.now.rules.masonry_roll
        where = f"in {garrisons.title(play.now, garrison)}"
        begin_roll(play, title_at(play.now, garrison, "Masonry falls", where))
        hits = roll_for(play, damage, needed, f"Falling masonry on {at_least(needed)}", "8.2", *also)
        end_roll(play, f"{count_of(hits, 'hit')} on those inside" if hits else "Nobody is hit")
        for _ in range(hits):
            await _hit_with_masonry(play, garrison)
    # If more of its damage is queued, it stands until that has been rolled for.
    if garrisons.dp_left(play.now, garrison) or any(
        other == garrison for other, _ in play.now.state.unresolved_damage
    ):
        return
    shape = play.now.terrain.shapes[garrison]
    radius = float(shapely.minimum_bounding_radius(shape))
    dust = Removed((), play.now.terrain.middle(garrison), radius, BlastKind.COLLAPSE)
    title = garrisons.title(play.now, garrison)
    rule, fate = {
        TerrainKind.BUILDING: ("8.4.1", "collapses into a ruin"),
        TerrainKind.SCATTERED: ("8.6.8", "is swept away"),
    }.get(kind, ("8.5.12", "is levelled"))
    text = f"{title[0].upper()}{title[1:]} {fate}"
    play.log(Event(text, rule, effect=dust))
    announce(play, _collapse_headline(play.now, garrison, text))
    if kind is TerrainKind.BUILDING:
        _destroy_building(play, garrison)
    else:
        await _destroy_area(play, garrison, is_scattered=kind is TerrainKind.SCATTERED)


def _collapse_headline(battle: Battle, garrison: int, title: str) -> Headline:
    """Return the news of a destroyed garrison. It is about a side if only that side is inside."""
    inside = garrisons.occupants(battle, garrison)
    sides = {battle.side_of(model) for model in inside}
    text = f"Inside: {head_count(battle, inside)}." if inside else "Nobody is inside."
    side = sides.pop() if len(sides) == 1 else None
    return Headline(HeadlineKind.COLLAPSE, title, text, side, at=battle.terrain.middle(garrison))


async def _hit_with_masonry(play: Play, garrison: int) -> None:
    """Hit a random squad in a garrison with falling masonry (8.2)."""
    battle = play.now
    if squads := battle.squads_of(garrisons.occupants(battle, garrison)):
        squad, energy = at_random(play, squads, battle.squad_name, "8.2"), battle.rules.masonry_energy
        begin_roll(play, title_at(battle, garrison, "Masonry falls", f"on {battle.squad_name(squad)}"))
        play.log(Event(f"Masonry hits {battle.squad_name(squad)}, energy {energy}", "8.2", detail=True))
        attack = unaimed_attack(battle, battle.on_table(squad)[0], energy, kind=AttackKind.MASONRY)
        if damage := roll_whole_attack(play, attack):
            apply_damage(play, await choose_base(play, squad, damage, "falling masonry"), damage, "8.2")
        else:
            end_roll(play, "No damage")


def _destroy_building(play: Play, building: int) -> None:
    """Replace a destroyed building with a ruin, and roll for whatever was in it or on its roof (8.4)."""
    battle = play.now
    bases = garrisons.occupants(battle, building)
    buried_objectives = objectives.objectives_in(battle, building)
    if bases or buried_objectives or _on_the_roof(battle, building):
        begin_roll(play, title_at(battle, building, f"The collapse of {garrisons.title(battle, building)}"))
    survivor = _roll_for_survivor(play, bases, buried_objectives) if bases or buried_objectives else None
    for i in buried_objectives:
        if i != survivor:
            play.now = play.now.with_objective(i, status=ObjectiveStatus.DESTROYED, carrier=None)
            play.log(Event(f"{objectives.objective_name(i)} is destroyed", "8.4.2", detail=True))
        elif battle.state.objectives[i].carrier:
            play.now = play.now.with_objective(
                i, status=ObjectiveStatus.DROPPED, carrier=None, at=battle.terrain.middle(building)
            )
    if dead := [base for base in bases if base != survivor]:
        play.log(
            Event(
                f"Buried: {', '.join(map(battle.name, dead))}",
                "8.4.2",
                detail=True,
                effect=Removed(tuple(dead)),
                mishap=mishap(dead, "8.4.2"),
            )
        )
        remove_models(play, dead, "8.4.2")

    on_the_roof = _on_the_roof(battle, building)
    needed = battle.rules.roof_kill_roll
    for body in on_the_roof:
        if roll_for(play, 1, needed, f"{body.name}, on the roof: destroyed on {at_least(needed)}", "2.2.1"):
            apply_damage(play, body.id, battle.models[body.id].dp, "2.2.1")
    _record_destroyed(play, building)
    if isinstance(survivor, str):
        places = infantry.area_placement(play.now, battle.models[survivor].squad, building).opening()
        place_models(play, places, building)
        if not places:
            remove_models(play, [survivor], "8.4.2")
    for squad in battle.squads_of(body.id for body in on_the_roof if battle.unit(body.id).is_infantry):
        if {*play.now.members(squad)} <= {body.id for body in on_the_roof}:
            for model in play.now.members(squad):
                play.now = play.now.with_model(model, inside=building)


def _on_the_roof(battle: Battle, building: int) -> list[Body]:
    return [body for body in battle.position.grounded if roof_under(battle.terrain, body.at) == building]


def _roll_for_survivor(
    play: Play, bases: list[ModelId], buried_objectives: list[int]
) -> ModelId | int | None:
    """Roll for a collapse, and return the one base or objective that survives it, or None (8.4.2)."""
    battle, needed = play.now, play.now.rules.collapse_kill_roll
    if roll_for(play, 1, needed, f"Everything inside is destroyed on {at_least(needed)}", "8.4.2"):
        end_roll(play, "Nothing inside survives")
        return None
    candidates: list[SquadId | int] = [*battle.squads_of(bases), *buried_objectives]
    picked = at_random(
        play,
        candidates,
        lambda candidate: (
            objectives.objective_name(candidate)
            if isinstance(candidate, int)
            else battle.squad_name(candidate)
        ),
        "8.4.2",
    )
    survivor = (
        picked if isinstance(picked, int) else at_random(play, battle.on_table(picked), battle.name, "8.4.2")
    )
    name = objectives.objective_name(survivor) if isinstance(survivor, int) else battle.name(survivor)
    play.log(Event(f"{name} survives in the ruin", "8.4.2", detail=True, result=f"Only {name} survives"))
    return survivor


async def _destroy_area(play: Play, area: int, is_scattered: bool) -> None:
    """Remove a destroyed area garrison, and move those in it clear (8.5.11, 8.5.12).

    They are hit first, unless it is a scattered area garrison (8.6.8).
    """
    battle, shape = play.now, play.now.terrain.shapes[area]
    caught = garrisons.occupants(battle, area)
    if not is_scattered:
        others = [
            body
            for body in battle.position.grounded
            if body.inside is None and roof_under(battle.terrain, body.at) is None
        ]
        caught += [body.id for body in others if area in battle.position.areas_containing(body)]
        for model in caught:
            title = title_at(battle, area, f"The collapse catches {battle.name(model)}")
            play.log(Event(f"{battle.name(model)} is caught in it", "8.5.11", detail=True, title=title))
            hits = battle.models[model].dp
            attack = unaimed_attack(battle, model, energy=0, hits=hits, kind=AttackKind.AREA_COLLAPSE)
            apply_damage(play, model, roll_whole_attack(play, attack), "8.5.11")
    _record_destroyed(play, area)
    for model in (key for key, model in battle.models.items() if model.inside == area):
        play.now = play.now.with_model(model, inside=None)
    if is_scattered:
        region = shape.buffer(battle.rules.exit_range)
    else:
        region = shape.buffer(battle.rules.area_escape_range) - shape
    for squad in battle.squads_of(caught):
        if movers := [model for model in play.now.on_table(squad) if model in caught]:
            await _move_clear(play, squad, movers, region, "8.6.8" if is_scattered else "8.5.11")


async def _move_clear(play: Play, squad: SquadId, movers: list[ModelId], region: Shape, rule: str) -> None:
    """Ask where in `region` the models that leave a destroyed garrison go.

    If they have no room, they stay where they are. A squad that ends out of coherency loses no models for it.
    """
    battle, radius = play.now, play.now.squads[squad].unit.radius
    other_bases = [
        shapely.Point(battle.at(model)).buffer(2.02 * radius)
        for model in battle.on_table(squad)
        if model not in movers
    ]
    room = standing_room(battle, movers[0], region).difference(shapely.union_all(other_bases))
    ground = PlacementArea(
        room, refused(rule, "Each base must be in the tinted ground, beside what was destroyed")
    )
    prompt = Prompt(
        PromptKind.SCATTER,
        battle.squads[squad].side,
        f"get {battle.squad_name(squad)} clear",
        placement.HINT,
        subject=squad,
    )
    decision = PlacementDecision(battle, prompt, movers, ground, "Place them here")
    if decision.has_room() and isinstance(answer := await decision, Moves):
        place_models(play, decision.snapped(answer))
    if not is_coherent(play.now, squad):
        play.now = play.now.replace(split=append_unique(play.now.state.split, squad))


def _record_destroyed(play: Play, garrison: int) -> None:
    """Record that a garrison is destroyed, and clear its damage and its intel markers."""
    state = play.now.state
    play.now = play.now.replace(
        destroyed_garrisons=(*state.destroyed_garrisons, garrison),
        garrison_damage={i: damage for i, damage in state.garrison_damage.items() if i != garrison},
        intel_markers=tuple(marker for marker in state.intel_markers if marker[0] != garrison),
    )
