"""Lines of fire and exact odds for a volley that is being planned."""

from collections.abc import Iterator, Sequence

from game.engine.marks import Bar, Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone, percent
from game.engine.odds import damage_chart, mean
from game.engine.verdict import Verdict
from game.systems.zone_mortalis.rules.army.attack import merge_attacks, models_lost
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.table.measure import Point, middle_of


def preview(
    attacker: AttackingUnit,
    shots: Sequence[AimedShot],
    pointed: Target | None = None,
    refusal: Verdict | None = None,
) -> Preview:
    """Return the lines of fire and the odds for a volley.

    The report is about the target that is `pointed` at, or else the first. `refusal` says why that target
    cannot be attacked.
    """
    battle, marks = attacker.battle, list[Mark]()
    for shot in shots:
        if at := attacker.aiming_point(shot.model, shot.target):
            marks.append(Stroke((battle.at(shot.model), at), Tone.OWN, width=1))
    targets = list(dict.fromkeys(shot.target for shot in shots))
    for target in targets:
        marks += _target_marks(attacker, shots, target)
    if pointed and refusal is not None:
        label = Label(_middle(attacker, pointed), refusal.text, Tone.BAD, 0.8)
        report = Report(f"Not at {attacker.name_of(pointed)}", rows=(Row(refusal.text, rule=refusal.rule),))
        return Preview((*marks, *refusal.marks, label), report)
    subject = pointed or next(iter(targets), None)
    return Preview(tuple(marks), odds_report(attacker, shots, subject) if subject else None)


def odds_report(attacker: AttackingUnit, shots: Sequence[AimedShot], target: Target) -> Report:
    """Return the report on the shots at one target: each weapon's numbers, and a chart of the losses."""
    rows, likeliest = attacker.opening_rows(), attacker.cases()[0][1]
    for attack in merge_attacks(likeliest.attack(shot) for shot in shots if shot.target == target):
        attacks = "1 attack" if str(attack.shots) == "1" else f"{attack.shots} attacks"
        rows += [Row(attack.name, attacks, strong=True, tone=Tone.OWN), *attack.rows]
    if isinstance(target, AirlockTarget):
        spreads = hazards.spreads_through(attacker.battle, target.airlock)
        rows[:0] = [hazards.forecast_row(attacker.battle, spread, "it is destroyed") for spread in spreads]
    summary = f"{describe_expected_losses(attacker, shots, target).capitalize()}."
    return Report(
        f"{attacker.verb} at {attacker.name_of(target)}",
        summary,
        tuple(rows),
        _chart(attacker, shots, target),
    )


def describe_expected_losses(attacker: AttackingUnit, shots: Sequence[AimedShot], target: Target) -> str:
    """Return a phrase that says what some shots can be expected to do to a target."""
    lost, wounds = attacker.odds(shots, target), attacker.wounds_of(target)
    if len(wounds) > 1:
        slain = f"{mean(models_lost(lost, wounds)):.1f} of {len(wounds)} slain on average"
        return f"{mean(lost):.1f} damage and {slain}" if max(wounds) > 1 else slain
    destroyed = f"{percent(lost[-1])} to destroy"
    return f"{destroyed}, {mean(lost):.1f} damage on average" if wounds[0] > 1 else destroyed


def _chart(attacker: AttackingUnit, shots: Sequence[AimedShot], target: Target) -> tuple[Bar, ...]:
    lost, wounds = attacker.odds(shots, target), attacker.wounds_of(target)
    if len(wounds) == 1:
        return damage_chart(lost, "destroyed")
    return damage_chart(models_lost(lost, wounds), "all", "slain")


def _target_marks(attacker: AttackingUnit, shots: Sequence[AimedShot], target: Target) -> Iterator[Mark]:
    battle = attacker.battle
    if not isinstance(target, AirlockTarget):
        yield from (
            Ring(at, battle.radius(model) + 0.15, Tone.BAD) for model, at in battle.places_of(target).items()
        )
    else:
        yield Zone(airlocks.doorway(battle, target.airlock), Tone.BAD, filled=False)
        for spread in hazards.spreads_through(battle, target.airlock):
            yield from hazards.forecast_marks(
                battle, spread, f"{battle.deck.label(target.airlock)} is destroyed"
            )
    yield Label(_middle(attacker, target), describe_expected_losses(attacker, shots, target), Tone.OWN, 1.2)


def _middle(attacker: AttackingUnit, target: Target) -> Point:
    if isinstance(target, AirlockTarget):
        return attacker.battle.deck.terrain.middle(target.airlock)
    return middle_of(attacker.battle.places_of(target).values())
