"""Who acts next: priority, the battlegroup, the squad, and who gets in or out (1.9, 1.12, 1.15, 4.4)."""

from math import fsum

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Choose
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.movement import MovePlanner
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.proposals.turn_order import Rank, rank_of
from game.systems.eggzone.rules.queries import gates
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.turn import is_passenger
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId

_COST_OF_GOING_EARLY = 5.0  # points for each squad, since the enemy can then answer its move


def priority(evaluation: Evaluation) -> Advice:
    """Choose whether to go first or second, having won priority."""
    if evaluation.battle.state.turn == 1:
        why = (
            "Shots are poor" if evaluation.battle.rules.first_turn_penalty else "There is little to shoot at"
        )
        return Advice(Pick("second"), f"{why} on turn 1, so let the enemy commit first.")
    if not evaluation.values.turns_left:
        return Advice(Pick("second"), "On the last turn, the last move cannot be answered.")
    return Advice(Pick("first"), "Shoot before you are shot.")


def battlegroup(evaluation: Evaluation, decision: Choose) -> Advice:
    """Choose the battlegroup to activate."""
    battle = evaluation.battle
    legal = (BattlegroupId(option.id) for option in decision.options if option.verdict)
    # The other options are to play a card, or to pass.
    groups = [group for group in legal if group in battle.setup.battlegroups]
    if not evaluation.difficulty.plans_order:
        return Advice(
            Pick(evaluation.rng(f"group {battle.state.turn}").choice(groups)), "It is as good as any."
        )
    urgency = {
        group: fsum(_urgency(evaluation, squad) for squad in battle.squads_in(group)) for group in groups
    }
    best = max(urgency, key=urgency.__getitem__)
    if urgency[best] > 0:
        return Advice(Pick(best), "It has the best shots, and may lose them by waiting.")
    return Advice(Pick(best), "It gives least away. The others gain by seeing the enemy's moves first.")


def squad(evaluation: Evaluation, decision: Choose) -> Advice:
    """Choose the next squad of the battlegroup. Passengers go last, and only if they gain by getting out."""
    battle = evaluation.battle
    able = [
        SquadId(option.id) for option in decision.options if option.verdict and option.id in battle.squads
    ]
    if free := [squad_id for squad_id in able if not is_passenger(battle, squad_id)]:
        chosen = min(free, key=lambda squad_id: rank_of(battle, squad_id))
        return Advice(Pick(chosen), _REASONS_BY_RANK[rank_of(battle, chosen)])
    for rider in able:
        if _gains_by_getting_out(evaluation, rider):
            return Advice(Pick(rider), "It does better to get out here than to stay aboard.")
    return Advice(next(iter(decision.passes()), decision.default()), "The rest do better to stay aboard.")


def gate(evaluation: Evaluation, squad: SquadId) -> Advice | None:
    """Choose the gate for a squad in holding to come out of. Return None if it finds no move from any."""
    worth_by_gate = {}
    for gate in gates.exit_gates(evaluation.battle, squad):
        planner = _planner_for(evaluation, gates.with_squad_in_gate(evaluation.battle, squad, gate), squad)
        if plan := planner.best_plan():
            worth_by_gate[gate] = plan.worth
    best = max(worth_by_gate, key=worth_by_gate.__getitem__, default=None)
    return Advice(Pick(best), "It can do most from this one.") if best else None


def let_out(evaluation: Evaluation, decision: Choose, gate: ModelId) -> Advice:
    """Choose the squad that gains most by leaving through a gate, which passes only so many in a turn."""
    gate_prospects = SquadProspects(evaluation, evaluation.battle.models[gate].squad)
    cell = evaluation.grid.cell(evaluation.battle.at(gate))
    waiting = [SquadProspects(evaluation, squad) for squad in _squads_offered(decision)]
    if not waiting:
        return Advice(decision.default(), "Nobody else can come out here.")
    first = max(waiting, key=lambda rider: gate_prospects.gain_by_unloading(rider, cell))
    return Advice(Pick(first.squad), "It gains most by coming out here.")


def load(evaluation: Evaluation, decision: Choose) -> Advice | None:
    """Choose a squad that wants a lift. Return None if none does and the transport must load one anyway."""
    for squad in _squads_offered(decision):
        if evaluation.assignments.wants_lift(squad):
            return Advice(Pick(squad), "It needs a lift to reach its errand in time.")
    return Advice(Pick("done"), "The rest do better where they are.") if decision.passes() else None


def _squads_offered(decision: Choose) -> list[SquadId]:
    return [SquadId(option.id) for option in decision.options if not option.is_pass]


def _gains_by_getting_out(evaluation: Evaluation, squad: SquadId) -> bool:
    """Tell whether a passenger does better to leave its transport, or to come out of any gate."""
    battle = evaluation.battle
    if gates.is_in_holding(battle, squad):
        starts = [gates.with_squad_in_gate(battle, squad, gate) for gate in gates.exit_gates(battle, squad)]
    else:
        starts = [battle]
    planners = (_planner_for(evaluation, start, squad) for start in starts)
    plans = (planner.best_plan(planner.plan_to_stay()) for planner in planners)
    return any(plan and plan.move for plan in plans)


def _planner_for(evaluation: Evaluation, battle: Battle, squad: SquadId) -> MovePlanner:
    leg = Leg(battle, squad, battle.members(squad))
    return MovePlanner(evaluation.for_battle(battle), Formation(leg))


_REASONS_BY_RANK = {
    Rank.INFANTRY: "It goes first, so that a transport can still act on what it finds or where it gets in.",
    Rank.FIGHTING: "Fighting squads go before the transports, which may gain by what they destroy.",
    Rank.GROUND_TRANSPORT: "A ground transport goes before the aircraft that might lift it.",
    Rank.AIR_TRANSPORT: "Those on the ground have had their turn.",
    Rank.ARRIVING_JET: "It has only an edge to pick, which is best done once the rest have moved.",
}


def _urgency(evaluation: Evaluation, squad: SquadId) -> float:
    """Return the points that a squad gains by activating early, mostly for shots that it might lose."""
    battle, grid = evaluation.battle, evaluation.grid
    if not (models := battle.on_table(squad)):
        return 0.0
    unit, here = battle.squads[squad].unit, battle.at(models[0])
    if evaluation.values.holds_objective(squad):
        return evaluation.values.vp / 2
    if not unit.weapons:
        return -_COST_OF_GOING_EARLY
    shots, _ = evaluation.firepower.shots_now(squad, 0)
    in_reach = grid.distances_to_point(here) <= unit.move * 0.7 + 1
    return float(shots[in_reach].max()) - _COST_OF_GOING_EARLY
