"""Where a unit sets up and moves.

The rules lay out a move to each goal, and the evaluation picks among them.
"""

from collections.abc import Iterator

import shapely

from game.bot.advice import Advice
from game.engine.answers import Answer, Moves
from game.engine.decisions import Move
from game.engine.placement import PLACE
from game.systems.deathzap.bot.evaluation import Evaluation
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.deployment import Deployment
from game.systems.deathzap.rules.ground import Cover
from game.systems.deathzap.rules.movement import DeathzapMoveDecision
from game.systems.deathzap.rules.volley import best_volley, threats
from game.systems.skirmish.rules.queries.movement import MOVE
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.table.measure import Point, bearing, distance, middle_of, step
from game.table.terrain import nearest_point
from game.words import and_list, count_of

_WELL_INSIDE = 1.5  # how many inches into cover a goal is, so that most of a squad gets in


def move(evaluation: Evaluation, decision: DeathzapMoveDecision) -> Advice:
    at = evaluation.battle.at(ModelId(decision.lead()))
    return _best(evaluation, decision, decision.move.unit, MOVE, at, decision.passes()[0])


def deploy(evaluation: Evaluation, deployment: Deployment) -> Advice:
    at = deployment.opening()[0].path[-1]
    return _best(evaluation, deployment, deployment.unit, PLACE, at, deployment.default())


def _best(
    evaluation: Evaluation, decision: Move, unit: UnitId, finish: str, at: Point, usual: Answer
) -> Advice:
    """Return the best of the `usual` answer and the legal moves towards each goal."""
    battle, lead = evaluation.battle, decision.lead()
    goals = list(_goals(battle, unit, at))[: evaluation.difficulty.goals_tried]
    attempts = (Moves(decision.steer(lead, goal), finish) for goal in goals)
    answers = [usual, *filter(decision.check, attempts)]
    results = [
        battle.after_moving(answer.routes) if isinstance(answer, Moves) else battle for answer in answers
    ]
    best = max(
        range(len(answers)),
        key=lambda i: (
            evaluation.place_value(results[i], unit)
            + evaluation.difficulty.place_error * evaluation.noise(f"{unit} {i}")
        ),
    )
    return Advice(answers[best], _reason(results[best], unit))


def _goals(battle: Battle, unit: UnitId, at: Point) -> Iterator[Point]:
    """Yield points that a unit might head for, the most promising first."""
    move, terrain = battle.profile(unit).move, battle.floor.terrain
    entries = [nearest_point(terrain.shapes[piece], at) for piece in battle.floor.covers]
    shelters = sorted(
        (
            step(entry, bearing(entry, middle), min(_WELL_INSIDE, distance(entry, middle)))
            for entry, middle in zip(entries, map(terrain.middle, battle.floor.covers), strict=True)
        ),
        key=lambda point: distance(point, at),
    )
    enemies = [battle.at(enemy) for enemy in battle.enemy_models(battle.units[unit].side)] or [battle.centre]
    ahead = bearing(at, min(enemies, key=lambda point: distance(point, at)))
    hiding_places = sorted(
        (_behind(battle, piece, middle_of(enemies)) for piece in battle.floor.sight_floor.barriers),
        key=lambda point: distance(point, at),
    )
    yield from (battle.centre, *shelters[:1], *hiding_places[:1], *shelters[1:2])
    yield from (step(at, ahead + turn, move) for turn in (0, 180, 90, -90))
    yield from (*shelters[2:4], *hiding_places[1:2])
    yield from (step(at, ahead + turn, move) for turn in (45, -45, 135, -135))
    yield from (step(at, ahead + turn, move / 2) for turn in (0, 90, -90))


def _behind(battle: Battle, piece: int, enemy: Point) -> Point:
    """Return a point just behind a piece of terrain, as the enemy sees it."""
    terrain = battle.floor.terrain
    away = bearing(enemy, middle := terrain.middle(piece))
    far_side = shapely.LineString([middle, step(middle, away, 48)]) & terrain.shapes[piece]
    return step(middle, away, far_side.length + 2)


def _reason(after: Battle, unit: UnitId) -> str:
    cover, shot, incoming = after.cover(unit), best_volley(after, unit), len(threats(after, unit))
    facts = [f"is {cover}" if cover is Cover.OPEN else f"has {cover}"]
    if unit in after.units_at_centre(after.units[unit].side):
        facts.append("stands at the centre")
    facts.append(f"faces fire from {count_of(incoming, 'unit')}" if incoming else "is out of all fire")
    aim = f" At {after.name(shot.target)} it would do {shot.odds_in_words}." if shot else ""
    return f"Here it {and_list(facts)}.{aim}"
