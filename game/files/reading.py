"""Reading files as people really save them. A bad file raises `InputError`, with the place and the cause."""

import difflib
import io
import json
import re
import tomllib
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, TreeBuilder
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from game.errors import InputError
from game.files.decoding import decode

MAX_BYTES = 20_000_000
MAX_DEPTH = 40
MAX_MEMBERS = 1000

# Advice for a TOML error, by the text at which the parser stopped.
_TOML_ADVICE = {
    ("“", "”", "\u2018", "’"): "Quotation marks must be straight ones",
    ("True", "False"): "Write true and false in lower case",
}

T = TypeVar("T")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: too large (over {MAX_BYTES // 1_000_000} MB)")
    return data


def read_text(path: Path) -> str:
    return decode_text(path, read_bytes(path))


def decode_text(path: Path, data: bytes) -> str:
    """Decode a text file's bytes, with plain newlines. `path` is for error messages."""
    text = decode(path, data).replace("\r\n", "\n").replace("\r", "\n").strip("\x1a")
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text


def first_character(data: bytes) -> bytes:
    """Return the first byte after any byte order mark and white space, which tells XML from JSON."""
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]


def parse_xml(path: Path, data: bytes, builder: TreeBuilder | None = None) -> Element:
    """Parse an XML file's bytes, and return its root. The parser finds the encoding."""
    if not first_character(data):
        raise InputError(f"{path}: the file is empty")
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise InputError(f"{path}: XML entities are not allowed")
    if b"\0" not in data:  # in UTF-16, these bytes are parts of ordinary letters
        data = re.sub(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]", b" ", data).lstrip()
    try:
        return ElementTree.fromstring(data, ElementTree.XMLParser(target=builder or TreeBuilder()))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(
            f"{path}: not well-formed XML, as a {path.suffix} file must be: {error}. "
            "If it looks right in an editor, save it as UTF-8"
        ) from error


def is_nested_over(root: Element, depth: int) -> bool:
    level = [root]
    for _ in range(depth):
        level = [child for parent in level for child in parent]
    return bool(level)


def unzip(path: Path, data: bytes) -> dict[str, bytes]:
    """Return the files in a ZIP archive, by name. Their stated sizes are checked, and never read past."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise InputError(f"{path}: too large (over {MAX_MEMBERS} files inside)")
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise InputError(f"{path}: too large (over {MAX_BYTES // 1_000_000} MB unpacked)")
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise InputError(f"{path}: packed by an unusual method. Zip it again with the standard one")
            return {member.filename: archive.open(member).read(member.file_size) for member in members}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: a damaged or locked archive: {error}") from error


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def look_up(known: Mapping[str, T], name: str, place: str) -> T:
    """Look up a name in any letter case, or raise `InputError` with a suggestion.

    `place` starts the error message, and says what kind of name it is.
    """
    folded = {key.replace("'", "’").casefold(): key for key in known}
    wanted = " ".join(name.replace("'", "’").split()).casefold()
    if wanted in folded:
        return known[folded[wanted]]
    close = [key for key in folded if wanted in key] or difflib.get_close_matches(wanted, folded, 1)
    choices = f"The game has: {', '.join(known) or 'none'}." if len(known) <= 12 else ""
    advice = f"Did you mean “{folded[close[0]]}”?" if close else choices
    raise InputError(f"{place} “{name}” is not known. {advice}".strip())


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text := read_text(path).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :] if place else ""
        advice = next((f". {words}" for start, words in _TOML_ADVICE.items() if rest.startswith(start)), "")
        raise InputError(f"{path}: not valid TOML: {_cause(error)}{advice}") from error


def read_json(path: Path) -> Any:
    return parse_json(path, read_bytes(path))


def parse_json(path: Path, data: bytes) -> Any:
    try:
        return json.loads(decode_text(path, data))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {_cause(error)}") from error


def validate(path: Path | str, data: Any, shape: type[T]) -> T:
    """Convert parsed data to a type, or raise `InputError` with the place that is wrong, counting from 1."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        cause = "it is empty" if cause.endswith(r"matching regex '\\S'") else cause
        if unknown := re.search(r"unknown field `(.*)`", cause):
            cause += _suggested_key(unknown[1], shape)
        place = re.sub(
            r"\[(\d+)]", lambda index: f" {int(index[1]) + 1}", place.replace("[...]", "").strip("`$.")
        ).replace(".", ", ")
        raise InputError(f"{path}: {place + ': ' if place else ''}{cause}") from error


def refuse_if_newer(path: Path, version: object, known: int, noun: str) -> None:
    """Raise `InputError` if a file's format `version` is later than the `known` one."""
    if isinstance(version, int) and version > known:
        raise InputError(
            f"{path}: written for a newer Egg Zone ({noun} format {version}; this one reads {known})"
        )


def lower_keys(path: Path, data: Any, depth: int = 0) -> Any:
    """Return data with its keys in lower case. This suits formats whose keys are all chosen by the game."""
    if depth > MAX_DEPTH:
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep")
    if isinstance(data, dict):
        return {key.strip().lower(): lower_keys(path, value, depth + 1) for key, value in data.items()}
    return [lower_keys(path, item, depth + 1) for item in data] if isinstance(data, list) else data


def _suggested_key(key: str, shape: type) -> str:
    """Return a sentence that offers the nearest key that this kind of file has, or ""."""
    tables = msgspec.json.schema(shape).get("$defs", {}).values()
    keys = sorted({known for table in tables for known in table.get("properties", ())} - {key})
    return "".join(f". Did you mean `{close}`?" for close in difflib.get_close_matches(key[:80], keys, 1))


def _cause(error: Exception) -> str:
    return "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
