"""Printing for a person, or for a program."""

import json
from collections.abc import Collection, Iterable
from typing import Annotated, Any

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


def report(as_json: bool, document: dict[str, Any], lines: Iterable[str]) -> None:
    print(json.dumps(document) if as_json else "\n".join(lines))


def one_of(names: Collection[str], name: str, flag: str) -> str:
    if name.lower() not in names:
        raise typer.BadParameter(f"“{name}” is not one of: {', '.join(names)}", param_hint=flag)
    return name.lower()
