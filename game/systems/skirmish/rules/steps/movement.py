"""Carrying out a move that has been checked."""

from collections.abc import Mapping

from game.engine.decisions import Routes
from game.engine.events import Event, Moved
from game.engine.ruleset import Play
from game.systems.skirmish.rules.queries.movement import goes_somewhere, paths_of
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import inches, length
from game.words import with_verb


def make_move(
    play: Play[S], unit: UnitId, routes: Routes, verb: str, rule: str, before: Mapping[ModelId, float] = {}
) -> bool:
    """Move a unit and log it. Return whether any model left its place.

    `before` holds how far each model has already gone in earlier stretches of the same move.
    """
    battle, moved = play.now, tuple(filter(goes_somewhere, routes))
    if moved:
        totals = (length(path) + before.get(model, 0) for model, path in paths_of(routes).items())
        furthest = inches(round(max(totals), 1))
        text = with_verb(
            battle.name(unit),
            f"{verb} on, {furthest} in all" if any(before.values()) else f"{verb} {furthest}",
        )
        play.log(
            Event(text, rule, battle.units[unit].side, also=(battle.RULES.measuring,), effect=Moved(moved))
        )
    play.now = battle.after_moving(routes)
    return bool(moved)
