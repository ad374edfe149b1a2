"""Choosing an edge of the table, and putting units on the board."""

from collections.abc import Sequence

import shapely

from game.engine.answers import Route
from game.engine.decisions import Choose, Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.engine.marks import Tone, Zone
from game.engine.ruleset import Play
from game.systems.skirmish.rules.state.battle import P
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import UnitId
from game.words import with_verb


async def pick_edge(play: Play[P], prompt: Prompt, strips: Sequence[Strip], noun: str = "edge") -> Edge:
    """Ask a side which of some strips it takes, and return that edge. `noun` is the game's word for one."""
    options = []
    for strip in strips:
        area, label = shapely.box(*strip.box), f"The {strip.edge} {noun}"
        options.append(Option(strip.edge.value, label, marks=(Zone(area, Tone.OWN),), area=area))
    edge, side = Edge((await Choose(prompt, options)).option), prompt.side
    text = with_verb(play.now.side_name(side), f"takes the {edge} {noun}")
    play.log(Event(text, play.now.RULES.deployment, side))
    return edge


def place_unit(play: Play[P], unit: UnitId, routes: Routes, verb: str, rule: str) -> None:
    """Put a unit's models on the board at the ends of their routes, and log it."""
    shown = tuple(Route(route.piece, route.path[-1:] * 2, route.facing) for route in routes)
    play.log(
        Event(with_verb(play.now.name(unit), verb), rule, play.now.units[unit].side, effect=Moved(shown))
    )
    play.now = play.now.after_moving(routes)
