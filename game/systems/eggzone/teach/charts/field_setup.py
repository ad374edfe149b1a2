"""The dice of the field set-up (F2 to F6)."""

from collections.abc import Iterator
from itertools import accumulate, product
from math import fsum
from statistics import fmean

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.systems.eggzone.field_setup import missions, reserves, zones
from game.systems.eggzone.field_setup.areas import QUARTERS
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.terrain import pieces_by_roll
from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS
from game.systems.eggzone.rules.house_rules import HouseRules
from game.teach.chances import ChartsUnder, format_chance, outcome_bars, roll_off
from game.words import count_of

_EXAMPLE_CV = 3


def _terrain(rules: HouseRules) -> Iterator[Report]:
    tables = _terrain_outcomes(rules)
    rows = (
        Row("Pieces on the whole table, on average", f"{fmean(map(sum, tables)):.3g}"),
        Row("At least one quarter is bare", format_chance(fmean(0 in table for table in tables))),
        Row("4 pieces or fewer in all", format_chance(fmean(sum(table) <= 4 for table in tables))),
        Row("12 pieces or more in all", format_chance(fmean(sum(table) >= 12 for table in tables))),
    )
    chart = outcome_bars(count_of(pieces_by_roll(rules)[face], "piece") for face in FACES)
    yield Report("How much terrain", "The chart is for one quarter.", rows, chart)


def _first_piece(rules: HouseRules) -> Iterator[Report]:
    won, _, lost = throw = roll_off()
    rows = (
        Row("You place the first piece", format_chance(won / (won + lost)), strong=True),
        Row(
            "Whoever starts places one more",
            format_chance(fmean(sum(table) % 2 for table in _terrain_outcomes(rules))),
            "F2.1",
        ),
    )
    yield _roll_off_report("The roll-off for terrain", rows, throw)


def _first_marker(rules: HouseRules) -> Iterator[Report]:
    won, tied, lost = throw = roll_off()
    rows = (
        Row("You place markers 1, 3 and 5", format_chance(won / (won + lost)), strong=True),
        Row("It is settled within two throws", format_chance(1 - tied**2)),
    )
    yield _roll_off_report("The roll-off for markers", rows, throw)


def _primary(rules: HouseRules) -> Iterator[Report]:
    def wanted(value: int) -> dict[MissionKind, float]:
        chances = dict.fromkeys(MissionKind, 1 / len(MissionKind))
        short = next(
            goal for goal in MissionKind if missions.goal_after_check(rules, goal) is MissionKind.OBJECTIVES
        )
        moved = chances[short] * missions.command_check_odds(value)
        return chances | {
            short: chances[short] - moved,
            MissionKind.OBJECTIVES: chances[MissionKind.OBJECTIVES] + moved,
        }

    rows = tuple(
        Row(
            f"CV {value}: the check passes {missions.command_check_odds(value):.0%}"
            if value
            else "No commander",
            format_chance(wanted(value)[MissionKind.OBJECTIVES]),
        )
        for value in (0, *COMMANDER_POINTS)
    )
    summary = f"You try the check only if it helps. The chart is for CV {_EXAMPLE_CV}, wanting objectives."
    yield Report(
        "Getting the one mission that you want",
        summary,
        rows,
        tuple(Bar(goal, chance) for goal, chance in wanted(_EXAMPLE_CV).items()),
    )


def _secondary(rules: HouseRules) -> Iterator[Report]:
    games = list(product(MissionKind, repeat=3))
    rows = (
        Row("It repeats your primary", format_chance(fmean(shared is ours for ours, _, shared in games))),
        Row(
            "It repeats either primary, as rolled",
            format_chance(fmean(shared in primaries for *primaries, shared in games)),
        ),
        Row(
            "It uses markers",
            format_chance(fmean(missions.marker_dice(rules, goal) > 0 for goal in MissionKind)),
        ),
    )
    yield Report("The shared mission", "No commander can change these odds.", rows, outcome_bars(MissionKind))


def _artifact(rules: HouseRules) -> Iterator[Report]:
    rows = (
        Row("It is a marker that you placed", format_chance(fmean(face % 2 for face in FACES)), "F2.4"),
        Row("Two artifact missions pick the same one", format_chance(roll_off()[1])),
    )
    yield Report("Which marker is the artifact", "", rows, outcome_bars(f"marker {face}" for face in FACES))


def _objectives(rules: HouseRules) -> Iterator[Report]:
    throws = list(product(FACES, repeat=missions.marker_dice(rules, MissionKind.OBJECTIVES)))
    rows = tuple(
        Row(f"A given marker is worth {bar.label}", format_chance(bar.chance))
        for bar in outcome_bars(sorted(str(throw.count(1)) for throw in throws))
    )
    chart = outcome_bars(sorted(count_of(len(set(throw)), "marker") for throw in throws))
    yield Report(
        "Which markers are objectives", "The chart is how many different ones are rolled.", rows, chart
    )


def _zones(rules: HouseRules) -> Iterator[Report]:
    odds, lowest = zones.zone_odds(rules.zones_each), zones.lowest_zones(rules)
    ahead = Row(
        f"A total under {sum(lowest)}, the lowest that can be picked",
        format_chance(fsum(chance for numbers, chance in odds.items() if sum(numbers) < sum(lowest))),
        "F5.5",
    )
    chart = tuple(
        Bar(
            count_of(count, "zone"), fsum(chance for numbers, chance in odds.items() if len(numbers) == count)
        )
        for count in range(1, rules.zones_each + 1)
    )
    rows = *zones.random_zones_report(rules).rows, ahead
    yield Report("Random zones", "The chart is how many you get.", rows, chart)


def _reserves(rules: HouseRules) -> Iterator[Report]:
    chances = reserves.arrival_odds(rules, 1, 0, 0)
    rows = [
        Row(
            f"Round {turn}: {reserves.describe_roll(reserves.roll_needed(rules, turn, 0, 0))}",
            f"{format_chance(so_far)} by then",
        )
        for turn, so_far in zip(chances, accumulate(chances.values()), strict=True)
    ]
    for chosen in sorted({1, reserves.last_round(rules)}):
        lost = 1 - fsum(reserves.arrival_odds(rules, 1, chosen, _EXAMPLE_CV).values())
        rows.append(Row(f"Lost, with CV {_EXAMPLE_CV} added in round {chosen}", format_chance(lost), "F6.4"))
    chart = (
        *(Bar(f"round {turn}", chance) for turn, chance in chances.items()),
        Bar("lost", 1 - fsum(chances.values()), True),
    )
    yield Report(
        "When a reserve arrives",
        "Each unit rolls for itself. The chart is with no commander.",
        tuple(rows),
        chart,
    )


def _terrain_outcomes(rules: HouseRules) -> list[tuple[int, ...]]:
    """Return the number of pieces in each quarter, for every way that the dice can fall."""
    return list(product(pieces_by_roll(rules).values(), repeat=len(QUARTERS)))


def _roll_off_report(title: str, rows: tuple[Row, ...], throw: tuple[float, ...]) -> Report:
    chart = tuple(map(Bar, ("you start", "roll again", "they start"), throw))
    return Report(title, "No CV is added. The chart is for one throw.", rows, chart)


CHARTS: ChartsUnder[HouseRules] = {
    "F2.1": _terrain,
    "F2.2": _first_piece,
    "F2.4": _first_marker,
    "F3.1": _primary,
    "F3.2": _secondary,
    "F4.2": _artifact,
    "F4.3": _objectives,
    "F5.3": _zones,
    "F6.3": _reserves,
}
