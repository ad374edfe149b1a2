"""Printing for a person, or for a program."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from game.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


def report(as_json: bool, document: dict[str, Any], lines: Iterable[str]) -> None:
    print(json.dumps(document) if as_json else "\n".join(lines))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error
