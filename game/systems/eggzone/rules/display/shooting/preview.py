"""What a player is shown while aiming (3): lines of fire, templates, arcs, line of sight and the odds."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.engine.odds import mean
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.display.shooting.refused_shots import RefusedShot
from game.systems.eggzone.rules.display.shooting.targets import loss_sections
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    damage_odds,
    friends_at_risk,
    garrisons_hit,
    outcome_chart,
)
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.shooting.flame import squads_at_risk_from_flame
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, area_attacks
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import range_against, weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    TargetId,
    WeaponRef,
    model_or_garrison,
)
from game.table.measure import Point, inches, step
from game.words import at_least, count_of


def weapon_label(battle: Battle, weapon: WeaponRef) -> str:
    return f"{battle.name(weapon[0])} · {weapon_of(battle, weapon).name}"


def volley_preview(
    battle: Battle,
    volley: Sequence[Aim],
    target: TargetId | None,
    weapon: WeaponRef | None,
    any_target: TargetId,
) -> Preview:
    """Return the preview of a volley, with the line of sight of the target or weapon under the pointer.

    A weapon that has no target shows its arc instead, at its range against `any_target`.
    """
    marks = lines_of_fire(battle, volley)
    shown = max(
        volley,
        key=lambda aim: (aim.weapon == weapon, aim.target == target, mean(damage_odds(aim))),
    )
    if (target or shown.weapon == weapon) and (line := shown.sightline):
        if shown.cover:
            cover_note = f" · cover: {shown.cover}"
        elif shown.target in battle.models:
            cover_note = f" · {line.percent_hidden}% hidden"
        else:
            cover_note = ""
        tone = Tone.WARN if shown.cover else Tone.GOOD
        marks += [
            *arc_and_sight_marks(battle, shown),
            Label(line.target.at, shown.verdict.text + cover_note, tone, line.target.radius),
        ]
    elif weapon:
        marks.append(_arc_zone(battle, weapon, any_target))
    report = volley_report(battle, "If you fire", volley, shown)
    return Preview(tuple(marks), replace(report, sections=loss_sections(battle, volley)))


def refusal_preview(battle: Battle, volley: Sequence[Aim], miss: RefusedShot) -> Preview:
    """Return the preview of a volley, and of why it cannot take a target."""
    aim, why = miss.aim, miss.reason
    marks = (
        *lines_of_fire(battle, volley),
        *arc_and_sight_marks(battle, aim),
        *why.marks,
        Label(_aiming_point(battle, aim), miss.words, Tone.BAD, 1),
    )
    rows = [Row(why.text, rule=why.rule, tone=Tone.BAD)]
    if miss.remedy:
        rows.append(Row(miss.remedy, tone=Tone.GOOD))
    title = f"No shot at {name_of(battle, aim.target)}"
    return Preview(marks, Report(title, miss.preface + weapon_label(battle, aim.weapon), tuple(rows)))


def passed_over_label(battle: Battle, miss: RefusedShot) -> Label:
    """Return a label for a model that cannot be harmed, though some of its squad can."""
    return Label(_aiming_point(battle, miss.aim), f"Not this model. {miss.reason.text}", Tone.WARN, 1)


def volley_report(battle: Battle, title: str, volley: Sequence[Aim], shown: Aim) -> Report:
    """Return a report with the rolls of the aim `shown`, and a chart of the whole volley's outcome."""
    assert shown.attack is not None
    summary = f"{weapon_label(battle, shown.weapon)} at {name_of(battle, shown.target)}"
    summary += f", {count_of(shown.attack.shots, 'shot')}." if shown.attack.shots else "."
    if (weapons := len({aim.weapon for aim in volley})) > 1:
        charted = "counts the targets destroyed by" if len({aim.target for aim in volley}) > 1 else "is for"
        summary += f" The chart {charted} {'both' if weapons == 2 else f'all {weapons}'} weapons."
    if any(area_attacks(battle, aim) for aim in volley):
        summary += " Only what is aimed at is charted."
    rows = attack_rows(shown.attack, shown.cover) if shown.attack.shots else []
    return Report(title, summary, (*rows, *_side_effects(battle, shown)), outcome_chart(battle, volley))


