"""Saved games: versioned JSON, from which loading replays one step at most."""

import gc
import json
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict

from game.engine.game import AnyGame, Checkpoint, Game, Input, StandingOrder, Step
from game.engine.players import PERSON, Computer, Player
from game.engine.ruleset import AnyRuleset
from game.engine.verdict import IllegalAnswer
from game.errors import InputError
from game.table.measure import TOLERANCE

FORMAT = "eggzone-save"
VERSION = 3  # version 2 only added to 1, and `Ruleset.upgrade_setup` brings both up to 3
SUFFIX = ".eggsave"
MAX_BYTES = 200_000_000  # a whole game takes about 2 MB

S = TypeVar("S")
L = TypeVar("L", bound="FormatLabel")
Rulesets = Mapping[str, AnyRuleset]


class FormatLabel(Struct):
    """The fields that every version of a save starts with, by which any release can recognise it."""

    format: str
    version: int


class Head(FormatLabel, Generic[S]):
    """The part of a save that changes with each decision."""

    game: str  # the ruleset's name
    summary: str
    finished: bool
    step: Step[S]  # the step in progress
    present: S  # the state that it had reached
    orders: list[tuple[int, str, StandingOrder]]
    seats: tuple[str, str] = "", ""  # who plays each side: a computer's strength, or "" for a person


class _WholeSave(Head[Raw], kw_only=True):
    """A save in one file: the head, the set-up and the finished steps."""

    setup: Raw
    history: list[Raw]


class _Inputs(Struct):
    """Only what the players did in a step. The rest follows from that, and is slow to decode."""

    inputs: tuple[Input, ...] = ()


@dataclass
class StaleStep(InputError):
    """Raised for a sound save whose unfinished step plays out differently under today's rules."""

    message: str
    from_start: Callable[[], AnyGame]  # opens the game at the start of that step
    from_present: Callable[[], AnyGame]  # opens it with that step ended, and the pieces where they stood

    def __str__(self) -> str:
        return self.message


def head_of(game: AnyGame) -> dict[str, Any]:
    """Return the fields of a game's `Head`, ready to encode."""
    scene = game.scene
    when = "finished" if game.outcome else scene.when.lower()
    summary = f"{scene.sides[0].name} against {scene.sides[1].name}, {scene.table.name}, {when}"
    if (rules := game.house_rules) and rules.name:
        summary += f" ({rules.name})"
    orders = [(side, topic, order) for (side, topic), order in game.orders.items()]
    return asdict(
        Head(
            FORMAT,
            VERSION,
            game.ruleset.name,
            summary,
            game.decision is None,
            game.step,
            game.now.state,
            orders,
            (_seat_of(game.players[0]), _seat_of(game.players[1])),
        )
    )


def _seat_of(player: Player) -> str:
    return player.strength if isinstance(player, Computer) else ""


def _player_in(seat: str) -> Player:
    return Computer(seat) if seat else PERSON


class Stored(NamedTuple):
    """A save or an autosave as it was read, with its set-up and its finished steps still encoded."""

    head: Head[Raw]
    setup: Raw
    history: list[Raw]


def encode_game(game: AnyGame) -> bytes:
    """Return a whole game as the contents of one file."""
    return msgspec.json.encode(head_of(game) | {"setup": game.setup, "history": game.history})


def read(path: Path) -> Stored:
    """Read a save file. Raises `InputError` if it is damaged."""
    with reporting_damage(path):
        whole = decode(path, _WholeSave)
        return Stored(whole, whole.setup, whole.history)


def peek(path: Path) -> Head[Raw]:
    """Read the head of a save or an autosave, without loading the game."""
    with reporting_damage(path):
        return decode(path, Head[Raw])


def leads_to(stored: Stored, game: AnyGame) -> bool:
    """Return whether a game is the stored one, as it was saved or further on.

    If it is, saving the game over the stored one loses nothing.
    """
    head, done = stored.head, len(stored.history)
    steps = [*game.history, game.step]
    if head.game != game.ruleset.name or done >= len(steps):
        return False
    state_type: Any = game.ruleset.state_type
    saved, same = head.step, steps[done]
    read_inputs = msgspec.json.Decoder(_Inputs).decode
    try:
        return (
            saved.checkpoint.dice == same.checkpoint.dice
            and saved.inputs == same.inputs[: len(saved.inputs)]
            and msgspec.json.decode(saved.checkpoint.state, type=state_type) == same.checkpoint.state
            and _decode_setup(stored.setup, game.ruleset) == game.setup
            and all(
                read_inputs(raw).inputs == step.inputs
                for raw, step in zip(stored.history, steps, strict=False)
            )
        )
    except msgspec.DecodeError:
        return False


