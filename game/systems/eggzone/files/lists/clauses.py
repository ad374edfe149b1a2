"""Parsing the units on one typed line, with their counts, options, commander and transports."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from game.systems.eggzone.files.lists.mentions import Chain, Mention, ReportLine
from game.systems.eggzone.files.lists.names import FILLER, UnitMatch, UnitNames, stems, words_of

_NUMBERS = {
    word: value
    for value, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
} | {"single": 1, "pair": 2, "couple": 2, "both": 2, "trio": 3, "dozen": 12}
_COUNT = rf"(?:\d{{1,4}}|{'|'.join(word for word in _NUMBERS if word != 'both')})"
_LEAST_PRICE = 15  # a bare number from here up is a price, unless a unit's name follows it
_MOVED = "mounted|carried|transported|embarked|loaded|riding|flown|deployed|lifted|dropped|starting"
_TOKEN = re.compile(
    rf"""
      (?P<commander>\b(?:(?:cv|command\s+value|level|lvl|lv)[\s.:-]*(?P<cv>\d)\b(?:\s+commander\b)?|commander\b))
    | (?P<squads>\b{_COUNT})\s*x?\s*(?:squads|units|(?:lots|groups|sets)\s+of)\b
    | (?P<least>\b\d{{1,2}})(?:[-–]|\s+to\s+)(?P<most>\d{{1,2}})\b(?P<range>)
    | (?P<share>\b\d{{1,2}})\s*(?:/|of)\s*\d{{1,2}}(?=\s*(?:[^\w\s]|$))
    | (?P<before>\b\d{{1,4}})(?:x|\s+x(?!\d))
    | \bx\s?(?P<after>\d{{1,4}})\b
    | (?P<code>\b(?:type|mk|mark|model)[\s.-]*\d\w*|\b[a-z]{{1,3}}-\d\w*|\b[12]0\d(?=\s+\w+\s+drill))
    | (?P<count>(?:\b|(?<=\dx)){_COUNT}\b)
    | (?P<inside>\b(?:(?:{_MOVED})\s+)?(?:in|inside|aboard|on\s+board|on|via)\b|\b(?:{_MOVED})\s+by\b)
    | (?P<tie>[-=]*>|[→⇒<:]|\bw/|\b(?:with|carrying|carries|transporting|holding|containing)\b)
    | (?P<denial>\b(?:no|not|without|minus|instead\s+of|(?:dropped|removed)(?=\s+the\b))\b)
    | (?P<doubt>\b(?:or|maybe|might|could|perhaps|possibly|swap\w*|replac\w+|prox\w+)\b)
    | (?P<apart>[,;+&/]|\b(?:and|plus)\b)
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}])
    | (?P<pause>[|\t=]|(?<!\w)[-–—]|[-–—](?!\w))
    | (?P<word>[^\W_]+(?:['’.-](?!x\d)[^\W_]+)*)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Link(Enum):
    """How the next unit to be named is related to the one before it."""

    APART = auto()  # not at all: "Sabres, Rapiers"
    TIED = auto()  # one carries the other: "Condor with Sabres"
    INSIDE = auto()  # it carries the one before: "Sabres in a Condor"


@dataclass(frozen=True)
class _Count:
    value: int
    kind: str  # the group of `_TOKEN` that found it


class LineParser:
    """A parser of one line. Making one parses the text, into `chains` and `commander`.

    It reads from left to right. A count waits for the next name, or goes to the one before if none comes.
    """

    def __init__(self, text: str, line: ReportLine, names: UnitNames) -> None:
        self.chains: list[Chain] = []
        self.commander: int | None = None  # the CV of a commander on the line, or 0 if one has no CV
        self._line, self._names = line, names
        self._subjects: list[Mention | None] = [None]  # the last unit named at each depth of brackets
        self._counts: dict[int, list[_Count]] = {}  # by the `id` of the mention that they belong to
        self._waiting: list[_Count] = []  # counts that belong to no unit yet
        self._words: list[str] = []  # the phrase that is being read
        self._link = _Link.APART
        self._negation: re.Match[str] | None = None  # a word such as "no" or "maybe" before the next name
        for token in _TOKEN.finditer(text):
            self._read_token(token)
        self._end_phrase()
        self._assign_waiting_counts()
        for mention in self.mentions:
            _apply_counts(mention, self._counts.get(id(mention), []))
        if "each" in words_of(text):
            for chain in self.chains:
                _one_squad_each(chain)

    @property
    def mentions(self) -> list[Mention]:
        return [mention for chain in self.chains for mention in chain]

    def _read_token(self, token: re.Match[str]) -> None:
        kind = token.lastgroup or ""
        if kind == "word":
            self._words.append(token[0])
        if kind in ("word", "code"):
            return
        follows_a_name = bool(self._words)
        self._end_phrase()
        if kind in ("denial", "doubt"):
            self._assign_waiting_counts()
            self._negation = token
        elif kind == "commander":
            self.commander = int(token["cv"] or self.commander or 0)
        elif kind == "range":  # as in "2-3 Falcons", which the player has yet to settle
            self._waiting.append(_Count(int(token["least"]), "count"))
            self._line.unmatched.append(token[0])
            self._line.advice.append(f"It is taken as {token['least']} for now")
        elif kind == "share":  # as in "Sabres (6/9)", where 9 is the largest squad
            self._waiting.append(_Count(int(token[kind]), "count"))
        elif kind in ("squads", "before", "after", "count"):
            self._waiting.append(_Count(_NUMBERS.get(token[kind].casefold()) or int(token[kind]), kind))
            if (kind == "after" and self._link is _Link.TIED) or (
                follows_a_name and self._is_size_of_last_unit()
            ):
                self._assign_waiting_counts()
        else:
            self._assign_waiting_counts()
            self._read_punctuation(kind)

    def _is_size_of_last_unit(self) -> bool:
        """Return whether the number just read is the size of the squad before it, as in "Sabre 3 Condor"."""
        last = self._subjects[-1]
        if last is None or last.card.carries or self._counts[id(last)] or self._waiting[-1].kind != "count":
            return False
        return last.card.squad[0] <= self._waiting[-1].value <= last.card.squad[1]

    def _read_punctuation(self, kind: str) -> None:
        if kind in ("close", "apart"):
            self._negation = None
        is_in_brackets = len(self._subjects) > 1
        if kind == "open":
            self._subjects.append(self._subjects[-1])
        elif kind == "close" and is_in_brackets:
            self._subjects.pop()
        elif kind == "apart" and not is_in_brackets:
            self._link = _Link.APART
        elif kind in ("tie", "inside"):
            self._link = _Link.INSIDE if kind == "inside" else _Link.TIED

    def _assign_waiting_counts(self) -> None:
        self._waiting = [
            count for count in self._waiting if count.kind != "count" or count.value < _LEAST_PRICE
        ]
        if subject := self._subjects[-1]:
            self._counts.setdefault(id(subject), []).extend(self._waiting)
        if subject or self._line.unmatched or self._negation:
            self._waiting = []

    def _end_phrase(self) -> None:
        """Take the words read so far as a unit or as an option, or else report them as not understood."""
        words, self._words = self._words, []
        phrase = " ".join(words)
        if set(words_of(phrase)) <= FILLER | {"foot", "walking"}:
            return
        match, last = self._names.find(phrase), self._subjects[-1]
        if negation := self._negation:
            self._waiting, self._subjects[-1] = [], None
            if negation.lastgroup == "doubt":
                self._line.unmatched.append(f"{negation[0]} {phrase}")
            else:
                self._line.guessed.append(f"“{negation[0]} {phrase}” adds nothing")
        elif last and self._repeats_last_unit(last, phrase, match):
            if match:
                last.options += [option for option in match.options if option not in last.options]
            self._counts[id(last)] = self._waiting or self._counts.get(id(last), [])
            self._waiting = []
        elif not (match and match.is_named) and any(
            mention.take_option(phrase) for mention in reversed(self.mentions)
        ):
            self._waiting = []
        elif last and match and not self._waiting and self._names.is_a_weapon(match.ignored):
            self._line.guessed.append(f"“{phrase}” is taken as a weapon, and passed over")
        elif (match is None or match.ignored) and (halves := self._split_into_two_names(words)):
            for half, half_match in halves:
                self._add_mention(half_match, half)
        elif match:
            self._add_mention(match, phrase)
        elif any(map(str.isalpha, phrase)) and not re.fullmatch(r"[A-Za-z]{1,2}\d+", phrase):
            self._waiting, self._subjects[-1] = [], None
            self._line.unmatched.append(phrase)
            if faction := self._names.other_faction_with(phrase):
                self._line.advice.append(
                    f"It is a {faction} unit, and this list is {self._names.faction.name}"
                )

    def _repeats_last_unit(self, last: Mention, phrase: str, match: UnitMatch | None) -> bool:
        """Return whether a phrase names the last unit again.

        That happens in "Sabre Squad: 3x Sabre Tank", and after a famous commander's name.
        """
        if last.card.famous is not None and stems(phrase) <= stems(last.card.name):
            return True
        return bool(match and match.is_named and self._link is _Link.TIED and match.cards[0] == last.card)

    def _split_into_two_names(self, words: list[str]) -> list[tuple[str, UnitMatch]]:
        for cut in range(1, min(len(words), 8)):
            halves = " ".join(words[:cut]), " ".join(words[cut:])
            found = [(half, match) for half in halves if (match := self._names.find(half)) and match.is_named]
            if len(found) == 2:
                return found
        return []

    def _add_mention(self, match: UnitMatch, phrase: str) -> None:
        mention, final = Mention.of(match, phrase, self._line), words_of(phrase)[-1]
        mention.is_plural = final.endswith("s") and final not in words_of(mention.card.name)
        mention.carries_previous = self._link is _Link.INSIDE and bool(self.chains)
        if self._link is _Link.APART or not self.chains:
            self.chains.append([])
        self.chains[-1].append(mention)
        self._counts[id(mention)], self._waiting = self._waiting, []
        self._subjects[-1], self._link = mention, _Link.TIED


def _apply_counts(mention: Mention, counts: list[_Count]) -> None:
    """Set a mention's numbers of squads and of models.

    Of two numbers, the number of squads is the one that says so, or has the x, or else the first.
    """
    (fewest, most), guessed, name = mention.card.squad, mention.line.guessed, mention.card.name
    for price in [
        count for count in counts if count.kind == "count" and most < count.value == mention.card.points
    ]:
        counts.remove(price)
        guessed.append(f"{price.value} is taken as the price of {name}")
    counts = sorted(counts, key=lambda count: ["squads", "after", "before", "count"].index(count.kind))
    if len(counts) > 1:
        is_of_squads = counts[0].kind != "count" or fewest <= counts[1].value <= most
        if is_of_squads and counts[0].kind != "squads":
            guessed.append(f"{counts[0].value} is taken as the number of squads of {name}")
    else:
        final = words_of(mention.words)[-1]
        is_of_squads = any(
            count.kind == "squads" or final == "squads" or (final == "squad" and count.value < fewest)
            for count in counts
        )
    if is_of_squads:
        mention.squads = counts.pop(0).value
    if counts:
        mention.models = counts.pop(0).value
    guessed += [f"The number {count.value} is passed over" for count in counts]


def _one_squad_each(chain: Chain) -> None:
    """Give each transport a squad of its passengers, as in "2 Condors, each with 3 Sabres"."""
    transports = [mention for mention in chain if mention.card.carries]
    inner = next(
        (mention for mention in transports if mention.card.carried_as), transports[0] if transports else None
    )
    for rider in chain:
        if inner and inner.models and not rider.card.carries and rider.squads == 1:
            rider.squads = inner.models
