"""Hitting, damaging, and the keywords that change those dice (3, 5.5, 7.8, 10.5, 12)."""

from collections.abc import Callable, Iterator

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import mean, total
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Target, energies_after_focus, odds, odds_by_hits
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.shooting.flame import is_friendly_fire
from game.systems.eggzone.rules.queries.shooting.targeting import just_disembarked
from game.systems.eggzone.teach.charts.examples import (
    capped_damage_chart,
    example_attack,
    kill_chance,
    unit,
    weapon,
)
from game.teach.chances import ChartsUnder, chance_of, format_chance, format_faces, outcome_bars
from game.words import at_least, count_of, with_sign

_ACCURACIES = range(1, 6)


def _first_turn(rules: HouseRules) -> Iterator[Report]:
    rows = _by_accuracy(
        rules,
        lambda later: (
            f"{_roll_needed(replace(later, turn=1).hit_on)}, and later {_roll_needed(later.hit_on)}"
        ),
    )
    gun, hunter = weapon("Sabre Tank", "Avenger Railgun", rules), unit("Hunter Tank", rules)
    first, later = (odds(example_attack(gun, hunter, rules, turn=turn)) for turn in (1, 2))
    summary = (
        "The chart is a Sabre's railgun at a Hunter in turn 1. "
        f"In any later turn its chance of a kill is {format_chance(kill_chance(later, hunter.dp))}."
    )
    yield Report("One shot's chance to hit in turn 1", summary, rows, capped_damage_chart(first, hunter.dp))


def _to_hit(rules: HouseRules) -> Iterator[Report]:
    rows = _by_accuracy(
        rules,
        lambda plain: (
            f"{_roll_needed(plain.hit_on)}, in cover {_roll_needed(replace(plain, hull_down=True).hit_on)}"
        ),
    )
    attack = example_attack(
        weapon("Legionnaires", "Assault Rifles", rules), unit("Warriors", rules), rules, hull_down=True
    )
    summary = f"The chart is a Legionnaire base's {attack.shots} rifle shots at Warriors in cover."
    chart = tuple(Bar(count_of(hits, "hit"), chance) for hits, (chance, _) in enumerate(odds_by_hits(attack)))
    yield Report("One shot's chance to hit", summary, rows, chart)


def _damage(rules: HouseRules) -> Iterator[Report]:
    armour, rows = 6, []
    # These run from the highest energy that cannot damage to the lowest that has the easiest roll.
    leads = range(
        rules.equal_energy_roll - max(FACES) - 1, rules.equal_energy_roll - rules.best_damage_roll + 1
    )
    hits = {lead: Attack(1, None, armour + lead, Target(armour), rules) for lead in leads}
    for lead, hit in hits.items():
        single, double = hit.damage_roll_needed(1), hit.damage_roll_needed(2)
        label = f"Energy is the armour {with_sign(lead)}" if lead else "Energy is the armour"
        if lead == min(hits):
            label += ", or less"
        elif lead == max(hits):
            label += ", or more"
        value = _roll_needed(single) if single else "no damage"
        rows.append(Row(label, value + (f", double on {_roll_needed(double)}" if double else "")))
    gun, invader = weapon("Sabre Tank", "Avenger Railgun", rules), unit("Invader APC", rules)
    hit = replace(example_attack(gun, invader, rules), accuracy=None)
    summary = (
        f"The chart is a hit from a Sabre, energy {hit.energy}, on an Invader, armour {hit.target.armour}."
    )
    chart = tuple(Bar(f"{amount} damage", chance) for amount, chance in enumerate(odds(hit)))
    yield Report("What one hit does", summary, tuple(rows), chart)


def _reaction(rules: HouseRules) -> Iterator[Report]:
    gun, marauder = weapon("Rapier AA Tank", "AA Vindicator", rules), unit("Marauder Dropship", rules)
    attack, aimed = example_attack(gun, marauder, rules, reaction=True), example_attack(gun, marauder, rules)
    rows = (
        *attack_rows(attack),
        Row(
            "Three Rapiers shoot it down", format_chance(kill_chance(total([odds(attack)] * 3), marauder.dp))
        ),
        Row("Or, in their own activation", format_chance(kill_chance(total([odds(aimed)] * 3), marauder.dp))),
    )
    summary = f"The chart is for one Rapier, with {attack.shots} shots at {marauder.dp} DP."
    chart = capped_damage_chart(odds(attack), marauder.dp, "shot down")
    yield Report("A Rapier reacts to a Marauder", summary, rows, chart)


def _improvised(rules: HouseRules) -> Iterator[Report]:
    gun, intruder = weapon("Legionnaires", "AA Shot", rules), unit("Intruder Light Dropship", rules)
    attack = example_attack(gun, intruder, rules)
    reacting = Row(
        "Shot down by reaction fire",
        format_chance(kill_chance(odds(example_attack(gun, intruder, rules, reaction=True)), intruder.dp)),
        "5.5",
    )
    yield Report(
        "Legionnaires at a wall fire on an Intruder",
        f"The chart is for one base, against {intruder.dp} DP.",
        (
            *attack_rows(attack),
            Row("Shot down", format_chance(kill_chance(odds(attack), intruder.dp))),
            reacting,
        ),
        capped_damage_chart(odds(attack), intruder.dp, "shot down"),
    )


