"""The player's settings, and their file."""

from pathlib import Path
from typing import Annotated, Literal, TypedDict

import msgspec
from msgspec import Meta, Struct

from game.engine.player_names import NO_NAMES, PlayerNames
from game.errors import InputError
from game.files.reading import lower_keys, read_json, validate
from game.files.writing import move_to_old, write_file
from game.folders import user_path
from game.records import replace

FORMAT = 1

_Pixels = Annotated[int, Meta(ge=1, le=100_000)]
WheelAction = Literal["zoom", "pan"]
AnimationSpeed = Literal["slow", "normal", "fast", "off"]


class LastSetup(Struct, frozen=True, omit_defaults=True):
    """The choices with which a game was last started. A file is named by its `FileLibrary.key_of`."""

    table: str = ""
    mission: str = ""
    forces: tuple[str, str] = "", ""
    players: tuple[str, str] = "", ""  # each is a strength of the computer, or "" for a person
    typed_dice: bool = False
    options: dict[str, int] = {}  # a game's own choices, such as its budget


class Settings(Struct, frozen=True):
    """The choices that are kept from one run of the game to the next."""

    format: int = FORMAT
    ui_scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0  # times the size that suits the window
    wheel: WheelAction = "zoom"
    animation: AnimationSpeed = "normal"
    reduced_motion: bool = False  # the camera cuts, and nothing slides, shakes or flashes
    follow_camera: bool = True
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    muted: bool = False
    grid: bool = False
    coach: bool = False
    house_rules: str = ""  # the name of the last picked set's file, without its suffix
    player_names: PlayerNames = NO_NAMES
    last_setups: dict[str, LastSetup] = {}  # by the name of the set-up screen
    window: tuple[_Pixels, _Pixels] | None = None  # the window's size, as the player last left it


class SettingsChanges(TypedDict, total=False):
    """New values for some fields of `Settings`."""

    ui_scale: float
    wheel: WheelAction
    animation: AnimationSpeed
    reduced_motion: bool
    follow_camera: bool
    volume: float
    muted: bool
    grid: bool
    coach: bool
    house_rules: str
    player_names: PlayerNames
    last_setups: dict[str, LastSetup]
    window: tuple[int, int] | None


def settings_path() -> Path:
    return user_path("settings.json")


def read_settings() -> Settings:
    """Return the saved settings, or the standard ones if none are saved."""
    path = settings_path()
    if not path.exists():
        return Settings()
    data = lower_keys(path, read_json(path))
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError(f"{path}: written by a newer Egg Zone")
    if isinstance(data, dict):
        data = {
            key: value.strip().lower() if isinstance(value, str) else value for key, value in data.items()
        }
    return validate(path, data, Settings)


def write_settings(changes: SettingsChanges) -> None:
    """Change some settings in the file, and leave the others as they are there, for another window's sake.

    A file that cannot be read is set aside, never written over.
    """
    try:
        stored = read_settings()
    except InputError:
        move_to_old(settings_path())
        stored = Settings()
    write_file(settings_path(), msgspec.json.format(msgspec.json.encode(replace(stored, **changes))))
