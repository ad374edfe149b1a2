"""Opening the House rules page of the main game, from the title screen, or with a file or pasted text."""

from functools import partial
from pathlib import Path

from game import registry
from game.engine.rule_values import RuleValues
from game.files.house_rules import (
    SUFFIX,
    is_house_rules,
    kept_sets,
    read_house_rules,
    read_pasted_rules,
    text_is_house_rules,
)
from game.ui.house_rules.page import HouseRulesScreen
from game.ui.screen import Host, bring_forward

_SUFFIXES = (SUFFIX, ".txt")  # Notepad adds the second


def holds_house_rules(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and is_house_rules(path, _standard_rules())


def open_house_rules(host: Host, path: Path) -> None:
    """Take a file in on the House rules page."""
    rules = read_house_rules(path, _standard_rules())  # first, so a bad file leaves the player where they are
    _page_on_top(host).take_in_file(rules, path)


def open_text_as_house_rules(host: Host, text: str) -> bool:
    """Take a text in on the House rules page if it is meant as house rules, and return whether it is."""
    if not text_is_house_rules(text, _standard_rules()):
        return False
    rules = read_pasted_rules(text, _standard_rules())
    _page_on_top(host).take_in_text(rules, text)
    return True


def open_page(host: Host) -> None:
    host.push(_new_page(host))


def _page_on_top(host: Host) -> HouseRulesScreen[RuleValues]:
    """Return the page, after opening it unless it is on top already."""
    if not isinstance(page := host.screens[-1], HouseRulesScreen):
        host.push(page := _new_page(host))
    return page


def _new_page(host: Host) -> HouseRulesScreen[RuleValues]:
    """Return the page, open at the set that was last picked if that can be read."""
    standard = _standard_rules()
    library = kept_sets(standard)
    readable, _ = library.read_all()
    picked = next((path for path in library.paths_named(host.settings.house_rules) if path in readable), None)
    return HouseRulesScreen(host, standard, "Set up a battle", partial(_set_up, host), picked)


def _standard_rules() -> RuleValues:
    standard = registry.main_system().ruleset.standard_rules
    assert standard is not None, "the main game must have house rules"
    return standard


def _set_up(host: Host, path: Path | None) -> None:
    screens = registry.main_system().screens
    assert screens is not None
    picker = bring_forward(host, screens.setup).rules_picker
    assert picker is not None
    picker.pick(path)
