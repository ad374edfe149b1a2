"""The first turn on which a squad can be at each objective and garrison, by its transports.

Each model in the chain of transports has a region that it could be in. A turn grows each region by a move,
and lets each passenger out wherever its transport could stop within half of one (4.3, 4.4).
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
from game.systems.eggzone.rules.display.roster import is_spent
from game.systems.eggzone.rules.overlays.subjects import chain, may_come_this_turn, nothing
from game.systems.eggzone.rules.proposals.goals import prizes
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.infantry import doors
from game.systems.eggzone.rules.queries.landing import landing_ground
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.obstacles import Passage
from game.systems.eggzone.rules.queries.turn import at_start_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body, Position, garrison_at
from game.systems.eggzone.rules.state.state import Going
from game.table.measure import Point, within
from game.table.routes import Line
from game.table.space import areas_of
from game.table.terrain import Terrain, nearest_point, per_terrain

_NOWHERE: Shape = shapely.Polygon()
_SPECK = 1e-3  # the radius of a region that is only a point
_TONES = Tone.GOOD, Tone.WARN, Tone.PLAIN  # this turn, the next, and later


@dataclass(frozen=True)
class Destination:
    name: str
    at: Point
    shape: Shape
    reach: float
    is_by_contact: bool = False
    is_prize: bool = False


class Landing(NamedTuple):
    """Where and when the outermost transport is to unload, in place of anywhere and as soon as it can."""

    at: Point
    turn: int


def destinations(battle: Battle, side: int) -> list[Destination]:
    """The mission's places, each as its garrison if it has one, and then the other garrisons."""
    terrain, found, taken = battle.terrain, [], set()
    for prize in prizes(battle, side):
        if (garrison := garrison_at(terrain, prize.at)) is None:
            found.append(
                Destination(
                    prize.name, prize.at, shapely.Point(prize.at), prize.reach, prize.is_by_contact, True
                )
            )
        else:
            name = f"{prize.name}, in {garrisons.title(battle, garrison)}"
            found.append(
                Destination(name, prize.at, terrain.shapes[garrison], garrisons.ENTRY, is_prize=True)
            )
            taken.add(garrison)
    for i in (i for i in garrisons.every(battle) if i not in taken):
        name = garrisons.title(battle, i)
        found.append(
            Destination(name[0].upper() + name[1:], terrain.middle(i), terrain.shapes[i], garrisons.ENTRY)
        )
    return found


def first_turns(
    battle: Battle, model: ModelId, wanted: Sequence[Destination], landing: Landing | None = None
) -> list[int | None]:
    """None for a place that it cannot get to before the battle ends."""
    return _Journey(battle, model, landing).first_turns(wanted)


def reach_after(battle: Battle, model: ModelId, turn: int, deployed: Shape = _NOWHERE) -> Shape:
    """By the end of a turn. It and its transports may also start anywhere on the `deployed` ground."""
    journey = _Journey(battle, model).turns(deployed)
    return next((region | doorways for own, region, doorways in journey if own == turn), deployed)


def overlay(battle: Battle, model: ModelId) -> Preview:
    squad, turn = battle.models[model].squad, battle.state.turn
    title = f"How soon {battle.squad_name(squad)} can get there"
    if battle.unit(model).traits.is_fast:
        return nothing(title, "A fast mover only ever passes over.")
    places, journey = destinations(battle, battle.side_of(model)), _Journey(battle, model)
    turns = journey.first_turns(places)
    marks: list[Mark] = [
        Zone(region, _TONES[own - turn], filled=own == turn)
        for own, region in journey.regions.items()
        if own - turn < 2
    ]
    rows = []
    for place, own in zip(places, turns, strict=True):
        tone, when = (Tone.BAD, "never") if own is None else (_TONES[min(own - turn, 2)], f"turn {own}")
        if place.is_prize:
            marks.append(Label(place.at, when, tone, 0.4))
        else:  # above the garrison, where it leaves the name to be read
            top = nearest_point(place.shape, (place.at[0], place.shape.bounds[1]))
            marks.append(Label(top, when.replace("turn ", "T"), tone, is_tag=True))
        rows += [Row(place.name, when, tone=tone)] * place.is_prize
    carriers = " and ".join(map(battle.name, chain(battle, model)[:-1])) or "its own move"
    summary = f"By {carriers}, round the terrain, if no model is in the way and nothing is shot down."
    summary += " It is in reserve, and this counts on its next roll." * (not battle.may_come_on(squad))
    return Preview(tuple(marks), Report(title, summary, tuple(rows)))


