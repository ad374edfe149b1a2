"""How far a model may move in a turn (2.2.3, 4.3, 5.2, and move-and-fire limits)."""

from typing import NamedTuple

from game.engine.verdict import Verdict
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Going
from game.table.measure import inches, within

_ROAD_BONUS = 2
_DIFFICULT_LIMIT = 4


class Allowance(NamedTuple):
    inches: float
    rule: str
    reason: str


def allowances(
    battle: Battle, model: ModelId, going: Going, half: bool = False, leeway: float = 0
) -> list[Allowance]:
    """Each thing that changes the model's limit for the turn, in order. The last is the limit."""
    now, unit = battle.models[model], battle.unit(model)
    going = max(going, now.going)
    steps = [Allowance(unit.move, "5.1" if unit.is_aircraft else "2.2", "its full move")]
    for boon in battle.boons(now.squad, Verb.MOVE):
        steps.append(Allowance(max(steps[-1].inches + boon.effect.amount, 0), "11.1", boon.source))
    if going is Going.ROAD and unit.type.gains_from_roads and unit.move:
        steps.append(Allowance(steps[-1].inches + _ROAD_BONUS, "2.2", "all on road"))
    if half or now.halved:  # bonuses first, then the half
        reason = "half move to land" if unit.is_aircraft else "half move to embark or disembark"
        whole, leeway = steps[-1].inches, min([leeway] * half + [now.leeway] * now.halved)
        steps.append(Allowance(whole / 2, "4.3", "half move to drop a squad" if leeway else reason))
        if leeway:
            steps.append(Allowance(min(whole / 2 + leeway, whole), "4.3", "with Rapid Insertion"))
    caps = [Allowance(_DIFFICULT_LIMIT, "2.2.3", "difficult ground")] if going is Going.DIFFICULT else []
    for weapon in (unit.armament[i] for i in now.fired):
        if weapon.move_fire is not None:
            caps.append(Allowance(weapon.move_fire, "1.9", f"its {weapon.name} has fired"))
    for cap in caps:
        if cap.inches < steps[-1].inches:
            steps.append(cap)
    if now.at is None and now.aboard is None and now.inside is None and steps[-1].inches < unit.radius:
        steps.append(Allowance(unit.radius, "2.1", "placed touching its edge"))
    return steps


def check_distance(
    battle: Battle, model: ModelId, further: float, going: Going, half: bool = False, leeway: float = 0
) -> Verdict:
    limit, total = allowances(battle, model, going, half, leeway)[-1], battle.models[model].moved + further
    far, most = inches(total, limit.inches), inches(limit.inches)
    text = f"{far} of {most}"
    if not within(total, limit.inches):
        verb = "would move" if further else "has moved"
        text = f"{battle.name(model)} {verb} {far}, over {most}: {limit.reason}"
    return Verdict(within(total, limit.inches), limit.rule, text, total, limit.inches)


def within_half(battle: Battle, model: ModelId, leeway: float = 0) -> Verdict:
    """4.3: whether a model has moved little enough to have a part in an embarking or disembarking."""
    return check_distance(battle, model, 0, Going.ROAD, True, leeway)
