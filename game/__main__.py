"""Lets `python -m game` run the `eggzone` command."""

from game.cli import main

if __name__ == "__main__":
    main()
