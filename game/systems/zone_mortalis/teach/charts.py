"""Charts of the exact odds of Zone Mortalis's rolls, by rule. The rules work out each example."""

from collections.abc import Iterator
from itertools import product

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, binomial, damage_chart, mean, pass_or_fail
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.rules.army.attack import D6, Attack, wound_on, wounds_lost
from game.systems.zone_mortalis.rules.army.initiative import INITIATIVE
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.fighting import FightingUnit
from game.systems.zone_mortalis.rules.queries.modifiers import save_of
from game.systems.zone_mortalis.rules.queries.movement import QUAKE_PENALTY
from game.systems.zone_mortalis.rules.queries.shooting import Overwatch, ShootingUnit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.steps import catastrophes
from game.systems.zone_mortalis.rules.steps.turn import highest_safe_morale_roll
from game.systems.zone_mortalis.teach.staging import (
    BoardingFeature,
    BoardingPosition,
    BoardingTroops,
    stage_position,
)
from game.table.terrain import TerrainKind
from game.teach.chances import Charts, chance_of, format_chance, format_faces, outcome_bars
from game.words import at_least, count_of, with_sign

_MARINE, _BOY = "Space Marine", "Ork Boy"
_SQUAD = 5  # models in an example
_OURS, _THEIRS = UnitId("A1"), UnitId("B1")
_TOTALS = [sum(dice) for dice in product(FACES, FACES)]
_TARGETS = "Guardsman", _BOY, _MARINE, "Terminator"


def _example(
    weapon: str, unit: str = _MARINE, enemy: str = _BOY, size: int = 1, in_void: bool = False
) -> Battle:
    """Return a position in which `size` models have an airlock behind them, and five enemies close by."""

    def rank(x: float, count: int) -> tuple[tuple[float, float], ...]:
        return tuple((x, 3 + 2.5 * i) for i in range(count))

    squads = (
        BoardingTroops("ours", unit, at=rank(3.3, size), weapons=(weapon,)),
        BoardingTroops("theirs", enemy, True, rank(9, _SQUAD)),
    )
    door = BoardingFeature(TerrainKind.AIRLOCK, (1, 0, 2, 16))
    void = ((9, 3),) if in_void else ()
    battle: Battle = stage_position(BoardingPosition(terrain=(door,), squads=squads, void=void)).battle
    return battle


def _odds(attacker: AttackingUnit, target: Target = _THEIRS) -> Odds:
    return attacker.odds([AimedShot(model, 0, target) for model in attacker.models], target)


def _shot(battle: Battle) -> Attack:
    return ShootingUnit(battle, _OURS).attack(AimedShot(battle.members(_OURS)[0], 0, _THEIRS))


def _slain_chart(odds: Odds) -> tuple[Bar, ...]:
    """Return a chart of the models slain, where each has one wound."""
    return damage_chart(odds, "all", "slain")


def _forcing() -> Iterator[Report]:
    door = AirlockTarget(0)
    attackers = (
        (ShootingUnit, "Guardsman", "Lasgun"),
        *((ShootingUnit, _MARINE, name) for name in ("Boltgun", "Krak grenade", "Lascannon")),
        (FightingUnit, _MARINE, "Chainsword"),
        (FightingUnit, "Terminator", "Power fist"),
        (FightingUnit, "Dreadnought", "Dreadnought fist"),
    )
    rows = tuple(
        Row(
            f"{weapon} ({unit})", format_chance(_odds(attacker_type(_example(weapon, unit), _OURS), door)[-1])
        )
        for attacker_type, unit, weapon in attackers
    )
    chart = damage_chart(_odds(ShootingUnit(_example("Boltgun", size=_SQUAD), _OURS), door), "destroyed")
    summary = "Each row is one model, from close by. The chart is five Space Marines with boltguns."
    yield Report("Destroying an airlock in one phase", summary, rows, chart)


def _wounding() -> Iterator[Report]:
    strengths, rows = range(1, 17), []
    for toughness in range(3, 9):
        needs = {strength: wound_on(strength, toughness) for strength in strengths}
        bands = {
            need: [strength for strength in strengths if needs[strength] == need] for need in needs.values()
        }
        words = (
            f"S{f'{band[0]}+' if strengths[-1] in band else format_faces(band)} on {at_least(need)}"
            for need, band in bands.items()
        )
        rows.append(Row(f"T{toughness}", " · ".join(words)))
    chart = tuple(Bar(f"S{strength}", chance_of(wound_on(strength, 4))) for strength in range(2, 9))
    summary = "Find the target's Toughness, and then the Strength. The chart is one hit's chance to wound T4."
    yield Report("The roll to wound", summary, tuple(rows), chart)


