"""Times the game against its goals, each beside its rival, at the usual size and at ten times that."""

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

LARGE = 10  # tables
MOST_GROWTH = 12
LEAST_AGREEMENT = 0.98

PARTS = {"geometry": geometry.timings, "window": window.timings}


def row(usual: Timing, large: Timing | None) -> dict[str, Any]:
    growth = large and large.ours / usual.ours
    agreement = min(
        (own.agreement for own in (usual, large) if own and own.agreement is not None), default=None
    )
    is_quick = usual.ratio <= usual.goal if usual.is_cost else usual.ratio >= usual.goal
    return {
        "name": usual.name,
        "ratio": round(usual.ratio, 2),
        "goal": usual.goal,
        "met": is_quick
        and (growth or 0) <= MOST_GROWTH
        and (agreement is None or agreement >= LEAST_AGREEMENT),
        "at_most": usual.is_cost,
        "ms": round(1000 * usual.ours, 2),
        "against_ms": round(1000 * usual.theirs, 2),
        "large_ratio": large and round(large.ratio, 2),
        "growth": growth and round(growth, 2),
        "agreement": agreement and round(agreement, 4),
    }


def rows(parts: list[str]) -> Iterator[dict[str, Any]]:
    for timings in (PARTS[name] for name in parts if name in PARTS):
        usual, large = list(timings(1)), {own.name: own for own in timings(LARGE)}
        yield from (row(own, large.get(own.name)) for own in usual)
    if "memory" in parts:
        yield from memory.rows()


def line(row: dict[str, Any]) -> str:
    goal = f"{'<=' if row['at_most'] else '>='} {row['goal']:g}"
    cells = row["ratio"], goal, *map(row.get, ("ms", "against_ms", "large_ratio", "growth", "agreement"))
    return (
        f"{row['name']:46}"
        + "".join(f"{own or '':>10}" for own in cells)
        + ("  met" if row["met"] else "  MISSED")
    )


def main() -> int:
    parser, every = argparse.ArgumentParser(description=__doc__), [*PARTS, "memory"]
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument("--only", action="append", choices=every, help="run just this part")
    arguments, found = parser.parse_args(), []
    if not arguments.json:
        headings = "ratio", "goal", "ms", "against", "at 10x", "growth", "agreement"
        print(" " * 46 + "".join(f"{own:>10}" for own in headings))
    with tempfile.TemporaryDirectory() as home:
        os.environ["EGGZONE_HOME"] = home  # the player's settings must not sway the figures
        for own in rows(arguments.only or every):
            found.append(own)
            if not arguments.json:
                print(line(own), flush=True)
    if arguments.json:
        print(json.dumps({"rows": found}))
    return int(not all(own["met"] for own in found))


if __name__ == "__main__":
    sys.exit(main())
