"""The attacks of a close-quarters battle (7.5.2, 7.9, 10.7)."""

from collections.abc import Collection
from math import fsum
from typing import NamedTuple

from game.engine.odds import capped, mean
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Blow, odds
from game.systems.eggzone.rules.army.units import MOST_CQB_ARMOUR, Cqb, Unit
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import blow
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.state.ids import ModelId, SquadId

ENERGY = 3  # which makes armour 1 need 3+, and armour 4 need 6


class Onslaught(NamedTuple):
    """One squad's half of a fight."""

    squad: SquadId
    enemy: SquadId
    style: Cqb
    idle: Collection[ModelId] = ()  # bases that add no dice (7.5.3, 7.6.3)

    def attack(self, battle: Battle) -> Attack:
        value = max(self.style.dice + battle.bonus(self.squad, Verb.CQB), 0)
        dp = sum(battle.models[model].dp for model in battle.on_table(self.squad) if model not in self.idle)
        bare = blow(battle, battle.on_table(self.enemy)[0], ENERGY, hits=value * dp, kind=Blow.CQB)  # 10.7.2
        return at_close_quarters(bare, self.style, battle.squads[self.enemy].unit)


def at_close_quarters(bare: Attack, style: Cqb, enemy: Unit) -> Attack:
    """7.9.2: against the Def of 10.7, never doubling, and spilling over."""
    armour = min(enemy.cqb_armour + style.shift, MOST_CQB_ARMOUR)
    return replace(bare, target=replace(bare.target, armour=armour, dp=None), doubles=False)


def parting_blows(battle: Battle, squad: SquadId) -> list[Onslaught]:
    return [
        Onslaught(enemy, squad, style)
        for enemy in garrisons.enemies_with(battle, squad)
        for style in battle.squads[enemy].unit.cqb
    ]


def best_replies(battle: Battle, plans: list[Onslaught]) -> list[Onslaught | None]:
    return [
        max(
            (Onslaught(plan.enemy, plan.squad, style) for style in battle.squads[plan.enemy].unit.cqb),
            key=lambda reply: mean(odds(reply.attack(battle))),
        )
        for plan in plans
    ]


def must_test(attack: Attack, strength: int, half_strength: int) -> float:
    """7.9.4: the chance that the enemy lives, and is weak enough to test."""
    return fsum(capped(odds(attack), strength)[max(strength - half_strength, 0) : -1])