def _saving() -> Iterator[Report]:
    piercing = range(0, -4, -1)
    rows = tuple(
        Row(
            name,
            " · ".join(
                f"AP {with_sign(ap) if ap else 0}: {save_of(catalogue().profiles[name], ap)[1].value}"
                for ap in piercing
            ),
        )
        for name in _TARGETS
    )
    marine = catalogue().profiles[_MARINE]
    chart = tuple(
        Bar(f"AP {with_sign(ap) if ap else 0}", chance_of(save_of(marine, ap)[0])) for ap in range(0, -5, -1)
    )
    yield Report(
        "The roll to save", "With no cover. The chart is a Space Marine's chance to save.", rows, chart
    )


def _grenades() -> Iterator[Report]:
    rows = []
    for enemy in _TARGETS:
        frag, bolts = (
            mean(_odds(ShootingUnit(_example(weapon, enemy=enemy), _OURS)))
            for weapon in ("Frag grenade", "Boltgun")
        )
        rows.append(Row(f"At {enemy} models", f"frag {frag:.2f}, boltgun {bolts:.2f}"))
    summary = (
        "The average wounds dealt by one Space Marine, from close by. The chart is his frag at five Ork Boyz."
    )
    yield Report(
        "A frag grenade or a boltgun",
        summary,
        tuple(rows),
        _slain_chart(_odds(ShootingUnit(_example("Frag grenade"), _OURS))),
    )


def _charging() -> Iterator[Report]:
    def chance(needed: int) -> float:
        return sum(total >= needed for total in _TOTALS) / len(_TOTALS)

    rows = tuple(
        Row(
            f"{need}″ to go",
            f"{format_chance(chance(need))}, or {format_chance(chance(need + QUAKE_PENALTY))} in a quake",
        )
        for need in range(4, 13)
    )
    chart = tuple(Bar(f"{need}″", chance(need)) for need in range(5, 12))
    yield Report(
        "Getting there on 2D6", "The way is measured on foot, to within 1″ of the target.", rows, chart
    )


def _overwatch() -> Iterator[Report]:
    rows = tuple(
        Row(
            f"Five {name.lower()}s",
            f"{mean(_odds(Overwatch(_example(name, size=_SQUAD), _OURS, _THEIRS))):.1f} slain",
        )
        for name in ("Bolt pistol", "Boltgun", "Storm bolter", "Flamer")
    )
    chart = _slain_chart(_odds(Overwatch(_example("Boltgun", size=_SQUAD), _OURS, _THEIRS)))
    summary = "On average, of five Ork Boyz that charge from close by. The chart is for the boltguns."
    yield Report("Overwatch that hits only on a 6", summary, rows, chart)


def _reaction() -> Iterator[Report]:
    battle = _example("Boltgun", size=_SQUAD)
    first, later = (Overwatch(battle, _OURS, _THEIRS, may_react) for may_react in (True, False))
    leaders = {value: faction for faction, value in reversed(INITIATIVE.items())}
    rows = (
        *(
            Row(f"Initiative {value}, as for {leaders[value]}", format_chance(1 - chance_of(value + 1)))
            for value in sorted(leaders)
        ),
        Row("Slain on average, if they react in time", f"{mean(_odds(first.reacting)):.1f}"),
        Row("If they do not, or against a later charge", f"{mean(_odds(later)):.1f}", "Z6.2"),
    )
    summary = "The example is five Space Marines with boltguns, and five Ork Boyz that charge from close by."
    yield Report("Reacting in time", summary, rows, _slain_chart(_odds(first)))


def _morale() -> Iterator[Report]:
    def fleeing(lost: int) -> list[int]:
        highest_safe = highest_safe_morale_roll(
            _example("Boltgun").replace_turn(lost={_THEIRS: lost}), _THEIRS
        )
        return [max(face - highest_safe, 0) for face in FACES]

    rows = tuple(
        Row(
            f"{count_of(lost, 'model')} lost",
            f"{format_chance(sum(map(bool, flee)) / len(flee))}, "
            f"and {sum(flee) / len(flee):.1f} flee on average",
        )
        for lost, flee in ((lost, fleeing(lost)) for lost in range(1, 7))
    )
    leadership = catalogue().profiles[_BOY].leadership
    summary = f"For Ork Boyz, with Leadership {leadership}. The chart is for three lost."
    yield Report(
        "Failing morale",
        summary,
        rows,
        outcome_bars(f"{count} more" if count else "none flee" for count in fleeing(3)),
    )


