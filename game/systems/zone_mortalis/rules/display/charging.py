"""What a player is shown before declaring a charge: the way, the odds and the Overwatch (Z6.1, Z6.2)."""

from collections.abc import Iterator

from game.engine.marks import Bar, Label, Mark, Report, Row, Stroke, Tone, percent
from game.systems.zone_mortalis.rules.display.attacks import describe_expected_losses
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds, overwatch_of
from game.systems.zone_mortalis.rules.queries.movement import QUAKE_PENALTY
from game.table.measure import inches
from game.words import and_list, with_verb


def charge_marks(odds: ChargeOdds) -> tuple[Mark, ...]:
    if odds.approach is None:
        return ()
    path, text = odds.approach.path, f"Needs {odds.needed}: {percent(odds.chance)}"
    return Stroke(path, Tone.OWN, True, 2.5, is_arrow=True), Label(path[-1], text, Tone.OWN, 0.8)


def charge_report(odds: ChargeOdds) -> Report:
    title = f"Charge {and_list(map(odds.battle.name, odds.targets))}"
    summary = f"{percent(odds.chance)} to get there." if odds.chance else "No roll can get there."
    chart = Bar("falls short", 1 - odds.chance), Bar("gets there", odds.chance, decisive=True)
    return Report(title, summary, tuple(_rows(odds)), chart)


def _rows(odds: ChargeOdds) -> Iterator[Row]:
    battle = odds.battle
    if odds.approach is None:
        yield Row(
            "Other models bar the way. Naming an enemy lets you pass within 1″ of it",
            rule="Z6.1",
            tone=Tone.BAD,
        )
    else:
        yield Row("The way to within 1″", inches(odds.approach.length), "Z6.1")
        if battle.state.is_quaking:
            yield Row("Hull quake", f"−{QUAKE_PENALTY}″", "Z8.3", tone=Tone.WARN)
        yield Row("Needed on 2D6", str(odds.needed), "Z6.1", True)
    for target in odds.targets:
        shooter = overwatch_of(battle, target, odds.unit)
        if not (shots := best_shots_at(shooter, odds.unit)):
            yield Row(f"{battle.name(target)} cannot fire Overwatch", rule="Z6.2", tone=Tone.GOOD)
            continue
        yield Row(
            with_verb(
                battle.name(target), f"fires first: {describe_expected_losses(shooter, shots, odds.unit)}"
            ),
            rule="Z6.2",
            tone=Tone.WARN,
        )
        yield from shooter.opening_rows()
