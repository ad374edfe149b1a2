"""Reading a value of the rules as a player types it, and refusing a wrong one with the nearest right one."""

import math
import re
from difflib import get_close_matches

from game.engine.rule_values import DieRoll, Inches, Number, Percentage, Setting, Switch, Value
from game.errors import InputError
from game.files.house_rules.keys import as_key
from game.words import printable

_ON = ("true", "yes", "on", "y", "1")
_OFF = ("false", "no", "off", "n", "0")
# What may follow the digits of each kind of figure.
_UNITS: dict[type[Number], tuple[str, ...]] = {
    Inches: ('"', "″", "”", "“", "''", "’’", "in", "in.", "ins", "inch", "inches"),
    DieRoll: ("+", "or more"),
    Percentage: ("%", "percent", "per cent"),
    Number: ("points", "pts", "dp", "vp", "turns", "dice"),
}
_FRACTIONS = {"½": ".5", "1/2": ".5", "¼": ".25", "1/4": ".25", "¾": ".75", "3/4": ".75"}
_FRACTION = re.compile(r" ?([½¼¾])|(?:^| )(1/2|1/4|3/4)(?!\d)")
_THOUSANDS = re.compile(r"^[1-9]\d{0,2}(?:[, '’]\d{3})+(?!\d)")
_FIGURE = re.compile(r"(?P<digits>[-+]?(?:\d+(?:_\d+)*(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?) ?(?P<unit>.*)")
_LONGEST_QUOTE = 40


class WrongValue(InputError):
    """Raised for a value that a rule cannot have. `nearest` is the right one that is most like it, if any."""

    def __init__(self, message: str, nearest: Value | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def read_value(name: str, setting: Setting, typed: str, limits: tuple[float, float] | None = None) -> Value:
    """Return the value that some text stands for, or raise `WrongValue` with a message that starts `name`.

    A figure must be within `limits`, or without them within the setting's whole range.
    """
    typed = " ".join(typed.split())
    if isinstance(setting, Switch):
        return _read_switch(name, setting, typed)
    assert isinstance(setting, Number)
    return _read_figure(name, setting, typed, limits or (setting.least, setting.most))


def written(value: Value) -> str:
    """Return a value as a file holds it."""
    return str(value).lower().removesuffix(".0")


def range_in_words(setting: Number, limits: tuple[float, float] | None = None) -> str:
    """Return a figure's range, such as "0″ to 24″"."""
    least, most = limits or (setting.least, setting.most)
    return f"{setting.show(least)} to {setting.show(most)}"


def as_figure(setting: Number, number: float) -> Value:
    """Return a number as the type that a setting's field has."""
    return float(number) + 0.0 if isinstance(setting, Inches) else int(number)  # adding turns -0.0 into 0.0


def quoted(text: str) -> str:
    """Return a player's words in quotation marks, cut short if they are long."""
    return f"“{printable(text[:_LONGEST_QUOTE])}{'…' if len(text) > _LONGEST_QUOTE else ''}”"


def _read_switch(name: str, switch: Switch, typed: str) -> bool:
    readings = dict.fromkeys((*_ON, as_key(switch.on)), True)
    readings |= dict.fromkeys((*_OFF, as_key(switch.off)), False)
    if as_key(typed) in readings and not typed.startswith("-"):
        return readings[as_key(typed)]
    given = quoted(typed) if typed else "empty"
    message = f"{name} is {given}, and must be true (“{switch.on}”) or false (“{switch.off}”)"
    if close := get_close_matches(as_key(typed[:_LONGEST_QUOTE]), readings, 1):
        raise WrongValue(f"{message}. The nearest is {written(readings[close[0]])}", readings[close[0]])
    raise WrongValue(message)


def _read_figure(name: str, setting: Number, typed: str, limits: tuple[float, float]) -> Value:
    span = range_in_words(setting, limits)
    number, unit = _split_figure(setting, typed)
    if number is None or unit not in ("", *_UNITS[type(setting)]):
        given = quoted(typed) if typed else "empty"
        wanted = "a number of inches" if isinstance(setting, Inches) else "a whole number"
        raise WrongValue(f"{name} is {given}, and must be {wanted} from {span}")
    least, most = limits
    if not least <= number <= most:
        fault = f"must be from {span}"
    elif not (isinstance(setting, Inches) or number.is_integer()):
        fault = f"must be a whole number from {span}"
    else:
        return as_figure(setting, number)
    nearest = _nearest_figure(setting, number, limits)
    advice = "Leave out the minus sign:" if number < 0 and nearest == -number else "The nearest is"
    raise WrongValue(f"{name} is {number:g}, but {fault}. {advice} {written(nearest)}", nearest)


def _split_figure(setting: Number, typed: str) -> tuple[float | None, str]:
    """Return the number at the start of some text, if there is one, and the words that follow it."""
    text = typed.casefold().replace("−", "-").replace("\u2013", "-")
    text = _FRACTION.sub(lambda match: _FRACTIONS[match[1] or match[2]], text)
    if not isinstance(setting, Inches):  # no distance reaches a thousand, so its comma is a decimal one
        text = _THOUSANDS.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    if (figure := _FIGURE.fullmatch(text)) is None:
        return None, text
    number = float(figure["digits"].replace(",", "."))
    return number if math.isfinite(number) else None, figure["unit"]


def _nearest_figure(setting: Number, number: float, limits: tuple[float, float]) -> Value:
    """Return the right figure that was most likely meant by a wrong one."""
    least, most = limits
    if number < 0 and least <= -number <= most:
        number = -number  # a penalty of 2 is often written -2
    elif isinstance(setting, Percentage) and 0 < number < 1:
        number *= 100
    if not isinstance(setting, Inches):
        number = math.floor(number + 0.5)
    return as_figure(setting, min(max(number, least), most))
