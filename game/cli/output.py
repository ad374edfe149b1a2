"""Printing a command's result, as text for a person or as JSON for a program."""

import json
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, Protocol

import typer

from game.files.writing import where_kept, write_keeping_old

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


class _CitesARule(Protocol):
    @property
    def rule(self) -> str: ...
    @property
    def text(self) -> str: ...


def report(as_json: bool, document: dict[str, Any], lines: Iterable[str]) -> None:
    """Print a result: the document if JSON was asked for, and otherwise the lines."""
    print(json.dumps(document) if as_json else "\n".join(lines))


def verdicts_as_json(verdicts: Iterable[_CitesARule]) -> list[dict[str, str]]:
    return [{"rule": verdict.rule, "message": verdict.text} for verdict in verdicts]


def one_of(names: Collection[str], name: str, flag: str) -> str:
    """Return a flag's value in lower case, or refuse it if it is not among the names."""
    if name.lower() not in names:
        raise typer.BadParameter(f"“{name}” is not one of: {', '.join(names)}", param_hint=flag)
    return name.lower()


def note(message: object) -> None:
    """Tell the user something on standard error, which leaves standard output to the result."""
    print(f"eggzone: {message}", file=sys.stderr)


def write_out(path: Path, data: bytes, as_json: bool = False) -> str:
    """Write a file that the user named, keeping any that it replaces, and return a message that says so.

    A JSON report has no room for that message, so a replaced file is then also noted on standard error.
    """
    kept = write_keeping_old(path, data)
    message = f"Wrote {path}{where_kept(kept)}"
    if kept and as_json:
        note(message)
    return message
