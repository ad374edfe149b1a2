"""Starts Egg Zone from a checkout. The first run makes .venv and installs what the game needs."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parent / "tools"))
    import environment

    environment.enter()

    from game.cli import main

    main()
