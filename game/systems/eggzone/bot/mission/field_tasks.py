"""The errands of the field set-up's missions (F4). All but the kills are judged as the game ends."""

from collections.abc import Iterator
from math import fsum

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.bot.mission.tasks import Errand, by_delay
from game.systems.eggzone.field_setup import areas, carrying, scoring
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.field_setup.state import Goal, Mission

_MARGIN = 2.5  # inside a box's lines, so that all of a squad is over them


def of_the_missions(stakes: Stakes, field: Field, side: int) -> Iterator[Errand]:
    """The enemy's primary too, since it counts as much to foil that as to achieve one's own."""
    for mission in field.state.missions:
        vp = 2.5 if mission.side is None else 5
        for deed, site, reach, share in _sites(field, mission):
            worth = by_delay(stakes, lambda _: 1, vp * share)
            enemy = _expected(stakes, 1 - side, site, reach)
            yield Errand(deed, site, reach, worth, outweigh=enemy)


def _sites(field: Field, mission: Mission) -> Iterator[tuple[str, Shape, float, float]]:
    """Each with its reach, and its share in the mission."""
    markers = {own: shapely.Point(field.state.markers[own - 1].at) for own in mission.markers}
    if mission.goal is Goal.ARTIFACT:
        for number, at in markers.items():
            yield f"outweigh the enemy at marker {number}", at, scoring.CLAIM - _MARGIN, 1.5
    elif mission.goal is Goal.OBJECTIVES:
        for number, at in markers.items():
            yield f"hold marker {number}", at, carrying.RADIUS + 0.45, 0.7 * mission.markers.count(number)
    elif mission.goal is Goal.ZONE_CONTROL:
        for i, name in enumerate(areas.QUARTERS):
            yield f"control the {name} quarter", _inside(areas.quarter(field.setup.table, i)), 0, 0.5
    elif mission.goal is Goal.CAPTURE:
        for owner, numbers in enumerate(field.state.zones):
            for number in numbers:
                deed = f"control {field.side_name(owner)}'s zone {number}"
                is_the_hard_part = mission.side is not None and owner != mission.side
                yield deed, _inside(areas.zone(field, owner, number)), 0, 0.45 if is_the_hard_part else 0.3


def _inside(box: areas.Box) -> Shape:
    return shapely.box(*box).buffer(-_MARGIN, join_style="mitre")


def _expected(stakes: Stakes, side: int, site: Shape, reach: float) -> float:
    """A side's points that may be there at the end: those there now, and a share of those that could come."""
    battle, total = stakes.battle, 0.0
    for squad in battle.squads_of(battle.of_side(side)):
        unit, models = battle.squads[squad].unit, battle.members(squad)
        if unit.is_aircraft:
            continue
        holder, share = battle.outermost(models[0]), 0.15
        if battle.is_on_table(holder):
            moves = stakes.turns_left + (squad not in battle.state.activated)
            gap = battle.origin(holder).distance(site) - reach - _MARGIN
            share = float(np.interp(gap, (0, 0.1, 1 + moves * battle.unit(holder).move), (0.8, 0.4, 0)))
        total += share * fsum(map(battle.points, models))
    return total
