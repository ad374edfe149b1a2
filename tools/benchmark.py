"""Times the game against its goals, at the usual size and at ten times that. See docs/performance.md."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import environment

if __name__ == "__main__":
    environment.enter("benchmark")
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from benchmarks import geometry, memory, window
from benchmarks.timing import Timing

LARGE = 10  # the number of tables in the large scene
MAX_GROWTH = 12  # how many times slower the large scene may be
MIN_AGREEMENT = 0.98  # the share of our answers that must match the rival's

PARTS = {"geometry": geometry.timings, "window": window.timings}


def result_row(usual: Timing, large: Timing | None) -> dict[str, Any]:
    """Return one row of the report, from a timing at the usual size and, if there is one, at the large."""
    growth = large.ours / usual.ours if large else None
    agreement = min(
        (timing.agreement for timing in (usual, large) if timing and timing.agreement is not None),
        default=None,
    )
    is_quick = usual.ratio <= usual.goal if usual.is_cost else usual.ratio >= usual.goal
    scales_well = growth is None or growth <= MAX_GROWTH
    agrees = agreement is None or agreement >= MIN_AGREEMENT
    return {
        "name": usual.name,
        "ratio": round(usual.ratio, 2),
        "goal": usual.goal,
        "met": is_quick and scales_well and agrees,
        "at_most": usual.is_cost,
        "ms": round(1000 * usual.ours, 2),
        "against_ms": round(1000 * usual.theirs, 2),
        "large_ratio": large and round(large.ratio, 2),
        "growth": growth and round(growth, 2),
        "agreement": agreement and round(agreement, 4),
        "note": usual.note,
    }


def result_rows(parts: list[str]) -> Iterator[dict[str, Any]]:
    for timings in (PARTS[name] for name in parts if name in PARTS):
        usual, large = list(timings(1)), {timing.name: timing for timing in timings(LARGE)}
        yield from (result_row(timing, large.get(timing.name)) for timing in usual)
    if "memory" in parts:
        yield from memory.rows()


def format_row(row: dict[str, Any]) -> str:
    goal = f"{'<=' if row['at_most'] else '>='} {row['goal']:g}"
    cells = row["ratio"], goal, *map(row.get, ("ms", "against_ms", "large_ratio", "growth", "agreement"))
    return (
        f"{row['name']:46}"
        + "".join(f"{cell or '':>10}" for cell in cells)
        + ("  met" if row["met"] else "  MISSED")
        + (f"\n  {row['note']}" if row.get("note") else "")
    )


def main() -> int:
    all_parts = [*PARTS, "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument("--only", action="append", choices=all_parts, help="run just this part")
    arguments = parser.parse_args()
    rows = []
    if not arguments.json:
        headings = "ratio", "goal", "ms", "against", "at 10x", "growth", "agreement"
        print(" " * 46 + "".join(f"{heading:>10}" for heading in headings))
    with tempfile.TemporaryDirectory() as home:
        os.environ["EGGZONE_HOME"] = home  # the player's settings must not sway the figures
        for row in result_rows(arguments.only or all_parts):
            rows.append(row)
            if not arguments.json:
                print(format_row(row), flush=True)
    if arguments.json:
        print(json.dumps({"rows": rows}))
    return 0 if all(row["met"] for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
