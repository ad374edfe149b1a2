"""The overlay of the first turn on which a squad can reach each objective and garrison.

The model and each of its transports has a region that it could be in. A turn grows each region by a move, and
lets each passenger disembark wherever its transport could stop within a half move (4.3, 4.4).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Preview, Report, Row, Tone, Zone
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.display.roster import has_finished_activation
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.overlays.common import empty_overlay, may_come_this_turn, transport_chain
from game.systems.eggzone.rules.proposals.goals import mission_sites_of
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.queries.landing import landing_ground
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import SOLID, Body, TablePosition, garrison_at
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, within
from game.table.routes import StartLine
from game.table.space import areas_of
from game.table.terrain import Terrain, nearest_point, per_terrain

_NOWHERE: Shape = shapely.Polygon()
_POINT_RADIUS = 1e-3  # the radius given to a point, so that it has an area
_TONES = Tone.GOOD, Tone.WARN, Tone.PLAIN  # this turn, the next, and later


@dataclass(frozen=True)
class Destination:
    """A destination is a place that a squad may want to reach: a mission's site, or a garrison."""

    name: str
    at: Point
    shape: Shape
    reach: float  # how near to the shape a model must come, in inches
    is_by_contact: bool = False  # whether that is measured from the base's rim, and not its centre
    is_mission_site: bool = False  # whether the mission is about it

    @property
    def is_garrison(self) -> bool:
        return bool(self.shape.area > 0)


class _TurnReach(NamedTuple):
    """Where a model could get to in one turn of its journey."""

    turn: int
    region: Shape  # where its centre could be at the end of the turn
    unloading_area: Shape  # where its transport could unload it
    ways_in: list[tuple[Shape, float]]  # infantry could enter a garrison within this range of this ground


class PlannedLanding(NamedTuple):
    """A planned landing fixes where and on which turn the outermost transport unloads.

    Without one, the transport is assumed to unload anywhere, as soon as it can.
    """

    at: Point
    turn: int


def destinations(battle: Battle, side: int) -> list[Destination]:
    """Return the mission's sites, each as its garrison if it is in one, and then the other garrisons."""
    terrain, found, listed = battle.terrain, [], set()
    entry_range = battle.rules.garrison_entry_range
    for site in mission_sites_of(battle, side):
        if (garrison := garrison_at(terrain, site.at)) is None:
            found.append(
                Destination(site.name, site.at, shapely.Point(site.at), site.reach, site.is_by_contact, True)
            )
        else:
            name = f"{site.name}, in {garrisons.title(battle, garrison)}"
            found.append(
                Destination(name, site.at, terrain.shapes[garrison], entry_range, is_mission_site=True)
            )
            listed.add(garrison)
    for i in garrisons.all_garrisons(battle):
        if i in listed:
            continue
        name = garrisons.title(battle, i)
        found.append(
            Destination(name[0].upper() + name[1:], terrain.middle(i), terrain.shapes[i], entry_range)
        )
    return found


def first_turns(
    battle: Battle, model: ModelId, wanted: Sequence[Destination], landing: PlannedLanding | None = None
) -> list[int | None]:
    """Return the first turn on which a model can be at each place, or None if the battle ends first."""
    return _Journey(battle, model, landing).first_turns(wanted)


def reach_after(battle: Battle, model: ModelId, turn: int, deployed: Shape = _NOWHERE) -> Shape:
    """Return where a model could be by the end of a turn.

    The model and its transports may also start anywhere on the `deployed` ground.
    """
    journey = _Journey(battle, model).turns(deployed)
    return next((each.region | each.unloading_area for each in journey if each.turn == turn), deployed)


def timetable_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of how soon a model's squad can reach each destination."""
    squad, turn = battle.models[model].squad, battle.state.turn
    title = f"How soon {battle.squad_name(squad)} can get there"
    if battle.unit(model).traits.is_fast:
        return empty_overlay(title, "A fast mover only ever passes over.")
    places, journey = destinations(battle, battle.side_of(model)), _Journey(battle, model)
    turns = journey.first_turns(places)
    marks: list[Mark] = [
        Zone(region, _TONES[region_turn - turn], filled=region_turn == turn)
        for region_turn, region in journey.regions.items()
        if region_turn - turn < 2
    ]
    rows = []
    for place, arrival in zip(places, turns, strict=True):
        if arrival is None:
            tone, when = Tone.BAD, "never"
        else:
            tone, when = _TONES[min(arrival - turn, 2)], f"turn {arrival}"
        if place.is_mission_site:
            marks.append(Label(place.at, when, tone, 0.4))
            rows.append(Row(place.name, when, tone=tone))
        else:  # above the garrison, where it leaves the name to be read
            top = nearest_point(place.shape, (place.at[0], place.shape.bounds[1]))
            marks.append(Label(top, when.replace("turn ", "T"), tone, is_tag=True))

    carriers = " and ".join(map(battle.name, transport_chain(battle, model)[:-1])) or "its own move"
    summary = f"By {carriers}, round the terrain, if no model is in the way and nothing is shot down."
    if not battle.may_enter_table(squad):
        summary += " It is in reserve, and this counts on its next roll."
    return Preview(tuple(marks), Report(title, summary, tuple(rows)))


