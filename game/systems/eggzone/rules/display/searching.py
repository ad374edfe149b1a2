"""The odds of a search for a hidden objective (9.2.1) or for intel (9.3.2)."""

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import pass_or_fail
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.missions.searching import (
    IntelResult,
    intel_result,
    search_roll_needed,
)
from game.words import at_least, with_sign


def search_report(rules: HouseRules, modifiers: list[Modifier], rule: str) -> Report:
    """Return the odds of a search for a hidden objective, with how they are worked out."""
    needed = search_roll_needed(rules, sum(modifier.value for modifier in modifiers))
    rows = (
        Row("To find it", f"{rules.search_target}+", rule),
        *_modifier_rows(modifiers),
        Row(
            f"The die needs (a {at_least(rules.search_always_finds)} always does)",
            at_least(needed),
            rule,
            True,
        ),
    )
    chart = pass_or_fail(needed, "found", "not found")
    return Report("If you search", "A search costs the squad nothing.", rows, chart)


def intel_report(rules: HouseRules, modifiers: list[Modifier], find: str) -> Report:
    """Return the odds of a search for intel. `find` is what the scenario gives for a high roll."""
    rows = _modifier_rows(modifiers)
    if rules.intel_bomb_roll:
        rows.append(
            Row(f"{_one_to(rules.intel_bomb_roll)}: a bomb", f"{_one_to(rules.bomb_damage)} damage", "9.3.2")
        )
    rows.append(Row(f"{at_least(rules.intel_find_roll)}: a find", find, "9.3.2"))
    summary = f"You gain {rules.intel_per_search} intel, whatever the roll."
    chart = intel_chart(rules, sum(modifier.value for modifier in modifiers))
    return Report("If you search", summary, tuple(rows), chart)


def intel_chart(rules: HouseRules, bonus: int) -> tuple[Bar, ...]:
    """Return the chance of each result of a search for intel, with `bonus` added to the roll."""
    results = [intel_result(rules, face, bonus) for face in FACES]
    bombs, finds = results.count(IntelResult.BOMB) / 6, results.count(IntelResult.FIND) / 6
    return Bar("a bomb too", bombs, True), Bar("just intel", 1 - bombs - finds), Bar("a find too", finds)


def _one_to(most: int) -> str:
    return {1: "1", 2: "1 or 2"}.get(most, f"1 to {most}")


def _modifier_rows(modifiers: list[Modifier]) -> list[Row]:
    return [Row(label, with_sign(value), rule) for label, value, rule in modifiers]
