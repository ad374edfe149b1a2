"""Profiles and weapons by name: the game's own, and any that a force file adds or changes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import look_up, validate
from game.folders import bundled_path
from game.records import replace
from game.systems.skirmish.files.heading import Name, normalise_term
from game.systems.zone_mortalis.files.factions import faction_named
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.rules.army.forces import DREADNOUGHT, Model, Profile, Weapon, WeaponType

FORMAT = 1
MAX_DEFINITIONS = 200  # profiles, or weapons, in one file
MAX_WEAPONS = 8  # on one model

WeaponNames = Annotated[tuple[str, ...], Meta(max_length=MAX_WEAPONS)]
Definitions = Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_DEFINITIONS)]

T = TypeVar("T", Profile, Weapon)

_AMOUNT = "a number or dice, such as 2, “D3” or “2D6”"
_EXPECTED_FORMS = {"shots": _AMOUNT, "damage": _AMOUNT, "strength": "a number, or “user”, “+1” or “x2”"}


class Armoury(Struct, frozen=True, forbid_unknown_fields=True):
    """The profiles and weapons that a file defines, just as it gives them."""

    profiles: Definitions = ()
    weapons: Definitions = ()


class _DefinitionHeader(Struct):
    """The keys of a definition that are not stats."""

    name: Name
    like: str = ""
    note: str = ""
    faction: str | None = None
    weapons: WeaponNames | None = None


@dataclass(frozen=True)
class Catalogue:
    """The profiles and weapons that a force may use, by name. `catalogue` returns the game's."""

    profiles: dict[str, Profile] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    usual_weapons: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by the profile's name
    factions: dict[str, str] = field(default_factory=dict)  # each profile's faction
    notes: dict[Profile | Weapon, str] = field(default_factory=dict)  # where each one's stats come from

    def model(self, profile: str, weapons: Sequence[str] | None = None, place: str = "") -> Model:
        """Return a model of a profile, with its usual weapons unless others are named."""
        found = look_up(self.profiles, profile, f"{place}profile")
        names = self.usual_weapons[found.name] if weapons is None else weapons
        return Model(found, tuple(look_up(self.weapons, name, f"{place}weapon") for name in names))

    def extended(self, armoury: Armoury, path: Path) -> "Catalogue":
        """Return a copy with an armoury's definitions added.

        A definition starts from the entry that it is `like`, or else from any entry of the same name.
        """
        new = Catalogue(*(dict(part) for part in vars(self).values()))
        for data, header, place in _named_definitions(armoury.weapons, "weapon", path):
            weapon, _ = _define(new.weapons, Weapon, header, _weapon_stats(data, place), place)
            if weapon.type is not WeaponType.MELEE and not weapon.range:
                raise InputError(f"{place}: it needs a range, unless its type is melee")
            new.notes[weapon] = header.note
        for data, header, place in _named_definitions(armoury.profiles, "profile", path):
            profile, parent = _define(new.profiles, Profile, header, _profile_stats(data), place)
            new.profiles[profile.name] = profile = _with_known_art(profile)
            weapon_names = new.usual_weapons.get(parent, ()) if header.weapons is None else header.weapons
            new.usual_weapons[profile.name] = tuple(
                look_up(new.weapons, name, f"{place}: weapon").name for name in weapon_names
            )
            new.factions[profile.name] = faction_named(header.faction or new.factions.get(parent, ""))
            new.notes[profile] = header.note
        return new


@cache
def catalogue() -> Catalogue:
    """Return the catalogue that comes with the game."""
    path = bundled_path("assets", "zone-mortalis", "catalogue.toml")
    return Catalogue().extended(validate(path, HEADING.read_body(path, "catalogue", FORMAT), Armoury), path)


def _named_definitions(
    definitions: Definitions, noun: str, path: Path
) -> Iterator[tuple[dict[str, Any], _DefinitionHeader, str]]:
    """Yield each definition with its header and its place for error messages. Refuse a repeated name."""
    seen = set()
    for i, data in enumerate(definitions):
        header = validate(f"{path}: {noun}s {i + 1}", data, _DefinitionHeader)
        place = f"{path}: {noun} “{header.name}”"
        if _folded(header.name) in seen:
            raise InputError(f"{place}: it is defined twice")
        seen.add(_folded(header.name))
        yield data, header, place


def _define(
    known: dict[str, T], shape: type[T], header: _DefinitionHeader, stats: Mapping[str, Any], place: str
) -> tuple[T, str]:
    """Add a definition to `known`. Return it, and the name of the entry that it started from, if any."""
    name = " ".join(header.name.split())
    name = next((other for other in known if _folded(other) == _folded(name)), name)
    parent = look_up(known, header.like, f"{place}: like") if header.like else known.get(name)
    inherited = msgspec.to_builtins(parent) if parent else {}
    try:
        known[name] = validate(place, {**inherited, **stats, "name": name}, shape)
    except InputError as error:
        key = re.search(r"(\w+): Expected `str` matching regex", str(error))
        if key and key[1] in _EXPECTED_FORMS:
            raise InputError(f"{place}: {key[1]}: expected {_EXPECTED_FORMS[key[1]]}") from error
        raise
    return known[name], parent.name if parent else ""


def _with_known_art(profile: Profile) -> Profile:
    """Give a profile the default art if the game lacks what it names. That is no reason to refuse it."""
    wanted, usual = profile.art.lower(), "zm-dreadnought" if DREADNOUGHT in profile.keywords else "zm-trooper"
    art = next((name for name in (f"zm-{wanted}", wanted) if name in _art_names()), usual)
    return replace(profile, art=art)


@cache
def _art_names() -> set[str]:
    return {path.stem for path in bundled_path("assets", "art").glob("*.svg")}


def _folded(name: str) -> str:
    return " ".join(name.replace("'", "’").casefold().split())


def _stats(data: Mapping[str, Any], *header_keys: str) -> dict[str, Any]:
    """Return a definition's stats, without the marks that a datasheet prints: 3+, 6″, −1 or 32 mm."""
    return {
        key: re.sub(r"(?<=\d)\s*(\+|[\"″”]|mm)$", "", re.sub("[−–]", "-", value.strip()))
        if isinstance(value, str)
        else value
        for key, value in data.items()
        if key not in ("like", "note", *header_keys)
    }


def _profile_stats(data: Mapping[str, Any]) -> dict[str, Any]:
    stats = _stats(data, "faction", "weapons")
    keywords = stats.get("keywords")
    if isinstance(keywords, str | list):
        words = keywords.split(",") if isinstance(keywords, str) else keywords
        stats["keywords"] = [normalise_term(word) if isinstance(word, str) else word for word in words]
    if stats.get("invulnerable") == 0:  # TOML has no null with which to take one away
        stats["invulnerable"] = None
    return stats


def _weapon_stats(data: Mapping[str, Any], place: str) -> dict[str, Any]:
    stats = _stats(data)
    for key in _EXPECTED_FORMS.keys() & stats.keys():
        text = str(stats[key]).replace(" ", "").removesuffix(".0")
        stats[key] = text.lower().replace("×", "x") if key == "strength" else text.upper()
    if "type" in stats:
        types = {kind.value: kind.value for kind in WeaponType}
        stats["type"] = look_up(types, normalise_term(str(stats["type"])), f"{place}: type")
    return stats
