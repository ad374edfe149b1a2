"""What the players are told before a battle: the mission, how it is scored, and a word of advice."""

from dataclasses import dataclass
from typing import NamedTuple

from game.engine.scene import MarkerIcon, Side
from game.words import plural

_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class WayToScore(NamedTuple):
    """One thing that scores in a mission."""

    title: str  # what to do: "Hold focal points"
    worth: str  # what that gives, in brief: "1 FP a turn"
    text: str  # the conditions, in a sentence or two
    rule: str = ""
    icon: MarkerIcon | None = None  # how it is marked on the table, or None for destroying the enemy


class ArmySummary(NamedTuple):
    """The name and the cost of the list that one side brings."""

    name: str = ""
    points: int | None = None  # None in a game without points


class ArmyPart(NamedTuple):
    """The models of one kind in an army."""

    name: str
    art: str
    role: str
    models: int


@dataclass(frozen=True)
class Briefing:
    """The words of a battle's briefing, with the figures that are in force. `Ruleset.briefing` makes it."""

    title: str
    description: str = ""
    ways: tuple[WayToScore, ...] = ()
    winning: str = ""  # who wins in the end, and what settles a tie
    advice: str = ""
    armies: tuple[ArmySummary, ArmySummary] = (ArmySummary(), ArmySummary())


def the_number_of(count: int, noun: str) -> str:
    """Return such words as "the point", "the three points" or "the 12 points"."""
    return f"the {noun}" if count == 1 else f"the {_NUMBERS.get(count, count)} {plural(noun, count)}"


def army_of(side: Side) -> list[ArmyPart]:
    """Return a side's army as it started, with like squads counted together."""
    parts: dict[str, ArmyPart] = {}
    for group in side.roster:
        rows = sorted(group.all_rows, key=lambda row: -row.full_strength)
        for row in rows:
            name = group.title if group.is_one_squad else row.noun or row.name
            part = parts.setdefault(name, ArmyPart(name, row.art, row.usual_role or row.role, 0))
            parts[name] = part._replace(models=part.models + (row.full_strength or len(row.pieces)))
    return list(parts.values())
