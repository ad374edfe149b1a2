"""The sight tool: what any model or spot can see (Z5.1)."""

import math

import numpy as np

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.rules.zone_mortalis.battle import Battle
from game.rules.zone_mortalis.guns import NIGHT
from game.table.measure import Point, distance, inches, within
from game.table.space import areas_of

_RADIUS = 32 / 25.4 / 2  # of the base that it assumes at a bare point


def field_of_view(battle: Battle, viewer: str | Point) -> tuple[Mark, ...]:
    table, (at, radius, _) = battle.setup.table, _base(battle, viewer)
    seen = areas_of(battle.deck.view(at, math.hypot(table.width, table.height)))
    night = [Ring(at, NIGHT + radius, Tone.WARN, dashed=True)] * battle.state.is_dark
    return Zone(battle.deck.terrain.outline.difference(seen), Tone.SHADE), *night


def sightline(battle: Battle, viewer: str | Point, target: str | Point) -> Preview:
    (start, own, name), (end, radius, other) = _base(battle, viewer, "here"), _base(battle, target, "there")
    gap = max(distance(start, end) - own - radius, 0)
    is_seen = gap == 0 or bool(battle.deck.sees(np.array([start]), np.array([(*end, radius)]))[0])
    is_lost = is_seen and battle.state.is_dark and not within(gap, NIGHT)
    verdict = "out of sight" if not is_seen else "too far to shoot at in the dark" if is_lost else "in sight"
    tone = Tone.BAD if not is_seen else Tone.WARN if is_lost else Tone.GOOD
    rows = (
        Row("Distance, base to base", inches(gap), "Z1.3"),
        Row("Some part of the base can be seen", "yes" if is_seen else "no", "Z5.1", True),
        *[Row("Night fighting", "12″ at most", "Z8.5", tone=Tone.WARN)] * battle.state.is_dark,
    )
    marks = (
        Stroke((start, end), tone, not is_seen),
        Ring(end, radius, tone),
        Label(end, f"{inches(gap)} · {verdict}", tone, radius),
    )
    return Preview(marks, Report("Sight", f"From {name} to {other}: {verdict}.", rows))


def _base(battle: Battle, who: str | Point, where: str = "") -> tuple[Point, float, str]:
    if isinstance(who, str):
        return battle.at(who), battle.radius(who), battle.name(who)
    return who, _RADIUS, f"a model {where}"
