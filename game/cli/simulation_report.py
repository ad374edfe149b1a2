"""What `eggzone simulate` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import to_builtins

from game.bot.fairness import Factor, Names, averages, distinct_names, factors
from game.bot.milestones import Milestone
from game.bot.simulation import NORTH_SOUTH, GameCrash, GameResult
from game.bot.statistics import WinRecord
from game.cli.house_rules import rules_document, rules_lines
from game.engine.rule_values import RuleValues
from game.words import count_of

_MAX_GAMES_LISTED = 10  # with more, a line for each would bury the summary


@dataclass
class SeriesResults:
    """The games of a series that have ended so far, with the names that the report gives to things."""

    players: Names
    armies: Names
    games_asked: int
    finished: list[GameResult] = field(default_factory=list)
    broken: list[GameCrash] = field(default_factory=list)
    is_interrupted: bool = False
    edges: Names = NORTH_SOUTH
    milestones: tuple[Milestone, ...] = ()
    rules: RuleValues | None = None

    @property
    def results(self) -> list[GameResult]:
        return sorted(self.finished, key=lambda game: game.seed)

    @property
    def crashes(self) -> list[GameCrash]:
        return sorted(self.broken, key=lambda game: game.seed)

    @property
    def draws(self) -> int:
        return sum(game.winner is None for game in self.finished)

    @property
    def factors(self) -> list[Factor]:
        return factors(self.finished, self.players, self.armies, self.edges)

    @property
    def milestone_counts(self) -> dict[Milestone, int]:
        """The number of games in which each milestone was reached."""
        return {
            milestone: sum(milestone.name in (game.reached or ()) for game in self.finished)
            for milestone in self.milestones
        }


def report_document(run: SeriesResults) -> dict[str, Any]:
    """Return what `--json` prints."""
    summary = {
        "games": len(run.finished),
        "asked": run.games_asked,
        "draws": run.draws,
        "interrupted": run.is_interrupted,
        "broken": to_builtins(run.crashes),
        **{f"by_{factor.key}": _factor_as_json(factor) for factor in run.factors},
        "averages": {label: _rounded(pair) for label, pair in averages(run.results).items()},
    }
    if run.milestones:
        summary["reached"] = [
            {"name": milestone.name, "rule": milestone.rule, "games": count}
            for milestone, count in run.milestone_counts.items()
        ]
    return {"games": to_builtins(run.results), "summary": summary} | rules_document(run.rules)


def report_lines(run: SeriesResults, lists_all: bool) -> Iterator[str]:
    """Yield the report as text. It lists each game if there are few, or if `lists_all` is set."""
    if house_rules := rules_lines(run.rules):
        yield from (*house_rules, "")
    if run.finished and (lists_all or len(run.finished) <= _MAX_GAMES_LISTED):
        yield from (_game_line(run, game) for game in run.results)
        yield ""
    played = count_of(len(run.finished), "game")
    if run.is_interrupted:
        played = f"Interrupted after {played} of {run.games_asked}"
    broken = f", and {len(run.broken)} more broke" if run.broken else ""
    yield f"{played}, {run.draws} drawn{broken}."
    if len(run.finished) > 1:
        measured = [factor for factor in run.factors if factor.record.games]
        yield from ("", *_win_rate_table(measured), "")
        yield from (_conclusion(factor, measured[:i]) for i, factor in enumerate(measured))
        means = [(label, f"{a:.1f}", f"{b:.1f}") for label, (a, b) in averages(run.results).items()]
        yield from ("", *aligned([("On average", *distinct_names(run.players)), *means], 1))
    if run.finished and run.milestones:
        counts = [
            (milestone.name.capitalize(), milestone.rule, str(count))
            for milestone, count in run.milestone_counts.items()
        ]
        yield from ("", *aligned([("Reached", "Rule", "Games"), *counts], 2))


def _factor_as_json(factor: Factor) -> dict[str, Any]:
    return {
        "records": [_record_as_json(name, record) for name, record in factor.records],
        "p_value": float(f"{factor.record.p_value:.4g}"),
        "beyond_chance": factor.record.is_beyond_chance,
    }


def _record_as_json(name: str, record: WinRecord) -> dict[str, Any]:
    return {
        "name": name,
        "wins": record.wins,
        "draws": record.draws,
        "losses": record.losses,
        "rate": round(record.rate, 4) if record.games else None,
        "interval": _rounded(record.interval),
    }


def _rounded(pair: tuple[float, float]) -> list[float]:
    return [round(figure, 4) for figure in pair]


def _game_line(run: SeriesResults, game: GameResult) -> str:
    if game.winner is None:
        return f"Seed {game.seed}: Drawn. {game.reason}"
    player = distinct_names(run.players)[game.winner]
    army = distinct_names(run.armies)[game.armies[game.winner]]
    return f"Seed {game.seed}: {player} wins with {army}. {game.reason}"


def _win_rate_table(measured: Sequence[Factor]) -> Iterator[str]:
    rows = [("", "", "Won", "Drawn", "Lost", "Win rate", "95% interval")]
    for factor in measured:
        for title, (name, record) in zip((factor.title, ""), factor.records, strict=True):
            low, high = record.interval
            counts = str(record.wins), str(record.draws), str(record.losses)
            rows.append((title, name, *counts, f"{record.rate:.0%}", f"{low:.0%} to {high:4.0%}"))
    return aligned(rows, 2)


def _conclusion(factor: Factor, earlier: Sequence[Factor]) -> str:
    """Say whether a factor made more difference than chance would, or cannot be told from an earlier one."""
    name, best = max(factor.records, key=lambda named_record: named_record[1].wins)
    if best.wins == best.losses:
        return f"{factor.title}: level."
    lead = f"{factor.title}: {name} leads by {best.wins} to {best.losses}"
    if not best.is_beyond_chance:
        return f"{lead}, which could be chance."
    if twin := next(filter(factor.goes_with, earlier), None):
        return f"{lead}, but always went with one {twin.title.lower()}. Use --swap to tell them apart."
    return f"{lead}, which is more than chance: luck does that {how_rare(best)} runs."


def how_rare(record: WinRecord) -> str:
    """Return how often chance gives so uneven a record, such as "about once in 40"."""
    return "less than once in 1000" if record.p_value < 0.001 else f"about once in {1 / record.p_value:.0f}"


def aligned(rows: Sequence[Sequence[str]], text_columns: int) -> Iterator[str]:
    """Yield rows as a table. The first columns are text, set to the left, and the figures go to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(width) if i < text_columns else cell.rjust(width)
            for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
