"""Where in its cube each model is drawn, and the marks that previews share. No rule depends on these."""

import math
from collections.abc import Iterator, Sequence

from game.engine.answers import Route
from game.engine.events import Fired, Moved, WeaponKind
from game.engine.marks import Mark, Ring, Stroke, Tone, Zone
from game.systems.deadzone.rules.queries.blast import BlastCase
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import CUBE, Square, centre_of, outline_of
from game.table.measure import Point, heading

_FLOOR_WIDTH = CUBE - 0.2  # the width that the models in one cube share, in inches
BLAST_TONES = {
    BlastCase.LANDING: Tone.BAD,
    BlastCase.LEVEL: Tone.BAD,
    BlastCase.ABOVE: Tone.WARN,
    BlastCase.BELOW: Tone.GOOD,
    BlastCase.UNDERNEATH: Tone.GOOD,
    BlastCase.SHELTERED: Tone.GOOD,
}


def circle_of(battle: Battle, model: ModelId) -> tuple[Point, float]:
    """Return the centre and radius at which a model is drawn. The models in one cube form a small grid."""
    occupants = battle.occupants(square := battle.squares[model])
    columns = math.ceil(math.sqrt(len(occupants)))
    row, column = divmod(occupants.index(model), columns)
    rows, in_row = math.ceil(len(occupants) / columns), min(len(occupants) - row * columns, columns)
    (x, y), pitch = centre_of(square), _FLOOR_WIDTH / columns
    at = x + (column - (in_row - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch
    return at, min(battle.radius(model), 0.47 * pitch)


def place_of(battle: Battle, model: ModelId) -> Point:
    """Return the point at which a model is drawn."""
    return circle_of(battle, model)[0]


def walk(battle: Battle, model: ModelId, squares: Sequence[Square]) -> tuple[Battle, Moved]:
    """Return the position after a model has gone through some squares, and the effect that animates it."""
    after = battle.moved(model, squares[-1])
    path = place_of(battle, model), *map(centre_of, squares[:-1]), place_of(after, model)
    facing = heading(path, battle.models[model].facing) % 360
    return after.with_model(model, facing=facing), Moved((Route(model, path, facing),))


def attack_on_model(battle: Battle, model: ModelId, target: ModelId, kind: WeaponKind) -> Fired:
    """Return the effect that animates a model's shot or blow at another."""
    return Fired(((place_of(battle, model), place_of(battle, target)),), kind, (model,), (target,))


def attack_on_cube(battle: Battle, model: ModelId, square: Square, kind: WeaponKind) -> Fired:
    """Return the effect that animates a model's attack on a cube, and on whoever is in it."""
    line = place_of(battle, model), centre_of(square)
    return Fired((line,), kind, (model,), tuple(battle.occupants(square)))


def tint(square: Square, tone: Tone, hatched: bool = False, filled: bool = True) -> Zone:
    """Return a mark that colours a square."""
    return Zone(outline_of(square, 0.08), tone, hatched, filled)


def line_of_fire(battle: Battle, model: ModelId, target: ModelId) -> Iterator[Mark]:
    at, radius = circle_of(battle, target)
    yield Stroke((place_of(battle, model), at), Tone.OWN)
    yield Ring(at, radius + 0.15, Tone.BAD)
