"""The keywords on cards. Each is defined once, here, with what it does to an attack."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from game.errors import InputError
from game.rules.eggzone.attack import Attack


class Keyword(NamedTuple):
    """One rule as a card spells it, such as `Devastator-2 (Infantry, Scenery)`."""

    rule: "SpecialRule"
    number: int
    types: tuple[str, ...]


Effect = Callable[[Attack, Keyword], Attack]


@dataclass(frozen=True)
class SpecialRule:
    name: str
    paragraph: str  # where Egg Zone changes it; the rest are the base game's
    summary: str
    effect: Effect | None = None
    example: str = ""  # for a rule that must have a number

    def on(self, special: tuple[str, ...]) -> Keyword | None:
        return next((keyword for keyword in keywords(special) if keyword.rule is self), None)


def _devastate(attack: Attack, keyword: Keyword) -> Attack:
    applies = not keyword.types or set(keyword.types).intersection(attack.target.types)
    return replace(attack, multiple=max(attack.multiple, keyword.number)) if applies else attack


AA = SpecialRule(
    "AA",
    "12.3",
    "May shoot at flying aircraft, and react as they move. Ignores 2 of any Evasion.",
    lambda attack, _: replace(attack, evasion_ignored=2),
)
ALT = SpecialRule(
    "Alt", "", "A model fires only one of the profiles with this number in a turn.", example="Alt-1"
)
ARTICULATED = SpecialRule(
    "Articulated",
    "12.5",
    "Sees through its whole squad, and over barricades that are nearer to it than to the target.",
)
INDIRECT = SpecialRule(
    "Indirect", "", "May use a friendly scout's sight, or fire unseen with accuracy 5+. Never reacts."
)
_RULES = (
    AA,
    ALT,
    ARTICULATED,
    INDIRECT,
    SpecialRule(
        "Destroyer",
        "12.9",
        "A hit that rolled this number does double damage with no damage roll, if it could damage at all.",
        lambda attack, keyword: replace(attack, doubles_from_hit=keyword.number),
        "Destroyer 5+",
    ),
    SpecialRule(
        "Devastator", "12.8", "Multiplies its damage against the types named.", _devastate, "Devastator-2"
    ),
    SpecialRule(
        "Focus",
        "12.7",
        "Each hit given up adds this much energy to another, up to 9 or twice the weapon's own.",
        lambda attack, keyword: replace(attack, focus=keyword.number),
        "Focus-3",
    ),
    SpecialRule("Large", "3.3", "Never has cover, and sees from its full height."),
    SpecialRule(
        "Penetrative",
        "",
        "A damage roll of 6 always damages.",
        lambda attack, _: replace(attack, six_always_damages=True),
    ),
    SpecialRule(
        "Reduced",
        "",
        "Has this many fewer shots for each DP that the base has lost.",
        lambda attack, keyword: replace(
            attack, shots=max(attack.shots - keyword.number * attack.shooter_dp_lost, 0)
        ),
        "Reduced-1",
    ),
    SpecialRule(
        "Resilient", "", "Never takes double damage.", lambda attack, _: replace(attack, doubles=False)
    ),
)
_TARGET_TYPES = "Infantry", "Vehicle", "Aircraft", "Large", "Scenery", "Behemoth"
_BY_NAME = {rule.name.casefold(): rule for rule in _RULES}
_SPELLING = re.compile(r"([a-z]+)[\s(-]*(\d{0,2})\+?\)?\s*(?:\(([a-z, ]+)\))?", re.IGNORECASE)


@cache
def keywords(special: tuple[str, ...]) -> tuple[Keyword, ...]:
    return tuple(map(_parse, special))


def apply_special_rules(attack: Attack, weapon_special: Iterable[str]) -> Attack:
    for keyword in keywords((*weapon_special, *attack.target.special)):
        if keyword.rule.effect:
            attack = keyword.rule.effect(attack, keyword)
    return attack


def _parse(text: str) -> Keyword:
    match = _SPELLING.fullmatch(text.strip())
    if not match or match[1].casefold() not in _BY_NAME:
        raise InputError(
            f"“{text}” is not a special rule that the game has: {', '.join(r.name for r in _RULES)}"
        )
    rule, number = _BY_NAME[match[1].casefold()], int(match[2] or 0)
    if rule.example and not number:
        raise InputError(f"“{text}” needs a number, as in “{rule.example}”")
    return Keyword(rule, number, tuple(map(target_type, match[3].split(","))) if match[3] else ())


def target_type(name: str) -> str:
    if (known := name.strip().capitalize()) not in _TARGET_TYPES:
        raise InputError(f"“{name.strip()}” is not a type of target: {', '.join(_TARGET_TYPES)}")
    return known
