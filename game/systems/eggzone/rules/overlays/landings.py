"""The overlay of where an aircraft can land this turn (5.2), clear of Hot Landing Zones (5.3)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Preview, Report, Row, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.display.roster import has_finished_activation
from game.systems.eggzone.rules.overlays.common import aircraft_for, empty_overlay, may_come_this_turn
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries.landing import hot_zones, landing_ground, template_radius
from game.systems.eggzone.rules.queries.movement.allowance import half_move_name
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import inches
from game.table.space import areas_of

_TITLE = "Where it can land"


def can_ever_land(battle: Battle, aircraft: ModelId) -> Verdict:
    """Check that an aircraft is of a kind that lands. Small aircraft and fast movers never do."""
    unit = battle.unit(aircraft)
    if unit.type is not UnitType.AIRCRAFT or unit.traits.is_fast:
        return refused("5.2", f"{battle.name(aircraft)} never lands")
    return ALLOWED


def landable_ground(battle: Battle, aircraft: ModelId) -> Shape:
    """Return all the ground on which an aircraft's centre could land, however far away it is."""
    unit, squad = battle.unit(aircraft), battle.squad_of(aircraft)
    return landing_ground(battle.position, unit, squad.side, squad.models)


def landing_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of where a model's aircraft can land this turn."""
    if (aircraft := aircraft_for(battle, model)) is None:
        return empty_overlay(_TITLE, "Pick an aircraft, or something that one carries.")
    squad, side = battle.models[aircraft].squad, battle.side_of(aircraft)
    if not (verdict := can_ever_land(battle, aircraft) and may_come_this_turn(battle, squad)):
        return empty_overlay(_TITLE, f"{verdict}.")
    if (
        has_finished_activation(battle, squad)
        or battle.outermost_carrier(aircraft) != aircraft
        or battle.models[aircraft].in_holding
    ):
        return empty_overlay(_TITLE, f"{battle.name(aircraft)} has had its turn, or is being carried.")
    pathfinder, ground = LegPathfinder(Leg(battle, squad, [aircraft])), landable_ground(battle, aircraft)
    reach = areas_of(pathfinder.reachable_region(aircraft, half=True))
    marks = (
        Zone(ground & reach, Tone.GOOD),
        Zone(ground - reach, Tone.OWN),
        Zone(hot_zones(battle.position, side), Tone.BAD, hatched=True),
    )
    rows = (
        Row(
            f"{half_move_name(battle.rules).capitalize()}, to land",
            inches(max(pathfinder.move_left(aircraft, GroundType.OPEN, half=True), 0)),
            "4.3",
        ),
        Row(
            "Landing template, radius", inches(template_radius(battle.rules, battle.unit(aircraft).dp)), "5.2"
        ),
        Row("Hot zone round an enemy", inches(battle.rules.hot_zone), "5.3"),
        Row("Hot zone round an enemy garrison", inches(battle.rules.garrison_hot_zone), "5.3"),
        Row("Green, in square inches", f"{shapely.area(marks[0].shape):.0f}", "", True),
    )
    summary = (
        "Its centre may go on the green this turn. The outlined ground is clear but too far, and "
        f"the hatched is hot: within {inches(battle.rules.hot_zone)} of an enemy, where no part of the "
        "template may go."
    )
    return Preview(marks, Report(f"Where {battle.name(aircraft)} can land", summary, rows))
