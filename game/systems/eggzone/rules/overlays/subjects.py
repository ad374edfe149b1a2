"""What the overlays share: whom they are about, and the grid that they are drawn on."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.engine.answers import Route
from game.engine.marks import Bar, Preview, Report
from game.engine.verdict import ALLOWED, Verdict
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.queries import gates
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, model_of
from game.systems.eggzone.rules.state.state import Phase
from game.table.exposure import Counts, Grid
from game.table.rays import Flags
from game.table.terrain import Table, trace

_FINE, _MOST_CELLS = 0.25, 288  # along a side
_CROWD = 24  # viewers, past which cells are twice the size, to stay quick
_BANDS = (0, 0, "none"), (1, 2, "1–2"), (3, 5, "3–5"), (6, 10, "6–10"), (11, 9999, "11+")


def imagine(battle: Battle, routes: Sequence[Route]) -> Battle:
    for route in routes:
        if (model := model_of(route)) not in battle.models:
            continue
        flying, inside = battle.unit(model).is_aircraft, battle.models[model].inside
        is_there = inside is not None and battle.terrain.gap(inside, trace(route.path[-1:])) < 0.1
        battle = battle.with_model(
            model,
            at=route.path[-1],
            facing=route.facing,
            flying=flying,
            aboard=None,
            inside=inside if is_there else None,
            hidden=False,
        )
    return battle


def grid_for(table: Table, viewers: int = 0) -> Grid:
    cell = max(_FINE, max(table.width, table.height) / _MOST_CELLS)
    return Grid(table.width, table.height, cell * (2 if viewers > _CROWD else 1))


def chain(battle: Battle, model: ModelId) -> list[ModelId]:
    """From the outermost transport in to the model. One in holding goes by its own gate, or else any."""
    now, squad = battle.models[model], battle.squad_of(model)
    carrier = now.aboard
    if now.in_holding:
        own = squad.aboard[squad.models.index(model)] if squad.aboard else None
        fitting = [
            gate
            for gate in gates.gates_of(battle, squad.side)
            if hold_for(squad.unit, battle.unit(gate).carries)
        ]
        carrier = own if own in fitting else next(iter(fitting), None)
    return [*(chain(battle, carrier) if carrier else []), model]


def aircraft_for(battle: Battle, model: ModelId) -> ModelId | None:
    """The model itself, or the aircraft that carries it."""
    return next((own for own in chain(battle, model) if battle.unit(own).is_aircraft), None)


def may_come_this_turn(battle: Battle, squad: SquadId) -> Verdict:
    """Reserves roll before priority, so until then they are supposed to pass."""
    return ALLOWED if battle.state.phase is Phase.PRIORITY else battle.may_come_on(squad)


def nothing(title: str, why: str) -> Preview:
    return Preview((), Report(title, why))


def stacked(grid: Grid, layers: Iterable[Flags]) -> Counts:
    counts = np.zeros(grid.shape, dtype=np.int16)
    for layer in layers:
        counts += layer
    return counts


def shares(counts: Counts) -> tuple[Bar, ...]:
    """How much of the table has each count."""
    real = counts[counts >= 0]
    return tuple(
        Bar(label, float(np.mean((real >= low) & (real <= high))), low > 0)
        for low, high, label in _BANDS
        if len(real) and low <= max(real.max(), 1)
    )
