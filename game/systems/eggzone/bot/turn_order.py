"""Who acts next: priority, the battlegroup, and the squad (1.9, 1.12, 1.15)."""

from math import fsum

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Choose
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.movement import Manoeuvre
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.queries import gates
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.steps.activation import is_passenger


def priority(outlook: Outlook) -> Advice:
    if outlook.battle.state.turn == 1:
        return Advice(Pick("second"), "Shots are poor on turn 1, so let the enemy commit first.")
    if not outlook.stakes.turns_left:
        return Advice(Pick("second"), "On the last turn, the last move cannot be answered.")
    return Advice(Pick("first"), "Shoot before you are shot.")


def battlegroup(outlook: Outlook, decision: Choose) -> Advice:
    battle = outlook.battle
    groups = [own.id for own in decision.options if own.verdict and own.id in battle.setup.battlegroups]
    if not outlook.skill.times_its_squads:
        return Advice(
            Pick(outlook.chance(f"group {battle.state.turn}").choice(groups)), "It is as good as any."
        )
    urgency = {group: fsum(_urgency(outlook, squad) for squad in battle.squads_in(group)) for group in groups}
    best = max(urgency, key=urgency.__getitem__)
    if urgency[best] > 0:
        return Advice(Pick(best), "It has the best shots, and may lose them by waiting.")
    return Advice(Pick(best), "It gives least away. The others gain by seeing the enemy's moves first.")


def squad(outlook: Outlook, decision: Choose) -> Advice:
    battle = outlook.battle
    able = [own.id for own in decision.options if own.verdict and own.id in battle.squads]
    if free := [own for own in able if not is_passenger(battle, own)]:
        chosen = min(free, key=lambda own: _rank(outlook, own))
        return Advice(Pick(chosen), _ORDER[_rank(outlook, chosen)])
    for rider in able:
        if best_gate(outlook, rider) is not None:
            return Advice(Pick(rider), "It does better to get out here than to stay aboard.")
    return Advice(next(iter(decision.passes()), decision.default()), "The rest do better to stay aboard.")


def let_out(outlook: Outlook, decision: Choose, gate: str) -> Advice:
    """A gate passes only so many in a turn."""
    own, cell = (
        Prospects(outlook, outlook.battle.models[gate].squad),
        outlook.chart.cell(outlook.battle.at(gate)),
    )
    waiting = [Prospects(outlook, option.id) for option in decision.options if not option.is_pass]
    if not waiting:
        return Advice(decision.default(), "Nobody else can come out here.")
    first = max(waiting, key=lambda rider: own.gain_by_unloading(rider, cell))
    return Advice(Pick(first.squad), "It gains most by coming out here.")


def load(outlook: Outlook, decision: Choose) -> Advice | None:
    for option in decision.options:
        if not option.is_pass and outlook.postings.wants_a_lift(option.id):
            return Advice(Pick(option.id), "It needs a lift to reach its errand in time.")
    return Advice(Pick("done"), "The rest do better where they are.") if decision.passes() else None


def best_gate(outlook: Outlook, squad: str, gain_only: bool = True) -> str | None:
    """The gate that a passenger gains most by leaving, or "" for its transport. None is to stay."""
    battle, worths = outlook.battle, {}
    for gate in gates.ways_out(battle, squad) if gates.is_waiting(battle, squad) else [""]:
        aboard = gates.through(battle, squad, gate) if gate else battle
        manoeuvre = Manoeuvre(outlook.of(aboard), Formation(Leg(aboard, squad, aboard.members(squad))))
        plan = manoeuvre.best(manoeuvre.staying() if gain_only else None)
        if plan and plan.moves:
            worths[gate] = plan.worth
    return max(worths, key=worths.__getitem__, default=None)


_ORDER = (
    "It goes first, so that a transport can still act on what it finds or where it gets in.",
    "Fighting squads go before the transports, which may gain by what they destroy.",
    "A ground transport goes before the aircraft that might lift it.",
    "Those on the ground have had their turn.",
)


def _rank(outlook: Outlook, squad: str) -> int:
    unit = outlook.battle.squads[squad].unit
    return 0 if unit.is_infantry else 1 if not unit.carries else 3 if unit.is_aircraft else 2


def _urgency(outlook: Outlook, squad: str) -> float:
    """Shots in hand count for going early, and a move that the enemy could answer counts against."""
    battle, chart = outlook.battle, outlook.chart
    if not (models := battle.on_table(squad)):
        return 0.0
    unit, here = battle.squads[squad].unit, battle.at(models[0])
    if outlook.stakes.holds_an_objective(squad):
        return outlook.stakes.vp / 2
    shots = (
        outlook.firepower.shots_now(squad, 0)[0][chart.span(here) <= unit.move * 0.7 + 1].max()
        if unit.weapons
        else 0
    )
    return float(shots) - 5
