"""Lines of fire and exact odds for a volley that is being planned."""

from collections.abc import Iterator, Sequence

from game.engine.marks import Bar, Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone, percent
from game.engine.odds import damage_chart, mean
from game.engine.verdict import Verdict
from game.systems.zone_mortalis.rules.army.attack import gathered, models_lost
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.table.measure import Point, middle_of


def preview(
    arms: Arms, shots: Sequence[AimedShot], pointed: Target | None = None, refusal: Verdict | None = None
) -> Preview:
    """The report is on the target that is pointed at, or else the first."""
    battle, marks = arms.battle, list[Mark]()
    for shot in shots:
        if at := arms.aiming_point(shot.model, shot.target):
            marks.append(Stroke((battle.at(shot.model), at), Tone.OWN, width=1))
    targets = list(dict.fromkeys(shot.target for shot in shots))
    for target in targets:
        marks += _target_marks(arms, shots, target)
    if pointed and refusal is not None:
        label = Label(_middle(arms, pointed), refusal.text, Tone.BAD, 0.8)
        report = Report(f"Not at {arms.name_of(pointed)}", rows=(Row(refusal.text, rule=refusal.rule),))
        return Preview((*marks, *refusal.marks, label), report)
    subject = pointed or next(iter(targets), None)
    return Preview(tuple(marks), odds_report(arms, shots, subject) if subject else None)


def odds_report(arms: Arms, shots: Sequence[AimedShot], target: Target) -> Report:
    rows, likeliest = arms.preamble(), arms.cases()[0][1]
    for attack in gathered(likeliest.attack(shot) for shot in shots if shot.target == target):
        attacks = f"{attack.shots} attack{'s' * (str(attack.shots) != '1')}"
        rows += [Row(attack.name, attacks, strong=True, tone=Tone.OWN), *attack.rows]
    if isinstance(target, AirlockTarget):
        spreads = hazards.spreads_through(arms.battle, target.airlock)
        rows[:0] = [hazards.forecast_row(arms.battle, own, "it is destroyed") for own in spreads]
    summary = f"{expectation(arms, shots, target).capitalize()}."
    return Report(f"{arms.verb} at {arms.name_of(target)}", summary, tuple(rows), _chart(arms, shots, target))


def expectation(arms: Arms, shots: Sequence[AimedShot], target: Target) -> str:
    lost, wounds = arms.odds(shots, target), arms.wounds_of(target)
    if len(wounds) > 1:
        damage = f"{mean(lost):.1f} damage and " * (max(wounds) > 1)
        return f"{damage}{mean(models_lost(lost, wounds)):.1f} of {len(wounds)} slain on average"
    return f"{percent(lost[-1])} to destroy" + f", {mean(lost):.1f} damage on average" * (wounds[0] > 1)


def _chart(arms: Arms, shots: Sequence[AimedShot], target: Target) -> tuple[Bar, ...]:
    lost, wounds = arms.odds(shots, target), arms.wounds_of(target)
    if len(wounds) == 1:
        return damage_chart(lost, "destroyed")
    return damage_chart(models_lost(lost, wounds), "all", "slain")


def _target_marks(arms: Arms, shots: Sequence[AimedShot], target: Target) -> Iterator[Mark]:
    battle = arms.battle
    if not isinstance(target, AirlockTarget):
        yield from (
            Ring(at, battle.radius(model) + 0.15, Tone.BAD) for model, at in battle.places_of(target).items()
        )
    else:
        yield Zone(airlocks.doorway(battle, target.airlock), Tone.BAD, filled=False)
        for own in hazards.spreads_through(battle, target.airlock):
            yield from hazards.forecast_marks(
                battle, own, f"{battle.deck.label(target.airlock)} is destroyed"
            )
    yield Label(_middle(arms, target), expectation(arms, shots, target), Tone.OWN, 1.2)


def _middle(arms: Arms, target: Target) -> Point:
    if isinstance(target, AirlockTarget):
        return arms.battle.deck.terrain.middle(target.airlock)
    return middle_of(arms.battle.places_of(target).values())
