"""A series of seeded games between two computer players, arranged so that it can be judged fairly."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from game.bot.playout import Player, finish, rules_used, seat
from game.engine.answers import Answer, Pick
from game.engine.decisions import Decision
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.ruleset import View
from game.engine.scene import Side
from game.errors import InputError
from game.rules import RULESETS

T = TypeVar("T")


class TallyLine(Struct, frozen=True):
    label: str
    figures: tuple[int | str, int | str]
    rule: str


class Result(Struct, frozen=True):
    """Its fields are keys of `simulate --json`. A player is 0 or 1, and pairs are in the players' order."""

    seed: int
    winner: int | None
    reason: str
    turns: int
    vp: tuple[int, int]
    rules_used: list[str]
    seats: tuple[int, int]
    armies: tuple[int, int]
    north: int | None  # the player with that edge
    first: int | None  # the player who activated first
    tally: list[TallyLine]


class Breakdown(Struct, frozen=True):
    """A game that a bug cut short."""

    seed: int
    error: str
    place: str

    def __str__(self) -> str:
        return f"Seed {self.seed} broke at {self.place}: {self.error}"


def attempt(play: Callable[[int], T], seed: int) -> T | Breakdown:
    """So that one broken game does not lose a long run."""
    try:
        return play(seed)
    except InputError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return Breakdown(
            seed, f"{type(error).__name__}: {error}", f"{Path(frame.filename).name}:{frame.lineno}"
        )


@dataclass(frozen=True)
class Placing:
    """What the first player has in one game. The second has the other of each."""

    seat: int
    army: int
    is_north: bool


# Over these four, each player has each seat, army and edge twice, and each army each seat and edge twice.
_ROTATION = Placing(0, 0, False), Placing(1, 1, False), Placing(0, 1, True), Placing(1, 0, True)
_EDGES_ONLY = Placing(0, 0, False), Placing(0, 0, True)


@dataclass(frozen=True)
class Series:
    ruleset: str
    setups: tuple[Any, Any]  # with the first army in the first seat, and with it in the second
    players: tuple[str, str]
    swaps: bool = False
    assigns_edges: bool = False
    keep: Callable[[Game[Any], int], None] | None = None  # is given each finished game, with its seed

    def placing(self, seed: int) -> Placing:
        """It goes by the seed, so that any game of a run can be played again alone."""
        cycle = _ROTATION if self.swaps else _EDGES_ONLY
        return cycle[seed % len(cycle)]

    def play(self, seed: int) -> Result:
        placing = self.placing(seed)
        game = Game.start(RULESETS[self.ruleset], self.setups[placing.seat ^ placing.army], Dice(seed))
        players = seat(_turned(self.players, placing.seat), seed)
        if self.assigns_edges:
            north = placing.seat if placing.is_north else 1 - placing.seat
            players = [_GivenAnEdge(player, side == north) for side, player in enumerate(players)]
        finish(game, players, thorough=set(self.players) == {"random"})
        if self.keep:
            self.keep(game, seed)
        return _result(game, seed, placing)


@dataclass(frozen=True)
class _GivenAnEdge:
    player: Player
    is_north: bool

    def answer(self, decision: Decision[Any], now: View) -> Answer:
        if decision.prompt.key == "edge":
            return Pick("north" if self.is_north else "south")
        return self.player.answer(decision, now)


def _result(game: Game[Any], seed: int, placing: Placing) -> Result:
    def player_in(side: int | None) -> int | None:
        return None if side is None else side ^ placing.seat

    scene, outcome, (north, first) = game.scene, game.outcome, _opening(game)
    assert outcome is not None
    return Result(
        seed=seed,
        winner=player_in(outcome.winner),
        reason=outcome.reason,
        turns=scene.turn,
        vp=_turned(scene.vp, placing.seat),
        rules_used=rules_used(game),
        seats=_turned((0, 1), placing.seat),
        armies=_turned((0, 1), placing.army),
        north=player_in(north),
        first=player_in(first),
        tally=[
            TallyLine(label, _turned((_figure(one), _figure(other)), placing.seat), rule)
            for label, one, other, rule in scene.tally
        ],
    )


def _opening(game: Game[Any]) -> tuple[int | None, int | None]:
    """The sides that had the north edge and that acted first, read from scenes so as to suit any ruleset."""
    north = None
    for step in game.history:
        sides = game.ruleset.scene(game.ruleset.view(game.setup, step.checkpoint.state)).sides
        if north is None:  # taken at once, since deployment zones may add other edges
            north = _further_north(*sides)
        for side in (0, 1):
            if sides[side].acting:
                return north, side
    return north, None


def _further_north(one: Side, other: Side) -> int | None:
    if not (one.edges and other.edges):
        return None
    first, second = (max(y for _, y in side.edges[0]) for side in (one, other))
    return None if first == second else int(second < first)


def _turned(pair: tuple[T, T], is_turned: int) -> tuple[T, T]:
    return pair[is_turned], pair[1 - is_turned]


def _figure(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() else text
