"""Runs lint, types, import rules and tests. Any arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import environment

_STATIC_CHECKS = {
    "lint": [sys.executable, "-m", "ruff", "check"],
    "format": [sys.executable, "-m", "ruff", "format", "--check"],
    "import rules": [str(Path(sys.executable).with_name("lint-imports"))],
    "types": [sys.executable, "-m", "mypy"],
}
_TESTS = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "--maxprocesses", "4"]


def main() -> int:
    """Run the static checks alongside the tests, and hold back their output until the tests end."""
    with ThreadPoolExecutor(1) as background:
        results = background.map(_run_captured, _STATIC_CHECKS.values())
        print("== tests", flush=True)
        strict = os.environ | {"PYTHONWARNDEFAULTENCODING": "1"}
        statuses = {"tests": subprocess.call([*_TESTS, *sys.argv[1:]], cwd=environment.ROOT, env=strict)}
        for name, result in zip(_STATIC_CHECKS, results, strict=True):
            print(f"== {name}", flush=True)
            sys.stdout.buffer.write(result.stdout)
            statuses[name] = result.returncode
    if failed := [name for name, status in statuses.items() if status]:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def _run_captured(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=environment.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


if __name__ == "__main__":
    environment.enter("dev")
    sys.exit(main())
