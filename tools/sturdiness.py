"""Tries to break the game: `python3 tools/sturdiness.py monkey|kill|disk|fuzz [COUNT] [--seed N]`.

It exits with 1 if anything failed, and gives each failure's seed. docs/sturdiness.md has the methods.
"""

import argparse
import os
import sys

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from stress import disk, fuzz, kill, monkey

# Each trial's module, its default count, and what it counts.
_TRIALS = {
    "monkey": (monkey, 100_000, "clicks, keys and other gestures"),
    "kill": (kill, 100, "kills"),
    "disk": (disk, 1, "rounds of every job"),
    "fuzz": (fuzz, 3000, "files"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Try to break the game.")
    commands = parser.add_subparsers(required=True)
    for name, (trial, default, unit) in _TRIALS.items():
        command = commands.add_parser(name, help=trial.__doc__)
        command.add_argument("count", type=int, nargs="?", default=default, help=f"{unit} ({default})")
        command.add_argument("--seed", type=int, default=0, help="the first seed (0)")
        command.set_defaults(run=trial.run)
    arguments = parser.parse_args()
    findings = arguments.run(arguments.seed, arguments.count)
    print(findings)
    return 1 if findings.failures else 0


if __name__ == "__main__":
    sys.exit(main())
