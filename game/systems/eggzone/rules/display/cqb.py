"""The odds of a CQB fight (7.9), which is a close-quarters battle inside a garrison, as reports."""

from collections.abc import Iterator

from game.engine.dice import count_of_dice
from game.engine.marks import Report, Row, Tone, percent
from game.engine.odds import cap_odds, damage_chart, mean
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.infantry.cqb import (
    CqbAttack,
    chance_of_fortitude_test,
    defensive_cqb_attacks,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.words import at_least

LOSS = "loss"
"""The topic of a row that gives the DP which a squad can expect to lose."""


def defensive_cqb_report(battle: Battle, squad: SquadId) -> Report:
    """Return a report on the worst Defensive CQB round that a squad could face by leaving (7.5.2)."""
    attacks = defensive_cqb_attacks(battle, squad)
    worst = max(attacks, key=lambda attack: mean(odds(attack.attack(battle))))
    return fight_report(battle, worst, None, "If you leave, at worst")


def fight_report(battle: Battle, attack: CqbAttack, reply: CqbAttack | None, title: str) -> Report:
    """Return a report on a CQB attack, and on the defender's reply if there is one."""
    rows = [
        *_rows(battle, attack, "7.9.2", Tone.PLAIN),
        *(_rows(battle, reply, "7.9.3", Tone.WARN) if reply else ()),
    ]
    chart = damage_chart(cap_odds(odds(attack.attack(battle)), battle.squad_dp(attack.enemy)), "wiped out")
    return Report(title, f"The chart is the damage to {battle.squad_name(attack.enemy)}.", tuple(rows), chart)


def _rows(battle: Battle, cqb: CqbAttack, rule: str, tone: Tone) -> Iterator[Row]:
    attack, enemy = cqb.attack(battle), cqb.enemy
    yield Row(f"{battle.squad_name(cqb.squad)}, CQB {cqb.style}", describe_dice(attack), rule, True, tone)
    threshold = fortitude.squad_threshold(battle, enemy)
    yield from damage_rows(attack, battle.squad_name(enemy), battle.squad_dp(enemy), threshold, tone)


def describe_dice(attack: Attack) -> str:
    """Describe a CQB attack's dice: how many there are, and the roll that each needs to damage."""
    return f"{count_of_dice(attack.shots)} on {at_least(attack.damage_roll_needed(1) or 6)}"


def damage_rows(attack: Attack, name: str, strength: int, threshold: int, tone: Tone) -> Iterator[Row]:
    """Yield the rows for what one side's CQB attack is likely to cost the squad that it strikes."""
    chances = cap_odds(odds(attack), strength)
    chance_of_test = chance_of_fortitude_test(attack, strength, threshold)
    if attack.target.passive_save:
        yield Row(f"{name} save", at_least(attack.target.passive_save), "12.1", tone=tone)
    yield Row(f"{name} lose", f"{mean(chances):.1f} of {strength} DP", tone=tone, topic=LOSS)
    yield Row(
        "Must test, or wiped out", f"{percent(chance_of_test)}, {percent(chances[-1])}", "7.9.4", tone=tone
    )
