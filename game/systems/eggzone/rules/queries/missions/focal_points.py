"""Who would claim a focal point, and who has air cover over it (9.4)."""

import shapely

from game.systems.eggzone.rules.queries.garrisons import site_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.scenarios import on_table
from game.table.measure import Point, within

CLAIM = 3  # 9.4.3
AIR_COVER = 6  # 9.4.7


def point_name(index: int) -> str:
    return f"Focal point {index + 1}"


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


def _near(battle: Battle, point: Point, reach: float) -> list[ModelId]:
    """A garrison is measured to and from at its edge, whether it holds the point or the infantry."""
    models = [model for model in battle.models if battle.is_on_table(model)]
    gaps = shapely.distance([battle.origin(model) for model in models], site_of(battle, point))
    return [model for model, gap in zip(models, gaps, strict=True) if within(gap, reach)]
