"""Where in its cube each model is shown. It is only a look."""

import math
from collections.abc import Iterator, Sequence

from game.engine.answers import Route
from game.engine.events import Fired, Moved
from game.engine.marks import Mark, Ring, Stroke, Tone, Zone
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import CUBE, Square, centre_of, outline_of
from game.table.measure import Point, heading

_FLOOR = CUBE - 0.2  # the width that they share


def stand_of(battle: Battle, model: ModelId) -> tuple[Point, float]:
    """Its place and its radius."""
    company = battle.occupants(square := battle.squares[model])
    across = math.ceil(math.sqrt(len(company)))
    row, column = divmod(company.index(model), across)
    rows, in_row = math.ceil(len(company) / across), min(len(company) - row * across, across)
    (x, y), pitch = centre_of(square), _FLOOR / across
    at = x + (column - (in_row - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch
    return at, min(battle.radius(model), 0.47 * pitch)


def place_of(battle: Battle, model: ModelId) -> Point:
    return stand_of(battle, model)[0]


def walk(battle: Battle, model: ModelId, squares: Sequence[Square]) -> tuple[Battle, Moved]:
    """The position after it has gone through some squares, and how that looks."""
    after = battle.moved(model, squares[-1])
    path = place_of(battle, model), *map(centre_of, squares[:-1]), place_of(after, model)
    facing = heading(path, battle.models[model].facing) % 360
    return after.with_model(model, facing=facing), Moved((Route(model, path, facing),))


def tracer(battle: Battle, model: ModelId, to: Point) -> Fired:
    return Fired(((place_of(battle, model), to),))


def tint(square: Square, tone: Tone, hatched: bool = False, filled: bool = True) -> Zone:
    return Zone(outline_of(square, 0.08), tone, hatched, filled)


def line_of_fire(battle: Battle, model: ModelId, target: ModelId) -> Iterator[Mark]:
    at, radius = stand_of(battle, target)
    yield Stroke((place_of(battle, model), at), Tone.OWN)
    yield Ring(at, radius + 0.15, Tone.BAD)
