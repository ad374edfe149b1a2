"""The odds of a close-quarters battle, as reports (7.9)."""

from collections.abc import Iterator

from game.engine.dice import counted_dice
from game.engine.marks import Report, Row, Tone, percent
from game.engine.odds import capped, damage_chart, mean
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.infantry.cqb import Onslaught, must_test, parting_blows
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.words import at_least


def worst_parting_blow(battle: Battle, squad: SquadId) -> Report:
    plans = parting_blows(battle, squad)
    worst = max(plans, key=lambda plan: mean(odds(plan.attack(battle))))
    return fight_report(battle, worst, None, "If you leave, at worst")


def fight_report(battle: Battle, own: Onslaught, reply: Onslaught | None, title: str) -> Report:
    rows = [
        *_rows(battle, own, "7.9.2", Tone.PLAIN),
        *(_rows(battle, reply, "7.9.3", Tone.WARN) if reply else ()),
    ]
    chart = damage_chart(capped(odds(own.attack(battle)), battle.strength(own.enemy)), "wiped out")
    return Report(title, f"The chart is the damage to {battle.squad_name(own.enemy)}.", tuple(rows), chart)


def _rows(battle: Battle, onslaught: Onslaught, rule: str, tone: Tone) -> Iterator[Row]:
    attack, enemy = onslaught.attack(battle), onslaught.enemy
    yield Row(
        f"{battle.squad_name(onslaught.squad)}, CQB {onslaught.style}", dice_of(attack), rule, True, tone
    )
    half = fortitude.half_strength(battle, enemy)
    yield from toll_rows(attack, battle.squad_name(enemy), battle.strength(enemy), half, tone)


def dice_of(attack: Attack) -> str:
    return f"{counted_dice(attack.shots)} on {at_least(attack.lowest_face(1) or 6)}"


def toll_rows(attack: Attack, name: str, strength: int, half_strength: int, tone: Tone) -> Iterator[Row]:
    """What one half of a fight costs the squad that is struck."""
    chances, tested = capped(odds(attack), strength), must_test(attack, strength, half_strength)
    if attack.target.passive:
        yield Row(f"{name} save", at_least(attack.target.passive), "12.1", tone=tone)
    yield Row(f"{name} lose", f"{mean(chances):.1f} of {strength} DP", tone=tone)
    yield Row("Must test, or wiped out", f"{percent(tested)}, {percent(chances[-1])}", "7.9.4", tone=tone)
