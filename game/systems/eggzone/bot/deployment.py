"""Before turn 1: edges, barricades, the field set-up's choices, and deployment."""

from collections import Counter
from math import fsum

import numpy as np

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose
from game.engine.placement import PLACE
from game.systems.eggzone.bot.evaluation.grid import UNREACHABLE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import FINISH, as_field
from game.systems.eggzone.field_setup.markers import MarkerDecision
from game.systems.eggzone.field_setup.missions import goal_after_check
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.terrain import TerrainDecision
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.decisions.barricades import BarricadeDecision
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import bearing, distance, step

# From the hardest to the easiest. Capture needs ground at both ends of the table.
_GOALS_BY_EASE = (
    MissionKind.CAPTURE,
    MissionKind.ASSASSINATE,
    MissionKind.KILL_POINTS,
    MissionKind.ARTIFACT,
    MissionKind.ZONE_CONTROL,
    MissionKind.OBJECTIVES,
)


def edge(evaluation: Evaluation) -> Advice:
    """Choose the table edge that is nearer to the mission's sites."""
    battle = evaluation.battle
    offset = fsum(y - battle.setup.table.height / 2 for _, y in mission_points(battle, evaluation.side))
    if abs(offset) < 1:
        return Advice(Pick("south"), "The mission is as near to one edge as to the other.")
    return Advice(Pick("south" if offset > 0 else "north"), "The mission's sites are nearer to this edge.")


def spare_room(evaluation: Evaluation, decision: Choose) -> Advice:
    """Give a transport's spare room to the squad that would be slowest on foot (2.1)."""
    slowest = min(decision.options, key=lambda option: evaluation.battle.unit(ModelId(option.pieces[0])).move)
    return Advice(Pick(slowest.id), "It would be the slowest to walk on.")


def barricade(evaluation: Evaluation, decision: BarricadeDecision) -> Advice:
    """Place a barricade beside a focal point in the open, so that infantry can hold it from cover."""
    battle, side = evaluation.battle, evaluation.side
    points = [at for at in battle.focal_points if garrison_at(battle.terrain, at) is None]
    # Its near side goes well within range of the point, but clear of the marker.
    offset = max(battle.rules.claim_range - 1.2, 0.7) + battle.rules.barricade_width / 2
    kinds = Counter(battle.unit(model).type for model in battle.living_models(side))
    if kinds[UnitType.INFANTRY] and kinds[UnitType.SKIMMER] < 5:  # 2.2.3: it would bar their way
        for at in sorted(points, key=lambda at: distance(at, battle.nearest_entry(side, at))):
            home = bearing(at, battle.nearest_entry(side, at))
            for aside in (0, 40, -40):
                moves = decision.answer_at(step(at, home + aside, offset), home + aside + 90)
                if decision.check(moves):
                    return Advice(moves, "From here infantry can hold a focal point in cover.")
    return Advice(decision.default(), "One would only get in the way of your own landings and vehicles.")


def terrain(evaluation: Evaluation, decision: TerrainDecision) -> Advice:
    """Place one piece, rather than let the game finish the terrain for both players."""
    answers = decision.candidates(evaluation.rng(f"terrain {len(evaluation.battle.state.placed_pieces)}"))
    placed = next((answer for answer in answers if isinstance(answer, Moves)), None)
    return Advice(placed or decision.default(), "Edges are chosen later, so any fair place will do.")


def marker(evaluation: Evaluation, decision: MarkerDecision) -> Advice:
    """Place a marker at random, anywhere that is legal."""
    moves = decision.random_answer(evaluation.rng(f"marker {len(as_field(evaluation.battle).state.markers)}"))
    return Advice(moves, "Edges and missions come later, so any place that can be reached will do.")


def command_check(evaluation: Evaluation) -> Advice:
    """Take the command check only if it would lead to an easier mission."""
    goal = as_field(evaluation.battle).state.goals[evaluation.side]
    other = goal_after_check(evaluation.battle.rules, goal)
    if _GOALS_BY_EASE.index(other) > _GOALS_BY_EASE.index(goal):
        return Advice(Pick("check"), f"{other.capitalize()} is the easier mission.")
    return Advice(Pick("keep"), f"{goal.capitalize()} is the easier mission.")


def assassination_target(evaluation: Evaluation, decision: Choose) -> Advice:
    """Choose the enemy model to assassinate."""
    battle = evaluation.battle
    models = [ModelId(option.id) for option in decision.options if option != FINISH]
    weakest = min(models, key=lambda model: battle.unit(model).armour + battle.unit(model).dp)
    return Advice(Pick(weakest), "It is the easiest to kill.")


def zone(evaluation: Evaluation, decision: Choose) -> Advice:
    """Choose a deployment zone. The choice is secret, so it must differ between games (F5.2, F5.5)."""
    rng = evaluation.rng("zones")
    forward = rng.choice((0, 0, 5, 5, 4, 6))  # 0 is for no forward zone
    flanks = sorted((1, 3), key=lambda number: (number != forward - 3, rng.random()))
    available = {option.id for option in decision.options if option.verdict}
    number = next(number for number in (2, forward, *flanks, *areas.FORWARD) if str(number) in available)
    if number in areas.FORWARD:
        return Advice(
            Pick(str(number)), "A forward zone starts you nearer the middle, at a risk to the initiative."
        )
    return Advice(
        Pick(str(number)), "It gives you an edge to come on by, and a low total for the initiative."
    )


def deploy(evaluation: Evaluation, decision: PlacementDecision, squad: SquadId) -> Advice:
    """Deploy a squad in the legal place that is worth most to it and its passengers."""
    prospects = SquadProspects(evaluation, squad)
    grid, flying = evaluation.grid, prospects.unit.is_aircraft
    worth_map = (
        prospects.mission_worth_map(flying)
        + prospects.combat_worth_map(flying)
        + prospects.cargo_worth_map(False, flying)
        + evaluation.place_noise(squad)
    )
    worth_map = np.where(grid.layout.inside(decision.region).ravel(), worth_map, UNREACHABLE)
    for _ in range(evaluation.difficulty.max_tries):
        goal = grid.centre(int(worth_map.argmax()))
        if decision.check(moves := Moves(decision.steer(decision.pieces[0], goal), PLACE)):
            assignments = [each.assignment for each in (prospects, *prospects.riders) if each.assignment]
            purpose = assignments[0].task.purpose if assignments else "fight"
            return Advice(moves, f"From here it is well placed to {purpose}.")
        worth_map[grid.distances_to_point(goal) < 3] = UNREACHABLE
    return Advice(decision.default(), "There is room for it here.")
