"""Whether infantry may enter a garrison (7.2, 7.4.2), and where they may stand in it (7.7, 8.5.3)."""

from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, all_fit, standing_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import Point, inches, within

EXIT_RANGE = 1  # a squad that leaves for open ground starts within this many inches (7.4.2)
_NEXT_GARRISON_RANGE = 3  # a squad may go straight to another garrison within this many inches (7.4.2)
_WALL_OFFSET = 0.02  # a base at a wall stands this far outside it, so that it is never on the roof


def can_enter(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a squad may enter a garrison from where it stands: within 2″, with room inside (7.2)."""
    models, terrain = battle.on_table(squad), battle.terrain
    if models != battle.members(squad) or not models or not is_coherent(battle, squad):
        return refused("7.2", f"{battle.squad_name(squad)} must be whole and coherent to enter a garrison")
    nearest = min(models, key=lambda model: terrain.gap(garrison, battle.origin(model)))
    if roof_under(terrain, battle.at(nearest)) not in (None, garrison):
        return refused("2.2.1", f"From a roof there is no way into {garrisons.title(battle, garrison)}")
    near = _check_range(
        battle, garrison, battle.origin(nearest), garrisons.ENTRY_RANGE, battle.name(nearest), "7.2"
    )
    return near and has_room(battle, squad, garrison)


def can_enter_from_transport(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a squad may disembark straight into a garrison within 2″ of all its transports (7.2)."""
    carrier_checks = (
        _check_range(
            battle,
            garrison,
            transports.exit_shape(battle, carrier),
            garrisons.ENTRY_RANGE,
            battle.name(carrier),
            "7.2",
        )
        for carrier in transports.carriers_of(battle, squad)
    )
    return first_refusal(carrier_checks) and has_room(battle, squad, garrison)


def can_enter_from_garrison(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a squad may go straight from its garrison into another within 3″ (7.4.2)."""
    current = battle.garrison_of(squad)
    assert current is not None
    near = _check_range(
        battle,
        garrison,
        battle.terrain.shapes[current],
        _NEXT_GARRISON_RANGE,
        garrisons.title(battle, current),
        "7.4.2",
    )
    return near and has_room(battle, squad, garrison)


def exit_zone(battle: Battle, garrison: int) -> Shape:
    """Return the ground within 1″ of a garrison, where a base that leaves on foot may start (7.4.2)."""
    shape: Shape = battle.terrain.shapes[garrison]
    return shape.buffer(EXIT_RANGE - 1e-6) - shape


def area_ground(battle: Battle, squad: SquadId, area: int) -> PlacementArea:
    """Return where a squad's bases may stand in an area garrison (8.5.3)."""
    title = garrisons.title(battle, area)
    region = standing_room(
        battle, battle.members(squad)[0], battle.terrain.shapes[area].buffer(-_WALL_OFFSET)
    )
    return PlacementArea(region, refused("8.5.3", f"Each base must be in {title}, and clear of other models"))


def gathering_point(battle: Battle, squad: SquadId, area: int) -> Point | None:
    """Return the point round which a squad forms up in an area, or None if it already stands in the open."""
    models = [battle.models[model] for model in battle.members(squad)]
    return (
        None
        if all(model.at and not model.away_from_wall for model in models)
        else battle.terrain.middle(area)
    )


def wall_line(battle: Battle, building: int) -> Shape:
    """Return the line round a building on which the centre of a base manning the wall stands (7.7)."""
    shape: Shape = battle.terrain.shapes[building]
    return shape.buffer(_WALL_OFFSET, join_style="mitre").boundary.intersection(battle.terrain.outline)


def _check_range(battle: Battle, garrison: int, shape: Shape, reach: float, name: str, rule: str) -> Verdict:
    if within(gap := battle.terrain.gap(garrison, shape), reach):
        return ALLOWED
    text = f"{name} is {inches(gap, reach)} from {garrisons.title(battle, garrison)}, over {reach}″"
    return refused(
        rule, text, gap, reach, Zone(battle.terrain.shapes[garrison].buffer(reach), Tone.BAD, filled=False)
    )


def has_room(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a garrison can hold a squad, and that an area has space to place its bases (8.5.3)."""
    verdict = garrisons.has_capacity(battle, squad, garrison)
    if not verdict or garrisons.is_building(battle, garrison):
        return verdict
    ground = area_ground(battle, squad, garrison)
    if not all_fit(battle, battle.members(squad), ground, gathering_point(battle, squad, garrison)):
        return refused("8.5.3", f"There is no room in {garrisons.title(battle, garrison)} for all the bases")
    return verdict
