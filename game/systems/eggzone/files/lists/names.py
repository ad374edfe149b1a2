"""Finding the unit that a player means, from a name that is plural, shortened, coded or misspelt."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from game.errors import InputError
from game.systems.eggzone.rules.army.catalogue import CardOption, Faction, UnitCard

# Words that say nothing of which unit is meant.
FILLER = {
    *("a", "an", "the", "of", "each", "both", "all", "their", "its"),
    *("his", "her", "group", "own", "one", "are", "is", "as", "squad"),
    *("squads", "unit", "units", "base", "bases", "stand", "stands", "model", "models"),
    *("size", "strong", "type", "mk", "mark", "upgrade", "upgrades", "armed", "equipped"),
    *("led", "by", "transport", "transports"),
}
_COMMON = 6  # a word in this many units' names, such as "Tank", picks out none of them
_MAX_IGNORED = 2


@dataclass(frozen=True)
class UnitMatch:
    """The units that some words may mean, and how well the words fit."""

    cards: tuple[UnitCard, ...]  # the likeliest first
    options: tuple[str, ...] = ()  # that the words also name
    ignored: tuple[str, ...] = ()  # the words that mean nothing for this unit
    is_respelt: bool = False  # a word's spelling had to be corrected
    is_named: bool = False  # the words are its short name or more of its name, and nothing else


def words_of(text: str) -> list[str]:
    """Return the words of a text, in lower case and without accents or a possessive 's."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", bare.casefold()))


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """Return the stems of a text's words, without filler. Two names with the same stems are the same name."""
    return frozenset(_stem(word) for word in words_of(text) if word not in FILLER)


def faction_of(text: str, factions: Mapping[str, Faction]) -> Faction:
    """Return the faction with the most units named in a text. Naming the faction counts as one and a half."""
    typed = stems(text)

    def votes(faction: Faction) -> float:
        shorts = {stems(card.short) for card in faction.units}
        units_named = sum(short <= typed for short in shorts)
        return units_named + 1.5 if stems(faction.name) <= typed else units_named

    return max(factions.values(), key=votes)


def is_found_by(query: str, *texts: str) -> bool:
    """Return whether each word of a query begins a word of the texts. This is for searching as one types."""
    words = words_of(" ".join(texts))
    return all(
        any(word.startswith(typed) or f"{word}s" == typed for word in words) for typed in words_of(query)
    )


def unit_named(text: str, factions: Mapping[str, Faction]) -> tuple[UnitCard, tuple[str, ...]]:
    """Return the one unit, of any faction, that a text names, with any option that it also names.

    A name that needs a guess raises `InputError`.
    """
    found = [
        match for faction in factions.values() if (match := UnitNames(faction, factions.values()).find(text))
    ]
    sure = [match for match in found if not match.ignored and not match.is_respelt]
    best = [match for match in sure if match.is_named] or sure
    cards = {card.name: (card, match.options) for match in best for card in match.cards}
    if len(cards) == 1:
        return next(iter(cards.values()))
    names = " or ".join(dict.fromkeys(f"“{card.name}”" for match in best or found for card in match.cards))
    advice = f"Did you mean {names}?" if names else "`eggzone units` lists them"
    raise InputError(f"“{text}” names {'more than one' if cards else 'no'} unit. {advice}")


def option_named(card: UnitCard, text: str, taken: Sequence[str] = ()) -> str | None:
    """Return the option that a text names, directly or by one of its weapons.

    The result is "" for a weapon or rule that the unit has anyway, and None if the text names nothing.
    """
    names = [(option.name, option.name) for option in card.options]
    names += [(weapon.name, weapon.option) for weapon in card.weapons]
    names += [(rule, "") for rule in (*card.special, *card.not_applied)]
    # The builders name some weapons after their unit, such as Wolf Missiles.
    for wanted in (stems(text), stems(text) - stems(card.short)):
        found = [
            (len(stems(name)), option) for name, option in names if wanted and wanted <= _vocabulary(name)
        ]
        if found:
            return min(found, key=lambda pair: (pair[1] not in taken, pair[0]))[1]
    return _option_with_keyword(card, text)


def options_named(card: UnitCard, name: str) -> list[CardOption] | None:
    """Return every option that an army builder may mean by a name: [] for standard kit, None if unknown."""
    armed_with = {weapon.option for weapon in card.weapons if stems(weapon.name) == stems(name)}
    exact = [
        option for option in card.options if stems(option.name) == stems(name) or option.name in armed_with
    ]
    if exact or armed_with:
        return exact
    if (near := option_named(card, name)) is None:
        return None
    return [option for option in card.options if option.name == near]


def _option_with_keyword(card: UnitCard, text: str) -> str | None:
    """Return the only option whose weapon has the keyword in a text such as “the AA upgrade”."""
    wanted = stems(re.sub(r"(?i)\banti[\s-]?air(?:craft)?\b", "AA", text)) - stems("option weapon gun")
    options = {
        weapon.option
        for weapon in card.weapons
        if weapon.option and any(wanted == stems(keyword.partition("-")[0]) for keyword in weapon.special)
    }
    return options.pop() if len(options) == 1 else None


