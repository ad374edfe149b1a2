"""Printing for a person, or for a program."""

import json
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from game.files.writing import supersede, where_kept

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


def report(as_json: bool, document: dict[str, Any], lines: Iterable[str]) -> None:
    print(json.dumps(document) if as_json else "\n".join(lines))


def one_of(names: Collection[str], name: str, flag: str) -> str:
    if name.lower() not in names:
        raise typer.BadParameter(f"“{name}” is not one of: {', '.join(names)}", param_hint=flag)
    return name.lower()


def note(message: object) -> None:
    """Tell the user something on standard error, which leaves standard output to the result."""
    print(f"eggzone: {message}", file=sys.stderr)


def write_out(path: Path, data: bytes, as_json: bool = False) -> str:
    """Write a file that the user named, keeping any that it replaces. Gives the news to print.

    A JSON report has no room for that news, so a replaced file is then also noted on standard error.
    """
    kept = supersede(path, data)
    news = f"Wrote {path}{where_kept(kept)}"
    if kept and as_json:
        note(news)
    return news
