"""Command cards, each with a Global and a Sphere effect (11.1).

Saves hold the deck, so the fields of these classes are a file format.
"""

import re
from contextlib import suppress
from enum import StrEnum
from itertools import product
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from game.systems.eggzone.rules.state.ids import SquadId

EffectTarget = Literal["friend", "friends", "enemy", "garrison", "player"]
"""What an effect applies to: one friendly squad, every friendly squad, one enemy squad, and so on."""
SquadTypeFilter = Literal["", "infantry", "vehicle", "aircraft"]
"""The one type of squad that an effect can apply to, or "" for any."""

_MAX_AMOUNT = 20


class EffectKind(StrEnum):
    """The kind of thing that a card's effect does."""

    # These stay with a squad until the end of the turn.
    ACCURACY = "accuracy"
    ENERGY = "energy"
    EVASION = "evasion"
    ARMOUR = "armour"
    SAVE = "save"
    MOVE = "move"
    CQB = "cqb"
    FORTITUDE = "fortitude"
    SEARCH = "search"
    # These happen at once.
    REPAIR = "repair"
    STRIKE = "strike"
    DEMOLISH = "demolish"
    DRAW = "draw"
    DISCARD = "discard"
    PRIORITY = "priority"


class PrintedEffect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of a card's two effects, in a form that the game can apply: what it does, how much, and to whom."""

    does: EffectKind
    amount: Annotated[int, Meta(ge=-_MAX_AMOUNT, le=_MAX_AMOUNT)]
    to: EffectTarget = "player"
    only: SquadTypeFilter = ""
    energy: int = 0  # the energy of the hits, for a strike

    def __post_init__(self) -> None:
        is_for_a_player = self.does in (EffectKind.DRAW, EffectKind.DISCARD, EffectKind.PRIORITY)
        is_for_a_garrison = self.does is EffectKind.DEMOLISH
        if is_for_a_player != (self.to == "player") or is_for_a_garrison != (self.to == "garrison"):
            raise ValueError(f"“{self.does}” cannot be done to a {self.to}")

    def text(self, in_sphere: bool = False) -> str:
        """Return the effect as a sentence. It is generated, so a card cannot say one thing and do another."""
        kind = f"{self.only} " if self.only else ""
        where = " in your sphere" if in_sphere else ""
        who = {
            "friend": f"One of your {kind}squads{where}",
            "friends": f"Each of your {kind}squads{where}",
            "enemy": f"An enemy {kind}squad{where}",
            "garrison": f"A garrison{where}",
            "player": "",
        }[self.to]
        return f"{who} {self.action_text}.".strip()

    @property
    def action_text(self) -> str:
        """Return the part of the effect's sentence that says what happens, without saying to whom."""
        size, is_gain = abs(self.amount), self.amount > 0
        s = "" if size == 1 else "s"
        signed, more = f"{'+' if is_gain else '−'}{size}", "more" if is_gain else "less"
        return {
            EffectKind.ACCURACY: f"needs {size} {'less' if is_gain else 'more'} to hit this turn",
            EffectKind.ENERGY: f"shoots with {signed} energy this turn",
            EffectKind.EVASION: f"has {signed} Evasion this turn",
            EffectKind.ARMOUR: f"has {signed} armour against shots this turn",
            EffectKind.SAVE: f"has a {size}+ passive save this turn",
            EffectKind.MOVE: f"moves {size}″ {more} this turn",
            EffectKind.CQB: f"has {signed} CQB this turn",
            EffectKind.FORTITUDE: f"has {signed} on Fortitude tests this turn",
            EffectKind.SEARCH: f"has {signed} to search for objectives this turn",
            EffectKind.REPAIR: f"regains {size} DP on its most damaged model",
            EffectKind.STRIKE: f"takes {size} hit{s} of energy {self.energy} on one model",
            EffectKind.DEMOLISH: f"takes {size} damage",
            EffectKind.DRAW: f"Draw {size} card{s}",
            EffectKind.DISCARD: f"The enemy discards {size} card{s} at random",
            EffectKind.PRIORITY: f"Add {size} to your next roll for priority",
        }[self.does]


class CommandCard(Struct, frozen=True, forbid_unknown_fields=True, rename={"anywhere": "global"}):
    """A command card. A player uses its Global effect or its Sphere effect, never both (11.1).

    An effect that is free text is left to the players to carry out. An empty string is no effect at all.
    """

    name: str
    anywhere: PrintedEffect | str  # the Global effect; `global` is a Python keyword
    sphere: PrintedEffect | str  # the effect on a target within a sphere of influence

    def __post_init__(self) -> None:
        if isinstance(self.sphere, PrintedEffect) and self.sphere.to == "player":
            raise ValueError("a Sphere effect needs a target on the table")

    def effect(self, in_sphere: bool) -> PrintedEffect | str:
        return self.sphere if in_sphere else self.anywhere

    def text(self, in_sphere: bool) -> str:
        effect = self.effect(in_sphere)
        return effect if isinstance(effect, str) else effect.text(in_sphere)


def parse_effect(text: str, in_sphere: bool) -> PrintedEffect | str:
    """Return the effect that a card's text describes, or the text itself if it matches none.

    It tries every effect that has the text's numbers, and compares the sentences.
    """
    wanted, numbers = _normalised_words(text), [int(digits) for digits in re.findall(r"\b\d{1,2}\b", text)]
    if not 1 <= len(numbers) <= 2 or max(numbers) > _MAX_AMOUNT:
        return text
    amounts, energy = (numbers[0], -numbers[0]), sum(numbers[1:])
    for does, amount, to, only in product(
        EffectKind, amounts, get_args(EffectTarget), get_args(SquadTypeFilter)
    ):
        with suppress(ValueError):
            effect = PrintedEffect(does, amount, to, only, energy)
            if _normalised_words(effect.text(in_sphere)) == wanted and not (in_sphere and to == "player"):
                return effect
    return text


def _normalised_words(text: str) -> list[str]:
    """Split text into words, ignoring case, inch marks, stops, kinds of dash and plurals."""
    return [word.removesuffix("s") for word in re.findall(r"[+-]?\w+", re.sub("[−–]", "-", text.casefold()))]


class CardEffect(Struct, frozen=True):
    """A card's effect that stays on a squad until the end of the turn, whether it helps or harms."""

    squad: SquadId
    effect: PrintedEffect
    source: str  # the name of the card
