"""Charts of the exact odds of Deathzap's rolls, which the rules work out."""

from collections.abc import Iterator

from game.engine.marks import Bar, Report, Row
from game.engine.odds import mean
from game.systems.deathzap.rules.forces import Grade
from game.systems.deathzap.rules.turn import morale_roll_needed
from game.systems.deathzap.rules.volley_dice import VolleyDice, faces_shown, failed_saves
from game.systems.deathzap.teach.staging import default_setup
from game.teach.chances import Charts, chance_of, format_chance
from game.words import at_least


def _defence_charts() -> Iterator[Report]:
    examples = [VolleyDice((), dice, 1, 4) for dice in range(2, 11)]
    rows = tuple(
        Row(f"All six faces among {example.defence} dice", format_chance(faces_shown(example.defence)[6]))
        for example in examples[4::2]
    )
    chart = tuple(Bar(f"{example.defence} dice", example.unblocked_chance) for example in examples)
    summary = "The chart is one shot's chance, by defence dice. If they show all six faces, nothing passes."
    yield Report("Getting past the defence dice", summary, rows, chart)


def _strength_charts() -> Iterator[Report]:
    weapon = max(default_setup().forces[0].units[0].models[-1], key=lambda weapon: weapon.max_saves)
    examples = [VolleyDice(((weapon, weapon.shots_at(size)),), 4, size, 4) for size in range(1, 8)]
    rows = tuple(
        Row(
            f"A {weapon.name} at Size {example.size}, with 4 defence dice and a 4+ save",
            f"{mean(failed_saves(example)):.1f} failed saves",
        )
        for example in examples[::3]
    )
    chart = tuple(Bar(f"Size {example.size}", example.strike_chance) for example in examples)
    yield Report("Striking home", "The chart is one Strength die's chance to strike.", rows, chart)


def _morale_charts() -> Iterator[Report]:
    mission, losses = default_setup().mission, range(1, 7)
    rows = tuple(
        Row(
            grade.capitalize(),
            " · ".join(at_least(morale_roll_needed(mission, grade, lost)) for lost in losses),
        )
        for grade in Grade
    )
    chart = tuple(
        Bar(f"{lost} lost", chance_of(morale_roll_needed(mission, Grade.REGULAR, lost))) for lost in losses
    )
    summary = (
        "What the die must show, for one to six models lost. The chart is the chance that regulars pass."
    )
    yield Report("The morale test", summary, rows, chart)


CHARTS: Charts = {"X4.4": _defence_charts, "X4.5": _strength_charts, "X5.1": _morale_charts}
