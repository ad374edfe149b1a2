"""The rolls that open a turn or an activation: priority, arrival and searches (1.12, 6.2, 9.2, 9.3.2)."""

from collections.abc import Iterator
from itertools import accumulate

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.systems.eggzone.rules.display.searching import intel_chart
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.missions import searching
from game.teach.chances import ChartsUnder, chance_of, format_chance, one_die_row, outcome_bars, roll_off
from game.words import count_of, with_sign

_SEARCHES = 4  # how many a chart shows


def _priority(rules: HouseRules) -> Iterator[Report]:
    rows = []
    for lead in range(6):
        won, _, lost = roll_off(lead)
        rows.append(
            Row(f"Your CV is {lead} higher" if lead else "Equal CVs", format_chance(won / (won + lost)))
        )
    chart = tuple(map(Bar, ("you win", "roll again", "you lose"), roll_off(1)))
    summary = "The rows count ties as rolled again. The chart is one throw, with a CV that is 1 higher."
    yield Report("Your chance to win priority", summary, tuple(rows), chart)


def _arrival(rules: HouseRules) -> Iterator[Report]:
    failures, first_turn = rules.arrival_failures, rules.first_run_turn
    if not failures:
        yield Report("A squad of fast movers", "It always arrives, with no roll.")
        return
    arrives = chance_of(rules.arrival_roll)
    rows = (
        one_die_row("It arrives", rules.arrival_roll),
        *(Row(f"It is never late, in {runs} runs", format_chance(arrives**runs)) for runs in (3, 5)),
    )
    chances = [(1 - arrives) ** late * arrives for late in range(failures)] + [(1 - arrives) ** failures]
    chart = tuple(Bar(f"turn {turn}", chance) for turn, chance in enumerate(chances, first_turn))
    summary = (
        f"After {count_of(failures, 'failure')} it never rolls again. The chart is the turn of its first run."
    )
    yield Report("A squad of fast movers", summary, rows, chart)


def _building_search(rules: HouseRules) -> Iterator[Report]:
    least = rules.search_target - rules.search_always_finds  # a smaller bonus makes no difference
    rows = tuple(
        one_die_row(
            f"Modifiers of {with_sign(bonus) if bonus else 0}{', or less' if bonus == least else ''}",
            searching.search_roll_needed(rules, bonus),
        )
        for bonus in range(least, rules.search_target - 1)
    )
    summary = "The chart is for one squad of standard infantry, with an APC near by, that searches each turn."
    chart = _searches(rules, rules.standard_search_bonus + rules.apc_search_bonus)
    yield Report("Finding it with one search", summary, rows, chart)


def _open_search(rules: HouseRules) -> Iterator[Report]:
    labels = "A tank", "Standard infantry", "The same, with an APC near by", "And after one squad has failed"
    bonuses = accumulate((0, rules.standard_search_bonus, rules.apc_search_bonus, rules.repeat_search_bonus))
    rows = tuple(
        one_die_row(label, searching.search_roll_needed(rules, bonus), "9.2.1")
        for label, bonus in zip(labels, bonuses, strict=True)
    )
    summary = "The chart is for a lone squad of tanks that searches each turn."
    yield Report("Finding it with one search", summary, rows, _searches(rules, 0))


def _intel(rules: HouseRules) -> Iterator[Report]:
    penalties = {
        "Neither penalty": 0,
        "Not standard infantry": rules.non_standard_intel_penalty,
        "High enemy presence": rules.presence_intel_penalty,
        "Both penalties": rules.non_standard_intel_penalty + rules.presence_intel_penalty,
    }
    rows = []
    for label, penalty in penalties.items():
        bomb, _, find = intel_chart(rules, -penalty)
        rows.append(Row(label, f"a bomb {format_chance(bomb.chance)}, a find {format_chance(find.chance)}"))
    rows += [
        Row(f"A bomb does {bar.label} damage", format_chance(bar.chance))
        for bar in outcome_bars(str(searching.bomb_damage(rules, face)) for face in FACES)
    ]
    summary = "The chart is for standard infantry, with no high enemy presence."
    yield Report("What comes with the intel", summary, tuple(rows), intel_chart(rules, 0))


def _searches(rules: HouseRules, bonus: int) -> tuple[Bar, ...]:
    """Return the chance that each search in turn, by one squad, is the one that finds the objective."""
    bars, hidden = [], 1.0
    for earlier in range(_SEARCHES):
        repeats = earlier if rules.every_search_counts else min(earlier, 1)
        needed = searching.search_roll_needed(rules, bonus + repeats * rules.repeat_search_bonus)
        finds = hidden * chance_of(needed)
        bars.append(Bar(f"search {earlier + 1}", finds))
        hidden -= finds
    return *bars, Bar("still hidden", hidden, True)


CHARTS: ChartsUnder[HouseRules] = {
    "1.12": _priority,
    "6.2": _arrival,
    "9.2.1": _building_search,
    "9.2.2": _open_search,
    "9.3.2": _intel,
}
