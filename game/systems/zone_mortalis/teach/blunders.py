"""The coach's warnings about legal answers that a player will probably regret.

Each check returns a verdict that allows the answer and gives the warning, or None. The figures all come from
the rules' queries.
"""

from typing import Any, NamedTuple

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Decision
from game.engine.marks import percent
from game.engine.odds import mean
from game.engine.verdict import Verdict
from game.systems.skirmish.rules.queries.movement import MOVE
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.zone_mortalis.rules.decisions.attacks import AttackDecision
from game.systems.zone_mortalis.rules.decisions.movement import WalkDecision
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds, overwatch_of
from game.systems.zone_mortalis.rules.queries.movement import FallBack
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.steps.movement import ADVANCE
from game.teach.subject import Blunder
from game.words import with_verb

_GOOD_KILL, _GOOD_WOUNDS = 0.4, 1.0  # reaching either makes an attack too good to waste
_UNLIKELY_CHARGE = 0.25  # a charge with less chance than this is unlikely


class _AttackOdds(NamedTuple):
    kill: float  # the chance of destroying the target
    wounds: float  # the wounds that it loses on average
    target: str  # its name

    def __str__(self) -> str:
        if self.kill >= _GOOD_KILL:
            return f"destroy {self.target} {percent(self.kill)} of the time"
        return f"take {self.wounds:.1f} wounds from {self.target} on average"


def _gives_up_an_objective(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of a move that leaves fewer objectives held (Z10.2).

    Trading one for another is no blunder, and a move that works an airlock may still continue.
    """
    if not isinstance(decision, WalkDecision) or not isinstance(answer, Moves) or answer.finish != MOVE:
        return None
    side, sites = decision.prompt.side, objectives.sites(battle)
    before, after = (
        [objectives.holder(view, at) == side for at in sites]
        for view in (battle, battle.after_moving(answer.routes))
    )
    if isinstance(decision.move, FallBack) or sum(after) >= sum(before):
        return None
    lost = next(i for i, is_held in enumerate(before) if is_held and not after[i])
    text = f"This move gives up objective {lost + 1}, which scores only if it is held as the round closes."
    return Verdict(True, "Z10.2", text)


def _advances_out_of_a_shot(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of an advance that gives up a good shot (Z4.2). Assault weapons can still fire after one."""
    if not isinstance(decision, WalkDecision) or answer != Pick(ADVANCE):
        return None
    unit = decision.move.unit
    if not (shot := _good_attack(ShootingUnit(battle, unit))) or _good_attack(
        ShootingUnit(battle.with_advanced(unit), unit)
    ):
        return None
    text = f"After advancing, only Assault weapons fire. From here, {battle.name(unit)} would {shot}."
    return Verdict(True, "Z4.2", text, shot.kill)


def _charges_in_vain(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of an unlikely charge into dangerous Overwatch (Z6.1, Z6.2)."""
    if decision.prompt.kind != PromptKind.CHARGE_TARGET or not isinstance(answer, Pick):
        return None
    unit, target = battle.turn.active, UnitId(answer.option)
    if target not in battle.units:
        return None
    odds = ChargeOdds(battle, unit, [target])
    if odds.chance >= _UNLIKELY_CHARGE or not (shot := _good_attack(overwatch_of(battle, target, unit))):
        return None
    reply = with_verb(battle.name(target), f"fires first, and would {shot}")
    text = f"This charge gets there only {percent(odds.chance)} of the time. {reply}."
    return Verdict(True, "Z6.2", text, odds.chance, _UNLIKELY_CHARGE)


def _holds_back(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of passing up a good attack in shooting, Overwatch or a fight (Z5.3, Z6.2, Z7.3)."""
    if not isinstance(decision, AttackDecision) or answer not in decision.passes():
        return None
    if not (shot := _good_attack(attacker := decision.attacker)):
        return None
    name = battle.name(attacker.unit)
    text = f"{name} could attack now, and would {shot}. Holding back saves nothing for later."
    return Verdict(True, attacker.rule, text, shot.kill)


def _leaves_a_unit_unfired(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of ending the Shooting phase while a unit still has a good shot (Z1.2)."""
    if decision.prompt.kind != PromptKind.UNIT_TO_SHOOT or answer != Pick(activation.END):
        return None
    for unit in activation.able_units(battle, decision.options):
        if shot := _good_attack(ShootingUnit(battle, unit)):
            text = f"{with_verb(battle.name(unit), 'has yet to shoot')}, and would {shot}."
            return Verdict(True, "Z1.2", text, shot.kill)
    return None


BLUNDERS: tuple[Blunder[Battle], ...] = (
    _gives_up_an_objective,
    _charges_in_vain,
    _advances_out_of_a_shot,
    _holds_back,
    _leaves_a_unit_unfired,
)


def _good_attack(attacker: AttackingUnit) -> _AttackOdds | None:
    """Return the unit's best attack on an enemy unit, if it is too good to waste. Airlocks do not count."""
    losses = (
        (attacker.odds(best_shots_at(attacker, target), target), target) for target in attacker.enemy_units
    )
    attacks = (_AttackOdds(lost[-1], mean(lost), attacker.name_of(target)) for lost, target in losses)
    return max(
        (attack for attack in attacks if attack.kill >= _GOOD_KILL or attack.wounds >= _GOOD_WOUNDS),
        default=None,
    )