def _decode_setup(raw: Raw, ruleset: AnyRuleset) -> Any:
    """Return a stored set-up of any version.

    Its own fields must show its version, because an autosave keeps its first set-up under a newer head.
    """
    fields = ruleset.upgrade_setup(msgspec.json.decode(raw, type=dict[str, Any]))
    return msgspec.convert(fields, ruleset.setup_type, str_keys=True)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Turn whatever error a damaged file causes into an `InputError` that names the file."""
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(f"{path}: this save is damaged, or is not in UTF-8: {error}") from error
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: this save is damaged: {error}") from error
    except Exception as error:  # well-formed data can still name pieces that do not exist
        raise InputError(
            f"{path}: this save is damaged: its parts do not fit together ({error!r})"
        ) from error


def decode(path: Path, shape: type[L]) -> L:
    """Read a file as one of the save Structs, after checking its size, format and version."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: too large for a save (over {MAX_BYTES // 1_000_000} MB)")
    data = path.read_bytes()
    if (encoding := json.detect_encoding(data)) != "utf-8":  # an editor has added a mark, or made it UTF-16
        data = data.decode(encoding).encode()
    if FORMAT.encode() not in data:
        raise InputError(f"{path}: not an Egg Zone save" if data.strip() else f"{path}: the file is empty")
    try:
        found = msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError:  # another format or version would explain that
        _check_label(path, msgspec.json.decode(data, type=FormatLabel))
        raise
    _check_label(path, found)
    return found


def _check_label(path: Path, label: FormatLabel) -> None:
    if label.format != FORMAT:
        raise InputError(f"{path}: not an Egg Zone save")
    if label.version > VERSION:
        raise InputError(
            f"{path}: saved by a newer Egg Zone (save format {label.version}; "
            f"this one reads up to {VERSION}). Update the game to open it."
        )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Keep the garbage collector from searching the whole program again and again during a long read."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def restore(path: Path, stored: Stored, rulesets: Rulesets) -> AnyGame:
    """Return the game that was stored. Raises `StaleStep` if its unfinished step plays out differently."""
    head, raw_setup, steps = stored
    if head.game not in rulesets:
        raise InputError(f"{path}: saved from a game that this release does not have: “{head.game}”")
    ruleset = rulesets[head.game]
    state_type: Any = ruleset.state_type
    setup = _decode_setup(raw_setup, ruleset)
    with _collector_paused():
        history = list(map(msgspec.json.Decoder(Step[state_type]).decode, steps))
    start, present = (
        msgspec.json.decode(raw, type=state_type) for raw in (head.step.checkpoint.state, head.present)
    )

    def require_valid(state: Any, thorough: bool = True) -> None:
        if faults := ruleset.faults(ruleset.view(setup, state), thorough):
            raise InputError(f"{path}: this save is damaged: {faults[0]}")

    require_valid(start)
    require_valid(present, thorough=False)  # it may be in the middle of a roll. The replay is its real test
    for step in history:
        if faults := ruleset.faults(ruleset.view(setup, step.checkpoint.state), thorough=False):
            raise InputError(f"{path}: this save is damaged: in its history, {faults[0]}")
    checkpoint = Checkpoint(start, head.step.checkpoint.dice)

    def resume(step: Step[object], past: list[Step[object]]) -> AnyGame:
        game = Game(ruleset, setup, step, past)
        topics = {topic.id for topic in ruleset.order_topics}  # nobody could take back an order on any other
        game.orders = {(side, topic): order for side, topic, order in head.orders if topic in topics}
        game.players = _player_in(head.seats[0]), _player_in(head.seats[1])
        return game

    def from_present() -> AnyGame:
        rolled = sum(len(event.dice) for event in head.step.events)
        settled = Checkpoint(
            ruleset.settle(ruleset.view(setup, present)).state, checkpoint.dice.roll(rolled)[1]
        )
        return resume(Step(settled), [*history, Step(checkpoint, (), head.step.events)])

    try:
        game = resume(Step(checkpoint, head.step.inputs, head.step.events), history)
        if _is_alike(game.now.state, present):
            return game
        cause = "it now ends in another position"
    except IllegalAnswer as error:
        cause = str(error)
    require_valid(present)
    message = f"{path}: the rules no longer play its last step as it was saved: {cause}"
    raise StaleStep(message, lambda: resume(Step(checkpoint, (), head.step.events), history), from_present)


def _is_alike(first: object, second: object) -> bool:
    """Return whether two states are equal but for rounding, which differs between Pythons and systems."""
    if first == second:
        return True
    if isinstance(first, Struct) and isinstance(second, Struct):
        return type(first) is type(second) and _is_alike(asdict(first), asdict(second))
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(
            _is_same_facing(first[key], second[key])
            if key == "facing"
            else _is_alike(first[key], second[key])
            for key in first
        )
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_is_alike, first, second))
    if isinstance(first, int | float) and isinstance(second, int | float):
        return abs(first - second) <= TOLERANCE
    return False


def _is_same_facing(first: float, second: float) -> bool:
    """Compare two facings, allowing that rounding can make due west either 180° or −180°."""
    return abs(math.remainder(first - second, 360)) <= TOLERANCE
