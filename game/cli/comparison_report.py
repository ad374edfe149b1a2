"""What `eggzone simulate --compare` adds: how the same seeds went under the standard rules."""

from collections.abc import Iterator
from typing import Any

from game.bot.fairness import Shift, shifts
from game.cli.simulation_report import SeriesResults, aligned, how_rare, report_document
from game.words import count_of


def comparison_document(run: SeriesResults, standard: SeriesResults) -> dict[str, Any]:
    """Return the keys that `--json` gains."""
    changes = {
        f"by_{shift.after.key}": {
            "name": shift.after.names[0],
            "better": shift.record.wins,
            "same": shift.record.draws,
            "worse": shift.record.losses,
            "p_value": float(f"{shift.record.p_value:.4g}"),
            "beyond_chance": shift.record.is_beyond_chance,
        }
        for shift in _shifts(run, standard)
    }
    return {"standard": report_document(standard), "comparison": changes}


def comparison_lines(run: SeriesResults, standard: SeriesResults) -> Iterator[str]:
    measured = [shift for shift in _shifts(run, standard) if shift.record.games]
    if not measured:
        return
    rows = [("Win rate", "", "Standard", "House rules")]
    for shift in measured:
        pairs = zip((shift.after.title, ""), shift.before.records, shift.after.records, strict=True)
        rows += [
            (title, name, f"{old.rate:.0%}", f"{new.rate:.0%}") for title, (name, old), (_, new) in pairs
        ]
    seeds = count_of(measured[0].record.games, "seed")
    yield from ("", f"Against the same {seeds} under the standard rules:", "", *aligned(rows, 2), "")
    yield from map(_conclusion, measured)


def _shifts(run: SeriesResults, standard: SeriesResults) -> list[Shift]:
    return shifts(standard.finished, run.finished, run.players, run.armies, run.edges)


def _conclusion(shift: Shift) -> str:
    """Say whom the house rules helped, and whether by more than chance would."""
    title, record = shift.after.title, shift.record
    if record.wins == record.losses:
        return f"{title}: the house rules helped neither."
    name = shift.after.names[0 if record.wins > record.losses else 1]
    worse, better = sorted((record.wins, record.losses))
    change = f"{title}: {name} did better in {count_of(better, 'game')} and worse in {worse}"
    if not record.is_beyond_chance:
        return f"{change}, which could be chance."
    return f"{change}, so the house rules favour it: luck does that {how_rare(record)} runs."
