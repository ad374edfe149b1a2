"""Orders for infantry in a garrison, and the handing on of objectives (7.4 to 7.7, 9.2.3)."""

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose
from game.engine.placement import PLACE
from game.systems.eggzone.bot import reasons
from game.systems.eggzone.bot.evaluation.enemies import Foe
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.mission import tasks
from game.systems.eggzone.bot.movement import Manoeuvre
from game.systems.eggzone.rules.decisions.placement import Placement
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.queries import garrisons, objectives
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.steps.garrisons import doors
from game.table.terrain import nearest_point

_AT_THE_WALL = 0.35  # the share of the fire outside that tells against a base there


def orders(outlook: Outlook, decision: Choose, squad: str) -> Advice:
    battle, legal = outlook.battle, {option.id for option in decision.options if option.verdict}
    garrison, is_contested = battle.garrison_of(squad), bool(garrisons.enemies_with(battle, squad))
    assert garrison is not None
    if "hand over" in legal and (heir := _quicker_carrier(outlook, squad)):
        return Advice(Pick("hand over"), f"{battle.name(heir)} can get the objective home sooner.")
    gain, foe = _fire_from(outlook, squad, garrison)
    gain = 0 if is_contested or "walls" not in legal else gain
    if "leave" in legal:
        manoeuvre = Manoeuvre(outlook, Formation(Leg(battle, squad, battle.members(squad))))
        staying = manoeuvre.staying()
        parting_blow = 0.2 * outlook.stakes.of_models(battle.members(squad)) * is_contested
        plan = manoeuvre.best(staying._replace(worth=staying.worth + max(gain, 0) + parting_blow))
        if plan and plan.moves:
            return Advice(Pick("leave"), manoeuvre.reason(plan))
    positions = doors.man_the_walls if garrisons.is_building(battle, garrison) else doors.spread_out
    if gain > 0 and foe and positions(battle, squad, garrison).has_room():
        return Advice(Pick("walls"), f"A shot at {battle.squad_name(foe.squad)} is worth the return fire.")
    if is_contested:
        return Advice(Pick("stay"), "Keep every base for the CQB.")
    return Advice(Pick("stay"), reasons.to_lie_low(outlook, squad, garrison))


def take_positions(outlook: Outlook, order: Placement, squad: str) -> Advice:
    """At the walls, or within an area."""
    battle, posting = outlook.battle, outlook.postings.of(squad)
    garrison = battle.garrison_of(squad)
    foe = None if garrison is None else _fire_from(outlook, squad, garrison)[1]
    goal, reason = foe.body.at if foe else None, f"Face {battle.squad_name(foe.squad)}." if foe else ""
    if posting and posting.errand.indoors is None and order.prompt.key.startswith("place"):
        goal = nearest_point(posting.errand.site, battle.at(battle.outermost(order.pieces[0])))
        reason = f"Stand where it can best {posting.errand.deed}."
    if goal and order.check(moves := Moves(order.steer(order.pieces[0], goal), PLACE)):
        return Advice(moves, reason)
    return Advice(order.default(), "These places will do.")


def pass_on(outlook: Outlook, squad: str) -> Advice:
    if heir := _quicker_carrier(outlook, squad):
        return Advice(Pick(heir), f"{outlook.battle.name(heir)} can get the objective home sooner.")
    return Advice(Pick("keep"), "Nobody in reach would get it home sooner.")


def _quicker_carrier(outlook: Outlook, squad: str) -> str | None:
    battle, home = outlook.battle, tasks.homeward(outlook.stakes, outlook.side)
    spent = outlook.of(battle.but(active=()))  # its own move is over, or is given up by handing out

    def delay(model: str) -> float:
        return spent.travel.delay(battle.models[model].squad, home)

    heir = min(objectives.receivers(battle, squad), key=delay, default=None)
    own = (spent if battle.garrison_of(squad) is None else outlook).travel.delay(squad, home)
    return heir if heir and delay(heir) < own - 0.3 and delay(heir) <= outlook.stakes.turns_left + 2 else None


def _fire_from(outlook: Outlook, squad: str, garrison: int) -> tuple[float, Foe | None]:
    """What shooting out would gain, less what it would cost, and at whom."""
    cells, (_, shots) = outlook.chart.thresholds(garrison), outlook.firepower.shots_now(squad, 0)
    if not shots or not len(cells):
        return 0.0, None
    foe, worths = max(shots, key=lambda pair: pair[1][cells].max())
    best, own = cells[worths[cells].argmax()], Prospects(outlook, squad)
    is_sheltered = garrisons.is_building(outlook.battle, garrison)
    return float(worths[best] - is_sheltered * _AT_THE_WALL * own.peril(False)[best] * own.worth), foe
