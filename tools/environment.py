"""Makes the project's virtual environment and reruns a script inside it, using only the standard library.

A script must call `enter` before it imports anything from `game`, since the Python that starts it may have
none of the game's dependencies.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def enter(extra: str = "") -> None:
    """Install the project and an optional extra, then restart this script in the environment if need be."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this may be started by any Python
        sys.exit(f"Egg Zone needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    _install(extra)
    if Path(sys.prefix).resolve() == _VENV.resolve():
        return
    command = [str(_PYTHON), *sys.argv]
    if os.name != "nt":
        os.execv(_PYTHON, command)
    sys.exit(subprocess.call(command))  # on Windows, exec would hand the console back at once


def _install(extra: str) -> None:
    """Install whatever is missing or out of date. Progress goes to standard error, not standard output."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [_VENV / f"installed-{name}" for name in {"game", extra or "game"}]
    if _PYTHON.exists() and all(
        stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint for stamp in stamps
    ):
        return
    try:
        if not _PYTHON.exists():
            print(f"Making a virtual environment in {_VENV}", file=sys.stderr)
            venv.create(_VENV, clear=True, symlinks=os.name != "nt")
        subprocess.run([_PYTHON, "-m", "ensurepip"], capture_output=True, check=True)
        print("Installing what Egg Zone needs. This happens once, and takes a minute.", file=sys.stderr)
        pip = [str(_PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run(
            [*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Could not set up {_VENV}: {error}\n"
            "Check the network connection. On Debian and Ubuntu, also install the package python3-venv."
        )
    for stamp in stamps:
        stamp.write_text(fingerprint, encoding="utf-8")
