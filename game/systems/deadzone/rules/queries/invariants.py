"""What must hold in every position, for tests, the referee and saves that may be damaged."""

from collections.abc import Iterator

from game.engine.verdict import Verdict, refused
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.boards import board_faults
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.state import HALVES, Phase
from game.systems.skirmish.rules.queries import invariants as common
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.measure import Point


def faults(battle: Battle, thorough: bool = True) -> list[str]:
    """Return what is wrong with a position.

    Only the first kind of fault is given, because later checks rely on the earlier.
    """
    if battle.state.phase not in (Phase.PLAY, Phase.OVER) and (problems := board_faults(battle.setup.table)):
        return problems  # a lesson starts in play, and may have a smaller board
    unknown = common.unknown_ids(battle, map(unit_of, [*battle.state.aggression, *battle.state.thrown]))
    return (
        list(unknown)
        or list(common.impossible_values(battle))
        or list(_placement_faults(battle))
        or list(_bookkeeping_faults(battle))
    )


def settle(battle: Battle) -> Battle:
    """Return the position unchanged, because an action that was under way has already been paid for."""
    return battle


def check_place(battle: Battle, model: ModelId, at: Point) -> Verdict:
    """Check that a point is on the board, in a cube that has room for a model."""
    if (square := battle.cubes.square_at(at)) is None:
        return refused("D1.2", f"{battle.name(model)} would be off the board")
    return battle.check_room(model, square)


def _placement_faults(battle: Battle) -> Iterator[str]:
    verdicts = (check_place(battle, model, at) for model, at in battle.places.items())
    yield from (verdict.text for verdict in verdicts if not verdict)
    if battle.state.phase is Phase.PLAY:
        yield from (
            f"{battle.name(model)} was never set up" for model in battle.models if model not in battle.places
        )


def _bookkeeping_faults(battle: Battle) -> Iterator[str]:
    state, turn = battle.state, battle.turn
    if state.north is None and state.phase in (Phase.DEPLOY, Phase.PLAY):
        yield "nobody has picked an edge"
    if not 0 <= turn.spent <= HALVES or (turn.spent and not turn.active):
        yield f"{turn.spent} actions are spent"
    if turn.active and (battle.side_of(battle.active_model) != state.side or turn.active in turn.acted):
        yield f"{battle.name(turn.active)} is active out of turn"
    for model in state.thrown:
        if not 0 <= battle.grenades(model) <= battle.soldiers[model].grenades:
            yield f"{battle.name(model)} has {battle.grenades(model)} grenades"
