"""What a list says before it is made into an army, and the report on how it was read."""

from dataclasses import dataclass, field

from game.systems.eggzone.files.armies import MOST
from game.systems.eggzone.files.lists.names import Match, option_named
from game.systems.eggzone.rules.army.army_list import Army, Entry
from game.systems.eggzone.rules.army.catalogue import UnitCard

MATCHED, GUESSED, UNMATCHED = "Matched", "Guessed", "Not understood"


@dataclass
class Line:
    """One line of the report."""

    text: str
    number: int | None = None
    matched: list[str] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)  # the words
    advice: list[str] = field(default_factory=list)  # on those

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        lost = [". ".join([", ".join(f"“{words}”" for words in self.unmatched), *self.advice])] * bool(
            self.unmatched
        )
        kinds = (MATCHED, self.matched), (GUESSED, self.guessed), (UNMATCHED, lost)
        return [(outcome, words) for outcome, texts in kinds for words in texts]


@dataclass
class Mention:
    """A unit, with what the list says of it."""

    cards: tuple[UnitCard, ...]  # the likeliest first
    words: str
    line: Line
    models: int | None = None
    squads: int = 1
    options: list[str] = field(default_factory=list)
    commander: int = 0
    is_plural: bool = False
    has_model_lines: bool = False  # under its own, which give its size
    holds_the_last: bool = False  # the list puts the unit before it inside it

    @classmethod
    def of(cls, match: Match, words: str, line: Line) -> "Mention":
        if match.is_respelt:
            line.guessed.append(f"“{words}” is read as {match.cards[0].name}")
        if match.ignored:
            line.guessed.append(f"“{' '.join(match.ignored)}” is passed over in “{words}”")
        return cls(match.cards, words, line, options=list(match.options))

    @property
    def card(self) -> UnitCard:
        return self.cards[0]

    def take_option(self, words: str) -> bool:
        """Take the option that some words name, if any of its cards has it. That rules out the others."""
        for card in self.cards:
            if (option := option_named(card, words, self.options)) is not None:
                if option and option not in self.options:
                    self.options.append(option)
                    self.cards = tuple(
                        card for card in self.cards if any(fitted.name == option for fitted in card.options)
                    )
                return True
        return False

    def entry(self, models: int, card: UnitCard | None = None) -> Entry:
        card = card or self.card
        options = tuple(option.name for option in card.options if option.name in self.options)
        return Entry(card, min(models, MOST), options, self.commander)


Chain = list[Mention]
"""Units that the list itself ties together, as passengers and their transports."""


@dataclass
class Section:
    """A battlegroup. One with no name is whatever comes under no heading."""

    name: str = ""
    copies: int = 1
    rows: list[list[Chain]] = field(default_factory=list)

    @property
    def mentions(self) -> list[Mention]:
        return [mention for chains in self.rows for chain in chains for mention in chain]


@dataclass
class Listing:
    name: str
    faction: str
    limit: int | None = None
    sections: list[Section] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Imported:
    army: Army
    lines: tuple[Line, ...] = ()
    guesses: tuple[str, ...] = ()  # about the whole list
