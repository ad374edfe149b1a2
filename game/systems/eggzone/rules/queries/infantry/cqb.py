"""The attacks of a CQB fight (7.9, 10.7), and of the defensive round against a squad that leaves (7.5.2)."""

from collections.abc import Collection
from math import fsum
from typing import NamedTuple

from game.engine.odds import cap_odds, mean
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackKind, odds
from game.systems.eggzone.rules.army.units import CqbValue, Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import unaimed_attack
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


class CqbAttack(NamedTuple):
    """One squad's half of a CQB fight: whom it attacks, and with which of its CQB values."""

    squad: SquadId
    enemy: SquadId
    style: CqbValue
    # Bases that add no dice, having shot out or passed an objective (7.5.3, 7.6.3).
    idle: Collection[ModelId] = ()

    def attack(self, battle: Battle) -> Attack:
        """Return the attack, which has as many dice as the CQB value times the DP left (7.9.2, 10.7.2)."""
        value = max(self.style.dice + battle.card_bonus(self.squad, EffectKind.CQB), 0)
        dp = sum(battle.models[model].dp for model in battle.on_table(self.squad) if model not in self.idle)
        hits = unaimed_attack(
            battle,
            battle.on_table(self.enemy)[0],
            battle.rules.cqb_energy,
            hits=value * dp,
            kind=AttackKind.CQB,
        )
        return apply_cqb_rules(hits, self.style, battle.squads[self.enemy].unit)


def apply_cqb_rules(attack: Attack, style: CqbValue, enemy: Unit) -> Attack:
    """Return an attack changed to follow the CQB rules (7.9.2).

    It is rolled against the enemy's Def (10.7), shifted for weak or heavy, and a 6 always damages (10.7.1).
    It never does double damage, and its damage spills over to other bases.
    """
    rules = attack.rules
    shift = style.shift * (rules.weak_cqb_shift if style.shift > 0 else rules.heavy_cqb_shift)
    target = replace(
        attack.target, armour=min(cqb_armour(enemy, rules) + shift, rules.cqb_armour_limit), dp=None
    )
    return replace(attack, target=target, doubles=False, six_always_damages=True)


def cqb_armour(unit: Unit, rules: HouseRules) -> int:
    """Return a unit's armour in CQB: its Def (10.7), or else its own armour, up to the limit (7.9.3)."""
    return min(unit.defence or unit.armour, rules.cqb_armour_limit)


def defensive_cqb_attacks(battle: Battle, squad: SquadId) -> list[CqbAttack]:
    """Return the attacks that the enemy could choose from against a squad leaving its garrison (7.5.2)."""
    return [
        CqbAttack(enemy, squad, style)
        for enemy in garrisons.enemies_with(battle, squad)
        for style in battle.squads[enemy].unit.cqb
    ]


def best_replies(battle: Battle, plans: list[CqbAttack]) -> list[CqbAttack | None]:
    """Return, for each attack, the defender's way to fight back that does most damage on average (7.9.3)."""
    return [
        max(
            (CqbAttack(plan.enemy, plan.squad, style) for style in battle.squads[plan.enemy].unit.cqb),
            key=lambda reply: mean(odds(reply.attack(battle))),
        )
        for plan in plans
    ]


def chance_of_fortitude_test(attack: Attack, strength: int, threshold: int) -> float:
    """Return the chance that an attack leaves its target alive, but due a Fortitude test (7.9.4).

    The target has `strength` DP, and tests at `threshold` DP or less.
    """
    return fsum(cap_odds(odds(attack), strength)[max(strength - threshold, 0) : -1])
