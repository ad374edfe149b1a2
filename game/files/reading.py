"""Reading text as people really save it, and refusing it with a place and a cause."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.errors import InputError

MAX_BYTES = 20_000_000
MAX_DEPTH = 40

T = TypeVar("T")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: too large (over {MAX_BYTES // 1_000_000} MB)")
    text = _decoded(data).replace("\r\n", "\n").replace("\r", "\n").strip("\x1a")
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {_cause(error)}") from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {_cause(error)}") from error


def shaped(path: Path, data: Any, shape: type[T]) -> T:
    """Data as a type, or a refusal that says where it differs, counting from 1."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        place = re.sub(r"\[(\d+)]", lambda index: f" {int(index[1]) + 1}", place.strip("`$.")).replace(
            ".", ", "
        )
        raise InputError(f"{path}: {place + ': ' if place else ''}{cause}") from error


def refuse_if_newer(path: Path, version: object, known: int, noun: str) -> None:
    if isinstance(version, int) and version > known:
        raise InputError(
            f"{path}: written for a newer Egg Zone ({noun} format {version}; this one reads {known})"
        )


def lower_keys(path: Path, data: Any, depth: int = 0) -> Any:
    """Keys in any letter case, for formats whose keys are all our own."""
    if depth > MAX_DEPTH:
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep")
    if isinstance(data, dict):
        return {key.strip().lower(): lower_keys(path, value, depth + 1) for key, value in data.items()}
    return [lower_keys(path, item, depth + 1) for item in data] if isinstance(data, list) else data


def _decoded(data: bytes) -> str:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # what Windows editors call ANSI


def _cause(error: Exception) -> str:
    return "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
