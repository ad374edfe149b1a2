"""Destroyed transports and aircraft (4.5, 5.6, 5.7)."""

from collections.abc import Iterator

from game.engine.dice import FACES
from game.engine.marks import Report, Row
from game.engine.odds import Odds, mixture_of
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.wrecks import Fate, Harm, crash_fate, wreck_fate
from game.systems.eggzone.teach.charts.examples import capped_damage_chart, kill_chance, unit
from game.table.measure import inches
from game.teach.chances import ChartsUnder, chance_of, format_chance, format_faces, success_odds
from game.words import at_least


def _wreck(rules: HouseRules) -> Iterator[Report]:
    fates = [wreck_fate(rules, face) for face in FACES]
    yield _passenger_report("A Bear is destroyed with Legionnaires inside", fates, rules)


def _crash(rules: HouseRules) -> Iterator[Report]:
    fates = [crash_fate(rules, face) for face in FACES]
    yield _passenger_report("A Raven is shot down with Legionnaires inside", fates, rules)
    rows = []
    for name in ("Sabre Tank", "Hunter Tank", "Legionnaires"):
        under = unit(name, rules)
        cases = [
            odds(matchup.unaimed_attack_on_unit(under, rules, fate.energy, accuracy=rules.crash_hit_roll))
            if fate.energy is not None
            else (1.0,)
            for fate in fates
        ]
        damage = mixture_of([(1 / len(cases), case) for case in cases])
        rows.append(Row(f"{name}, armour {under.armour}", format_chance(1 - damage[0])))
    yield Report(
        "Under its template", "The chance of damage, before the aircraft's die is rolled.", tuple(rows)
    )


def _explosion(rules: HouseRules) -> Iterator[Report]:
    sizes = [unit(name, rules) for name in ("Raven Light Dropship", "Condor Dropship", "Albatross Dropship")]
    rows = tuple(
        Row(
            f"Any damage from one {aircraft.short}, of {aircraft.dp} DP",
            format_chance(1 - success_odds(aircraft.dp, rules.explosion_damage_roll)[0]),
        )
        for aircraft in sizes
    )
    explodes = chance_of(rules.crash_explodes_roll)
    condor, albatross = sizes[1:]
    yield Report(
        f"An explosion, on each aircraft within {inches(rules.explosion_range)}",
        f"The chart is for an Albatross that explodes beside a Condor with its {condor.dp} DP.",
        (Row("An aircraft that is shot down explodes", format_chance(explodes), "5.6", True), *rows),
        capped_damage_chart(success_odds(albatross.dp, rules.explosion_damage_roll), condor.dp, "shot down"),
    )


def _passenger_report(title: str, fates: list[Fate], rules: HouseRules) -> Report:
    """Return the report on a passenger, given the fate that each face of the die brings."""
    dp, rows, weighted = unit("Legionnaires", rules).dp, [], []
    for fate in dict.fromkeys(fates):
        faces = [face for face, rolled in zip(FACES, fates, strict=True) if rolled == fate]
        effect, damage = _harm_to_passenger(fate, dp)
        weighted.append((chance := len(faces) / len(FACES), damage))
        rows.append(Row(f"{format_faces(faces)}: it {fate.text}, and {effect}", format_chance(chance)))
    overall = mixture_of(weighted)
    rows.append(Row("In all, a base is destroyed", format_chance(kill_chance(overall, dp)), strong=True))
    return Report(
        title, f"The chart is for one base of {dp} DP.", tuple(rows), capped_damage_chart(overall, dp)
    )


def _harm_to_passenger(fate: Fate, dp: int) -> tuple[str, Odds]:
    """Return what a fate does to a passenger with some DP, in words and as the odds of damage."""
    match fate.harm:
        case Harm.NONE:
            return "those inside are unhurt", (1.0,)
        case Harm.EACH_DP:
            return f"each DP is lost on {at_least(fate.harm_roll)}", success_odds(dp, fate.harm_roll)
        case Harm.OUTRIGHT:
            dies = chance_of(fate.harm_roll)
            return f"each base dies on {at_least(fate.harm_roll)}", (1 - dies, *[0.0] * (dp - 1), dies)


CHARTS: ChartsUnder[HouseRules] = {"4.5": _wreck, "5.6": _crash, "5.7": _explosion}
