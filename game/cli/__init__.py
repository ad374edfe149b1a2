"""The `eggzone` command, which opens the window or runs one subcommand."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from game.cli.output import note
from game.cli.play import play
from game.errors import InputError, InputWarning


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its banner would break --json
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a code page that has no ″ or −.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if arguments is None:
        arguments = sys.argv[1:]
    try:
        with warnings.catch_warnings(action="default", category=InputWarning):
            warnings.showwarning = lambda message, *_, **__: note(message)
            if arguments:
                from game.cli.parser import run_command  # here, so that the window starts without it

                run_command(arguments)
            else:
                play()
    except InputError as error:
        note(error)
        sys.exit(1)
