"""Orders for infantry in a garrison, and the handing on of objectives (7.4 to 7.7, 9.2.3)."""

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose
from game.engine.placement import PLACE
from game.systems.eggzone.bot import reasons
from game.systems.eggzone.bot.evaluation.enemies import EnemySquad
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.mission import tasks
from game.systems.eggzone.bot.movement import MovePlanner
from game.systems.eggzone.bot.transports import is_about_to_be_picked_up
from game.systems.eggzone.rules.decisions import infantry
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.terrain import nearest_point

_AT_THE_WALL = 0.35  # the danger to a base at a wall, as a share of the danger just outside


def orders(evaluation: Evaluation, decision: Choose, squad: SquadId) -> Advice:
    """Choose whether a squad in a garrison hands over its objective, leaves, goes to the walls or stays."""
    battle, legal = evaluation.battle, {option.id for option in decision.options if option.verdict}
    garrison, is_contested = battle.garrison_of(squad), bool(garrisons.enemies_with(battle, squad))
    assert garrison is not None
    if GarrisonOrder.HAND_OVER in legal and (receiver := _quicker_carrier(evaluation, squad)):
        return Advice(
            Pick(GarrisonOrder.HAND_OVER.value), f"{battle.name(receiver)} can get the objective home sooner."
        )
    gain, enemy = _fire_from(evaluation, squad, garrison)
    gain = 0 if is_contested or GarrisonOrder.SHOOT_OUT not in legal else gain
    if GarrisonOrder.LEAVE in legal:
        planner = MovePlanner(evaluation, Formation(Leg(battle, squad, battle.on_table(squad))))
        staying = planner.plan_to_stay()
        parting_blow = 0.2 * evaluation.values.total_worth(battle.members(squad)) if is_contested else 0.0
        plan = planner.best_plan(staying._replace(worth=staying.worth + max(gain, 0) + parting_blow))
        if plan and plan.move:
            return Advice(Pick(GarrisonOrder.LEAVE.value), planner.reason(plan))
    if is_about_to_be_picked_up(evaluation, squad):
        return Advice(Pick(GarrisonOrder.STAY.value), "Lie low: a transport can fetch it later this turn.")
    positions = (
        infantry.wall_placement if garrisons.is_building(battle, garrison) else infantry.area_placement
    )
    if (
        _must_cross_its_area(evaluation, squad, garrison)
        and GarrisonOrder.SHOOT_OUT in legal
        and not is_contested
        and positions(battle, squad, garrison).has_room()
    ):
        return Advice(Pick(GarrisonOrder.SHOOT_OUT.value), "From another part of the area it is in range.")
    if gain > 0 and enemy and positions(battle, squad, garrison).has_room():
        return Advice(
            Pick(GarrisonOrder.SHOOT_OUT.value),
            f"A shot at {battle.squad_name(enemy.squad)} is worth the return fire.",
        )
    if is_contested:
        return Advice(Pick(GarrisonOrder.STAY.value), "Keep every base for the CQB.")
    return Advice(Pick(GarrisonOrder.STAY.value), reasons.reason_to_stay_inside(evaluation, squad, garrison))


def take_positions(evaluation: Evaluation, decision: PlacementDecision, squad: SquadId) -> Advice:
    """Place a squad's bases at a building's walls or within an area, facing its target or near its task."""
    battle, assignment = evaluation.battle, evaluation.assignments.of(squad)
    garrison = battle.garrison_of(squad)
    enemy = None if garrison is None else _fire_from(evaluation, squad, garrison)[1]
    goal = enemy.body.at if enemy else None
    reason = f"Face {battle.squad_name(enemy.squad)}." if enemy else ""
    if assignment and assignment.task.garrison is None and decision.prompt.kind is PromptKind.PLACE_IN_AREA:
        goal = nearest_point(assignment.task.site, battle.at(battle.outermost_carrier(decision.pieces[0])))
        reason = f"Stand where it can best {assignment.task.purpose}."
    if goal and decision.check(moves := Moves(decision.steer(decision.pieces[0], goal), PLACE)):
        return Advice(moves, reason)
    return Advice(decision.default(), "These places will do.")


def pass_on(evaluation: Evaluation, squad: SquadId) -> Advice:
    """Choose whether to pass an objective to another model."""
    if receiver := _quicker_carrier(evaluation, squad):
        return Advice(
            Pick(receiver), f"{evaluation.battle.name(receiver)} can get the objective home sooner."
        )
    return Advice(Pick("keep"), "Nobody in reach would get it home sooner.")


def _must_cross_its_area(evaluation: Evaluation, squad: SquadId, garrison: int) -> bool:
    """Tell whether a squad could do its task from its area garrison, but not from where it stands (9.4.3)."""
    battle, prospects = evaluation.battle, SquadProspects(evaluation, squad)
    if garrisons.is_building(battle, garrison) or not prospects.can_do_task_from(garrison):
        return False
    return not prospects.is_in_place([battle.at(model) for model in battle.on_table(squad)], flying=False)


def _quicker_carrier(evaluation: Evaluation, squad: SquadId) -> ModelId | None:
    """Return a model in reach that would get the squad's objective home sooner, if there is one."""
    battle, home = evaluation.battle, tasks.extraction_task(evaluation.values, evaluation.side)
    # The squad's move is over, or handing over would end it.
    after_moving = evaluation.for_battle(battle.replace(active_squads=()))

    def delay(model: ModelId) -> float:
        return after_moving.travel.delay(battle.models[model].squad, home)

    receiver = min(objectives.receivers(battle, squad), key=delay, default=None)
    if receiver is None:
        return None
    if_kept = after_moving if battle.garrison_of(squad) is None else evaluation
    is_quicker = delay(receiver) < if_kept.travel.delay(squad, home) - 0.3
    return receiver if is_quicker and delay(receiver) <= evaluation.values.turns_left + 2 else None


def _fire_from(evaluation: Evaluation, squad: SquadId, garrison: int) -> tuple[float, EnemySquad | None]:
    """Return what shooting out of a garrison would gain, less the return fire, and the best target."""
    cells = evaluation.grid.entry_cells(garrison)
    _, shots = evaluation.firepower.shots_now(squad, 0)
    if not shots or not len(cells):
        return 0.0, None
    enemy, worth_map = max(shots, key=lambda pair: pair[1][cells].max())
    best, prospects = cells[worth_map[cells].argmax()], SquadProspects(evaluation, squad)
    gain = worth_map[best]
    if garrisons.is_building(evaluation.battle, garrison):  # it gives up its shelter to shoot
        gain -= _AT_THE_WALL * prospects.danger(False)[best] * prospects.worth
    return float(gain), enemy
