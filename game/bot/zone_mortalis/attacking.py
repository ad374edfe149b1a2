"""Shooting, charging and fighting."""

from game.bot.advice import Advice
from game.bot.zone_mortalis.matchups import points_of
from game.bot.zone_mortalis.outlook import Outlook
from game.bot.zone_mortalis.postings import Postings
from game.bot.zone_mortalis.prospects import Prospect
from game.engine.answers import Moves, Pick
from game.engine.marks import percent
from game.rules.zone_mortalis import airlocks, charge, objectives
from game.rules.zone_mortalis.arms import Arms
from game.rules.zone_mortalis.charge_odds import ChargeOdds, overwatch_of
from game.rules.zone_mortalis.formation import Formation
from game.rules.zone_mortalis.gaits import Charge, shaken
from game.rules.zone_mortalis.move_order import PileInOrder
from game.rules.zone_mortalis.volley import HOLD, Volley, best_at, toll

_USUAL_ROLL = 7


def attack(outlook: Outlook, volley: Volley) -> Advice:
    """Each model takes the best target that it can attack."""
    arms = volley.arms
    worths = {own: _worth(outlook, arms, own) for own in arms.targets if arms.can_attack(own)}
    ranked = sorted((own for own in worths if worths[own][0] > 0), key=lambda own: -worths[own][0])
    if (shots := volley.in_order(ranked)).shots:
        return Advice(shots, worths[ranked[0]][1])
    return Advice(Pick(HOLD), "No enemy can be hurt, and a destroyed airlock can never be closed again.")


def _worth(outlook: Outlook, arms: Arms, target: str) -> tuple[float, str]:
    battle, shots, name = arms.battle, best_at(arms, target), arms.name_of(target)
    destroys = arms.odds(shots, target)[-1]
    if (airlock := airlocks.targeted(target)) is not None:
        way, spread = Postings(outlook).way(arms.unit), outlook.spreading(battle, airlock)
        is_barred = way is not None and way.barrier == airlock and outlook.rounds_left > 1
        why = "it bars the short way on" if is_barred else "that lets the hazard in on the enemy"
        reason = f"Force {name}, with a chance of {percent(destroys)}, since {why}."
        return destroys * (0.7 * outlook.vp * is_barred + spread), reason
    points = toll(arms, shots, target)
    worth = outlook.loss(target, points)
    if outlook.skill.finishes_units:
        claims = (objectives.claimants(battle, at) for at in objectives.sites(battle))
        is_holding = any(battle.soldiers[model].unit == target for own in claims for model in own)
        share = min(points / points_of(battle, target), 1)
        worth += 0.5 * (outlook.kill * destroys + outlook.objective * is_holding * share)
    reason = f"{name} is the target that is worth most: it stands to lose about {points:.0f} points."
    return worth * outlook.whim(f"{arms.unit} {target}"), reason


def declare(outlook: Outlook, unit: str, targets: list[str]) -> Advice:
    battle = outlook.battle
    staying = Prospect(outlook, battle, unit).standing()
    best, advice = (
        0.0,
        Advice(
            Pick(charge.STAY), "No charge is likely to gain more than Overwatch and the fight would cost."
        ),
    )
    for target in targets:
        odds = ChargeOdds(battle, unit, [target])
        if not odds.chance:
            continue
        rush = Charge(battle, unit, [target], shaken(battle, max(odds.needed, _USUAL_ROLL)))
        after = battle.after(Formation(rush).charging(rush)).noting("charged", unit)
        guns = overwatch_of(battle, target, unit)
        fire = toll(guns, best_at(guns, unit), unit)
        survives = max(1 - fire / points_of(battle, unit), 0)
        gain = odds.chance * survives * (Prospect(outlook, after, unit).standing() - staying)
        gain += outlook.blur(f"{unit} {target}") / 4 - outlook.loss(unit, fire)
        if gain > best:
            reason = (
                f"It reaches {battle.name(target)} {percent(odds.chance)} of the time, "
                f"and that is worth the {fire:.0f} points or so that Overwatch will cost."
            )
            best, advice = gain, Advice(Pick(target), reason)
    return advice


def close_in(outlook: Outlook, order: PileInOrder) -> Advice:
    answer, battle = order.default(), outlook.battle
    if not isinstance(answer, Moves):
        return Advice(answer, "No enemy is near enough to be worth leaving this place for.")
    if outlook.holdings(battle.after(answer.routes)) < outlook.holdings(battle):
        return Advice(order.passes()[0], "Closing in would give up an objective.")
    return Advice(answer, "Close in, so that as many models as possible can strike.")
