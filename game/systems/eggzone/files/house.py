"""The units and the deck in use: the game's, with whatever house data the player has loaded on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import InputError
from game.files.reading import read_json, read_toml, refuse_if_newer, validate
from game.files.watching import stamp_of
from game.files.writing import move_to_old, write_keeping_old
from game.folders import bundled_path, user_path
from game.systems.eggzone.rules.army.catalogue import CardOption, CardWeapon, Faction, UnitCard
from game.systems.eggzone.rules.state.command_cards import CommandCard

FORMAT = 1
CREDIT = "Unit figures from the fan-kept data at github.com/alexstratford/dropzone-commander-v2"


@dataclass(frozen=True)
class GameData:
    """Every faction's units, and the deck of command cards. `data_in_use` returns those to play with."""

    factions: dict[str, Faction]
    deck: tuple[CommandCard, ...]

    @property
    def cards(self) -> dict[tuple[str, str], UnitCard]:
        """Every unit, by its faction and name."""
        return {(name, card.name): card for name, faction in self.factions.items() for card in faction.units}

    @classmethod
    def of(cls, cards: dict[tuple[str, str], UnitCard], deck: tuple[CommandCard, ...]) -> "GameData":
        """Build the figures from units that are keyed by faction and name."""
        units: dict[str, list[UnitCard]] = {}
        for (faction, _), card in cards.items():
            units.setdefault(faction, []).append(card)
        return cls({name: Faction(name, tuple(faction_units)) for name, faction_units in units.items()}, deck)

    def changes_from(self, other: "GameData") -> list[str]:
        """Describe how these figures differ from others, with a line for each unit and one for the deck."""
        before = other.cards
        lines = []
        for (faction, name), card in self.cards.items():
            old = before.get((faction, name))
            if old is None:
                lines.append(f"{faction}, {name}: {'added' if card.weapons else 'added, with no weapons'}")
            elif card != old:
                lines.append(f"{faction}, {name}: {_differences(old, card)}")
        if self.deck != other.deck:
            free = sum(
                any(effect and isinstance(effect, str) for effect in (card.anywhere, card.sphere))
                for card in self.deck
            )
            lines.append(
                f"Cards in the deck: {len(self.deck)}. With free text, for the players to carry out: {free}"
            )
        return lines


class _Deck(Struct, forbid_unknown_fields=True):
    cards: tuple[CommandCard, ...]


class _HouseFile(Struct, forbid_unknown_fields=True):
    """The saved house data. It has only what differs from the game's, so the rest gets later corrections."""

    format: int
    factions: tuple[Faction, ...]
    deck: tuple[CommandCard, ...] | None


@cache
def standard_data() -> GameData:
    """Return the figures that come with the game."""
    units = [
        bundled_path("assets", "units", f"{name}.toml")
        for name in ("ucm", "scourge", "phr", "shaltari", "resistance")
    ]
    deck = bundled_path("assets", "cards", "standard.toml")
    factions = [validate(path, read_toml(path), Faction) for path in units]
    return GameData(
        {faction.name: faction for faction in factions}, validate(deck, read_toml(deck), _Deck).cards
    )


def house_path() -> Path:
    return user_path("house.json")


def data_in_use() -> GameData:
    """Return the figures to play with: the standard ones, with any house data on top."""
    return _read_house(house_path(), stamp) if (stamp := stamp_of(house_path())) else standard_data()


def save_house_data(game_data: GameData) -> None:
    """Make these the figures in use. The house data that they replace is set aside."""
    standard_cards = standard_data().cards
    changed = GameData.of(
        {key: card for key, card in game_data.cards.items() if card != standard_cards.get(key)}, ()
    )
    house = _HouseFile(
        FORMAT,
        tuple(changed.factions.values()),
        None if game_data.deck == standard_data().deck else game_data.deck,
    )
    if game_data != standard_data():
        write_keeping_old(house_path(), msgspec.json.format(msgspec.json.encode(house)))
    elif house_path().exists():
        move_to_old(house_path())


@lru_cache(maxsize=1)
def _read_house(path: Path, stamp: tuple[int, ...]) -> GameData:
    """Read the house data. `stamp` is only for the cache, so that a changed file is read again."""
    try:
        data = read_json(path)
        refuse_if_newer(path, data.get("format") if isinstance(data, dict) else None, FORMAT, "house data")
        house = validate(path, data, _HouseFile)
    except InputError as error:
        raise InputError(f"{error}\nMend the file, or set it aside with `eggzone house clear`.") from error
    changed = {(faction.name, card.name): card for faction in house.factions for card in faction.units}
    return GameData.of(
        standard_data().cards | changed, standard_data().deck if house.deck is None else house.deck
    )


def _differences(before: Struct, after: Struct) -> str:
    parts = []
    for name in before.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old != new and name in ("weapons", "options"):
            parts += _equipment_differences(old, new) or [f"{name} in another order"]
        elif old != new and not (name == "own_price" and parts):
            parts.append(f"{name.replace('_', ' ')} {_value_text(old)} → {_value_text(new)}")
    return ", ".join(parts)


def _equipment_differences(
    old: Sequence[CardWeapon | CardOption], new: Sequence[CardWeapon | CardOption]
) -> list[str]:
    parts, left = [], list(old)
    for item in new:
        if (same := next((was for was in left if was.name == item.name), None)) is None:
            parts.append(f"gains {item.name}")
        else:
            left.remove(same)
            if same != item:
                parts.append(f"{item.name} {_differences(same, item)}")
    return parts + [f"loses {item.name}" for item in left]


def _value_text(value: object) -> str:
    if isinstance(value, dict | tuple):
        parts = (
            [f"{size} {kind}" for kind, size in value.items()] if isinstance(value, dict) else map(str, value)
        )
        return " & ".join(parts) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, int | float) else str(value or "none")
