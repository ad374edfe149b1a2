"""Close-quarters battle, Fortitude and Dodge (7.5.2, 7.6.2, 7.9, 12.1)."""

from collections.abc import Iterator

from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, mean, pass_or_fail, total
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.army.units import CqbValue, Unit
from game.systems.eggzone.rules.display.cqb import describe_dice
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.infantry.cqb import chance_of_fortitude_test
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.teach.charts.examples import BASES, capped_damage_chart, kill_chance, unit
from game.teach.chances import ChartsUnder, chance_of, format_chance, one_die_row
from game.words import at_least

_FORTITUDE_EXAMPLES = "Brave Warsuits", "Praetorian Spec-Ops", "Legionnaires", "Resistance Fighters"
_ONE_DIE: Odds = (0.0, *[1 / 6] * 6)


def _parting_blow(rules: HouseRules) -> Iterator[Report]:
    leavers = unit("Legionnaires", rules)
    attack, strength = _cqb_attack(unit("Warriors", rules), leavers, rules), BASES * leavers.dp
    threshold, holds = fortitude.fortitude_threshold(strength, rules), chance_of(leavers.fortitude)
    tested = chance_of_fortitude_test(attack, strength, threshold)
    dead = kill_chance(odds(attack), strength)
    broken = tested * (1 - holds)
    unharmed = odds(attack)[0] * (holds if strength <= threshold else 1)
    rows = (
        Row("The Warriors roll", describe_dice(attack), "7.9.2"),
        Row(f"Down to {threshold} DP or less, and must test", format_chance(tested), "7.9.4"),
        one_die_row("The test is passed", leavers.fortitude, "7.9.4"),
    )
    chart = (
        Bar("leave unharmed", unharmed),
        Bar("leave, hurt", 1 - unharmed - broken - dead),
        Bar("broken", broken, True),
        Bar("wiped out", dead, True),
    )
    yield Report("Legionnaires leave past Warriors", f"Each has {BASES} unhurt bases.", rows, chart)


def _shooting_out(rules: HouseRules) -> Iterator[Report]:
    rows = tuple(one_die_row(name, unit(name, rules).fortitude) for name in _FORTITUDE_EXAMPLES)
    chart = pass_or_fail(unit("Legionnaires", rules).fortitude, "may shoot", "may not shoot")
    yield Report("Passing the Fortitude test", "The chart is for Legionnaires.", rows, chart)


def _attack(rules: HouseRules) -> Iterator[Report]:
    ours, theirs, rows = unit("Legionnaires", rules), unit("Warriors", rules), []
    for armour in range(1, rules.cqb_armour_limit + 1):
        weak, plain, heavy = (
            matchup.cqb_attack(
                CqbValue(1, shift), 1, replace(theirs, defence=armour), rules
            ).damage_roll_needed(1)
            or 6
            for shift in (1, 0, -1)
        )
        label = f"Def {armour}: {at_least(plain)} (weak {at_least(weak)}, heavy {at_least(heavy)})"
        rows.append(Row(label, format_chance(chance_of(plain)), "10.7.1"))
    attack = _cqb_attack(ours, theirs, rules)
    summary = f"The chart is {BASES} bases of Legionnaires on {BASES} of Warriors: {describe_dice(attack)}."
    chart = capped_damage_chart(odds(attack), BASES * theirs.dp, "wiped out")
    yield Report("One die's chance to damage in CQB", summary, tuple(rows), chart)


def _reply(rules: HouseRules) -> Iterator[Report]:
    ours, theirs = unit("Praetorian Spec-Ops", rules), unit("Warriors", rules)
    attack, reply = _cqb_attack(ours, theirs, rules), _cqb_attack(theirs, ours, rules)
    rows = (
        Row("The Praetorians roll", describe_dice(attack), "7.9.2"),
        Row("The Warriors are wiped out", format_chance(kill_chance(odds(attack), BASES * theirs.dp))),
        Row("Even so, the Warriors roll", describe_dice(reply), strong=True),
        one_die_row("The Praetorians dodge each", reply.target.passive_save or 7, "12.1"),
        Row("The Praetorians lose, on average", f"{mean(odds(reply)):.2f} DP"),
    )
    summary = f"Each has {BASES} unhurt bases. The chart is the damage to the Praetorians."
    chart = capped_damage_chart(odds(reply), BASES * ours.dp, "wiped out")
    yield Report("Warriors strike back at Praetorians", summary, rows, chart)


def _fortitude(rules: HouseRules) -> Iterator[Report]:
    rows = tuple(one_die_row(name, unit(name, rules).fortitude) for name in _FORTITUDE_EXAMPLES)
    squad = unit("Legionnaires", rules)
    left = fortitude.fortitude_threshold(BASES * squad.dp, rules)
    if not left:
        yield Report(
            "Passing the Fortitude test", "Under these rules, CQB never makes Legionnaires take it.", rows
        )
        return
    holds = chance_of(squad.fortitude)
    dies = (1 - holds) * kill_chance(total([_ONE_DIE] * rules.broken_damage_dice), left)
    summary = f"The chart is for Legionnaires with {left} DP left, who stay if they break."
    chart = Bar("hold", holds), Bar("break, and live", 1 - holds - dies), Bar("break, and die", dies, True)
    yield Report("Passing the Fortitude test", summary, rows, chart)


def _dodge(rules: HouseRules) -> Iterator[Report]:
    enemy, rows = unit("Warriors", rules), []
    for name in ("Siren Corps", "Praetorian Spec-Ops", "Valkyrie Assault Troops", "Demolisher Shock Troops"):
        attack = _cqb_attack(enemy, dodger := unit(name, rules), rules)
        kind = "passive save" if attack.target.passive_save == dodger.passive_save else "Dodge"
        rows.append(one_die_row(f"{name}, {kind}", attack.target.passive_save or 7))
    attack = _cqb_attack(enemy, sirens := unit("Siren Corps", rules), rules)
    bare = _cqb_attack(enemy, replace(sirens, special=()), rules)
    rows.append(
        Row("Damage on average", f"{mean(odds(attack)):.2f}, and without Dodge {mean(odds(bare)):.2f}")
    )
    summary = f"The average and the chart are for {BASES} bases of Warriors on {BASES} of Sirens."
    chart = capped_damage_chart(odds(attack), BASES * sirens.dp, "wiped out")
    yield Report("Saving one damage in CQB", summary, tuple(rows), chart)


def _cqb_attack(squad: Unit, enemy: Unit, rules: HouseRules) -> Attack:
    return matchup.cqb_attack(squad.cqb[0], BASES * squad.dp, enemy, rules)


CHARTS: ChartsUnder[HouseRules] = {
    "7.5.2": _parting_blow,
    "7.6.2": _shooting_out,
    "7.9.2": _attack,
    "7.9.3": _reply,
    "7.9.4": _fortitude,
    "12.1": _dodge,
}