def _catastrophe() -> Iterator[Report]:
    rounds, rows, chart = 5, [], []
    for result, totals in catastrophes.TABLE.items():
        chance = sum(total in totals for total in _TOTALS) / len(_TOTALS)
        rows.append(
            Row(
                f"{format_faces(list(totals))}: {result}",
                f"{format_chance(chance)}, and {1 - (1 - chance) ** rounds:.0%} in a game",
            )
        )
        chart.append(Bar(result.split()[-1] if "no" not in result else "nothing", chance))
    summary = f"The chance in one round, and of seeing it at least once in {rounds} that are all rolled for."
    yield Report("Catastrophic damage on 2D6", summary, tuple(rows), tuple(chart))


def _section_struck() -> Report:
    """Report the chance that a section is struck, given that the dice are rolled until one shows a 1."""
    one = 1 / len(FACES)

    def struck(sections: int) -> Odds:
        some = 1 - binomial(sections, 0, one)
        return 0.0, *(binomial(sections, count, one) / some for count in range(1, sections + 1))

    rows = tuple(
        Row(f"One of {count} sections", format_chance(mean(struck(count)) / count))
        for count in (2, 3, 4, 6, 9, 12)
    )
    chart = tuple(Bar(count_of(count, "section"), chance) for count, chance in enumerate(struck(4)) if count)
    return Report(
        "The chance that your section is struck",
        "The chart is how many of four sections are struck.",
        rows,
        chart,
    )


def _wildfire() -> Iterator[Report]:
    def burnt(name: str) -> Odds:
        profile = catalogue().profiles[name]
        return wounds_lost((Attack("", D6, None, None, save_of(profile, 0)[0]),), (profile.wounds,) * 10)

    yield _section_struck()
    rows = tuple(Row(f"Ten {name} models", f"{mean(burnt(name)):.1f} wounds") for name in _TARGETS)
    summary = "What a unit loses on average, each turn. The chart is for the Space Marines."
    yield Report("Standing in the fire", summary, rows, _slain_chart(burnt(_MARINE)))


def _collapse() -> Iterator[Report]:
    yield _section_struck()


def _void() -> Iterator[Report]:
    rows = []
    for weapon, enemy in product(("Lasgun", "Boltgun", "Frag grenade"), (_MARINE, "Terminator")):
        air, void = (
            _shot(_example(weapon, enemy=enemy, in_void=in_void)).chance for in_void in (False, True)
        )
        rows.append(Row(f"{weapon} at a {enemy}", f"{air:.1%} in air, {void:.1%} in the void"))
    chart = _slain_chart(
        _odds(ShootingUnit(_example("Boltgun", enemy=_MARINE, size=_SQUAD, in_void=True), _OURS))
    )
    summary = (
        "For one shot by a Space Marine. The chart is five boltguns, close to five Space Marines in the void."
    )
    yield Report("A wound that is not saved", summary, tuple(rows), chart)


def _hungry_stars() -> Iterator[Report]:
    def thrown_on(name: str) -> int:
        return min(catalogue().profiles[name].strength + 1, max(FACES))

    rows = tuple(
        Row(
            f"{name}, Strength {catalogue().profiles[name].strength}",
            format_chance(chance_of(thrown_on(name))),
        )
        for name in ("Guardsman", _MARINE, "Ork Nob", "Dreadnought")
    )
    chart = pass_or_fail(thrown_on(_MARINE), "thrown out", "holds on")
    yield Report("Being thrown into space", "For one test. The chart is a Space Marine's.", rows, chart)


CHARTS: Charts = {
    "Z3.6": _forcing,
    "Z5.4": _wounding,
    "Z5.5": _saving,
    "Z5.7": _grenades,
    "Z6.1": _charging,
    "Z6.2": _overwatch,
    "Z6.3": _reaction,
    "Z7.4": _morale,
    "Z8.1": _catastrophe,
    "Z8.2": _wildfire,
    "Z8.3": _charging,
    "Z8.6": _collapse,
    "Z9.1": _void,
    "Z9.2": _hungry_stars,
}
