"""The sight tool: what any model or spot can see."""

import math
from typing import NamedTuple

import numpy as np

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import AnySquadPosition
from game.table.measure import Point, distance, inches
from game.table.space import areas_of

_DEFAULT_RADIUS = 32 / 25.4 / 2  # a 32 mm base, which is assumed at a point where no model stands


class Base(NamedTuple):
    """One end of a line of sight: a model's base, or an imagined base at a point."""

    at: Point
    radius: float
    name: str


def base_of(battle: AnySquadPosition, who: str | Point, where: str = "") -> Base:
    """Return a model's base, or an imagined one at a point, which is named "a model" and then `where`."""
    if isinstance(who, str):
        model = ModelId(who)
        return Base(battle.at(model), battle.radius(model), battle.name(model))
    return Base(who, _DEFAULT_RADIUS, f"a model {where}")


def field_of_view(battle: AnySquadPosition, viewer: str | Point) -> tuple[Mark, ...]:
    """Return the marks that shade everything that the viewer cannot see."""
    terrain = battle.floor.terrain
    seen = battle.floor.visible_area(
        base_of(battle, viewer).at, math.hypot(terrain.table.width, terrain.table.height)
    )
    return (Zone(terrain.outline.difference(areas_of(seen)), Tone.SHADE),)


class Sightline:
    """The distance between two models or points, and whether the first sees the second."""

    def __init__(self, battle: AnySquadPosition, viewer: str | Point, target: str | Point) -> None:
        self._rules = battle.RULES
        self._from, self._to = start, end = base_of(battle, viewer, "here"), base_of(battle, target, "there")
        self.gap = max(distance(start.at, end.at) - start.radius - end.radius, 0)
        self.is_seen = self.gap == 0 or bool(
            battle.floor.sees(np.array([start.at]), np.array([(*end.at, end.radius)]))[0]
        )

    def preview(self, *extra_rows: Row, hindrance: str = "") -> Preview:
        """Return the line and its report. A `hindrance` says why a target in sight cannot be shot at."""
        start, end = self._from, self._to
        if not self.is_seen:
            summary, tone = "out of sight", Tone.BAD
        elif hindrance:
            summary, tone = hindrance, Tone.WARN
        else:
            summary, tone = "in sight", Tone.GOOD
        rows = (
            Row("Distance, base to base", inches(self.gap), self._rules.measuring),
            Row(
                "Some part of the base can be seen", "yes" if self.is_seen else "no", self._rules.sight, True
            ),
            *extra_rows,
        )
        marks = (
            Stroke((start.at, end.at), tone, not self.is_seen),
            Ring(end.at, end.radius, tone),
            Label(end.at, f"{inches(self.gap)} · {summary}", tone, end.radius),
        )
        return Preview(marks, Report("Sight", f"From {start.name} to {end.name}: {summary}.", rows))
