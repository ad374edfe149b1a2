"""Putting models where a player has placed them."""

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.engine.events import Event, Moved
from game.systems.eggzone.rules.state.ids import model_of
from game.systems.eggzone.rules.steps.play import Play


def set_down(play: Play, routes: Routes, inside: int | None = None) -> None:
    shown = []
    for route in routes:
        model = model_of(route)
        was, is_aircraft = play.now.models[model].at, play.now.unit(model).is_aircraft
        shown.append(Route(model, (was or route.path[-1], route.path[-1]), route.facing))
        flying = is_aircraft and was is None
        play.now = play.now.with_model(
            model,
            at=route.path[-1],
            facing=route.facing,
            flying=flying,
            aboard=None,
            inside=inside,
            in_holding=False,
            hidden=False,
        )
    play.log(*[Event("", effect=Moved(tuple(shown)))] * bool(shown))
