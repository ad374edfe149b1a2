"""The exact odds of Deathzap's rolls, from the rules' own sums."""

from collections.abc import Iterator

from game.engine.marks import Bar, Report, Row
from game.engine.odds import mean
from game.systems.deathzap.rules.fire import Fire, faces_shown, failed_saves
from game.systems.deathzap.rules.forces import Grade
from game.systems.deathzap.rules.turn import nerve
from game.systems.deathzap.teach.staging import usual
from game.teach.chances import Charts, chance_of, exactly
from game.words import at_least


def _blocking() -> Iterator[Report]:
    fires = [Fire((), dice, 1, 4) for dice in range(2, 11)]
    rows = tuple(
        Row(f"All six faces among {own.defence} dice", exactly(faces_shown(own.defence)[6]))
        for own in fires[4::2]
    )
    chart = tuple(Bar(f"{own.defence} dice", own.unblocked) for own in fires)
    summary = "The chart is one shot's chance, by defence dice. If they show all six faces, nothing passes."
    yield Report("Getting past the defence dice", summary, rows, chart)


def _striking() -> Iterator[Report]:
    weapon = max(usual().forces[0].units[0].models[-1], key=lambda own: own.punch)
    fires = [Fire(((weapon, weapon.shots_at(size)),), 4, size, 4) for size in range(1, 8)]
    rows = tuple(
        Row(
            f"A {weapon.name} at Size {own.size}, with 4 defence dice and a 4+ save",
            f"{mean(failed_saves(own)):.1f} failed saves",
        )
        for own in fires[::3]
    )
    chart = tuple(Bar(f"Size {own.size}", own.striking) for own in fires)
    yield Report("Striking home", "The chart is one Strength die's chance to strike.", rows, chart)


def _morale() -> Iterator[Report]:
    mission, losses = usual().mission, range(1, 7)
    rows = tuple(
        Row(grade.capitalize(), " · ".join(at_least(nerve(mission, grade, lost)) for lost in losses))
        for grade in Grade
    )
    chart = tuple(Bar(f"{lost} lost", chance_of(nerve(mission, Grade.REGULAR, lost))) for lost in losses)
    summary = (
        "What the die must show, for one to six models lost. The chart is the chance that regulars pass."
    )
    yield Report("The morale test", summary, rows, chart)


CHARTS: Charts = {"X4.4": _blocking, "X4.5": _striking, "X5.1": _morale}
