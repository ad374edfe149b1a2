"""Shooting, charging and fighting."""

from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.marks import percent
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps.activation import END
from game.systems.zone_mortalis.bot.assignments import Postings
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.bot.matchups import fighting, points_of
from game.systems.zone_mortalis.bot.prospects import LONG_SHOT, Prospect
from game.systems.zone_mortalis.rules.decisions.attacks import HOLD, Volley
from game.systems.zone_mortalis.rules.decisions.movement import PileInOrder
from game.systems.zone_mortalis.rules.proposals.formation import Formation
from game.systems.zone_mortalis.rules.proposals.volleys import best_at, toll
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds, may_name, overwatch_of
from game.systems.zone_mortalis.rules.queries.movement import Charge, shaken
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget, Target, target_id
from game.systems.zone_mortalis.rules.steps import charging
from game.words import counted, says

_USUAL_ROLL = 7
_NO_TARGET = "There is no enemy to hurt, and nothing to gain by forcing an airlock."
_NO_CHARGE = "No charge is likely enough to gain more than Overwatch and the fight would cost."


class Aim(NamedTuple):
    worth: float
    target: Target
    reason: str


class ChargeAim(NamedTuple):
    """A unit that could be charged, with what the charge is worth and why."""

    worth: float
    target: UnitId
    reason: str


def next_to_attack(outlook: Outlook, arms: list[Arms]) -> Advice:
    """For shooting, and for striking airlocks."""
    for own in arms:
        if aims := _aims(outlook, own):
            name, target = own.battle.name(own.unit), own.name_of(aims[0].target)
            return Advice(Pick(own.unit), says(name, f"has a target worth attacking: {target}."))
    return Advice(Pick(END), _NO_TARGET)


def next_to_charge(outlook: Outlook, units: list[UnitId]) -> Advice:
    charges = {unit: aim for unit in units if (aim := _best_charge(outlook, unit))}
    if not charges:
        return Advice(Pick(END), _NO_CHARGE)
    unit = max(charges, key=charges.__getitem__)
    target = outlook.battle.name(charges[unit].target)
    return Advice(
        Pick(unit), f"Its charge on {target} promises most, so it goes before others block the way."
    )


def next_to_fight(outlook: Outlook, units: list[UnitId]) -> Advice:
    battle = outlook.battle

    def harm(unit: UnitId) -> float:
        return max((fighting(battle, unit, foe) for foe in battle.engaged_with(unit)), default=0)

    return Advice(Pick(max(units, key=harm)), "It hits hardest, so it should strike before it is struck.")


def attack(outlook: Outlook, volley: Volley) -> Advice:
    """Each model takes the best target that it can attack."""
    if aims := _aims(outlook, volley.arms):
        return Advice(volley.in_order([aim.target for aim in aims]), aims[0].reason)
    return Advice(Pick(HOLD), _NO_TARGET)


def declare(outlook: Outlook, unit: UnitId) -> Advice:
    aim = _best_charge(outlook, unit)
    return Advice(Pick(aim.target), aim.reason) if aim else Advice(Pick(charging.STAY), _NO_CHARGE)


def close_in(outlook: Outlook, order: PileInOrder) -> Advice:
    answer, battle = order.default(), outlook.battle
    if not isinstance(answer, Moves):
        return Advice(answer, "No enemy is near enough to be worth leaving this place for.")
    if outlook.holdings(battle.after(answer.routes)) < outlook.holdings(battle):
        return Advice(order.passes()[0], "Closing in would give up an objective.")
    return Advice(answer, "Close in, to have as many models as possible within reach of the enemy.")


def _aims(outlook: Outlook, arms: Arms) -> list[Aim]:
    """Those that are worth anything, the best first."""
    targets = filter(arms.can_attack, arms.targets)
    aims = (
        _at_airlock(outlook, arms, target)
        if isinstance(target, AirlockTarget)
        else _at_unit(outlook, arms, target)
        for target in targets
    )
    return sorted(
        (aim for aim in aims if aim.worth > 0),
        key=lambda aim: (aim.worth, target_id(aim.target)),
        reverse=True,
    )


def _at_unit(outlook: Outlook, arms: Arms, target: UnitId) -> Aim:
    battle, shots = arms.battle, best_at(arms, target)
    points = toll(arms, shots, target)
    worth, reason = (
        outlook.loss(target, points),
        f"Aim at {battle.name(target)}, for {_points(points)} of harm",
    )
    if outlook.skill.finishes_units:
        claims = (objectives.claimants(battle, at) for at in objectives.sites(battle))
        is_holding = any(battle.soldiers[model].unit == target for own in claims for model in own)
        share, destroys = min(points / points_of(battle, target), 1), arms.odds(shots, target)[-1]
        worth += 0.5 * (outlook.kill * destroys + outlook.objective * is_holding * share)
        reason += f" and a chance of {percent(destroys)} to destroy the unit" * (destroys >= 0.1)
        reason += ". It is claiming an objective" * is_holding
    return Aim(worth * outlook.whim(f"{arms.unit} {target}"), target, f"{reason}.")


def _at_airlock(outlook: Outlook, arms: Arms, target: AirlockTarget) -> Aim:
    battle, airlock = arms.battle, target.airlock
    way, destroys = Postings(outlook).way(arms.unit), arms.odds(best_at(arms, target), target)[-1]
    bars_the_way = way is not None and way.barrier == airlock and outlook.rounds_left > 1
    spread = outlook.spreading(battle, airlock)
    why = outlook.why_spread(battle, airlock) if spread > 0 else "to clear the short way on"
    reason = f"Force {arms.name_of(target)} {why}. The chance is {percent(destroys)}."
    return Aim(destroys * (0.7 * outlook.vp * bars_the_way + spread), target, reason)


def _best_charge(outlook: Outlook, unit: UnitId) -> ChargeAim | None:
    battle = outlook.battle
    targets = (foe for foe in battle.on_board(1 - outlook.side) if may_name(battle, unit, foe))
    charges = (ChargeOdds(battle, unit, [foe]) for foe in targets)
    aims = (_charging(outlook, odds) for odds in charges if odds.chance >= LONG_SHOT)
    return max((aim for aim in aims if aim.worth > 0), default=None)


def _charging(outlook: Outlook, odds: ChargeOdds) -> ChargeAim:
    battle, unit, (target,) = odds.battle, odds.unit, odds.targets
    rush = Charge(battle, unit, [target], shaken(battle, max(odds.needed, _USUAL_ROLL)))
    after = battle.after(Formation(rush).charging(rush)).with_charger(unit)
    guns = overwatch_of(battle, target, unit)
    fire = toll(guns, best_at(guns, unit), unit)
    gain = Prospect(outlook, after, unit).standing() - Prospect(outlook, battle, unit).standing()
    gain += outlook.blur(f"{unit} {target}") / 2
    arrives = odds.chance * max(1 - fire / points_of(battle, unit), 0)
    cost = f"Overwatch should cost {_points(fire)}" if fire else "there is no Overwatch to fear"
    reason = f"The charge reaches {battle.name(target)} {percent(odds.chance)} of the time, and {cost}."
    return ChargeAim(arrives * gain - outlook.loss(unit, fire), target, reason)


def _points(points: float) -> str:
    return f"about {counted(round(points), 'point')}" if points >= 1 else "under a point"