def _hovercraft(rules: HouseRules) -> Iterator[Report]:
    gun, warriors = weapon("Freeriders", "Machine Guns", rules), unit("Warriors", rules)
    attack = example_attack(gun, warriors, rules, extra_modifiers=(just_disembarked(rules),))
    later = example_attack(gun, warriors, rules)
    averages = f"{mean(odds(attack)):.2f}, and in a later turn {mean(odds(later)):.2f}"
    yield Report(
        "Freeriders leave a Kraken and shoot",
        f"One base's {attack.shots} shots, at a base of Warriors in the open.",
        (*attack_rows(attack), Row("Damage on average", averages)),
        capped_damage_chart(odds(attack), warriors.dp),
    )


def _area(rules: HouseRules) -> Iterator[Report]:
    gun, hunter = weapon("Phoenix Command Gunship", "Missile Battery", rules), unit("Hunter Tank", rules)
    attack = example_attack(gun, hunter, rules)
    energies = {
        "a miss": 0,
        "a near miss": attack.near_miss_energy,
        "a hit": attack.energy,
    }
    results = [
        "a hit" if face >= attack.hit_on else "a near miss" if face in attack.near_miss_faces else "a miss"
        for face in FACES
    ]
    rows = []
    for result, energy in energies.items():
        faces = [face for face in FACES if results[face - 1] == result]
        if not faces:
            continue
        needed = attack.damage_roll_needed(1, energy) if energy else None
        label = f"{format_faces(faces)}: {result}"
        if energy:
            label += f", energy {energy}"
        rows.append(Row(label, f"damages on {_roll_needed(needed)}" if needed else "no damage", "3.4"))
    rows.append(
        Row("The Hunter is destroyed", format_chance(kill_chance(odds(attack), hunter.dp)), strong=True)
    )
    rows.append(
        Row(
            "Without Area",
            format_chance(kill_chance(odds(replace(attack, near_misses_hit=False)), hunter.dp)),
        )
    )
    summary = f"With its Evasion it is hit on {at_least(attack.hit_on)}. The chart is the roll to hit."
    yield Report("A Phoenix's missile at a Hunter", summary, tuple(rows), outcome_bars(results))


def _flame(rules: HouseRules) -> Iterator[Report]:
    gun, warriors = weapon("Katana Light Tank", "Flamethrower", rules), unit("Warriors", rules)
    attack = example_attack(gun, warriors, rules, soft_cover_rule="7.7", body_cover=True)
    unlit = example_attack(replace(gun, special=()), warriors, rules, soft_cover_rule="7.7", body_cover=True)
    rows = (
        *attack_rows(attack),
        Row("Damage on average", f"{mean(odds(attack)):.2f}, and without Flame {mean(odds(unlit)):.2f}"),
        Row("The building takes, with no roll", f"{rules.flame_damage} damage"),
        Row(
            "With friends inside, each shot hits them",
            format_chance(sum(is_friendly_fire(attack, face) for face in FACES) / 6),
        ),
    )
    summary = f"{attack.shots} shots at one base, at a wall or deep inside."
    yield Report(
        "A Katana burns Warriors in a building", summary, rows, capped_damage_chart(odds(attack), warriors.dp)
    )


def _focus(rules: HouseRules) -> Iterator[Report]:
    gun, bear = weapon("Warriors", "Plasma Rifles", rules), unit("Bear APC", rules)
    attack = example_attack(gun, bear, rules)
    rows = []
    for hits, (chance, _) in enumerate(odds_by_hits(attack)):
        pooled = [
            str(energy)
            for energy in energies_after_focus(attack, hits)
            if attack.damage_roll_needed(1, energy)
        ]
        outcome = f"energy {' and '.join(pooled)}" if pooled else "no damage roll"
        rows.append(Row(f"{count_of(hits, 'hit')}: {outcome}", format_chance(chance)))
    summary = (
        f"One base has {attack.shots} shots of energy {attack.energy}, "
        f"and each hit given up adds {attack.focus}. A Bear has armour {bear.armour} and {bear.dp} DP."
    )
    yield Report(
        "Warriors focus their fire on a Bear",
        summary,
        tuple(rows),
        capped_damage_chart(odds(attack), bear.dp),
    )


def _by_accuracy(rules: HouseRules, words: Callable[[Attack], str]) -> tuple[Row, ...]:
    return tuple(
        Row(f"Accuracy {accuracy}+", words(Attack(1, accuracy, 1, Target(1), rules)))
        for accuracy in _ACCURACIES
    )


def _roll_needed(face: int) -> str:
    return f"{at_least(face)} ({chance_of(face):.1%})"


CHARTS: ChartsUnder[HouseRules] = {
    "3.1": _first_turn,
    "3.3": _to_hit,
    "3.4": _damage,
    "5.5": _reaction,
    "7.8": _improvised,
    "10.5": _hovercraft,
    "12.4": _area,
    "12.6": _flame,
    "12.7": _focus,
}
