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
from game.files.reading import named, shaped
from game.folders import bundled
from game.records import replace
from game.systems.skirmish.files.heading import Name, plain
from game.systems.zone_mortalis.files.factions import faction_named
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.rules.army.forces import DREADNOUGHT, Model, Profile, Weapon, WeaponType

FORMAT = 1
MOST_ENTRIES = 200  # profiles, or weapons, in one file
MOST_WEAPONS = 8  # on one model

WeaponNames = Annotated[tuple[str, ...], Meta(max_length=MOST_WEAPONS)]
Definitions = Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_ENTRIES)]

T = TypeVar("T", Profile, Weapon)

_AMOUNT = "a number or dice, such as 2, “D3” or “2D6”"
_FORMS = {"shots": _AMOUNT, "damage": _AMOUNT, "strength": "a number, or “user”, “+1” or “x2”"}


class Armoury(Struct, frozen=True, forbid_unknown_fields=True):
    """Definitions as a file gives them."""

    profiles: Definitions = ()
    weapons: Definitions = ()


class _Label(Struct):
    """The keys of a definition that are not figures."""

    name: Name
    like: str = ""
    note: str = ""
    faction: str | None = None
    weapons: WeaponNames | None = None


@dataclass(frozen=True)
class Catalogue:
    profiles: dict[str, Profile] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    kits: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each profile's usual weapons
    factions: dict[str, str] = field(default_factory=dict)  # by profile
    notes: dict[Profile | Weapon, str] = field(default_factory=dict)  # on where the figures come from

    def model(self, profile: str, weapons: Sequence[str] | None = None, place: str = "") -> Model:
        """With its usual weapons, unless others are named."""
        own = named(self.profiles, profile, f"{place}profile")
        names = self.kits[own.name] if weapons is None else weapons
        return Model(own, tuple(named(self.weapons, name, f"{place}weapon") for name in names))

    def extended(self, armoury: Armoury, path: Path) -> "Catalogue":
        """A definition starts from the entry that it is `like`, or else from any of its own name."""
        new = Catalogue(*(dict(part) for part in vars(self).values()))
        for data, label, place in _labelled(armoury.weapons, "weapon", path):
            weapon, _ = _define(new.weapons, Weapon, label, _weapon_figures(data, place), place)
            if weapon.type is not WeaponType.MELEE and not weapon.range:
                raise InputError(f"{place}: it needs a range, unless its type is melee")
            new.notes[weapon] = label.note
        for data, label, place in _labelled(armoury.profiles, "profile", path):
            profile, parent = _define(new.profiles, Profile, label, _profile_figures(data), place)
            new.profiles[profile.name] = profile = _portrayed(profile)
            kit = new.kits.get(parent, ()) if label.weapons is None else label.weapons
            new.kits[profile.name] = tuple(named(new.weapons, own, f"{place}: weapon").name for own in kit)
            new.factions[profile.name] = faction_named(label.faction or new.factions.get(parent, ""))
            new.notes[profile] = label.note
        return new


@cache
def catalogue() -> Catalogue:
    """The game's own."""
    path = bundled("assets", "zone-mortalis", "catalogue.toml")
    return Catalogue().extended(shaped(path, HEADING.read_body(path, "catalogue", FORMAT), Armoury), path)


def _labelled(
    definitions: Definitions, noun: str, path: Path
) -> Iterator[tuple[dict[str, Any], _Label, str]]:
    """Each with its place, for a refusal."""
    seen = set()
    for i, data in enumerate(definitions):
        label = shaped(f"{path}: {noun}s {i + 1}", data, _Label)
        place = f"{path}: {noun} “{label.name}”"
        if _folded(label.name) in seen:
            raise InputError(f"{place}: it is defined twice")
        seen.add(_folded(label.name))
        yield data, label, place


def _define(
    known: dict[str, T], shape: type[T], label: _Label, figures: Mapping[str, Any], place: str
) -> tuple[T, str]:
    """Enter one. Also gives the name of the entry that it started from, if any."""
    name = " ".join(label.name.split())
    name = next((own for own in known if _folded(own) == _folded(name)), name)
    parent = named(known, label.like, f"{place}: like") if label.like else known.get(name)
    inherited = msgspec.to_builtins(parent) if parent else {}
    try:
        known[name] = shaped(place, {**inherited, **figures, "name": name}, shape)
    except InputError as error:
        key = re.search(r"(\w+): Expected `str` matching regex", str(error))
        if key and key[1] in _FORMS:
            raise InputError(f"{place}: {key[1]}: expected {_FORMS[key[1]]}") from error
        raise
    return known[name], parent.name if parent else ""


def _portrayed(profile: Profile) -> Profile:
    """Art that the game lacks is no reason to refuse a force, so a plain figure stands in."""
    wanted, usual = profile.art.lower(), "zm-dreadnought" if DREADNOUGHT in profile.keywords else "zm-trooper"
    art = next((name for name in (f"zm-{wanted}", wanted) if name in _art()), usual)
    return replace(profile, art=art)


@cache
def _art() -> set[str]:
    return {path.stem for path in bundled("assets", "art").glob("*.svg")}


def _folded(name: str) -> str:
    return " ".join(name.replace("'", "’").casefold().split())


def _figures(data: Mapping[str, Any], *labels: str) -> dict[str, Any]:
    """Numbers may be written as a datasheet prints them: 3+, 6″, −1 or 32 mm."""
    return {
        key: re.sub(r"(?<=\d)\s*(\+|[\"″”]|mm)$", "", re.sub("[−–]", "-", value.strip()))
        if isinstance(value, str)
        else value
        for key, value in data.items()
        if key not in ("like", "note", *labels)
    }


def _profile_figures(data: Mapping[str, Any]) -> dict[str, Any]:
    figures = _figures(data, "faction", "weapons")
    keywords = figures.get("keywords")
    if isinstance(keywords, str | list):
        words = keywords.split(",") if isinstance(keywords, str) else keywords
        figures["keywords"] = [plain(word) if isinstance(word, str) else word for word in words]
    if figures.get("invulnerable") == 0:  # TOML has no null with which to take one away
        figures["invulnerable"] = None
    return figures


def _weapon_figures(data: Mapping[str, Any], place: str) -> dict[str, Any]:
    figures = _figures(data)
    for key in _FORMS.keys() & figures.keys():
        text = str(figures[key]).replace(" ", "").removesuffix(".0")
        figures[key] = text.lower().replace("×", "x") if key == "strength" else text.upper()
    if "type" in figures:
        types = {own.value: own.value for own in WeaponType}
        figures["type"] = named(types, plain(str(figures["type"])), f"{place}: type")
    return figures
