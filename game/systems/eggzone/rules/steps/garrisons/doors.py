"""Getting into a garrison, and to its walls (7.2, 7.3, 7.4.2, 7.7, 8.5.3)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Option, Prompt
from game.engine.events import Event, Removed
from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.decisions.placement import Ground, Placement
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons, objectives, transports
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.position import SOLID, roof_under
from game.table.measure import Point, distance, inches, within

DOORSTEP = 1  # 7.4.2
_NEXT_DOOR = 3
_PROUD = 0.02  # a base at a wall stands this far outside it, so that it is never on the roof


def can_enter(battle: Battle, squad: str, garrison: int) -> Verdict:
    """From where the squad stands."""
    models, terrain = battle.on_table(squad), battle.terrain
    if models != battle.members(squad) or not models or not is_coherent(battle, squad):
        return refused("7.2", f"{battle.squad_name(squad)} must be whole and coherent to enter a garrison")
    nearest = min(models, key=lambda model: terrain.gap(garrison, battle.origin(model)))
    if roof_under(terrain, battle.at(nearest)) not in (None, garrison):
        return refused("2.2.1", f"From a roof there is no way into {garrisons.title(battle, garrison)}")
    near = _is_near(battle, garrison, battle.origin(nearest), garrisons.ENTRY, battle.name(nearest), "7.2")
    return near and has_room(battle, squad, garrison)


def can_rush_in(battle: Battle, squad: str, garrison: int) -> Verdict:
    """7.2: straight from its transports, all of which are letting it out."""
    doors = (
        _is_near(
            battle, garrison, transports.hull(battle, carrier), garrisons.ENTRY, battle.name(carrier), "7.2"
        )
        for carrier in transports.carriers_of(battle, squad)
    )
    return first_refusal(doors) and has_room(battle, squad, garrison)


def can_step_across(battle: Battle, squad: str, garrison: int) -> Verdict:
    """7.4.2: from one garrison to the next."""
    own = battle.garrison_of(squad)
    assert own is not None
    near = _is_near(
        battle, garrison, battle.terrain.shapes[own], _NEXT_DOOR, garrisons.title(battle, own), "7.4.2"
    )
    return near and has_room(battle, squad, garrison)


def doorstep(battle: Battle, garrison: int) -> Shape:
    """Where a base that leaves on foot may start."""
    shape: Shape = battle.terrain.shapes[garrison]
    return shape.buffer(DOORSTEP - 1e-6) - shape


async def enter(play: Play, squad: str, garrison: int) -> None:
    battle = play.now
    text = f"{battle.squad_name(squad)}: into {garrisons.title(battle, garrison)}"
    play.log(Event(text, "7.2", battle.squads[squad].side, also=("7.1", "7.3")))
    play.now = battle.replace(
        entered=including(battle.state.entered, squad), activated=including(battle.state.activated, squad)
    )
    await take_up(play, squad, garrison)


async def take_up(play: Play, squad: str, garrison: int) -> None:
    """Put a squad in a garrison: out of sight in a building, or wherever it likes in an area (8.5.3)."""
    if garrisons.is_building(play.now, garrison):
        withdraw(play, squad, garrison)
    else:
        order = spread_out(play.now, squad, garrison)
        answer = await order
        assert isinstance(answer, Moves)
        placement.set_down(play, order.snapped(answer), garrison)
        play.log(Event("", "8.5.3"))
        objectives.pick_up(play, squad, {route.piece: route.path for route in answer.routes})
    objectives.tidy(play)


def withdraw(play: Play, squad: str, building: int) -> None:
    play.log(Event("", effect=Removed(tuple(play.now.members(squad)))))
    for model in play.now.members(squad):
        middle = play.now.terrain.middle(building)
        play.now = play.now.with_model(
            model, at=middle, aboard=None, in_holding=False, inside=building, hidden=True
        )


def spread_out(battle: Battle, squad: str, area: int, *options: Option) -> Placement:
    """8.5.3"""
    models, title = battle.members(squad), garrisons.title(battle, area)
    region = placement.standing_room(battle, models[0], battle.terrain.shapes[area].buffer(-_PROUD))
    ground = Ground(region, refused("8.5.3", f"Each base must be in {title}, and clear of other models"))
    prompt = Prompt(
        PromptKind.PLACE_IN_AREA,
        battle.squads[squad].side,
        f"place {battle.squad_name(squad)} in {title}",
        placement.HINT,
        subject=squad,
    )
    is_there = all(battle.models[model].at and not battle.models[model].hidden for model in models)
    return Placement(
        battle,
        prompt,
        models,
        ground,
        "Place them here",
        options,
        None if is_there else battle.terrain.middle(area),
    )


def wall_line(battle: Battle, building: int) -> Shape:
    """Where the centre of a base at the wall is."""
    shape: Shape = battle.terrain.shapes[building]
    return shape.buffer(_PROUD, join_style="mitre").boundary.intersection(battle.terrain.outline)


def man_the_walls(battle: Battle, squad: str, building: int, *options: Option) -> Placement:
    """7.7"""
    terrain, models, side = battle.terrain, battle.members(squad), battle.squads[squad].side
    shape, radius = terrain.shapes[building], battle.squads[squad].unit.radius
    taken = [
        shapely.Point(body.at).buffer(body.radius + radius + 0.02)
        for body in battle.position.bodies.values()
        if body.at_wall
    ]
    taken += [
        terrain.shapes[i]
        for i in terrain.near(shape, 1)
        if terrain.pieces[i].kind in SOLID and terrain.pieces[i].height and i != building
    ]
    walls = wall_line(battle, building).difference(shapely.union_all(taken))
    refusal = refused(
        "7.7", f"Each base must be at a free stretch of the wall of {garrisons.title(battle, building)}"
    )
    hint = "Click the way that they should look. Drag a base back in to keep it safe."
    prompt = Prompt(
        PromptKind.MAN_WALLS,
        side,
        f"send {battle.squad_name(squad)} to the walls",
        hint,
        can_pause=not garrisons.enemies_with(battle, squad),
        subject=squad,
    )
    toward = _nearest_enemy(battle, side, terrain.middle(building))
    return Placement(
        battle,
        prompt,
        models,
        Ground(walls, refusal, is_optional=True),
        "Man the walls here",
        options,
        toward,
    )


def _nearest_enemy(battle: Battle, side: int, at: Point) -> Point:
    enemies = [battle.at(model) for model in battle.fielded(1 - side)]
    others = [place for place in enemies if place != at]
    return min(others, key=lambda place: distance(place, at), default=(at[0], battle.edge(1 - side).start[1]))


def _is_near(battle: Battle, garrison: int, shape: Shape, reach: float, name: str, rule: str) -> Verdict:
    if within(gap := battle.terrain.gap(garrison, shape), reach):
        return ALLOWED
    text = f"{name} is {inches(gap, reach)} from {garrisons.title(battle, garrison)}, over {reach}″"
    return refused(
        rule, text, gap, reach, Zone(battle.terrain.shapes[garrison].buffer(reach), Tone.BAD, filled=False)
    )


def has_room(battle: Battle, squad: str, garrison: int) -> Verdict:
    verdict = garrisons.has_room(battle, squad, garrison)
    if (
        verdict
        and not garrisons.is_building(battle, garrison)
        and not spread_out(battle, squad, garrison).has_room()
    ):
        return refused("8.5.3", f"There is no room in {garrisons.title(battle, garrison)} for all the bases")
    return verdict
