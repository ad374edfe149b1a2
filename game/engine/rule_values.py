"""The figures and switches of a game's rules, which players may change to make house rules.

A game lists them as the fields of a `RuleValues`, each annotated with a `Setting` that gives its paragraph,
label and range. The rules read the fields. The House rules page, its files and the reference go by the
annotations, so a new field needs no other code.
"""

import re
import string
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, NamedTuple, Self, get_type_hints

from msgspec import Struct, structs

from game.words import at_least, share_of

Value = bool | int | float

EARLIER_READINGS = "Earlier readings"
"""The name of the rules of a game that was saved by a release that read some of them differently."""

_ONE_OR_MANY = re.compile(r"\(([^()/]*)/([^()/]*)\)")  # such as (die/dice)


@dataclass(frozen=True)
class Setting:
    """What a player is told about one value of the rules, and what it may be set to."""

    rule: str  # the number of its paragraph
    label: str

    def show(self, value: Value) -> str:
        """Return a value as a player would write it, such as 4″ or 5+."""
        return f"{value:g}"


@dataclass(frozen=True)
class Switch(Setting):
    """A choice between two readings of a rule."""

    off: str
    on: str

    def show(self, value: Value) -> str:
        return self.on if value else self.off


@dataclass(frozen=True)
class Number(Setting):
    """A whole number within a range. The other kinds of figure build on it."""

    least: float
    most: float
    _: KW_ONLY
    step: float = 1  # how much one click changes it by
    above: str = ""  # the key of another value that this one must exceed, as in the rows of a table

    @property
    def gap(self) -> float:
        """The least by which this figure exceeds the one that it must be `above`."""
        return 1


@dataclass(frozen=True)
class Inches(Number):
    """A distance, which need not be whole."""

    _: KW_ONLY
    step: float = 0.5

    @property
    def gap(self) -> float:
        return self.step

    def show(self, value: Value) -> str:
        return f"{value:g}″"


@dataclass(frozen=True)
class DieRoll(Number):
    """The least that one six-sided die must show."""

    least: float = 2
    most: float = 6

    def show(self, value: Value) -> str:
        return at_least(int(value))


@dataclass(frozen=True)
class Percentage(Number):
    """A share of something, as a whole number out of 100."""

    _: KW_ONLY
    step: float = 5

    def show(self, value: Value) -> str:
        return f"{value:g}%"


class Difference(NamedTuple):
    """One value that is not the standard one."""

    key: str
    setting: Setting
    value: Value
    standard: Value

    def __str__(self) -> str:
        show = self.setting.show
        return f"{self.setting.label}: {show(self.value)} (usually {show(self.standard)})"