class _Journey:
    """A journey works out, turn by turn, where a model and its transports could be."""

    def __init__(self, battle: Battle, model: ModelId, landing: PlannedLanding | None = None) -> None:
        self._battle, self._chain, self._landing = battle, transport_chain(battle, model), landing
        self._entries = battle.entry_edges(battle.side_of(model))
        self.regions: dict[int, Shape] = {}  # by turn: where the model's centre could be at the end of it

    def first_turns(self, wanted: Sequence[Destination]) -> list[int | None]:
        """Return the first turn at each place. Infantry enter a garrison only with their last base (7.2)."""
        battle, model = self._battle, self._chain[-1]
        found, squad = self._own_first_turns(wanted), battle.models[model].squad
        is_on_foot = battle.unit(model).is_infantry and battle.is_on_table(model)
        if battle.rules.one_model_is_enough or not is_on_foot:
            return found
        mates = [mate for mate in battle.on_table(squad) if battle.at(mate) != battle.at(model)]
        for mate in mates if battle.garrison_of(squad) is None else ():
            turns = {i: turn for i, turn in enumerate(found) if turn is not None and wanted[i].is_garrison}
            later = _Journey(battle, mate)._own_first_turns([wanted[i] for i in turns])
            for (i, turn), mates_turn in zip(turns.items(), later, strict=True):
                found[i] = None if mates_turn is None else max(turn, mates_turn)
        return found

    def _own_first_turns(self, wanted: Sequence[Destination]) -> list[int | None]:
        found: list[int | None] = [None] * len(wanted)
        unit = self._battle.unit(self._chain[-1])
        for each in self.turns():
            self.regions[each.turn] = each.region
            for i, place in enumerate(wanted):
                reach = place.reach + unit.radius if place.is_by_contact else place.reach
                ways = each.ways_in if unit.is_infantry and place.is_garrison else [(each.region, reach)]
                if found[i] is None and any(within(place.shape.distance(area), gap) for area, gap in ways):
                    found[i] = each.turn
            if None not in found:
                break
        return found

    def turns(self, deployed: Shape = _NOWHERE) -> Iterator[_TurnReach]:
        """Yield where the model could get to in each turn that is left."""
        battle, models, rules = self._battle, self._chain, self._battle.rules
        regions = [self._start().buffer(_POINT_RADIUS) | deployed, *[deployed] * (len(models) - 1)]
        is_indoors = battle.models[models[0]].inside is not None
        for turn in range(battle.state.turn, battle.last_turn + 1):
            unloading_area = moved = disembarked = _NOWHERE
            for level, model in enumerate(models):
                exits = _NOWHERE
                if not unloading_area.is_empty:
                    reach = transports.disembark_reach(battle, models[level - 1], model)
                    exits = unloading_area.buffer(reach)
                disembarked = self._after_move(battle, model, exits, half=True)
                before = regions[level]
                is_last = level == len(models) - 1
                if not is_last:
                    half_move = disembarked | self._after_move(battle, model, before, half=True)
                    unloading_area = self._unloading_area(battle, level, half_move, turn)
                moved = self._after_move(battle, model, before, half=is_indoors)
                regions[level] = disembarked | before | moved
            # Infantry that leave a transport or a garrison go straight in, and never walk in (7.2, 7.4.2).
            if is_indoors:
                ways_in = [(battle.origin(models[0]), 0 if moved.is_empty else rules.next_garrison_range)]
            else:
                walked = moved | disembarked if rules.passengers_walk_in else moved
                ways_in = [(walked, rules.garrison_entry_range), *self._ways_from_transport(unloading_area)]
            yield _TurnReach(turn, regions[-1], unloading_area, ways_in)
            is_indoors = is_indoors and moved.is_empty
            battle = at_start_of_turn(battle, turn + 1)

    def _ways_from_transport(self, unloading_area: Shape) -> list[tuple[Shape, float]]:
        """Return the ground from which the model could disembark into a garrison, with each part's range."""
        if unloading_area.is_empty:
            return []
        battle, (carrier, model) = self._battle, self._chain[-2:]
        terrain, entry_range, unit = battle.terrain, battle.rules.garrison_entry_range, battle.unit(carrier)
        ways, stops = [], unloading_area
        if unit.is_aircraft and battle.unit(model).traits.rapid_insertion_leeway is not None:
            side = battle.side_of(carrier)
            ways.append((unloading_area, entry_range))
            stops &= landing_ground(battle.position, unit, side, battle.living_models(side))
        roofs = shapely.union_all(terrain.shapes[list(terrain.of_kind(*SOLID))])
        return [*ways, (stops, 0), (stops - roofs, entry_range + transports.rim_of(battle.rules, unit))]

    def _start(self) -> Shape:
        """Return where the outermost transport, or a model that has none, starts from."""
        state = self._battle.models[self._chain[0]]
        if state.inside is not None:
            return self._battle.origin(self._chain[0]) | entering.exit_zone(self._battle, state.inside)
        if state.in_holding:
            return _NOWHERE
        if state.at:
            return shapely.Point(state.at)
        return shapely.MultiLineString([line.path for line in self._entries])

    def _unloading_area(self, battle: Battle, level: int, region: Shape, turn: int) -> Shape:
        """Return the part of a region in which a transport could unload the next model of the chain."""
        carrier, passenger = self._chain[level : level + 2]
        if level == 0 and self._landing:
            if turn != self._landing.turn:
                return _NOWHERE
            return shapely.Point(self._landing.at).buffer(_POINT_RADIUS)
        if level == 0 and transports.can_load_or_unload(battle, carrier):  # even if it has had its turn
            region |= shapely.Point(battle.at(carrier)).buffer(_POINT_RADIUS)
        if (
            not battle.unit(carrier).is_aircraft
            or battle.unit(passenger).traits.rapid_insertion_leeway is not None
        ):
            return region
        side = battle.side_of(carrier)
        return region & landing_ground(
            self._battle.position, battle.unit(carrier), side, battle.living_models(side)
        )

    def _after_move(self, battle: Battle, model: ModelId, region: Shape, half: bool) -> Shape:
        """Return where a model could move to from a region, or nowhere if it cannot move this turn."""
        unit, squad = battle.unit(model), battle.models[model].squad
        is_in_reserve = battle.state.turn == self._battle.state.turn and not may_come_this_turn(battle, squad)
        has_fixed_landing = self._landing is not None and model == self._chain[0]
        if region.is_empty or has_finished_activation(battle, squad) or is_in_reserve or has_fixed_landing:
            return _NOWHERE
        parts = []
        for ground_type, free in _open_ground(
            battle.terrain, battle.rules, unit.type, unit.radius, self._entries
        ).items():
            left = allowances(battle, model, ground_type, half)[-1].inches - battle.models[model].moved
            parts.append(_grow_region(region, free, left, 2 * unit.radius))
        return reduce(or_, parts)


@per_terrain
def _open_ground(
    terrain: Terrain, rules: HouseRules, kind: UnitType, radius: float, entries: tuple[StartLine, ...]
) -> dict[GroundType, Shape]:
    """Return, for each type of ground, the area open to a model's centre on a table with no models."""
    obstacles = Obstacles(
        TablePosition(terrain, (), rules),
        Body(ModelId(""), 0, SquadId(""), (0, 0), radius, 0, kind),
        edges=entries,
    )
    window = terrain.outline.buffer(1, join_style="mitre")
    return {
        ground_type: areas_of(obstacles.space(ground_type, window).region)
        for ground_type in obstacles.ground_types()
    }


def _grow_region(region: Shape, free: Shape, far: float, stride: float) -> Shape:
    """Grow a region by `far` inches, within the `free` ground.

    It grows in strides too short to cross an obstacle, since each obstacle is widened by the base's radius.
    """
    strides = 1 if free.area > 0.9999 * free.envelope.area else math.ceil(far / stride)
    region = areas_of(areas_of(region) & free)
    for _ in range(strides if far > 0 else 0):
        region = areas_of(region.simplify(0.01).buffer(far / strides, 16 if strides == 1 else 6) & free)
    return region
