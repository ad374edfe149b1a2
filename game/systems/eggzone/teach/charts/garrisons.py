"""Shooting at a garrison, and what comes down on those inside (8)."""

from collections.abc import Iterator

from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, mean, mixture_of, total
from game.records import replace
from game.systems.eggzone.rules.army.attack import AttackKind, odds
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targets import piece_as_target
from game.systems.eggzone.teach.charts.examples import capped_damage_chart, kill_chance, unit, weapon
from game.table.terrain import Piece, Size, TerrainKind
from game.teach.chances import ChartsUnder, chance_of, format_chance, one_die_row

_BUILDING = Piece(TerrainKind.BUILDING, (), 0, Size.SMALL)
_MAX_DAMAGE_SHOWN = 6


def _bombardment(rules: HouseRules) -> Iterator[Report]:
    gun = matchup.weapon_against_garrison(weapon("Sabre Tank", "Avenger Railgun", rules), rules)
    setting = matchup.setting_against(piece_as_target(_BUILDING, rules), rules)
    rows = [
        one_die_row(label, matchup.attack_with(gun, replace(setting, turn=turn)).hit_on)
        for label, turn in (("To hit in turn 1", 1), ("To hit later", 2))
    ]
    for label, piece in (
        ("a ruin", replace(_BUILDING, kind=TerrainKind.AREA)),
        ("a building", _BUILDING),
        ("an armoured building", replace(_BUILDING, armoured=True)),
    ):
        damage = matchup.total_damage_odds(
            [gun], matchup.setting_against(piece_as_target(piece, rules), rules), 3
        )
        armour = garrisons.armour(piece, rules)
        rows.append(Row(f"On {label}, armour {armour}", f"{mean(damage):.2f} on average", "8.3"))
    dp = garrisons.starting_dp(_BUILDING, rules)
    summary = f"The chart is for a small building, of {dp} DP, after turn 1."
    damage = matchup.total_damage_odds([gun], setting, 3)
    chart = capped_damage_chart(damage, dp)
    if not kill_chance(damage, dp):
        chart = chart[:-1]
    yield Report("Three Sabres' railguns at a garrison", summary, tuple(rows), chart)


def _masonry(rules: HouseRules) -> Iterator[Report]:
    inside, damage = unit("Legionnaires", rules), 6
    rows = (
        one_die_row("Each damage brings down masonry", rules.masonry_roll),
        *(
            Row(
                f"Each damage hurts {name}, alone inside",
                format_chance(1 - _masonry_damage(unit(name, rules), 1, rules)[0]),
            )
            for name in ("Legionnaires", "Praetorian Spec-Ops", "Hazard Suits")
        ),
    )
    summary = f"The chart is the damage dealt to Legionnaires whose building takes {damage}."
    yield Report("Falling masonry", summary, rows, _masonry_chart(_masonry_damage(inside, damage, rules)))


def _barricade(rules: HouseRules) -> Iterator[Report]:
    inside, dp = unit("Legionnaires", rules), rules.barricade_dp
    rows = tuple(
        Row(
            f"It takes {damage} damage: any are hurt",
            format_chance(1 - _masonry_damage(inside, damage, rules)[0]),
            "8.2",
        )
        for damage in sorted({1, min(2, dp), max(dp // 2, 1), dp})
    )
    summary = f"The chart is the damage dealt to them while it loses all {dp} of its DP."
    chart = _masonry_chart(_masonry_damage(inside, dp, rules))
    yield Report("Legionnaires in a barricade", summary, rows, chart)


def _collapse(rules: HouseRules) -> Iterator[Report]:
    spared = 1 - chance_of(rules.collapse_kill_roll)
    rows = (
        one_die_row("Everything is destroyed", rules.collapse_kill_roll),
        *(
            Row(f"An objective survives, with {label}", format_chance(spared / (1 + squads)))
            for squads, label in enumerate(("nobody inside", "one squad inside", "two squads inside"))
        ),
    )
    chart = (
        Bar("all are lost", 1 - spared, True),
        Bar("one base lives", spared / 2),
        Bar("the objective", spared / 2),
    )
    yield Report("What survives a collapse", "The chart is for one squad and one objective.", rows, chart)


def _levelling(rules: HouseRules) -> Iterator[Report]:
    def damage_to(caught: Unit) -> Odds:
        kind = AttackKind.AREA_COLLAPSE
        return odds(matchup.unaimed_attack_on_unit(caught, rules, energy=0, hits=caught.dp, kind=kind))

    examples = [unit(name, rules) for name in ("Legionnaires", "Hazard Suits", "Sabre Tank", "Bear APC")]
    rows = tuple(
        Row(
            f"{example.name}, {example.dp} DP: destroyed",
            format_chance(kill_chance(damage_to(example), example.dp)),
        )
        for example in examples
    )
    summary = "Armour is no help, but Resilient is. The chart is for one base of Legionnaires."
    yield Report(
        "Caught in a destroyed area",
        summary,
        rows,
        capped_damage_chart(damage_to(examples[0]), examples[0].dp),
    )


def _masonry_damage(inside: Unit, damage: int, rules: HouseRules) -> Odds:
    """Return the odds of damage to a squad that is alone in a garrison which takes `damage` (8.2)."""
    falls = chance_of(rules.masonry_roll)
    hit = matchup.unaimed_attack_on_unit(inside, rules, rules.masonry_energy, kind=AttackKind.MASONRY)
    return total([mixture_of([(1 - falls, (1.0,)), (falls, odds(hit))])] * damage)


def _masonry_chart(damage: Odds) -> tuple[Bar, ...]:
    """Chart the damage dealt. No bar says "wiped out", since damage to a dying base is wasted."""
    return capped_damage_chart(damage, _MAX_DAMAGE_SHOWN, f"{_MAX_DAMAGE_SHOWN} or more")


CHARTS: ChartsUnder[HouseRules] = {
    "8.1": _bombardment,
    "8.2": _masonry,
    "8.4.2": _collapse,
    "8.5.11": _levelling,
    "8.6.7": _barricade,
}