class _Journey:
    def __init__(self, battle: Battle, model: ModelId, landing: Landing | None = None) -> None:
        self._battle, self._chain, self._landing = battle, chain(battle, model), landing
        self._entries = battle.entries(battle.side_of(model))
        self.regions: dict[int, Shape] = {}  # by turn: where the model's centre could be at the end of it

    def first_turns(self, wanted: Sequence[Destination]) -> list[int | None]:
        found: list[int | None] = [None] * len(wanted)
        unit = self._battle.unit(self._chain[-1])
        for turn, region, doorways in self.turns():
            self.regions[turn] = region
            for i, place in enumerate(wanted):
                # 7.2: infantry can go straight from a transport into a garrison, from its roof too.
                near = [region, *[doorways] * (unit.is_infantry and place.shape.area > 0)]
                reach = place.reach + unit.radius * place.is_by_contact
                if found[i] is None and any(within(place.shape.distance(own), reach) for own in near):
                    found[i] = turn
            if None not in found:
                break
        return found

    def turns(self, deployed: Shape = _NOWHERE) -> Iterator[tuple[int, Shape, Shape]]:
        """Each, with where the model could be after it, and where its transport could let it out."""
        battle, models = self._battle, self._chain
        regions = [self._start().buffer(_SPECK) | deployed, *[deployed] * (len(models) - 1)]
        for turn in range(battle.state.turn, battle.setup.scenario.turns + 1):
            doorways = _NOWHERE
            for level, model in enumerate(models):
                out = (
                    _NOWHERE
                    if doorways.is_empty
                    else doorways.buffer(transports.disembark_reach(battle, models[level - 1], model))
                )
                fresh, before = self._grown(battle, model, out, half=True), regions[level]
                is_last = level == len(models) - 1
                if not is_last:
                    doorways = self._stops(
                        battle, level, fresh | self._grown(battle, model, before, half=True), turn
                    )
                is_leaving = battle.models[model].inside is not None and turn == self._battle.state.turn
                regions[level] = fresh | before | self._grown(battle, model, before, half=is_leaving)
            yield turn, regions[-1], doorways
            battle = at_start_of(battle, turn + 1)

    def _start(self) -> Shape:
        now = self._battle.models[self._chain[0]]
        if now.inside is not None:
            return self._battle.origin(self._chain[0]) | doors.doorstep(self._battle, now.inside)
        if now.in_holding:
            return _NOWHERE
        return (
            shapely.Point(now.at)
            if now.at
            else shapely.MultiLineString([line.path for line in self._entries])
        )

    def _stops(self, battle: Battle, level: int, region: Shape, turn: int) -> Shape:
        """The part of a region in which a transport could let the next model out."""
        carrier, rider = self._chain[level : level + 2]
        if level == 0 and self._landing:
            return shapely.Point(self._landing.at).buffer(_SPECK) if turn == self._landing.turn else _NOWHERE
        if level == 0 and transports.is_open(battle, carrier):  # even if it has had its turn
            region |= shapely.Point(battle.at(carrier)).buffer(_SPECK)
        if not battle.unit(carrier).is_aircraft or battle.unit(rider).traits.drops_from is not None:
            return region
        side = battle.side_of(carrier)
        return region & landing_ground(
            self._battle.position, battle.unit(carrier).dp, side, battle.of_side(side)
        )

    def _grown(self, battle: Battle, model: ModelId, region: Shape, half: bool) -> Shape:
        unit, squad = battle.unit(model), battle.models[model].squad
        is_held = battle.state.turn == self._battle.state.turn and not may_come_this_turn(battle, squad)
        is_told = self._landing is not None and model == self._chain[0]
        if region.is_empty or is_spent(battle, squad) or is_held or is_told:
            return _NOWHERE
        parts = []
        for going, free in _spaces(battle.terrain, unit.type, unit.radius, self._entries).items():
            left = allowances(battle, model, going, half)[-1].inches - battle.models[model].moved
            parts.append(_spread(region, free, left, 2 * unit.radius))
        return reduce(or_, parts)


@per_terrain
def _spaces(terrain: Terrain, kind: UnitType, radius: float, entries: tuple[Line, ...]) -> dict[Going, Shape]:
    passage = Passage(
        Position(terrain, ()), Body(ModelId(""), 0, SquadId(""), (0, 0), radius, 0, kind), edges=entries
    )
    window = terrain.outline.buffer(1, join_style="mitre")
    return {going: areas_of(passage.space(going, window).region) for going in passage.goings()}


def _spread(region: Shape, free: Shape, far: float, stride: float) -> Shape:
    """In strides too short to cross an obstacle, each of which has been grown by the base's radius."""
    strides = 1 if free.area > 0.9999 * free.envelope.area else math.ceil(far / stride)
    region = areas_of(areas_of(region) & free)
    for _ in range(strides if far > 0 else 0):
        region = areas_of(region.simplify(0.01).buffer(far / strides, 16 if strides == 1 else 6) & free)
    return region
