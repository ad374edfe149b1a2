"""The overlay of where the enemy could have a weapon in range next turn."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.marks import Heat, Preview, Report, Row, Tone
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays.subjects import grid_for, shares, stacked
from game.systems.eggzone.rules.proposals.paths import Wayfinder
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.targeting import weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import range_against
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, weapon_fired
from game.systems.eggzone.rules.state.state import Model
from game.table.routes import Line
from game.table.terrain import Terrain


@dataclass(frozen=True)
class _Advance:
    """All that a model's reach with one weapon depends on, so that it is worked out once."""

    terrain: Terrain
    entries: tuple[Line, ...]
    figures: tuple[object, ...]
    battle: Battle = field(compare=False)
    model: ModelId = field(compare=False)
    weapon: int = field(compare=False)


def threat(battle: Battle, model: ModelId) -> Preview:
    unit, grid = battle.unit(model), grid_for(battle.setup.table)
    is_flying = unit.is_aircraft and (battle.models[model].flying or not battle.is_on_table(model))
    areas = threats(battle, model, is_flying)
    counts = stacked(grid, map(grid.inside, areas.values()))
    fast = [own for own in battle.of_side(1 - battle.side_of(model)) if battle.unit(own).traits.is_fast]
    rows = [Row("Ranges", "countered" if unit.active else "full", "3.2")]
    if (at := battle.models[model].at) is not None:
        rows.append(
            Row(
                "Could reach it where it is",
                str(Heat(counts, grid.cell, Tone.BAD, "").reading(at) or 0),
                "",
                True,
            )
        )
    rows += [Row("Fast movers, which can strike anywhere", str(len(fast)), "6.2")] * bool(fast)
    summary = (
        f"Enemy models that could move, and have a weapon that can harm {battle.name(model)}"
        f"{' in the air' * is_flying} in range. Sight is not counted, nor are passengers, who "
        "cannot shoot as they get out. The bars are shares of the table."
    )
    return Preview(
        (Heat(counts, grid.cell, Tone.BAD, "could be in range"),),
        Report("Threat next turn", summary, tuple(rows), shares(counts)),
    )


def threats(battle: Battle, target: ModelId, is_flying: bool = False) -> dict[ModelId, Shape]:
    """By enemy model: where the target would be in its range, after one move."""
    found = {}
    for model in battle.of_side(1 - battle.side_of(target)):
        now, unit = battle.models[model], battle.unit(model)
        if now.aboard or now.in_holding or unit.traits.is_fast:
            continue
        ranges: dict[float | None, tuple[float, int]] = {}  # the longest for each move-and-fire limit
        for i, weapon in enumerate(unit.armament):
            if _can_harm(battle, Shot(model, i, target), is_flying):
                reach = range_against(battle, (model, i), target), i
                ranges[weapon.move_fire] = max(reach, ranges.get(weapon.move_fire, reach))
        entries = battle.entries(battle.side_of(model))
        place = unit.type, unit.radius, unit.move, now.at, now.inside
        areas = tuple(
            _area(_Advance(battle.terrain, entries, (*place, limit), battle, model, i), reach)
            for limit, (reach, i) in ranges.items()
        )
        if areas:
            found[model] = _union(areas)
    return found


def _can_harm(battle: Battle, shot: Shot, is_flying: bool) -> bool:
    shooter, index = weapon_fired(shot)
    now, weapon = battle.models[shooter], battle.unit(shooter).armament[index]
    traits = weapon.traits
    if (is_flying and not traits.hits_aircraft) or (traits.is_improvised and now.inside is None):
        return False
    if traits.uses is not None and now.used.count(shot.weapon) >= traits.uses:
        return False
    return len(odds(weapon_attack(battle, shot, None, is_flying))) > 1


@lru_cache(maxsize=512)
def _area(advance: _Advance, reach: float) -> Shape:
    outline = advance.terrain.outline
    return outline if math.isinf(reach) else _footholds(advance).buffer(reach, 32).simplify(0.01) & outline


@lru_cache(maxsize=512)
def _footholds(advance: _Advance) -> Shape:
    """Where the weapon could fire from, if no other model were in the way."""
    battle, model = advance.battle, advance.model
    now = battle.models[model]
    if now.inside is not None:  # 7.4.2: a squad that leaves its garrison does not shoot
        return battle.origin(model)
    alone = Model(now.squad, now.dp, now.at, flying=now.flying, fired=(advance.weapon,))
    region = Wayfinder(
        Leg(battle.replace(models={model: alone}, boons=(), objectives=()), now.squad, [model])
    ).region(model)
    return region.simplify(0.01) | battle.origin(model) if now.at else region.simplify(0.01)


@lru_cache(maxsize=512)
def _union(areas: tuple[Shape, ...]) -> Shape:
    return shapely.union_all(areas)
