"""Reading special rules as cards spell them, and applying what `special_rules` says that they do (12)."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from game.errors import InputError
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackNote
from game.systems.eggzone.rules.army.special_rules import UNIT_RULES, WEAPON_RULES, Keyword
from game.systems.eggzone.rules.army.traits import Traits

SPECIAL_RULES = (*WEAPON_RULES, *UNIT_RULES)
_BY_NAME = {
    name.casefold(): rule for rule in SPECIAL_RULES for name in (rule.name, rule.abbreviation) if name
}
# A name, then perhaps a number, then perhaps words in brackets: `Devastator-2 (Infantry, Scenery)`.
_SPELLING = re.compile(
    r'([a-z]+(?:[ -][a-z]+)?)[\s(-]*(\d{0,2})[+"″]?\)?\s*(?:\(([a-z, ]+)\))?', re.IGNORECASE
)


@cache
def parse_keywords(special: tuple[str, ...]) -> tuple[Keyword, ...]:
    """Parse the special rules of a unit or a weapon. Raise `InputError` for one that is not known."""
    return tuple(map(_parse, special))


@cache
def traits_of(special: tuple[str, ...]) -> Traits:
    """Return the abilities that some special rules grant between them."""
    traits = Traits()
    for keyword in parse_keywords(special):
        if keyword.rule.grants:
            traits = keyword.rule.grants(traits, keyword.number)
    return traits


def apply_special_rules(attack: Attack, weapon_special: Iterable[str] = ()) -> Attack:
    """Return an attack as changed by the weapon's special rules, and then by the target's.

    A rule that made a difference adds its note, if it has one.
    """
    for keyword in parse_keywords((*weapon_special, *attack.target.special)):
        rule = keyword.rule
        if rule.effect and (changed := rule.effect(attack, keyword)) != attack:
            attack = changed
            if rule.note:
                figures = {"number": str(keyword.number), "energy": str(attack.energy)}
                note = AttackNote(rule.name, attack.rules.fill(rule.note, figures), rule.paragraph)
                attack = replace(attack, notes=(*attack.notes, note))
    return attack


def require_one_of(known: Sequence[str], word: str) -> str:
    """Return a word in title case, with its spaces tidied. Raise `InputError` unless that is in `known`."""
    if (normalised := " ".join(word.split()).title()) not in known:
        raise InputError(f"“{word.strip()}” is not one of: {', '.join(known) or 'nothing, for this rule'}")
    return normalised


def _parse(text: str) -> Keyword:
    match = _SPELLING.fullmatch(" ".join(text.split()))
    if not match or match[1].casefold() not in _BY_NAME:
        names = ", ".join(rule.name for rule in SPECIAL_RULES)
        raise InputError(f"“{text}” is not a special rule that the game has: {names}")
    rule, number = _BY_NAME[match[1].casefold()], int(match[2] or 0)
    if rule.example and not number:
        raise InputError(f"“{text}” needs a number, as in “{rule.example}”")
    words = match[3].split(",") if match[3] else []
    return Keyword(rule, number, tuple(require_one_of(rule.words, word) for word in words))