def lines_of_fire(battle: Battle, volley: Sequence[Aim]) -> list[Mark]:
    """Return marks for each aim's line, target and template, and a warning on any friend at risk."""
    marks: list[Mark] = []
    for aim in volley:
        if aim.sightline:
            target, traits = aim.sightline.target, weapon_of(battle, aim.weapon).traits
            marks += [
                Stroke((battle.at(aim.shooter), target.at), Tone.OWN, dashed=True),
                _target_outline(battle, aim.target, aim),
            ]
            if traits.bursts > 1:
                marks.append(Ring(target.at, battle.rules.strafe_range, Tone.WARN, dashed=True))
            if traits.has_template:
                marks.append(Zone(shapely.Point(target.at).buffer(battle.rules.blast_radius), Tone.WARN))
                marks += [
                    _target_outline(battle, other, tone=Tone.WARN) for other in area_attacks(battle, aim)
                ]
            for friend in friends_at_risk(battle, aim)[:1]:
                marks.append(Label(battle.at(friend), "Your own models may be hit", Tone.BAD, 1))
    return list(dict.fromkeys(marks))


def _target_outline(battle: Battle, target: TargetId, aim: Aim | None = None, tone: Tone = Tone.BAD) -> Mark:
    """Return a mark round a target. A model that is hidden in a building is marked by its building."""
    found = model_or_garrison(target)
    if isinstance(found, int):
        return Zone(battle.terrain.shapes[found], tone, filled=False)
    if battle.models[found].away_from_wall and (building := battle.models[found].inside) is not None:
        return Zone(battle.terrain.shapes[building], tone, filled=False)
    at = aim.sightline.target.at if aim and aim.sightline else battle.at(found)
    return Ring(at, battle.unit(found).radius + 0.25, tone)


def arc_and_sight_marks(battle: Battle, aim: Aim) -> list[Mark]:
    """Return marks for an aim's fire arc and its line of sight."""
    return [_arc_zone(battle, aim.weapon, aim.target), *(aim.sightline.marks() if aim.sightline else ())]


def _arc_zone(battle: Battle, weapon: WeaponRef, target: TargetId) -> Zone:
    """Return the area within a weapon's fire arc and its range against a target."""
    table, at, facing = battle.setup.table, battle.at(weapon[0]), battle.models[weapon[0]].facing
    reach = min(range_against(battle, weapon, target), math.hypot(table.width, table.height))
    first, last = weapon_of(battle, weapon).arc.limits
    rim = [step(at, facing + angle, reach) for angle in range(int(first), int(last) + 1, 3)]
    sector = shapely.Polygon(rim[:-1] if last - first == 360 else [at, *rim])
    return Zone(sector.intersection(battle.terrain.outline), Tone.OWN)


def _aiming_point(battle: Battle, aim: Aim) -> Point:
    if aim.sightline:
        return aim.sightline.target.at
    found = model_or_garrison(aim.target)
    return battle.terrain.middle(found) if isinstance(found, int) else battle.at(found)


def _side_effects(battle: Battle, aim: Aim) -> Iterator[Row]:
    """Yield rows for what an aim does besides: templates, strafing, flame and Falling Masonry."""
    friends, traits = friends_at_risk(battle, aim), weapon_of(battle, aim.weapon).traits
    for target, attack in area_attacks(battle, aim).items():
        tone = Tone.BAD if target in friends else Tone.PLAIN
        yield Row(
            f"Template: {name_of(battle, target)}",
            f"{mean(odds(attack)):.1f} damage a hit",
            "12.4",
            tone=tone,
        )
    if traits.bursts > 1:
        yield Row(
            f"Strafe: targets within {inches(battle.rules.strafe_range)}",
            count_of(traits.bursts, "burst"),
            "1.5",
        )
    if aim.burns is not None and (damage := battle.rules.flame_damage):
        yield Row(f"Burns {garrisons.title(battle, aim.burns)}", f"{damage} damage", "12.6")
    if squads_at_risk_from_flame(battle, aim) and (miss := battle.rules.flame_friendly_miss):
        faces = "1" if miss == 1 else f"{miss} or less"
        yield Row(f"A miss of {faces} hits your own", "", "12.6", tone=Tone.BAD)
    for garrison in garrisons_hit(battle, aim):
        title = garrisons.title(battle, garrison)
        if inside := garrisons.occupants(battle, garrison):
            tone = Tone.BAD if set(inside) & set(friends) else Tone.PLAIN
            yield Row(
                f"Masonry in {title}, for each damage", at_least(battle.rules.masonry_roll), "8.2", tone=tone
            )
        if garrisons.is_building(battle, garrison) and objectives.objectives_in(battle, garrison):
            yield Row(
                f"If {title} falls, its objective is lost on",
                at_least(battle.rules.collapse_kill_roll),
                "8.4.2",
                tone=Tone.WARN,
            )
