"""Helpers that the overlays share: finding a model's transports, and counting on a grid over the table."""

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
from game.table.terrain import Table, path_shape

_MIN_CELL_SIZE = 0.25  # the smallest cell, in inches
_MAX_CELLS = 288  # along one side of the table
_MANY_VIEWERS = 24  # with more viewers than this, cells are twice the size, to stay quick
# The bars of an overlay's chart: the lowest count, the highest, and the label.
BARS_MEANING = "The bars show how much ground has each count."
_BANDS = (0, 0, "none"), (1, 2, "1–2"), (3, 5, "3–5"), (6, 10, "6–10"), (11, 9999, "11+")


def imagine(battle: Battle, routes: Sequence[Route]) -> Battle:
    """Return the battle with some models at the ends of their routes, whether or not that is legal."""
    for route in routes:
        if (model := model_of(route)) not in battle.models:
            continue
        flying, inside = battle.unit(model).is_aircraft, battle.models[model].inside
        is_still_inside = inside is not None and battle.terrain.gap(inside, path_shape(route.path[-1:])) < 0.1
        battle = battle.with_model(
            model,
            at=route.path[-1],
            facing=route.facing,
            flying=flying,
            aboard=None,
            inside=inside if is_still_inside else None,
            away_from_wall=False,
        )
    return battle


def grid_for(table: Table, viewers: int = 0) -> Grid:
    """Return a grid over the table, which is coarser for a large table or for many viewers."""
    cell = max(_MIN_CELL_SIZE, max(table.width, table.height) / _MAX_CELLS)
    return Grid(table.width, table.height, cell * (2 if viewers > _MANY_VIEWERS else 1))


def transport_chain(battle: Battle, model: ModelId) -> list[ModelId]:
    """Return a model's transports, the outermost first, and then the model itself.

    A model in holding counts as carried by the gate that it was listed with, or else by any gate that it
    fits.
    """
    state, squad = battle.models[model], battle.squad_of(model)
    carrier = state.aboard
    if state.in_holding:
        listed_gate = squad.aboard[squad.models.index(model)] if squad.aboard else None
        fitting = [
            gate
            for gate in gates.gates_of(battle, squad.side)
            if hold_for(squad.unit, battle.unit(gate).carries)
        ]
        carrier = listed_gate if listed_gate in fitting else next(iter(fitting), None)
    return [*(transport_chain(battle, carrier) if carrier else []), model]


def aircraft_for(battle: Battle, model: ModelId) -> ModelId | None:
    """Return the aircraft that carries a model, or the model itself if it is one, or else None."""
    return next((link for link in transport_chain(battle, model) if battle.unit(link).is_aircraft), None)


def may_come_this_turn(battle: Battle, squad: SquadId) -> Verdict:
    """Return whether a squad may enter this turn. Reserves that have yet to roll are assumed to pass."""
    return ALLOWED if battle.state.phase is Phase.PRIORITY else battle.may_enter_table(squad)


def empty_overlay(title: str, why: str) -> Preview:
    """Return an overlay with no marks, whose report says why there is nothing to show."""
    return Preview((), Report(title, why))


def count_layers(grid: Grid, layers: Iterable[Flags]) -> Counts:
    """Return, for each cell of a grid, how many of the layers are true there."""
    counts = np.zeros(grid.shape, dtype=np.int16)
    for layer in layers:
        counts += layer
    return counts


def share_chart(counts: Counts) -> tuple[Bar, ...]:
    """Return a chart of the share of the table in each band of counts. Negative cells are left out."""
    counted_cells = counts[counts >= 0]
    if not len(counted_cells):
        return ()
    most, bars = max(int(counted_cells.max()), 2), []
    for low, high, label in (band for band in _BANDS if band[0] <= most):
        in_band = counted_cells[(counted_cells >= low) & (counted_cells <= high)]
        usual = float(in_band.mean()) if len(in_band) else low
        share, heat = len(in_band) / len(counted_cells), (usual - 1) / (most - 1)
        bars.append(Bar(label, share, heat=heat if low else None))
    return tuple(bars)
