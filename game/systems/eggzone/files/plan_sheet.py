"""A plan as a measured sheet, to take to the real table."""

import textwrap
from collections.abc import Iterator

from game.engine.marks import percent
from game.files.paper import Line, Page, Patch, Words
from game.files.table_sheet import INK, Chart, figure, heading, listed, measured, terrain_lists
from game.records import replace
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.cautions import cautions
from game.systems.eggzone.rehearsal.figures import figures
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.proposals.goals import prizes
from game.systems.eggzone.rules.queries import garrisons
from game.table.measure import Path, Point, arrowhead, length, step
from game.table.terrain import Table

_SIDES = "#0b5cad", "#b85c00"
_DRAWN, _MARKER = "#6a1b9a", "#b00020"
_SHORT = 24  # a longer note is only numbered on the map
_COLUMNS = {"What": 0, "Where": 92, "More": 128}
_METHOD = (
    "In inches. 8W 5N is 8 from the west edge and 5 from the north: to a model's centre, or to a "
    "piece's nearest points."
)


def plan_sheet(plan: Plan) -> list[Page]:
    table = replace(
        plan.scene.table, markers=(), pieces=tuple(own for own in plan.scene.table.pieces if own.outline)
    )
    title, chart, entries = f"{plan.name:.60}: turn {plan.now.state.turn}", Chart(table), measured(table)
    return [
        [*heading(title, _METHOD), *chart.drawn(entries, with_gaps=False), *_drawn(plan, chart)],
        *listed(title, _METHOD, _COLUMNS, list(_rows(plan))),
        *terrain_lists(title, entries),
    ]


def _drawn(plan: Plan, chart: Chart) -> Iterator[Line | Patch | Words]:
    for layer in (_mission, _models, _markings):
        yield from layer(plan, chart)


def _mission(plan: Plan, chart: Chart) -> Iterator[Line | Patch | Words]:
    battle = plan.now
    for plot in plan.scene.plots:
        left, top, right, bottom = plot.box
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        yield Line(tuple(map(chart.at, corners)), INK if plot.side is None else _SIDES[plot.side], 0.3)
    for side in (0, 1):
        yield from (Line(tuple(map(chart.at, own.path)), _SIDES[side], 1) for own in battle.entries(side))
    for prize in prizes(battle, 0):
        yield from (
            Patch((_circle(chart, prize.at, 0.3),), _MARKER, _MARKER),
            _words(chart, prize.name, prize.at, _MARKER, 4.5),
        )


def _models(plan: Plan, chart: Chart) -> Iterator[Patch | Words]:
    battle = plan.now
    for squad in battle.squads_of(own for side in (0, 1) for own in battle.fielded(side)):
        colour, models = _SIDES[battle.squads[squad].side], battle.on_table(squad)
        for own in models:
            yield Patch(
                (_circle(chart, battle.at(own), battle.unit(own).radius),),
                "#ffffff" if battle.models[own].flying else colour,
                colour,
            )
        first = min(map(battle.at, models), key=lambda at: at[1])
        yield _words(
            chart, battle.squad_name(squad), first, colour, -battle.unit(models[0]).radius * chart.scale - 1.6
        )


def _markings(plan: Plan, chart: Chart) -> Iterator[Line | Words]:
    """Flights, arrows and notes."""
    battle = plan.now
    for aircraft, flight in plan.flights.items():
        colour, end = (
            _SIDES[battle.side_of(aircraft)] if flight.verdict else _MARKER,
            flight.hops[-1].path[-1],
        )
        yield from (line for hop in flight.hops for line in _arrow(chart, hop.path, colour))
        yield Line(_circle(chart, end, battle.unit(aircraft).radius), colour, 0.3)
        yield _words(
            chart,
            f"{battle.name(aircraft)}, {_place(battle.setup.table, end)}"
            + ", illegal" * (not flight.verdict),
            end,
            colour,
            -5,
        )
    yield from (line for own in plan.arrows for line in _arrow(chart, (own.start, own.end), _DRAWN))
    for i, note in enumerate(plan.notes, 1):
        yield _words(chart, note.text if len(note.text) <= _SHORT else f"Note {i}", note.at, _DRAWN, 0)


def _arrow(chart: Chart, path: Path, colour: str) -> Iterator[Line]:
    if length(points := tuple(map(chart.at, path))):
        yield from (Line(own, colour, 0.45) for own in (points, arrowhead(points, 2.5)))


def _words(chart: Chart, text: str, at: Point, colour: str, down: float) -> Words:
    x, y = chart.at(at)
    return Words(text, (x, y + down), 6.5, colour, True, True)


def _circle(chart: Chart, at: Point, radius: float) -> Path:
    return tuple(chart.at(step(at, 15 * i, radius)) for i in range(25))


def _rows(plan: Plan) -> Iterator[tuple[str, str, str]]:
    battle, table = plan.now, plan.now.setup.table
    yield from ((prize.name, _place(table, prize.at), "") for prize in prizes(battle, 0))
    for side in (side for side in (0, 1) if battle.of_side(side)):
        yield from _rows_of_side(plan, side)
    for arrow in plan.arrows:
        yield (
            "Arrow",
            _place(table, arrow.end),
            f"{figure(length((arrow.start, arrow.end)))}″ from {_place(table, arrow.start)}",
        )
    remarks = [(f"Note {i}", _place(table, note.at), note.text) for i, note in enumerate(plan.notes, 1)]
    remarks += [("Against the rules", own.rule, own.text) for own in (*breaches(plan), *cautions(plan))]
    for what, where, text in remarks:
        yield from ((what * (not i), where * (not i), line) for i, line in enumerate(textwrap.wrap(text, 75)))


def _rows_of_side(plan: Plan, side: int) -> Iterator[tuple[str, str, str]]:
    battle, table = plan.now, plan.now.setup.table
    name = battle.side_name(side)
    for model in battle.fielded(side):
        now = battle.models[model]
        state = (
            "flying"
            if now.flying
            else ""
            if now.inside is None
            else f"in {garrisons.title(battle, now.inside):.50}"
        )
        yield f"{name}: {battle.name(model)}"[:52], _place(table, battle.at(model)), state
    for aircraft, flight in plan.flights.items():
        for hop in flight.hops if battle.side_of(aircraft) == side else ():
            more = f"{figure(length(hop.path))}″ from " + " by ".join(
                _place(table, at) for at in hop.path[:-1][:4] or hop.path
            )
            if hop is flight.hops[-1]:
                more += ", lands" * flight.lands + f"; {percent(flight.shot_down)} shot down"
            yield (
                f"{name}: {battle.name(aircraft):.30}, turn {hop.turn}",
                _place(table, hop.path[-1]),
                more,
            )
    if battle.fielded(side) or any(battle.side_of(own) == side for own in plan.flights):
        yield from ((f"{name}: {own.label}"[:56], own.text, "") for own in figures(plan, side))


def _place(table: Table, at: Point) -> str:
    across = min((at[0], "W"), (table.width - at[0], "E"))
    down = min((at[1], "N"), (table.height - at[1], "S"))
    return " ".join(f"{figure(gap)}{edge}" for gap, edge in (across, down))
