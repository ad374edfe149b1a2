"""How far a model may move in a turn.

Roads and command cards change its move. Difficult terrain (2.2.3), half movement (4.3, 5.2) and the
move-and-fire limit of a weapon that it has fired cut it short.
"""

from typing import NamedTuple

from game.engine.verdict import Verdict
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import inches, within


class Allowance(NamedTuple):
    """A limit on how far a model may move in a turn, with the rule and the reason for it."""

    inches: float
    rule: str
    reason: str


def half_of(rules: HouseRules, move: float) -> float:
    """Return the part of a move that is left to a model that embarks, disembarks or lands (4.3, 5.2).

    The code calls it a half move, as the rulebook does, whatever share the house rules make it.
    """
    return move * rules.half_move / 100


def half_move_name(rules: HouseRules) -> str:
    """Return what a half move is called for the player: "half move", or else such as "75% move"."""
    return "half move" if half_of(rules, 1) == 0.5 else f"{rules.half_move}% move"


def allowances(
    battle: Battle, model: ModelId, ground_type: GroundType, half: bool = False, leeway: float = 0
) -> list[Allowance]:
    """Return a model's limit for the turn after each rule that changes it. The last is the limit itself.

    `half` asks for half movement (4.3), and `leeway` is how far Rapid Insertion may go past that. What the
    model has already done this turn counts too.
    """
    current, unit, rules = battle.models[model], battle.unit(model), battle.rules
    ground_type = max(ground_type, current.ground_type)
    limits = [Allowance(unit.move, "5.1" if unit.is_aircraft else "2.2", "its full move")]
    for card in battle.card_effects(current.squad, EffectKind.MOVE):
        limits.append(Allowance(max(limits[-1].inches + card.effect.amount, 0), "11.1", card.source))
    if ground_type is GroundType.ROAD and unit.type.gains_from_roads and unit.move and rules.road_bonus:
        limits.append(Allowance(limits[-1].inches + rules.road_bonus, "2.2", "all on road"))

    if half or current.halved:  # 4.3: add the bonuses first, and then halve
        if current.halved:
            leeway = min(leeway, current.leeway) if half else current.leeway
        whole = limits[-1].inches
        halved, name = half_of(rules, whole), half_move_name(rules)
        if leeway:
            limits.append(Allowance(halved, "4.3", f"{name} to drop a squad"))
            limits.append(Allowance(min(halved + leeway, whole), "4.3", "with Rapid Insertion"))
        else:
            purpose = "to land" if unit.is_aircraft else "to embark or disembark"
            limits.append(Allowance(halved, "4.3", f"{name} {purpose}"))

    caps = (
        [Allowance(rules.difficult_move, "2.2.3", "difficult ground")]
        if ground_type is GroundType.DIFFICULT
        else []
    )
    for weapon in (unit.armament[i] for i in current.fired):
        if weapon.move_fire is not None:
            caps.append(Allowance(weapon.move_fire, "1.9", f"its {weapon.name} has fired"))
    for cap in caps:
        if cap.inches < limits[-1].inches:
            limits.append(cap)

    # However slow it is, a model that enters the table may go far enough to get its base on.
    is_entering = current.at is None and current.aboard is None and current.inside is None
    if is_entering and limits[-1].inches < unit.radius:
        limits.append(Allowance(unit.radius, "2.1", "placed touching its edge"))
    return limits


def check_distance(
    battle: Battle,
    model: ModelId,
    further: float,
    ground_type: GroundType,
    half: bool = False,
    leeway: float = 0,
) -> Verdict:
    """Check that a model may move `further` inches, on top of what it has moved this turn."""
    limit, total = (
        allowances(battle, model, ground_type, half, leeway)[-1],
        battle.models[model].moved + further,
    )
    total_text, limit_text = inches(total, limit.inches), inches(limit.inches)
    text = f"{total_text} of {limit_text}"
    if not within(total, limit.inches):
        verb = "would move" if further else "has moved"
        text = f"{battle.name(model)} {verb} {total_text}, over {limit_text}: {limit.reason}"
    return Verdict(within(total, limit.inches), limit.rule, text, total, limit.inches)


def check_half_movement(battle: Battle, model: ModelId, leeway: float = 0) -> Verdict:
    """Check that a model has used at most half its movement, as embarking and disembarking need (4.3)."""
    return check_distance(battle, model, 0, GroundType.ROAD, True, leeway)
