"""A series of seeded games between two computer players, arranged so that it can be judged fairly."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType

from game import registry
from game.bot.milestones import Milestone, milestones_reached
from game.bot.playout import Agent, finish, make_players, rules_used
from game.engine.answers import Answer, Pick
from game.engine.decisions import Decision
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.engine.ruleset import Position
from game.engine.scene import Side
from game.errors import InputError

T = TypeVar("T")

NORTH_SOUTH = "north", "south"


class TallyLine(Struct, frozen=True):
    """One line of a game's final tally, with a figure for each player."""

    label: str
    figures: tuple[int, int]
    rule: str


class GameResult(Struct, frozen=True):
    """How one game of a series ended.

    Its fields are the keys of `simulate --json`. A player is 0 or 1, and pairs are in the players' order.
    """

    seed: int
    winner: int | None
    reason: str
    turns: int
    vp: tuple[int, int]
    rules_used: list[str]
    seats: tuple[int, int]
    armies: tuple[int, int]
    north: int | None  # the player who had the north edge
    first: int | None  # the player who activated first
    tally: list[TallyLine]
    west: int | UnsetType | None = UNSET  # the player who had the west edge, in a west to east game
    reached: list[str] | UnsetType = UNSET  # the milestones reached, in a game that has any


class GameCrash(Struct, frozen=True):
    """A game that a bug cut short."""

    seed: int
    error: str
    place: str

    def __str__(self) -> str:
        return f"Seed {self.seed} broke at {self.place}: {self.error}"


def attempt(play: Callable[[int], T], seed: int) -> T | GameCrash:
    """Play one seed, and return a `GameCrash` if it hits a bug, so that a long run is not lost."""
    try:
        return play(seed)
    except InputError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return GameCrash(
            seed, f"{type(error).__name__}: {error}", f"{Path(frame.filename).name}:{frame.lineno}"
        )


@dataclass(frozen=True)
class SeatAssignment:
    """The seat, army and edge that the first player has in one game. The second has the other of each."""

    seat: int
    army: int
    has_first_edge: bool  # the north, or the west


# Over these four, each player has each seat, army and edge twice, and each army each seat and edge twice.
_ROTATION = (
    SeatAssignment(0, 0, False),
    SeatAssignment(1, 1, False),
    SeatAssignment(0, 1, True),
    SeatAssignment(1, 0, True),
)
_EDGES_ONLY = SeatAssignment(0, 0, False), SeatAssignment(0, 0, True)


@dataclass(frozen=True)
class Series:
    """The settings for a series of games. `play` plays the game for one seed, in any process."""

    ruleset: str
    setups: tuple[Any, Any]  # with the first army in the first seat, and with it in the second
    players: tuple[str, str]
    swaps: bool = False  # the players change seats and armies from game to game
    assigns_edges: bool = False  # the players take the edges in turn, and do not choose them
    keep: Callable[[AnyGame, int], None] | None = None  # is given each finished game, with its seed
    edges: tuple[str, str] = NORTH_SOUTH
    milestones: tuple[Milestone, ...] = ()

    def assignment_for(self, seed: int) -> SeatAssignment:
        """Return who has what in a game. It depends only on the seed, so any game can be replayed alone."""
        cycle = _ROTATION if self.swaps else _EDGES_ONLY
        return cycle[seed % len(cycle)]

    def play(self, seed: int) -> GameResult:
        assignment = self.assignment_for(seed)
        game = Game.start(
            registry.rulesets()[self.ruleset], self.setups[assignment.seat ^ assignment.army], Dice(seed)
        )
        players = make_players(_swapped_if(self.players, assignment.seat), seed)
        if self.assigns_edges:
            seat_with_first_edge = assignment.seat if assignment.has_first_edge else 1 - assignment.seat
            edges = _swapped_if(self.edges, seat_with_first_edge)
            players = [_GivenAnEdge(player, edge) for player, edge in zip(players, edges, strict=True)]
        finish(game, players, thorough=set(self.players) == {"random"})
        if self.keep:
            self.keep(game, seed)
        return _result(self, game, seed)


@dataclass(frozen=True)
class _GivenAnEdge:
    """A player that always picks one edge of the table, and leaves every other decision to another."""

    player: Agent
    edge: str

    def answer(self, decision: Decision[Any], now: Position) -> Answer:
        if decision.prompt.picks_edge:
            return Pick(self.edge)
        return self.player.answer(decision, now)


def _result(series: Series, game: AnyGame, seed: int) -> GameResult:
    assignment, is_north_south = series.assignment_for(seed), series.edges == NORTH_SOUTH

    def player_in(side: int | None) -> int | None:
        return None if side is None else side ^ assignment.seat

    scene, outcome = game.scene, game.outcome
    edge, first = _first_edge_and_first_to_act(game, axis=1 if is_north_south else 0)
    assert outcome is not None
    return GameResult(
        seed=seed,
        winner=player_in(outcome.winner),
        reason=outcome.reason,
        turns=scene.turn,
        vp=_swapped_if(scene.vp, assignment.seat),
        rules_used=rules_used(game),
        seats=_swapped_if((0, 1), assignment.seat),
        armies=_swapped_if((0, 1), assignment.army),
        north=player_in(edge) if is_north_south else None,
        west=UNSET if is_north_south else player_in(edge),
        reached=milestones_reached(series.milestones, game.events) if series.milestones else UNSET,
        first=player_in(first),
        tally=[
            TallyLine(row.label, _swapped_if(row.figures, assignment.seat), row.rule) for row in scene.tally
        ],
    )


def _first_edge_and_first_to_act(game: AnyGame, axis: int) -> tuple[int | None, int | None]:
    """Return the sides that had the first edge and that acted first, read from scenes to suit any ruleset."""
    edge = None
    for step in game.history:
        scene = game.ruleset.scene(game.ruleset.view(game.setup, step.checkpoint.state))
        if edge is None:  # taken at once, since deployment zones may add other edges
            edge = _nearer_the_origin(*scene.sides, axis)
        for side in (0, 1):
            if scene.phase and scene.sides[side].acting:  # to deploy, before any phase, is not to act
                return edge, side
    return edge, None


def _nearer_the_origin(one: Side, other: Side, axis: int) -> int | None:
    if not (one.edges and other.edges):
        return None
    first, second = (max(point[axis] for point in side.edges[0]) for side in (one, other))
    return None if first == second else int(second < first)


def _swapped_if(pair: tuple[T, T], is_swapped: int) -> tuple[T, T]:
    return (pair[1], pair[0]) if is_swapped else pair
