"""Scenario files, and the command deck."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from game.files.reading import lower_keys, read_toml, refuse_if_newer, shaped
from game.folders import bundled
from game.rules.eggzone.cards import CommandCard
from game.rules.eggzone.scenarios import Scenario

FORMAT = 1


class _Deck(Struct, forbid_unknown_fields=True):
    cards: tuple[CommandCard, ...]


def is_scenario(path: Path) -> bool:
    """As against an army, which is TOML too."""
    return not {"faction", "battlegroups", "points"} & lower_keys(path, read_toml(path)).keys()


def read_scenario(path: Path) -> Scenario:
    data = lower_keys(path, read_toml(path))
    refuse_if_newer(path, data.pop("format", FORMAT), FORMAT, "scenario")
    if isinstance(data.get("intel"), str):
        data["intel"] = " ".join(data["intel"].lower().split())
    return shaped(path, data, Scenario)


@cache
def standard_deck() -> tuple[CommandCard, ...]:
    path = bundled("assets", "cards", "standard.toml")
    return shaped(path, read_toml(path), _Deck).cards
