"""Runs lint, types, import rules and tests. Any arguments go to pytest."""

import subprocess
import sys
from pathlib import Path

import environment


def main() -> int:
    python = sys.executable
    checks = {
        "lint": [python, "-m", "ruff", "check"],
        "format": [python, "-m", "ruff", "format", "--check"],
        "types": [python, "-m", "mypy"],
        "import rules": [str(Path(python).with_name("lint-imports"))],
        "tests": [python, "-m", "pytest", "-q", "-n", "auto", "--maxprocesses", "4", *sys.argv[1:]],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=environment.ROOT):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    environment.enter("dev")
    sys.exit(main())
