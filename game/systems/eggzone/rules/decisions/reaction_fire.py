"""Reaction fire on a moving aircraft (5.5), or on moving infantry (12.6)."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

import numpy as np
import shapely

from game.engine.answers import Route, Shot, Shots
from game.engine.decisions import Prompt, WeaponId
from game.engine.marks import Label, Mark, Preview, Ring, Stroke, Tone
from game.engine.odds import mean
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, Volley
from game.systems.eggzone.rules.display import shooting
from game.systems.eggzone.rules.proposals.shooting import chances
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aim_along, aims, is_in_reach, look
from game.systems.eggzone.rules.queries.shooting.weapons import (
    mount_of,
    range_against,
    weapon_of,
)
from game.systems.eggzone.rules.queries.sight import Sightline, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    WeaponRef,
    model_of,
    paths_by_model,
    weapon_fired,
)
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Path, Point, distance, length, point_along, step, stretch, within
from game.table.terrain import trace
from game.words import counted

TOPIC = "reaction"

# Of a base's radius. Under its width, so that a glimpse through a gap cannot fall between two looks.
_STRIDE = 1.5
_NEAR_PATH = 1.5  # a click further off than this is not meant for it


class Reaction(Volley):
    """The defender's one chance at a leg of a move. Each weapon picks a model and a point of its path."""

    def __init__(
        self, battle: Battle, routes: Sequence[Route], weapons: Sequence[WeaponRef], lands: bool = False
    ) -> None:
        squad = battle.models[model_of(routes[0])].squad
        title = f"react to {battle.squad_name(squad)}{', which means to land' * lands}?"
        hint = "Each weapon gives up its shot for the turn. Click the path to choose the point."
        prompt = Prompt(PromptKind.REACT, 1 - battle.squads[squad].side, title, hint, TOPIC, subject=squad)
        self.paths = paths_by_model(routes)
        self.lands = lands
        self._flies = battle.squads[squad].unit.is_aircraft
        self._stride = _STRIDE * battle.squads[squad].unit.radius
        places = shapely.points(np.array([battle.at(model) for model, _ in weapons]).reshape(-1, 2))
        gaps = np.min([shapely.distance(places, trace(path)) for path in self.paths.values()], axis=0)
        near = [
            weapon
            for weapon, gap in zip(weapons, gaps, strict=True)
            if within(gap, range_against(battle, weapon, model_of(routes[0])))
        ]
        super().__init__(battle, prompt, near, FiringMoment.REACTION)

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        if isinstance(target, str):
            return super().aim(draft, target, weapon)
        point = shapely.Point(target)
        mover = min(self.paths, key=lambda model: trace(self.paths[model]).distance(point))
        path = self.paths[mover]
        if trace(path).distance(point) > _NEAR_PATH:
            return draft
        along = shapely.LineString(path).project(point) if length(path) else 0.0
        tried = [self._aim_of(Shot(*own, mover, along)) for own in ([weapon] if weapon else self._weapons)]
        if not (able := [aim for aim in tried if aim.verdict]):
            return tried[0].verdict
        bursts = [
            aim
            for aim in {mount_of(self.battle, aim.weapon): aim for aim in able}.values()
            for _ in range(weapon_of(self.battle, aim.weapon).traits.bursts)
        ]
        return self._replacing(draft, bursts)

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        shown = super().preview(draft, target, weapon)
        paths = [Stroke(path, Tone.PLAIN, width=2.5) for path in self.paths.values()]
        ends = [
            Ring(path[-1], self.battle.unit(target).radius, Tone.PLAIN, dashed=True)
            for target, path in self.paths.items()
        ]
        return Preview((*paths, *ends, *self._stretches(), *shown.marks), shown.report)

    def risk(self) -> Preview:
        """What the mover is shown beforehand: the very volley that the defender would be offered."""
        volley = self.aims_for(self.opening())
        if not volley:
            return Preview()
        shown = max(volley, key=lambda aim: mean(chances(aim)))
        lines = [
            Stroke((self.battle.at(aim.shooter), aim.sightline.target.at), Tone.BAD, True, 1)
            for aim in volley
            if aim.sightline
        ]
        label = Label(
            self.battle.at(shown.shooter),
            f"{counted(len({aim.weapon for aim in volley}), 'AA ' * self._flies + 'weapon')} can react",
            Tone.BAD,
            1,
        )
        return Preview(
            (*self._stretches(), *lines, label),
            shooting.report(
                self.battle, "If you fly this path" if self._flies else "If you move here", volley, shown
            ),
        )

    @cached_property
    def _looks(self) -> dict[tuple[WeaponRef, ModelId], list[tuple[float, Sightline]]]:
        """By weapon and model: the view of it at each point of its path that is in range and arc."""
        marks, looks = {}, []
        for weapon, (target, path) in product(self._weapons, self.paths.items()):
            marks[weapon, target], body = self._points_to_try(weapon, target, path), self._moving(target, 0)
            bodies = [body._replace(at=point_along(path, along)) for along in marks[weapon, target]]
            looks.append(look(self.battle, weapon, bodies))
        lines = iter(sightlines(self.battle.position, *looks))
        return {key: [(along, next(lines)) for along in alongs] for key, alongs in marks.items()}

    def _find_aims(self, weapon: WeaponRef) -> Iterator[Aim]:
        """For each model, the first point at which the weapon has its best chance."""
        for target, path in self.paths.items():
            if seen := [(along, line) for along, line in self._looks[weapon, target] if line.visible]:
                along, line = next((pair for pair in seen if not pair[1].cover), seen[0])
                in_reach = is_in_reach(self.battle, weapon, line.target)
                yield aim_along(self.battle, Shot(*weapon, target, along), line, in_reach, reaction=True)
            else:
                yield self._aim_at(Shot(*weapon, target, length(path)))

    def _points_to_try(self, weapon: WeaponRef, target: ModelId, path: Path) -> list[float]:
        """Regular strides, the bends, and exactly where range and arc begin and end: those in reach."""
        at, facing = self.battle.at(weapon[0]), self.battle.models[weapon[0]].facing
        reach, arc = range_against(self.battle, weapon, target), weapon_of(self.battle, weapon).arc
        sides = [step((0, 0), facing + limit, 1) for limit in arc.limits]
        marks, so_far = {*np.arange(0, length(path), self._stride).tolist(), length(path)}, 0.0
        for a, b in pairwise(path):
            if leg := distance(a, b):
                (x, y), (dx, dy) = (a[0] - at[0], a[1] - at[1]), ((b[0] - a[0]) / leg, (b[1] - a[1]) / leg)
                closest, aside = -(x * dx + y * dy), x * dy - y * dx
                half_chord = math.sqrt(max(reach**2 - aside**2, 0))
                crossings = [(y * sx - x * sy) / slant for sx, sy in sides if (slant := dx * sy - dy * sx)]
                runs = (0, closest - half_chord, closest + half_chord, *crossings)
                marks.update(so_far + run for run in runs if 0 <= run <= leg)
            so_far += leg
        points = [(along, point_along(path, along)) for along in sorted(marks)]
        return [
            along
            for along, point in points
            if within(distance(at, point), reach) and arc.bears(at, facing, point)
        ]

    def _aim_of(self, shot: Shot) -> Aim:
        best = super()._aim_of(shot)
        return best if best.shot == shot else self._aim_at(shot)

    def _aim_at(self, shot: Shot) -> Aim:
        mover = ModelId(shot.target)
        if not shot.along >= 0 or not within(shot.along, length(self.paths[mover])):
            return Aim(shot, refused("5.5", "That point is not on the path"))
        (aim,) = aims(self.battle, weapon_fired(shot), [self._moving(mover, shot.along)], reaction=True)
        return dataclasses.replace(aim, shot=shot)

    def _moving(self, target: ModelId, along: float) -> Body:
        return self.battle.body(target, point_along(self.paths[target], along), flying=self._flies)

    def _place_of(self, target: ModelId) -> Point:
        return self.paths[target][-1]

    def _stretches(self) -> list[Mark]:
        """The parts of each path that are under fire."""
        marks: list[Mark] = []
        for target, path in self.paths.items():
            spans = [
                (start, end)
                for weapon in self._weapons
                for (start, first), (end, second) in pairwise(self._looks[weapon, target])
                if first.visible and second.visible and within(end - start, self._stride)
            ]
            merged: list[tuple[float, float]] = []
            for start, end in sorted(spans):
                if merged and within(start, merged[-1][1]):
                    merged[-1] = merged[-1][0], max(merged[-1][1], end)
                else:
                    merged.append((start, end))
            marks += [Stroke(stretch(path, start, end), Tone.BAD, width=4) for start, end in merged]
        return marks
