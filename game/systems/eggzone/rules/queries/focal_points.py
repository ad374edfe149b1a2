"""Claiming and scoring focal points (9.4)."""

import shapely

from game.engine.events import Event
from game.engine.sides import credited
from game.systems.eggzone.rules.queries.garrisons import site_of
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.state.scenarios import on_table
from game.table.measure import Point, within

CLAIM = 3  # 9.4.3
AIR_COVER = 6  # 9.4.7


def point_name(index: int) -> str:
    return f"Focal point {index + 1}"


def score_turn(play: Play) -> None:
    battle = play.now
    if battle.state.turn < 2:
        return
    loyalty = []
    for i, (point, before) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        after, rule = loyalty_after(battle, point, before)
        loyalty.append(after)
        if after != before:
            fate = "turns neutral" if after is None else f"is claimed by {battle.side_name(after)}"
            play.log(Event(f"{point_name(i)} {fate}", rule, after, also=("9.4.1",)))
    play.now, own = battle.replace(loyalty=tuple(loyalty)), len(battle.setup.scenario.focal_points)
    for side, name in enumerate(map(battle.side_name, (0, 1))):
        state = play.now.state
        if gained := loyalty[:own].count(side):
            play.now = play.now.replace(fp=credited(state.fp, side, gained))
            play.log(
                Event(
                    f"{name} gains {gained} FP, and has {state.fp[side] + gained}",
                    "9.4.6",
                    side,
                    also=("9.4.2",),
                )
            )
        if gained := loyalty[own:].count(side):  # 9.3.2: a point that intel turned up scores intel
            play.now = play.now.replace(intel=credited(state.intel, side, gained))
            play.log(Event(f"{name} gains {gained} intel from the points found", "9.3.2", side))


def points_under_air_cover(battle: Battle) -> tuple[int, int]:
    """9.4.7: at how many of the scenario's own points each side has the more aircraft DP."""
    leads = []
    for point in on_table(battle.setup.table, battle.setup.scenario.focal_points):
        near = [model for model in _near(battle, point, AIR_COVER) if battle.unit(model).is_aircraft]
        leads.append(sum(battle.models[model].dp * (-1) ** battle.side_of(model) for model in near))
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)


def loyalty_after(battle: Battle, point: Point, before: int | None) -> tuple[int | None, str]:
    near = [model for model in _near(battle, point, CLAIM) if not battle.models[model].flying]
    on_foot = {battle.side_of(model) for model in near if not battle.unit(model).is_aircraft}
    if len(on_foot) == 2:
        return None, "9.4.4"
    if on_foot:
        return on_foot.pop(), "9.4.3"
    if any(battle.side_of(model) != before for model in near):
        return None, "9.4.5"
    return before, "9.4.2"


def _near(battle: Battle, point: Point, reach: float) -> list[str]:
    """A garrison is measured to and from at its edge, whether it holds the point or the infantry."""
    models = [model for model in battle.models if battle.is_on_table(model)]
    gaps = shapely.distance([battle.origin(model) for model in models], site_of(battle, point))
    return [model for model, gap in zip(models, gaps, strict=True) if within(gap, reach)]
