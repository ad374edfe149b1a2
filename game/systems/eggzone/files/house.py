"""The units and the deck in use: the game's own, under whatever house data the player has loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import InputError
from game.files.reading import read_json, read_toml, refuse_if_newer, shaped
from game.files.watching import stamp_of
from game.files.writing import set_aside, supersede
from game.folders import bundled, personal
from game.systems.eggzone.rules.army.catalogue import CardOption, CardWeapon, Faction, UnitCard
from game.systems.eggzone.rules.state.command_cards import CommandCard

FORMAT = 1
CREDIT = "Unit figures from the fan-kept data at github.com/alexstratford/dropzone-commander-v2"


@dataclass(frozen=True)
class Figures:
    factions: dict[str, Faction]
    deck: tuple[CommandCard, ...]

    @property
    def cards(self) -> dict[tuple[str, str], UnitCard]:
        """By faction and name."""
        return {(name, card.name): card for name, faction in self.factions.items() for card in faction.units}

    @classmethod
    def of(cls, cards: dict[tuple[str, str], UnitCard], deck: tuple[CommandCard, ...]) -> "Figures":
        units: dict[str, list[UnitCard]] = {}
        for (faction, _), card in cards.items():
            units.setdefault(faction, []).append(card)
        return cls({name: Faction(name, tuple(own)) for name, own in units.items()}, deck)

    def changes_from(self, other: "Figures") -> list[str]:
        before = other.cards
        lines = [
            f"{key[0]}, {key[1]}: "
            + (
                _differences(before[key], card)
                if key in before
                else "added" + ", with no weapons" * (not card.weapons)
            )
            for key, card in self.cards.items()
            if card != before.get(key)
        ]
        if self.deck != other.deck:
            free = sum(
                any(own and isinstance(own, str) for own in (card.anywhere, card.sphere))
                for card in self.deck
            )
            lines.append(
                f"Cards in the deck: {len(self.deck)}. With free text, for the players to carry out: {free}"
            )
        return lines


class _Deck(Struct, forbid_unknown_fields=True):
    cards: tuple[CommandCard, ...]


class _HouseFile(Struct, forbid_unknown_fields=True):
    """Only what differs from the game's own, so that the rest takes later corrections."""

    format: int
    factions: tuple[Faction, ...]
    deck: tuple[CommandCard, ...] | None


@cache
def standard() -> Figures:
    units = [
        bundled("assets", "units", f"{name}.toml")
        for name in ("ucm", "scourge", "phr", "shaltari", "resistance")
    ]
    deck = bundled("assets", "cards", "standard.toml")
    factions = [shaped(path, read_toml(path), Faction) for path in units]
    return Figures(
        {faction.name: faction for faction in factions}, shaped(deck, read_toml(deck), _Deck).cards
    )


def house_path() -> Path:
    return personal("house.json")


def in_use() -> Figures:
    return _read_house(house_path(), stamp) if (stamp := stamp_of(house_path())) else standard()


def keep(figures: Figures) -> None:
    """Make these the figures in use. The house data that they replace is set aside."""
    own = standard().cards
    changed = Figures.of({key: card for key, card in figures.cards.items() if card != own.get(key)}, ())
    house = _HouseFile(
        FORMAT, tuple(changed.factions.values()), None if figures.deck == standard().deck else figures.deck
    )
    if figures != standard():
        supersede(house_path(), msgspec.json.format(msgspec.json.encode(house)))
    elif house_path().exists():
        set_aside(house_path())


@lru_cache(maxsize=1)
def _read_house(path: Path, stamp: tuple[int, ...]) -> Figures:
    try:
        data = read_json(path)
        refuse_if_newer(path, data.get("format") if isinstance(data, dict) else None, FORMAT, "house data")
        house = shaped(path, data, _HouseFile)
    except InputError as error:
        raise InputError(f"{error}\nMend the file, or set it aside with `eggzone house clear`.") from error
    changed = {(faction.name, card.name): card for faction in house.factions for card in faction.units}
    return Figures.of(standard().cards | changed, standard().deck if house.deck is None else house.deck)


def _differences(before: Struct, after: Struct) -> str:
    parts = []
    for name in before.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old != new and name in ("weapons", "options"):
            parts += _fitting_differences(old, new) or [f"{name} in another order"]
        elif old != new and not (name == "own_price" and parts):
            parts.append(f"{name.replace('_', ' ')} {_shown(old)} → {_shown(new)}")
    return ", ".join(parts)


def _fitting_differences(
    old: Sequence[CardWeapon | CardOption], new: Sequence[CardWeapon | CardOption]
) -> list[str]:
    parts, left = [], list(old)
    for own in new:
        if (same := next((was for was in left if was.name == own.name), None)) is None:
            parts.append(f"gains {own.name}")
        else:
            left.remove(same)
            parts += [f"{own.name} {_differences(same, own)}"] * (same != own)
    return parts + [f"loses {own.name}" for own in left]


def _shown(value: object) -> str:
    if isinstance(value, dict | tuple):
        parts = (
            [f"{size} {kind}" for kind, size in value.items()] if isinstance(value, dict) else map(str, value)
        )
        return " & ".join(parts) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, int | float) else str(value or "none")
