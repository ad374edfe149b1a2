"""The decision of reaction fire: AA weapons at aircraft (5.5), or flame weapons at infantry (12.6)."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

import numpy as np
import shapely

from game.engine.answers import Answer, Route, Shot, Shots
from game.engine.decisions import Prompt, WeaponId
from game.engine.marks import Label, Mark, Preview, Ring, Stroke, Tone
from game.engine.odds import mean
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.display.shooting.preview import volley_report
from game.systems.eggzone.rules.display.shooting.refused_shots import nearest_miss
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_odds, one_for_each_mount, split_fire
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import (
    Aim,
    aim_along,
    aims,
    is_in_reach,
    sight_request,
)
from game.systems.eggzone.rules.queries.shooting.weapons import (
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
from game.table.measure import Path, Point, distance, length, point_along, step, subpath, within
from game.table.terrain import path_shape
from game.words import count_of

TOPIC = "reaction"  # the id of the standing order that can answer this decision

# The distance between the points of a path at which sight is tested, in base radii. It is less than a base's
# width, so that a glimpse through a gap cannot fall between two of them.
_STRIDE = 1.5
_NEAR_PATH = 1.5  # inches: a click further than this from every path is ignored


class ReactionFireDecision(ShootingDecision):
    """A decision of the defender's reaction fire on one leg of an enemy's move.

    Each weapon picks a moving model, and a point on that model's path. The defender has one chance for each
    leg.
    """

    def __init__(
        self, battle: Battle, routes: Sequence[Route], weapons: Sequence[WeaponRef], lands: bool = False
    ) -> None:
        squad = battle.models[model_of(routes[0])].squad
        name = battle.squad_name(squad)
        title = f"react to {name}, which means to land?" if lands else f"react to {name}?"
        hint = "Each weapon gives up its shot for the turn. Click the path to choose the point."
        prompt = Prompt(PromptKind.REACT, 1 - battle.squads[squad].side, title, hint, TOPIC, subject=squad)
        self.paths = paths_by_model(routes)
        self.lands = lands
        self._is_aircraft = battle.squads[squad].unit.is_aircraft
        self._stride = _STRIDE * battle.squads[squad].unit.radius
        places = shapely.points(np.array([battle.at(model) for model, _ in weapons]).reshape(-1, 2))
        gaps = np.min([shapely.distance(places, path_shape(path)) for path in self.paths.values()], axis=0)
        in_range = [
            weapon
            for weapon, gap in zip(weapons, gaps, strict=True)
            if within(gap, range_against(battle, weapon, model_of(routes[0])))
        ]
        super().__init__(battle, prompt, in_range, FiringMoment.REACTION)

    def default(self) -> Answer:
        """React with every weapon, which is what a standing order to take reaction fire means."""
        return self.shots_of(self.strongest_volley) if self.strongest_volley else self.passes()[0]

    def _movers(self) -> dict[ModelId, Point | None]:
        # One that lands will have let its passengers out, and a fast mover will have left the table.
        return {
            model: None if self.lands or self.battle.unit(model).traits.is_fast else path[-1]
            for model, path in self.paths.items()
        }

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        if isinstance(target, str):
            return super().aim(draft, target, weapon)
        point = shapely.Point(target)
        mover = min(self.paths, key=lambda model: path_shape(self.paths[model]).distance(point))
        path = self.paths[mover]
        if path_shape(path).distance(point) > _NEAR_PATH:
            return draft
        along = shapely.LineString(path).project(point) if length(path) else 0.0
        weapons = [weapon] if weapon else self._weapons
        tried = [self._aim_of_shot(Shot(*firing, mover, along)) for firing in weapons]
        if not (legal := [aim for aim in tried if aim.verdict]):
            miss = nearest_miss(self.battle, tried, reaction=True)
            return miss._replace(remedy="Click a red stretch of the path").verdict(self.battle)
        bursts = [
            aim
            for aim in one_for_each_mount(self.battle, legal)
            for _ in range(weapon_of(self.battle, aim.weapon).traits.bursts)
        ]
        return self._with_aims(draft, bursts)

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        shown = super().preview(draft, target, weapon)
        paths = [Stroke(path, Tone.PLAIN, width=2.5) for path in self.paths.values()]
        ends = [
            Ring(path[-1], self.battle.unit(target).radius, Tone.PLAIN, dashed=True)
            for target, path in self.paths.items()
        ]
        return Preview((*paths, *ends, *self.under_fire_marks(), *shown.marks), shown.report)

    def feared_volley(self) -> list[Aim]:
        """Return the volley that the moving player is warned of: the strongest that the defender has."""
        # The defender is offered no shot that risks its own models, but may still take one.
        return self.strongest_volley or split_fire(self.battle, self._aims_in_the_open())

    def risk_preview(self) -> Preview:
        """Return the preview that warns the moving player."""
        volley = self.feared_volley()
        if not volley:
            return Preview()
        shown = max(volley, key=lambda aim: mean(damage_odds(aim)))
        lines = [
            Stroke((self.battle.at(aim.shooter), aim.sightline.target.at), Tone.BAD, True, 1)
            for aim in volley
            if aim.sightline
        ]
        weapons = count_of(
            len({aim.weapon for aim in volley}), "AA weapon" if self._is_aircraft else "weapon"
        )
        label = Label(self.battle.at(shown.shooter), f"{weapons} can react", Tone.BAD, 1)
        title = "If you fly this path" if self._is_aircraft else "If you move here"
        report = volley_report(self.battle, title, volley, shown)
        return Preview((*self.under_fire_marks(), *lines, label), report)

    @cached_property
    def _sightlines(self) -> dict[tuple[WeaponRef, ModelId], list[tuple[float, Sightline]]]:
        """Return, by weapon and moving model, the sightline at each test point in range and arc.

        Each comes with its distance along the model's path.
        """
        distances, requests = {}, []
        for weapon, (target, path) in product(self._weapons, self.paths.items()):
            distances[weapon, target] = self._distances_to_test(weapon, target, path)
            body = self._body_along(target, 0)
            bodies = [body._replace(at=point_along(path, along)) for along in distances[weapon, target]]
            requests.append(sight_request(self.battle, weapon, bodies))
        lines = iter(sightlines(self.battle.position, *requests))
        return {key: [(along, next(lines)) for along in alongs] for key, alongs in distances.items()}

    def _find_aims(self, weapon: WeaponRef) -> Iterator[Aim]:
        """Yield an aim at each moving model, at the first point where the weapon has its best chance."""
        for target, path in self.paths.items():
            if seen := [(along, line) for along, line in self._sightlines[weapon, target] if line.visible]:
                along, line = next((pair for pair in seen if not pair[1].cover), seen[0])
                in_reach = is_in_reach(self.battle, weapon, line.target)
                yield aim_along(self.battle, Shot(*weapon, target, along), line, in_reach, reaction=True)
            else:
                yield self._aim_at_point(Shot(*weapon, target, length(path)))

    def _distances_to_test(self, weapon: WeaponRef, target: ModelId, path: Path) -> list[float]:
        """Return the distances along a path at which to test a weapon's sight, all in its range and arc.

        They are at regular strides, at the bends, and exactly where the range and the arc begin and end.
        """
        at, facing = self.battle.at(weapon[0]), self.battle.models[weapon[0]].facing
        reach, arc = range_against(self.battle, weapon, target), weapon_of(self.battle, weapon).arc
        arc_edges = [step((0, 0), facing + limit, 1) for limit in arc.limits]
        distances, so_far = {*np.arange(0, length(path), self._stride).tolist(), length(path)}, 0.0
        for a, b in pairwise(path):
            if segment_length := distance(a, b):
                (x, y), (dx, dy) = (
                    (a[0] - at[0], a[1] - at[1]),
                    ((b[0] - a[0]) / segment_length, (b[1] - a[1]) / segment_length),
                )
                # How far along this segment the path passes closest to the weapon, and how far off it is.
                closest, aside = -(x * dx + y * dy), x * dy - y * dx
                half_chord = math.sqrt(max(reach**2 - aside**2, 0))
                arc_crossings = [
                    (y * sx - x * sy) / slant for sx, sy in arc_edges if (slant := dx * sy - dy * sx)
                ]
                offsets = (0, closest - half_chord, closest + half_chord, *arc_crossings)
                distances.update(so_far + offset for offset in offsets if 0 <= offset <= segment_length)
            so_far += segment_length
        points = [(along, point_along(path, along)) for along in sorted(distances)]
        if (own := self.battle.models[weapon[0]].inside) is not None and not self._is_aircraft:  # 8.5.5
            points = [(along, point) for along, point in points if own not in self.battle.terrain.at(point)]
        return [
            along
            for along, point in points
            if within(distance(at, point), reach) and arc.covers(at, facing, point)
        ]

    def _aim_of_shot(self, shot: Shot) -> Aim:
        best = super()._aim_of_shot(shot)
        return best if best.shot == shot else self._aim_at_point(shot)

    def _aim_at_point(self, shot: Shot) -> Aim:
        """Work out the aim of a shot at the very point of the path that it names."""
        mover = ModelId(shot.target)
        if not shot.along >= 0 or not within(shot.along, length(self.paths[mover])):
            return Aim(shot, refused("5.5", "That point is not on the path"))
        (aim,) = aims(self.battle, weapon_fired(shot), [self._body_along(mover, shot.along)], reaction=True)
        return dataclasses.replace(aim, shot=shot)

    def _body_along(self, target: ModelId, along: float) -> Body:
        """Return a moving model's body when it is `along` inches down its path."""
        return self.battle.body(target, point_along(self.paths[target], along), flying=self._is_aircraft)

    def under_fire_marks(self) -> list[Mark]:
        """Return marks for the parts of each path that are under fire."""
        marks: list[Mark] = []
        for target, path in self.paths.items():
            spans = [
                (start, end)
                for weapon in self._weapons
                for (start, first), (end, second) in pairwise(self._sightlines[weapon, target])
                if first.visible and second.visible and within(end - start, self._stride)
            ]
            merged: list[tuple[float, float]] = []
            for start, end in sorted(spans):
                if merged and within(start, merged[-1][1]):
                    merged[-1] = merged[-1][0], max(merged[-1][1], end)
                else:
                    merged.append((start, end))
            marks += [Stroke(subpath(path, start, end), Tone.BAD, width=4) for start, end in merged]
        return marks


def flame_risk(battle: Battle, routes: Sequence[Route]) -> Preview:
    """Return the preview that warns infantry of reaction fire on some routes, or an empty one."""
    weapons = reacting_weapons(battle, battle.models[model_of(routes[0])].squad) if routes else []
    return ReactionFireDecision(battle, routes, weapons).risk_preview() if weapons else Preview()
