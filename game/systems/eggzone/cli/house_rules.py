"""The `eggzone house rules` command, which lists every value that a house-rules file may set."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules
from game.cli.output import AsJson, report
from game.engine.rule_values import DieRoll, Inches, Number, Percentage, Setting, Switch
from game.errors import InputError
from game.files.house_rules.keys import as_key, nearest_key, search
from game.files.house_rules.values import as_figure, range_in_words, written
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.teach.reference import main_titles
from game.words import count_of

_KINDS: dict[type[Setting], str] = {
    Switch: "switch",
    Number: "number",
    Inches: "inches",
    DieRoll: "roll",
    Percentage: "percentage",
}


def list_rules(
    words: Annotated[
        list[str] | None, typer.Argument(help="List only the values with these words, or of this paragraph.")
    ] = None,
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """List every figure and switch that house rules may change. With a file, check it and show its values."""
    rules, query = chosen_rules(house_rules, STANDARD), " ".join(words or ())
    if not (keys := search(query, rules, main_titles())):
        nearest = nearest_key(as_key(query), rules.settings())
        raise InputError(f"no value of the rules has all of “{query}”. The nearest is {nearest}")
    document = {"name": rules.name, "rules": [_as_json(rules, key) for key in keys]}
    report(as_json, document, _in_words(rules, keys))


def _as_json(rules: HouseRules, key: str) -> dict[str, Any]:
    setting = rules.settings()[key]
    entry = {
        "key": key,
        "rule": setting.rule,
        "label": setting.label,
        "default": getattr(STANDARD, key),
        "value": getattr(rules, key),
        "kind": _KINDS[type(setting)],
    }
    if isinstance(setting, Switch):
        return entry | {"off": setting.off, "on": setting.on}
    assert isinstance(setting, Number)
    entry["range"] = [as_figure(setting, setting.least), as_figure(setting, setting.most)]
    return entry | ({"above": setting.above} if setting.above else {})


def _in_words(rules: HouseRules, keys: list[str]) -> Iterator[str]:
    changed = {change.key for change in rules.differences()}
    assignments = {key: f"{key} = {written(getattr(rules, key))}" for key in keys}
    width = max(map(len, assignments.values()))
    yield f"{rules.caption}, with {count_of(len(changed), 'change')}, marked *" if changed else rules.caption
    for chapter, in_chapter in groupby(keys, rules.chapter_of):
        yield from ("", rules.chapters[chapter])
        for key in in_chapter:
            setting = rules.settings()[key]
            mark, choices = " ", _choices(setting)
            if key in changed:
                mark, choices = "*", f"{choices}; usually {written(getattr(STANDARD, key))}"
            yield f"{mark} {setting.rule:<7}{assignments[key]:<{width}}  {setting.label} ({choices})"


def _choices(setting: Setting) -> str:
    if isinstance(setting, Switch):
        return f"true: {setting.on}; false: {setting.off}"
    assert isinstance(setting, Number)
    return range_in_words(setting) + (f", and more than {setting.above}" if setting.above else "")
