"""Focal points, and the victory points that they give (9.4)."""

import shapely

from game.engine.events import Event
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.position import GARRISONS, Body
from game.rules.eggzone.units import UnitType
from game.table.measure import Point, distance, within

CLAIM = 3  # 9.4.3
_AIR_COVER = 6  # 9.4.7
_MOST_VP = 5  # 9.4.6


def point_name(index: int) -> str:
    return f"Focal point {index + 1}"


def score_turn(play: Play) -> None:
    battle = play.now
    if battle.state.turn < 2 or not battle.state.loyalty:
        return
    loyalty = []
    for i, (point, before) in enumerate(zip(battle.setup.focal_points, battle.state.loyalty, strict=True)):
        after, rule = _loyalty(battle, point, before)
        loyalty.append(after)
        if after != before:
            fate = "turns neutral" if after is None else f"is claimed by {battle.side_name(after)}"
            play.log(Event(f"{point_name(i)} {fate}", rule, after))
    fp = battle.state.fp[0] + loyalty.count(0), battle.state.fp[1] + loyalty.count(1)
    play.now = battle.but(loyalty=tuple(loyalty), fp=fp)
    for side in (0, 1):
        if gained := loyalty.count(side):
            play.log(
                Event(
                    f"{battle.side_name(side)} gains {gained} FP, and has {fp[side]}",
                    "9.4.6",
                    side,
                    also=("9.4.2",),
                )
            )


def vp_from_fp(battle: Battle) -> tuple[int, int]:
    """9.4.6, 9.4.8"""
    lead = battle.state.fp[0] - battle.state.fp[1]
    vp = min(abs(lead) // 2, _MOST_VP)
    return (vp, 0) if lead > 0 else (0, vp)


def points_under_air_cover(battle: Battle) -> tuple[int, int]:
    """9.4.7: at how many points each side has the more aircraft DP."""
    leads = []
    for point in battle.setup.focal_points:
        near = [body for body in _near(battle, point, _AIR_COVER) if body.type is UnitType.AIRCRAFT]
        leads.append(sum(battle.models[body.id].dp * (-1) ** body.side for body in near))
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)


def _loyalty(battle: Battle, point: Point, before: int | None) -> tuple[int | None, str]:
    near = [body for body in _near(battle, point, CLAIM) if not body.flying]
    on_foot = {body.side for body in near if body.type is not UnitType.AIRCRAFT}
    if len(on_foot) == 2:
        return None, "9.4.4"
    if on_foot:
        return on_foot.pop(), "9.4.3"
    if any(body.side != before for body in near):
        return None, "9.4.5"
    return before, "9.4.2"


def _near(battle: Battle, point: Point, reach: float) -> list[Body]:
    """A point inside a garrison is measured to at the garrison's edge."""
    terrain, bodies = battle.terrain, battle.position.bodies.values()
    garrison = next((i for i in terrain.at(point) if terrain.pieces[i].kind in GARRISONS), None)
    if garrison is None:
        return [body for body in bodies if within(distance(body.at, point), reach)]
    return [body for body in bodies if within(terrain.gap(garrison, shapely.Point(body.at)), reach)]
