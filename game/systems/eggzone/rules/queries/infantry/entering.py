"""Whether infantry may enter a garrison (7.2, 7.4.2), and where they may stand in it (7.7, 8.5.3)."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Ring, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, all_fit, standing_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import Point, inches, within
from game.table.terrain import Terrain, per_terrain
from game.words import and_list

_WALL_OFFSET = 0.02  # a base at a wall stands this far outside it, so that it is never on the roof


def can_enter(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a squad may enter a garrison from where it stands: every base in range, and room (7.2)."""
    models, terrain, title = battle.on_table(squad), battle.terrain, garrisons.title(battle, garrison)
    if not models:
        return refused("7.2", f"{battle.squad_name(squad)} must be on the table to enter a garrison")
    if any(roof_under(terrain, battle.at(model)) not in (None, garrison) for model in models):
        return refused("2.2.1", f"From a roof there is no way into {title}")
    reach = battle.rules.garrison_entry_range
    gaps = {model: terrain.gap(garrison, battle.origin(model)) for model in models}
    if battle.rules.one_model_is_enough:
        if not is_coherent(battle, squad):
            return refused("7.2", f"{battle.squad_name(squad)} must be coherent to enter a garrison")
        nearest = min(gaps, key=gaps.__getitem__)
        gaps = {nearest: gaps[nearest]}
    if far := [model for model, gap in gaps.items() if not within(gap, reach)]:
        subject = f"{and_list(map(battle.name, far))} {'is' if len(far) == 1 else 'are up to'}"
        rings = (Ring(battle.at(model), battle.unit(model).radius + 0.2, Tone.BAD) for model in far)
        verdict = _check_range(battle, garrison, max(gaps.values()), reach, subject, "7.2")
        return replace(verdict, marks=(*verdict.marks, *rings))
    return has_room(battle, squad, garrison)


def can_enter_from_transport(battle: Battle, bases: Sequence[ModelId], garrison: int) -> Verdict:
    """Check that some bases of a squad may disembark straight into a garrison (7.2).

    All their transports must be by it. Any squadmates in the open go in too, so they must be in range.
    """
    squad = battle.models[bases[0]].squad
    carriers = dict.fromkeys(carrier for base in bases if (carrier := battle.models[base].aboard))
    near = first_refusal(check_transport_is_by(battle, carrier, garrison) for carrier in carriers)
    is_partly_in_the_open = battle.on_table(squad) and battle.garrison_of(squad) is None
    return near and (can_enter if is_partly_in_the_open else has_room)(battle, squad, garrison)


def bases_to_place(battle: Battle, squad: SquadId, arriving: Collection[ModelId] = ()) -> list[ModelId]:
    """Return the bases that take their places in a squad's garrison: those on the table, and those arriving.

    After a wreck, that leaves out any that are still aboard another transport (4.5). A squad that has yet to
    be deployed places them all.
    """
    members = battle.members(squad)
    if not arriving and not battle.on_table(squad):
        return members
    return [base for base in members if battle.is_on_table(base) or base in arriving]


def check_transport_is_by(battle: Battle, carrier: ModelId, garrison: int) -> Verdict:
    """Check that a transport is within the entry range of a garrison, and on no other's roof (7.2, 2.2.1)."""
    at, unit, name = battle.at(carrier), battle.unit(carrier), battle.name(carrier)
    is_flying = battle.models[carrier].flying
    if not is_flying and roof_under(battle.terrain, at) not in (None, garrison):
        return refused("2.2.1", f"From a roof there is no way into {garrisons.title(battle, garrison)}")
    rim = 0 if is_flying else transports.rim_of(battle.rules, unit)
    subject = f"The landing template of {name} is" if unit.is_aircraft and not is_flying else f"{name} is"
    gap = battle.terrain.gap(garrison, shapely.Point(at)) - rim
    return _check_range(battle, garrison, gap, battle.rules.garrison_entry_range, subject, "7.2")


def can_enter_from_garrison(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """Check that a squad may go straight from its garrison into another that is near enough (7.4.2)."""
    current = battle.garrison_of(squad)
    assert current is not None
    gap = battle.terrain.gap(garrison, battle.terrain.shapes[current])
    subject = f"The edge of {garrisons.title(battle, current)} is"
    near = _check_range(battle, garrison, gap, battle.rules.next_garrison_range, subject, "7.4.2")
    return near and has_room(battle, squad, garrison)


def exit_zone(battle: Battle, garrison: int) -> Shape:
    """Return the ground round a garrison on which a base that leaves on foot may start (7.4.2)."""
    shape: Shape = battle.terrain.shapes[garrison]
    return shape.buffer(battle.rules.exit_range - 1e-6) - shape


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
    return _wall_line(battle.terrain, building)


@per_terrain
def _wall_line(terrain: Terrain, building: int) -> Shape:
    shape: Shape = terrain.shapes[building]
    return shape.buffer(_WALL_OFFSET, join_style="mitre").boundary.intersection(terrain.outline)


@per_terrain
def _ground_within(terrain: Terrain, garrison: int, reach: float) -> Shape:
    shape: Shape = terrain.shapes[garrison]
    return shape.buffer(reach)


def _check_range(battle: Battle, garrison: int, gap: float, reach: float, subject: str, rule: str) -> Verdict:
    """Check a gap to a garrison. `subject` begins the refusal, as in "Bear is"."""
    if within(gap, reach):
        return ALLOWED
    text = f"{subject} {inches(gap, reach)} from {garrisons.title(battle, garrison)}, over {inches(reach)}"
    return refused(
        rule, text, gap, reach, Zone(_ground_within(battle.terrain, garrison, reach), Tone.BAD, filled=False)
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
