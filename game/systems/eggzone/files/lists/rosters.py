"""Reading BattleScribe and New Recruit rosters, as XML or JSON.

The layout is inferred from the game's data files.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.errors import InputError
from game.files.reading import (
    MAX_DEPTH,
    first_character,
    is_archive,
    is_nested_over,
    parse_json,
    parse_xml,
    unzip,
)
from game.systems.eggzone.files.lists.mentions import ListSection, ParsedList, ReportLine
from game.systems.eggzone.files.lists.names import UnitNames, faction_of
from game.systems.eggzone.files.lists.selections import Selection, SelectionReader
from game.systems.eggzone.rules.army.catalogue import Faction

MAX_SELECTIONS = 5000

_DROPZONE_V2_SYSTEM_ID = "6d58e2c7-f67a-3e19-7acf-5b8a58cf919c"


def is_roster(data: bytes) -> bool:
    """Return whether a file is XML, JSON or an archive, as a roster is and a typed list is not."""
    plain = data.replace(b"\0", b"")
    if first_character(data) == b"<":
        return b"<?xml" in plain or b"<roster" in plain
    return is_archive(data) or (first_character(data) == b"{" and bool(re.search(rb'"\s*:', plain)))


def is_json_roster(data: bytes) -> bool:
    """Return whether some JSON is a roster, and not a map or a save."""
    return bool(re.match(rb'\W*\{\s*"roster"\s*:', data[:1000].replace(b"\0", b"")))


def read_roster(path: Path, data: bytes, factions: Mapping[str, Faction]) -> ParsedList:
    """Parse a roster, as XML, zipped XML or JSON. Raise `InputError` if it is another game's or edition's."""
    if first_character(data) == b"{" or path.suffix.lower() == ".json":
        root = _from_json(path, parse_json(path, data))
    else:
        root = parse_xml(path, _roster_in_archive(path, data) if is_archive(data) else data)
    if root.tag.rpartition("}")[2] != "roster":
        raise InputError(f"{path}: not a roster: it starts with <{root.tag.rpartition('}')[2]}>")
    _refuse_other_games(path, root)
    _refuse_if_huge(path, root)
    forces = list(root.iterfind(".//{*}force"))
    names = UnitNames(_faction(root, forces, factions), factions.values())
    parsed, reader = ParsedList(_name(root), names.faction.name, _limit(root)), SelectionReader(names)
    for force in forces:
        section = ListSection(_name(force) or "Battlegroup")
        parsed.sections.append(section)
        for selection in _selections(force):
            parsed.lines.append(line := ReportLine(selection.name or "(no name)"))
            if section.name.casefold() == "command cards":
                selection = Selection(section.name)
            section.rows += [[[mention]] for mention in reader.read(selection, line)]
    reader.finish(parsed)
    return parsed


def _from_json(path: Path, data: Any) -> Element:
    """Turn New Recruit's JSON into the equivalent XML. It has a list for each element that holds others."""

    def element(tag: str, fields: dict[str, Any], depth: int) -> Element:
        if depth > MAX_DEPTH:
            raise InputError(f"{path}: nested more than {MAX_DEPTH} deep")
        made = Element(
            tag, {key: str(value) for key, value in fields.items() if isinstance(value, str | int | float)}
        )
        for key in ("forces", "selections", "costLimits"):
            items = fields.get(key) or []
            if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
                raise InputError(f"{path}: “{key}” of “{_name(made)}” must be a list of objects")
            SubElement(made, key).extend([element(key.removesuffix("s"), item, depth + 1) for item in items])
        return made

    if not isinstance(data, dict) or not isinstance(data.get("roster"), dict):
        raise InputError(f"{path}: not a New Recruit roster: it has no “roster”")
    return element("roster", data["roster"], 0)


def _faction(root: Element, forces: list[Element], factions: Mapping[str, Faction]) -> Faction:
    catalogues = (force.get("catalogueName", "").strip() for force in forces)
    if stated := next((factions[name] for name in catalogues if name in factions), None):
        return stated
    words = [force.get("catalogueName", "") for force in forces]
    return faction_of(" ".join([*words, *map(_name, root.iterfind(".//{*}selection"))]), factions)


def _roster_in_archive(path: Path, data: bytes) -> bytes:
    found = [
        member for name, member in unzip(path, data).items() if re.fullmatch(r"(?i)(?!__MACOSX).*\.ros", name)
    ]
    if len(found) != 1:
        raise InputError(f"{path}: the archive holds {len(found)} .ros files, and should hold one")
    return found[0]


def _refuse_other_games(path: Path, root: Element) -> None:
    system = root.get("gameSystemName", "").strip()
    if root.get("gameSystemId") == _DROPZONE_V2_SYSTEM_ID or re.search(r"(?i)dropzone.*\bv?2\b", system):
        return
    if "dropzone" in system.casefold():
        raise InputError(
            f"{path}: “{system}” is another edition's data, such as V1. Egg Zone uses V2's figures"
        )
    if system or root.get("gameSystemId"):
        raise InputError(
            f"{path}: a roster for “{system or 'another game'}”, and not for Dropzone Commander V2"
        )


def _refuse_if_huge(path: Path, root: Element) -> None:
    selections = len(root.findall(".//{*}selection")) + len(root.findall(".//{*}force"))
    if is_nested_over(root, MAX_DEPTH) or selections > MAX_SELECTIONS:
        raise InputError(
            f"{path}: too large (over {MAX_SELECTIONS} selections, or nested over {MAX_DEPTH} deep)"
        )


def _selections(parent: Element) -> list[Selection]:
    children = parent.findall("{*}selections/{*}selection")
    return [Selection(_name(child), _number(child), _selections(child)) for child in children]


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())[:200]


def _number(selection: Element) -> int:
    found = re.match(r"\s*(\d{1,4})", selection.get("number", ""))
    return max(int(found[1]), 1) if found else 1


def _limit(root: Element) -> int | None:
    found = (
        re.match(r"\d{1,5}", limit.get("value", "")) for limit in root.iterfind("{*}costLimits/{*}costLimit")
    )
    return max((int(value[0]) for value in found if value), default=0) or None