class UnitNames:
    """An index of one faction's unit names. `find` looks up what a player typed."""

    def __init__(self, faction: Faction, factions: Iterable[Faction]) -> None:
        self.faction = faction
        self._vocabularies = [
            (card, _vocabulary(card.name, card.short, *card.also_called)) for card in faction.units
        ]
        # An army-wide option, such as Marine Force Recon, is another name for its unit.
        self._exact = {
            tuple(map(_stem, words_of(name))): UnitMatch((card,), options, is_named=True)
            for card in faction.units
            for name, options in [
                *((alias, ()) for alias in (card.name, *card.also_called)),
                *((option.name, (option.name,)) for option in card.options if option.army_wide),
            ]
        }
        self._known_words = {word for _, vocabulary in self._vocabularies for word in vocabulary}
        every = [(other, card) for other in factions for card in other.ordinary_units]
        self._uses = Counter(word for _, card in every for word in stems(card.name))
        self._other_factions_units = [
            (stems(card.short), other.name) for other, card in every if other.name != faction.name
        ]

    def find(self, text: str) -> UnitMatch | None:
        """Return the units that a text may mean, correcting its spelling only if nothing else matches."""
        if match := self.find_exact(text):
            return match
        words = self._join_split_word(
            [word for word in words_of(text) if word not in FILLER and not self._is_code(word)]
        )
        return self._best_match(words, False) or self._best_match(
            [self._correct_spelling(word) for word in words], True
        )

    def find_exact(self, text: str) -> UnitMatch | None:
        """Return the unit whose whole name, or one of whose other names, is the text. Plurals count."""
        return self._exact.get(tuple(map(_stem, words_of(text))))

    def is_a_weapon(self, words: Sequence[str]) -> bool:
        """Return whether the words after a unit's name make it a weapon's name, as in “Sabre Machine Gun”."""
        kinds = (words_of(weapon.name)[-1:] for card in self.faction.units for weapon in card.weapons)
        return bool(words) and _stem(words[-1]) in {_stem(word) for kind in kinds for word in kind}

    def other_faction_with(self, text: str) -> str:
        """Return another faction that has a unit of this name, or "" if none has."""
        return next((faction for short, faction in self._other_factions_units if short <= stems(text)), "")

    def _best_match(self, words: list[str], is_respelt: bool) -> UnitMatch | None:
        scored = []
        for card, vocabulary in self._vocabularies:
            hits = {_stem(word) for word in words} & vocabulary
            if not hits:
                continue
            rest = [word for word in words if _stem(word) not in vocabulary | stems(self.faction.name)]
            option = option_named(card, " ".join(rest))
            ignored = rest if option is None else []
            is_named = stems(card.short) <= hits
            most_ignored = _MAX_IGNORED if is_named else 0
            distinctive = hits - stems(card.base_unit_name) if card.famous is not None else hits
            if len(ignored) <= most_ignored and any(
                len(word) > 1 and self._uses[word] < _COMMON for word in distinctive
            ):
                match = UnitMatch(
                    (card,), (option,) if option else (), tuple(ignored), is_respelt, is_named and not rest
                )
                scored.append(((len(ignored), len(rest)), (not is_named, not card.is_auxiliary), match))
        if not scored:
            return None
        scored.sort(key=lambda row: row[:2])
        best = scored[0][2]
        cards = tuple(match.cards[0] for fit, _, match in scored if fit == scored[0][0])
        return UnitMatch(cards, best.options, best.ignored, is_respelt, best.is_named and not is_respelt)

    def _is_code(self, word: str) -> bool:
        """Return whether a word is a model number, such as the M3 of M3 Alexander."""
        return any(map(str.isdigit, word)) and _stem(word) not in self._known_words

    def _join_split_word(self, words: list[str]) -> list[str]:
        """Join the first two words that the faction's names have as one, such as "drop ship"."""
        for i, pair in enumerate(pairwise(words)):
            if _stem("".join(pair)) in self._known_words and not {*map(_stem, pair)} <= self._known_words:
                return [*words[:i], "".join(pair), *words[i + 2 :]]
        return words

    def _correct_spelling(self, word: str) -> str:
        if len(word) < 5 or self._uses[_stem(word)]:
            return word
        return next(iter(difflib.get_close_matches(_stem(word), sorted(self._known_words), 1, 0.8)), word)


def _stem(word: str) -> str:
    """Return a stem that a singular shares with its plural, as with wolves, buggies and buses."""
    cut = word.rstrip("es") or word
    return cut[:-1] + {"y": "i", "v": "f"}.get(cut[-1], cut[-1])


@lru_cache(maxsize=4096)
def _vocabulary(*names: str) -> set[str]:
    """Return the stems in some names, and each pair of neighbours joined, as Tilt-Rotor is also Tiltrotor."""
    return {
        word
        for name in names
        for word in (*stems(name), *(_stem("".join(pair)) for pair in pairwise(words_of(name))))
    }
