"""Egg Zone's glossary: the words in `assets/glossary/`, and every keyword."""

from game.engine.glossary import Entry, Glossary, load_glossary
from game.systems.eggzone.rules.army.keywords import SPECIAL_RULES
from game.systems.eggzone.rules.house_rules import HouseRules

_KEYWORDS = tuple(
    (rule.name, Entry(rule.summary, rule.with_number, (rule.abbreviation,) if rule.abbreviation else ()))
    for rule in SPECIAL_RULES
)


def glossary_for(rules: HouseRules) -> Glossary:
    """Return the glossary, with the figures of some house rules."""
    return load_glossary("eggzone", rules, _KEYWORDS)
