"""BattleScribe and New Recruit rosters. The layout is inferred from the game's data files."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from game.errors import InputError
from game.files.lists.mentions import Line, Listing, Mention, Section
from game.files.lists.names import Names, faction_of, stems
from game.files.reading import MAX_DEPTH, as_xml, is_archive, is_nested_over, unpacked
from game.rules.eggzone.catalogue import Faction

MAX_SELECTIONS = 5000

_SYSTEM = "6d58e2c7-f67a-3e19-7acf-5b8a58cf919c"
_BOOKKEEPING = {
    *("configuration", "commander costs", "auxiliary costs", "transport requirement"),
    *("drive on", "transport req", "holding"),
}
_COMMANDER = re.compile(r"\bCV\s*([1-6])\b", re.IGNORECASE)


def read_roster(path: Path, data: bytes, factions: Mapping[str, Faction]) -> Listing:
    root = as_xml(path, _the_roster(path, data) if is_archive(data) else data)
    if root.tag.rpartition("}")[2] != "roster":
        raise InputError(f"{path}: not a roster: it starts with <{root.tag.rpartition('}')[2]}>")
    _refuse_other_games(path, root)
    _refuse_if_huge(path, root)
    forces = list(root.iterfind(".//{*}force"))
    words = [force.get("catalogueName", "") for force in forces] + [
        *map(_name, root.iterfind(".//{*}selection"))
    ]
    names = Names(faction_of(" ".join(words), factions), factions.values())
    listing = Listing(_name(root), names.faction.name, _limit(root))
    for force in forces:
        section = Section(_name(force) or "Battlegroup")
        listing.sections.append(section)
        for selection in _children(force):
            listing.lines.append(line := Line(_name(selection) or "(no name)"))
            if _is_bookkeeping(selection) and not _children(selection):
                line.matched.append("Bookkeeping")
            elif _name(force).casefold() == "command cards":
                line.guessed.append("A card, left out: Egg Zone deals from a deck of its own")
            else:
                section.rows += [[[mention]] for mention in _mentions(selection, line, names, None)]
                line.matched += ["Bookkeeping"] * _is_bookkeeping(selection)
    return listing


def _the_roster(path: Path, data: bytes) -> bytes:
    found = [
        own for name, own in unpacked(path, data).items() if re.fullmatch(r"(?i)(?!__MACOSX).*\.ros", name)
    ]
    if len(found) != 1:
        raise InputError(f"{path}: the archive holds {len(found)} .ros files, and should hold one")
    return found[0]


def _refuse_other_games(path: Path, root: Element) -> None:
    system = root.get("gameSystemName", "").strip()
    if root.get("gameSystemId") == _SYSTEM or re.search(r"(?i)dropzone.*\bv?2\b", system):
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


def _mentions(selection: Element, line: Line, names: Names, owner: Mention | None) -> Iterator[Mention]:
    """A squad is a selection with its models below it, and weapons and a commander below those."""
    name = _name(selection)
    match = names.find(name)
    if _is_bookkeeping(selection):
        pass
    elif owner and (commander := _COMMANDER.search(name)):
        owner.commander = int(commander[1])
    elif owner and _is_a_model(selection, owner, names):
        _count(owner, selection)
    elif owner and owner.take_option(name):
        pass
    elif match and (not owner or names.exactly(name)):  # or a Sniper Rifle would be a Sniper
        owner = Mention.of(match, name, line)
        is_a_wrapper = any(_is_a_model(child, owner, names) for child in _children(selection))
        owner.squads, owner.models = (_number(selection), None) if is_a_wrapper else (1, _number(selection))
        yield owner
    elif not owner and not any(names.find(_name(child)) for child in _children(selection)):
        line.unmatched.append(name)
        line.advice += [f"It is a {faction} unit" for faction in [names.whose(name)] if faction]
        return
    elif owner and selection.get("type") in ("unit", "model"):
        line.unmatched.append(name)
    elif owner and stems(name) != stems("commander"):
        line.guessed.append(f"“{name}” is passed over")
    for child in _children(selection):
        yield from _mentions(child, line, names, owner)


def _count(owner: Mention, selection: Element) -> None:
    """BattleScribe gives the models of all the copies of a squad together."""
    number = _number(selection)
    owner.models = (owner.models or 0) + (number // owner.squads if number % owner.squads == 0 else number)


def _is_a_model(selection: Element, owner: Mention, names: Names) -> bool:
    name = _name(selection)
    match = names.find(name) if selection.get("type") == "model" else names.exactly(name)
    is_its_own = match is not None and owner.card in match.cards and not (match.ignored or match.options)
    return is_its_own or name.casefold() == owner.words.casefold()


def _is_bookkeeping(selection: Element) -> bool:
    return _name(selection).casefold() in _BOOKKEEPING


def _children(element: Element) -> list[Element]:
    return element.findall("{*}selections/{*}selection")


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
