"""The `--house-rules` option, which several commands share."""

from typing import Annotated, TypeVar

import typer

from game.engine.rule_values import RuleValues
from game.engine.ruleset import AnyRuleset
from game.files.house_rules import find_set, read_house_rules

HouseRulesOption = Annotated[
    str | None,
    typer.Option(
        "--house-rules", metavar="FILE", help="A house-rules file, or the name of a set that you keep."
    ),
]

Rules = TypeVar("Rules", bound=RuleValues)


def chosen_rules(source: str | None, standard: Rules) -> Rules:
    """Return the rules that `--house-rules` names, or the standard ones if it was not given."""
    return standard if source is None else read_house_rules(find_set(source, standard), standard)


def chosen_rules_of(ruleset: AnyRuleset, source: str | None) -> RuleValues | None:
    """Return the same for any ruleset. One with no values to change gives None, and refuses the option."""
    if ruleset.standard_rules is not None:
        return chosen_rules(source, ruleset.standard_rules)
    if source is not None:
        raise typer.BadParameter(f"{ruleset.title} has no house rules", param_hint="--house-rules")
    return None


def rules_lines(rules: RuleValues | None) -> list[str]:
    """Return the lines that tell a reader which house rules are in force, or none for the standard rules."""
    if rules is None or not rules.differences():
        return []
    changes = [f"  {change.setting.rule:<7}{change}" for change in rules.differences()]
    return [rules.caption, *changes, *([rules.note] if rules.note else [])]


def rules_document(rules: RuleValues | None) -> dict[str, object]:
    """Return the `house_rules` key of a JSON report, or no key for the standard rules."""
    if rules is None or not rules.differences():
        return {}
    changes = {change.key: change.value for change in rules.differences()}
    return {"house_rules": {"name": rules.name, "rules": changes}}
