"""Sprint, the smallest game that the program can play. It is the example of how to add one.

Two runners take turns to walk 2″ or to dash for a die's worth, and the first to cover 10″ wins.

A real game puts this in a folder under game/systems, with `SYSTEM` in its `__init__.py`, and lists it in
game/systems/__init__.py.
"""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.ruleset import Ruleset
from game.engine.scene import Outcome, Scene, Side, StatCard, Token
from game.registry import GameSystem
from game.table.terrain import Table

NAMES = "Hare", "Tortoise"
WALK = 2  # inches


class PromptKind(StrEnum):
    """The kinds of question that the game asks."""

    PACE = "pace"


class Setup(Struct, frozen=True):
    """What never changes during a game."""

    table: Table = Table("Track", 18, 12)
    length: int = 10


class State(Struct, frozen=True):
    """What changes. Saves and undo need nothing else."""

    moves_made: int = 0
    covered: tuple[int, int] = 0, 0  # inches, by side


@dataclass(frozen=True)
class Race:
    """A position, as the rules and the computer see it."""

    setup: Setup
    state: State

    def side_name(self, side):
        return NAMES[side]


class Sprint(Ruleset[Race, Setup, State]):
    name, title = "sprint", "Sprint"
    setup_type, state_type = Setup, State

    def begin(self, setup):
        return Race(setup, State())

    def view(self, setup, state):
        return Race(setup, state)

    async def step(self, play):
        """Play one runner's move."""
        setup, state = play.now.setup, play.now.state
        side = state.moves_made % 2
        options = [Option("walk", "Walk"), Option("dash", "Dash")]
        pace = await Choose(Prompt(PromptKind.PACE, side, "walk or dash?"), options)
        inches = WALK if pace.option == "walk" else play.roll(1, "to dash")[0]
        covered = list(state.covered)
        covered[side] += inches
        play.now = Race(setup, State(state.moves_made + 1, tuple(covered)))
        play.log(Event(f"{NAMES[side]} covers {inches}″", side=side))

    def outcome(self, race):
        for side, inches in enumerate(race.state.covered):
            if inches >= race.setup.length:
                return Outcome(side, f"{NAMES[side]} wins", "First over the line.")
        return None

    def scene(self, race):
        """Describe what the window shows."""
        sides, tokens = [], {}
        for side, (name, inches) in enumerate(zip(NAMES, race.state.covered, strict=True)):
            sides.append(Side(name, score=f"{inches}″", edges=(), roster=()))
            at = 1 + inches, 4 + 4 * side
            tokens[name] = Token(name, side, "ucm-infantry", radius=0.5, at=at, facing=0, health=(1, 1))
        return Scene(
            race.setup.table,
            turn=1 + race.state.moves_made // 2,
            turns=race.setup.length,
            phases=("Race",),
            phase="Race",
            sides=tuple(sides),
            vp=race.state.covered,
            tokens=tokens,
        )

    def card(self, race, piece):
        return StatCard(
            piece, "Runner", NAMES.index(piece), stats=(("Walk", f"{WALK}″"),), columns=(), weapons=()
        )


def advise(decision, race, strength, seed):
    """Play for the computer."""
    if race.state.covered[decision.prompt.side] + WALK >= race.setup.length:
        return Advice(Pick("walk"), "A walk is sure to reach the line.")
    return Advice(Pick("dash"), "A dash goes further on average.")


SYSTEM = GameSystem(Sprint(), Setup, summary="Walk or dash to the line.", load_tactics=lambda: advise)
