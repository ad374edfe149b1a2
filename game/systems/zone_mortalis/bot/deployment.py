"""The computer's choices in deployment and deep strikes."""

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.placement import PLACE
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot.assignments import Assignments, is_character
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.bot.place_value import PlaceValue
from game.systems.zone_mortalis.rules.decisions.placement import BoardingPlacement, DeepStrike, Deployment
from game.systems.zone_mortalis.rules.steps.deployment import RESERVE
from game.table.measure import Point


def next_to_deploy(evaluation: Evaluation, units: list[UnitId]) -> Advice:
    unit = min(units, key=lambda unit: is_character(evaluation.battle, unit))
    return Advice(Pick(unit), "Squads take the places at the airlocks, and characters go behind them.")


def deploy(evaluation: Evaluation, placement: Deployment) -> Advice:
    """Hold a unit in reserve if it can deep strike, or else set it up on the way to its task."""
    if evaluation.difficulty.deep_strikes and any(option.id == RESERVE for option in placement.options):
        return Advice(Pick(RESERVE), "From reserve it can deep strike where it is needed, past any airlock.")
    assignments = Assignments(evaluation)
    task, journey = assignments.task_for(placement.unit), assignments.journey_for(placement.unit)
    if task and journey and (moves := _place_near(placement, journey.path[0])):
        return Advice(moves, f"Set up as far along its way to {task.name} as there is room.")
    return Advice(placement.default(), "There is room for all of it here.")


def deep_strike(evaluation: Evaluation, placement: DeepStrike) -> Advice:
    """Land a unit near the objective where it adds most."""
    battle, unit, assignments = evaluation.battle, placement.unit, Assignments(evaluation)
    gains = {site: assignments.gain_from(unit, site) for site in range(len(assignments.sites))}
    landings = []
    for site in sorted(gains, key=lambda site: -gains[site])[: evaluation.difficulty.goals_tried]:
        task = assignments.objective_task(site)
        if moves := _place_near(placement, task.goal):
            place_value = PlaceValue(evaluation, battle.after_moving(moves.routes).with_moved(unit), unit)
            advice = Advice(moves, f"Land as near as it may to {task.name}, where it adds most.")
            landings.append((place_value.total(task) + 0.5 * gains[site] * evaluation.objective, advice))
    if landings:
        return max(landings, key=lambda pair: pair[0])[1]
    answer = placement.default()
    return Advice(
        answer, "Land where there is room." if isinstance(answer, Moves) else "There is no room to land."
    )


def _place_near(placement: BoardingPlacement, goal: Point) -> Moves | None:
    moves = Moves(placement.steer(placement.pieces[0], goal), PLACE)
    return moves if placement.check(moves) else None
