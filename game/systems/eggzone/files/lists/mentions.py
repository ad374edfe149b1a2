"""What a list says before it is made into an army, and the report on how it was read."""

from dataclasses import dataclass, field

from game.systems.eggzone.files.armies import MAX_COUNT
from game.systems.eggzone.files.lists.names import UnitMatch, option_named
from game.systems.eggzone.rules.army.army_list import Army, ArmyEntry
from game.systems.eggzone.rules.army.catalogue import UnitCard

MATCHED, GUESSED, UNMATCHED = "Matched", "Guessed", "Not understood"


@dataclass
class ReportLine:
    """One line of an imported list, with what was matched, guessed and not understood in it."""

    text: str
    number: int | None = None
    matched: list[str] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)  # the words that were not understood
    advice: list[str] = field(default_factory=list)  # what the player can do about those words

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        """The remarks on this line, each as its kind (such as `MATCHED`) and its text."""
        outcomes = [(MATCHED, text) for text in self.matched] + [(GUESSED, text) for text in self.guessed]
        if self.unmatched:
            quoted = ", ".join(f"“{words}”" for words in self.unmatched)
            outcomes.append((UNMATCHED, ". ".join([quoted, *self.advice])))
        return outcomes


@dataclass
class Mention:
    """One place where a list names a unit, with what the list says of it."""

    cards: tuple[UnitCard, ...]  # the likeliest first
    words: str
    line: ReportLine
    models: int | None = None
    squads: int = 1
    options: list[str] = field(default_factory=list)
    commander: int = 0
    is_plural: bool = False
    has_model_lines: bool = False  # lines below this one list its models, and so give its size
    carries_previous: bool = False  # the list says that the unit before this one rides in it

    @classmethod
    def of(cls, match: UnitMatch, words: str, line: ReportLine) -> "Mention":
        """Make a mention from a match, and report any guess that the match needed."""
        if match.is_respelt:
            line.guessed.append(f"“{words}” is read as {match.cards[0].name}")
        if match.ignored:
            line.guessed.append(f"“{' '.join(match.ignored)}” is passed over in “{words}”")
        return cls(match.cards, words, line, options=list(match.options))

    @property
    def card(self) -> UnitCard:
        return self.cards[0]

    def take_option(self, words: str) -> bool:
        """Take the option that some words name, and return whether any of the mention's cards has it.

        The cards that lack the option are ruled out.
        """
        for card in self.cards:
            if (option := option_named(card, words, self.options)) is not None:
                if option and option not in self.options:
                    self.options.append(option)
                    self.cards = tuple(
                        card for card in self.cards if any(fitted.name == option for fitted in card.options)
                    )
                return True
        return False

    def entry(self, models: int, card: UnitCard | None = None) -> ArmyEntry:
        """Return an army line for the unit, using its likeliest card unless another is given."""
        card = card or self.card
        options = tuple(option.name for option in card.options if option.name in self.options)
        return ArmyEntry(card, min(models, MAX_COUNT), options, self.commander)


Chain = list[Mention]
"""Units that the list itself ties together, as passengers and their transports."""


@dataclass
class ListSection:
    """The rows under one heading, which make a battlegroup.

    Rows under no heading have a section with no name.
    """

    name: str = ""
    copies: int = 1
    rows: list[list[Chain]] = field(default_factory=list)

    @property
    def mentions(self) -> list[Mention]:
        return [mention for chains in self.rows for chain in chains for mention in chain]


@dataclass
class ParsedList:
    """All that a list says, before its squads are seated in transports and made into an army."""

    name: str
    faction: str
    limit: int | None = None
    sections: list[ListSection] = field(default_factory=list)
    lines: list[ReportLine] = field(default_factory=list)


@dataclass(frozen=True)
class ImportedArmy:
    """An imported army, with the report on how its list was read."""

    army: Army
    lines: tuple[ReportLine, ...] = ()
    guesses: tuple[str, ...] = ()  # about the whole list
