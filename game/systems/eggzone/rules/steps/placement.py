"""Putting models straight onto the places that a player has chosen, with no move to measure."""

from collections.abc import Mapping

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.engine.events import Event, Moved, Removed
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, model_of
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point, bearing


def place_models(play: Play, routes: Routes, inside: int | None = None) -> None:
    """Put each model at the end of its route. `inside` is the garrison that they are then in, if any.

    An aircraft that was not on the table starts in the air.
    """
    shown = []
    for route in routes:
        model, end = model_of(route), route.path[-1]
        start = play.now.models[model].at
        shown.append(Route(model, (start or end, end), route.facing))
        play.now = play.now.with_model(
            model,
            at=end,
            facing=route.facing,
            flying=play.now.unit(model).is_aircraft and start is None,
            aboard=None,
            inside=inside,
            in_holding=False,
            away_from_wall=False,
        )
    if shown:
        play.log(Event("", effect=Moved(tuple(shown))))


def going_inside(battle: Battle, ends: Mapping[ModelId, Point]) -> Removed:
    """Return the effect of models going out of sight at some points. A passenger starts at its carrier."""
    routes = tuple(
        Route(model, (start, end), bearing(start, end))
        for model, end in ends.items()
        if (start := battle.models[battle.outermost_carrier(model)].at)
    )
    return Removed(tuple(ends), routes=routes)
