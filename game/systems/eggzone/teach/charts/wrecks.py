"""Destroyed transports and aircraft (4.5, 5.6, 5.7)."""

from collections.abc import Iterator

from game.engine.dice import FACES
from game.engine.marks import Report, Row
from game.engine.odds import Odds, mixture_of
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.damage import (
    BURNS_ON,
    CRASH_ACCURACY,
    CRASH_TEXTS,
    EXPLOSION_DAMAGES_ON,
    EXPLOSION_RADIUS,
    IMPLODES_ON,
    WRECK_TEXTS,
    crash_energy,
    severity_of,
)
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.teach.charts.examples import capped_damage_chart, kill_chance, unit
from game.teach.chances import ChartsUnder, chance_of, format_chance, format_faces, success_odds
from game.words import at_least


def _wreck(rules: HouseRules) -> Iterator[Report]:
    yield _passenger_report("A Bear is destroyed with Legionnaires inside", WRECK_TEXTS)


def _crash(rules: HouseRules) -> Iterator[Report]:
    yield _passenger_report("A Raven is shot down with Legionnaires inside", CRASH_TEXTS)
    rows = []
    for name in ("Sabre Tank", "Hunter Tank", "Legionnaires"):
        under = unit(name)
        cases = [
            odds(matchup.unaimed_attack_on_unit(under, crash_energy(severity), accuracy=CRASH_ACCURACY))
            if severity
            else (1.0,)
            for severity in map(severity_of, FACES)
        ]
        damage = mixture_of([(1 / len(cases), case) for case in cases])
        rows.append(Row(f"{name}, armour {under.armour}", format_chance(1 - damage[0])))
    yield Report(
        "Under its template", "The chance of damage, before the aircraft's die is rolled.", tuple(rows)
    )


def _explosion(rules: HouseRules) -> Iterator[Report]:
    sizes = [unit(name) for name in ("Raven Light Dropship", "Condor Dropship", "Albatross Dropship")]
    rows = tuple(
        Row(
            f"Any damage from one {aircraft.short}, of {aircraft.dp} DP",
            format_chance(1 - success_odds(aircraft.dp, EXPLOSION_DAMAGES_ON)[0]),
        )
        for aircraft in sizes
    )
    explodes = sum(bool(severity_of(face)) for face in FACES) / len(FACES)
    condor, albatross = sizes[1:]
    yield Report(
        f"An explosion, on each aircraft within {EXPLOSION_RADIUS}″",
        f"The chart is for an Albatross that explodes beside a Condor with its {condor.dp} DP.",
        (Row("An aircraft that is shot down explodes", format_chance(explodes), "5.6", True), *rows),
        capped_damage_chart(success_odds(albatross.dp, EXPLOSION_DAMAGES_ON), condor.dp, "shot down"),
    )


def _passenger_report(title: str, fates: tuple[str, ...]) -> Report:
    dp, dies = unit("Legionnaires").dp, chance_of(IMPLODES_ON)
    cases: list[tuple[str, Odds]] = [
        ("all are unhurt", (1.0,)),
        (f"each DP is lost on {at_least(BURNS_ON)}", success_odds(dp, BURNS_ON)),
        (f"each dies on {at_least(IMPLODES_ON)}", (1 - dies, *[0.0] * (dp - 1), dies)),
    ]
    rows, weighted = [], []
    for severity, (fate, (effect, damage)) in enumerate(zip(fates, cases, strict=True)):
        faces = [face for face in FACES if severity_of(face) == severity]
        weighted.append((chance := len(faces) / len(FACES), damage))
        rows.append(Row(f"{format_faces(faces)}: it {fate}, and {effect}", format_chance(chance)))
    overall = mixture_of(weighted)
    rows.append(Row("In all, a base is destroyed", format_chance(kill_chance(overall, dp)), strong=True))
    return Report(
        title, f"The chart is for one base of {dp} DP.", tuple(rows), capped_damage_chart(overall, dp)
    )


CHARTS: ChartsUnder[HouseRules] = {"4.5": _wreck, "5.6": _crash, "5.7": _explosion}