class RuleValues(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """A set of values for a game's rules. Made with no arguments, it is the standard rules.

    A save holds every value, changed or not, so that a game keeps its rules if a later release changes the
    standard. Making a set with a value that is out of range raises `ValueError`.
    """

    chapters: ClassVar[Mapping[str, str]] = {}  # each chapter's title, by how its rules' numbers start

    name: str = ""  # what the players call this set

    def __post_init__(self) -> None:
        values = self.values()
        for key, setting in self.settings().items():
            if isinstance(setting, Number) and not setting.least <= values[key] <= setting.most:
                raise ValueError(f"{key} must be from {setting.least:g} to {setting.most:g}")
        if pairs := self.out_of_order(values):
            lower, upper = pairs[0]
            raise ValueError(f"{upper} must be more than {lower}")

    @classmethod
    def out_of_order(cls, values: Mapping[str, Value]) -> list[tuple[str, str]]:
        """Return the keys of each pair of figures in which the second fails to exceed the first."""
        return [
            (setting.above, key)
            for key, setting in cls.settings().items()
            if isinstance(setting, Number) and setting.above and values[key] <= values[setting.above]
        ]

    @classmethod
    def settings(cls) -> Mapping[str, Setting]:
        """Return the description of every value, by its key, in the rulebook's order."""
        return _settings_of(cls)

    @classmethod
    def chapter_of(cls, key: str) -> str:
        """Return the entry of `chapters` that a value comes under."""
        rule = cls.settings()[key].rule
        return rule[0] if rule[0].isalpha() else rule.partition(".")[0]

    @property
    def caption(self) -> str:
        """What to call these rules in front of a player, such as "House rules: Thursday club"."""
        if self.name:
            return f"House rules: {self.name}"
        return "House rules" if self.differences() else "Standard rules"

    @property
    def note(self) -> str:
        """What a player needs to be told about a set that they did not make, or ""."""
        if self.name != EARLIER_READINGS:
            return ""
        return (
            "This was started in an earlier release, which read these rules differently, and so it keeps "
            "those readings. A battle that you set up afresh does not have them."
        )

    def named(self, name: str) -> Self:
        """Return a copy with another name."""
        return structs.replace(self, name=name)

    def values(self) -> dict[str, Value]:
        """Return every value, by its key."""
        return {key: getattr(self, key) for key in self.settings()}

    def with_values(self, changes: Mapping[str, Value]) -> Self:
        """Return a copy with some values changed. Raises `ValueError` if one is out of range."""
        fields: dict[str, Any] = structs.asdict(self) | dict(changes)
        return type(self)(**fields)

    def differences(self) -> list[Difference]:
        """Return the values that are not standard."""
        return list(_differences_of(self))

    def range_of(self, key: str) -> tuple[float, float]:
        """Return the least and the most that a figure may be set to, while the others stay as they are."""
        setting, values = self.settings()[key], self.values()
        assert isinstance(setting, Number), f"{key} is a switch"
        least, most = setting.least, setting.most
        if setting.above:
            least = max(least, values[setting.above] + setting.gap)
        for other_key, other in self.settings().items():
            if isinstance(other, Number) and other.above == key:
                most = min(most, values[other_key] - other.gap)
        return least, most

    def fill(self, text: str, phrases: Mapping[str, str] | None = None) -> str:
        """Return a text with these values, and any further `phrases`, in place of the keys in its braces.

        - `{hot_zone}` gives the figure as a player would write it, such as 4″, and `{hot_zone:g}` the bare
          number. `{half_move:share}` gives a percentage as "half", where English has such a word.
        - `{key:words if on|words if off}` gives one or the other for a switch. Either may hold further keys.
        - `{key:words|words if zero}` does the same for a figure, and the second part is optional. In the
          first, `#` is the figure, and `(s)` or `(die/dice)` agrees with it: `{rare_squads:# squad(s)|none}`.
        """
        return _Filler(self, phrases or {}).format(text)


@cache
def _settings_of(kind: type) -> dict[str, Setting]:
    return {
        key: annotation
        for key, hint in get_type_hints(kind, include_extras=True).items()
        for annotation in getattr(hint, "__metadata__", ())
        if isinstance(annotation, Setting)
    }


@lru_cache(maxsize=16)  # the window asks several times in each frame
def _differences_of(rules: RuleValues) -> tuple[Difference, ...]:
    standard, settings = type(rules)().values(), rules.settings()
    return tuple(
        Difference(key, settings[key], value, standard[key])
        for key, value in rules.values().items()
        if value != standard[key]
    )


class _Filler(string.Formatter):
    """Formats a text with the values of a set of rules: see `RuleValues.fill`."""

    def __init__(self, rules: RuleValues, phrases: Mapping[str, str]) -> None:
        self._rules, self._phrases = rules, phrases

    def get_value(self, key: int | str, args: object, kwargs: object) -> str:
        return str(key)

    def format_field(self, value: str, format_spec: str) -> str:
        if value in self._phrases:
            return self._phrases[value]
        setting, figure = self._rules.settings()[value], getattr(self._rules, value)
        if not format_spec:
            return setting.show(figure)
        if isinstance(setting, Switch):
            if_on, if_off = format_spec.split("|")
            return if_on if figure else if_off
        if format_spec == "share":
            return share_of(figure)
        if "#" not in format_spec and "|" not in format_spec:
            return format(figure, format_spec)
        words, has_zero_form, if_zero = format_spec.partition("|")
        if has_zero_form and not figure:
            return if_zero
        agreeing = _ONE_OR_MANY.sub(r"\1" if figure == 1 else r"\2", words.replace("(s)", "(/s)"))
        return agreeing.replace("#", setting.show(figure))
