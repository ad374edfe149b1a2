"""Printing a plan as a measured sheet, to take to the real table."""

import textwrap
from collections.abc import Iterable, Iterator

from game.draw.factions import colours_of, on_paper
from game.draw.palette import css
from game.engine.marks import percent
from game.files.paper import Page, PageLine, PagePolygon
from game.files.paper_labels import MapLabel, with_labels_placed
from game.files.table_sheet import (
    INK,
    TableDiagram,
    format_length,
    heading,
    list_pages,
    measure_table,
    terrain_lists,
)
from game.records import replace
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.figures import plan_figures
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rehearsal.plan_warnings import warnings_for
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.proposals.goals import mission_sites_of
from game.systems.eggzone.rules.queries import garrisons
from game.table.measure import Path, Point, arrowhead, length, step
from game.table.terrain import Table

_DRAWING_COLOUR, _MARKER_COLOUR = "#333333", "#b00020"  # no faction prints in grey
_DOT_RADIUS = 0.3  # inches
_LONGEST_NOTE_ON_MAP = 24  # a longer note is only numbered on the map
_COLUMNS = {"What": 0, "Where": 92, "More": 128}
_RULE_COLUMNS = {"Rule": 0, "What": 14, "In this plan": 102, "Usually": 144}
_EXPLANATION = (
    "In inches. 8W 5N is 8 from the west edge and 5 from the north: to a model's centre, or to a "
    "piece's nearest points."
)


def plan_sheet(plan: Plan) -> list[Page]:
    """Return a plan's pages: a map of the table, then lists that measure its models and its terrain."""
    table = replace(
        plan.scene.table,
        markers=(),
        pieces=tuple(piece for piece in plan.scene.table.pieces if piece.outline),
    )
    title = f"{plan.name:.60}: turn {plan.now.state.turn}"
    rules = plan.now.rules
    explanation = (
        f"{_EXPLANATION} {rules.caption:.45} (see the end)." if rules.differences() else _EXPLANATION
    )
    diagram = TableDiagram(table)
    entries = measure_table(table)
    the_map = [*diagram.marks(entries, with_gaps=False), *_plan_marks(plan, diagram)]
    return [
        with_labels_placed([*heading(title, explanation), *the_map]),
        *list_pages(title, _EXPLANATION, _COLUMNS, list(_rows(plan))),
        *terrain_lists(title, entries),
        *_house_rules_pages(rules),
    ]


def _house_rules_pages(rules: HouseRules) -> list[Page]:
    rows = [
        (setting.rule, setting.label, setting.show(value), setting.show(usual))
        for _, setting, value, usual in rules.differences()
    ]
    return list_pages(rules.caption, "What differs from the standard rules.", _RULE_COLUMNS, rows)


def _plan_marks(plan: Plan, diagram: TableDiagram) -> Iterator[PageLine | PagePolygon | MapLabel]:
    for layer in (_model_marks, _mission_marks, _drawing_marks):
        yield from layer(plan, diagram)


def _side_colour(plan: Plan, side: int) -> str:
    return css(on_paper(colours_of(plan.scene)[side]))


def _mission_marks(plan: Plan, diagram: TableDiagram) -> Iterator[PageLine | PagePolygon | MapLabel]:
    battle = plan.now
    for plot in plan.scene.plots:
        left, top, right, bottom = plot.box
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        yield PageLine(
            tuple(map(diagram.at, corners)), INK if plot.side is None else _side_colour(plan, plot.side), 0.3
        )
    for side in (0, 1):
        yield from (
            PageLine(tuple(map(diagram.at, entry.path)), _side_colour(plan, side), 1)
            for entry in battle.entry_edges(side)
        )
    for site in mission_sites_of(battle, 0):
        yield from (
            PagePolygon((_circle(diagram, site.at, _DOT_RADIUS),), _MARKER_COLOUR, _MARKER_COLOUR),
            _label(diagram, site.name, _MARKER_COLOUR, [site.at], _DOT_RADIUS),
        )


def _model_marks(plan: Plan, diagram: TableDiagram) -> Iterator[PagePolygon | MapLabel]:
    battle = plan.now
    for squad in battle.squads_of(model for side in (0, 1) for model in battle.models_on_table(side)):
        side, models = battle.squads[squad].side, battle.on_table(squad)
        colour = _side_colour(plan, side)
        for model in models:
            yield PagePolygon(
                (_circle(diagram, battle.at(model), battle.unit(model).radius),),
                "#ffffff" if battle.models[model].flying else colour,
                colour,
            )
        radius = battle.unit(models[0]).radius
        yield _label(diagram, battle.squad_name(squad), colour, map(battle.at, models), radius)


def _drawing_marks(plan: Plan, diagram: TableDiagram) -> Iterator[PageLine | PagePolygon | MapLabel]:
    """Yield the marks for the player's flights, arrows and notes."""
    battle = plan.now
    for aircraft, flight in plan.flights.items():
        colour = _side_colour(plan, battle.side_of(aircraft)) if flight.verdict else _MARKER_COLOUR
        end, radius = flight.hops[-1].path[-1], battle.unit(aircraft).radius
        yield from (line for hop in flight.hops for line in _arrow(diagram, hop.path, colour))
        yield PageLine(_circle(diagram, end, radius), colour, 0.3)
        text = f"{battle.name(aircraft)}, {_measurements(battle.setup.table, end)}"
        yield _label(diagram, text if flight.verdict else f"{text}, illegal", colour, [end], radius)
    yield from (
        line for arrow in plan.arrows for line in _arrow(diagram, (arrow.start, arrow.end), _DRAWING_COLOUR)
    )
    for i, note in enumerate(plan.notes, 1):
        text = note.text if len(note.text) <= _LONGEST_NOTE_ON_MAP else f"Note {i}"
        yield PagePolygon((_circle(diagram, note.at, _DOT_RADIUS / 2),), _DRAWING_COLOUR, _DRAWING_COLOUR)
        yield _label(diagram, text, _DRAWING_COLOUR, [note.at], _DOT_RADIUS / 2)


def _arrow(diagram: TableDiagram, path: Path, colour: str) -> Iterator[PageLine]:
    if length(points := tuple(map(diagram.at, path))):
        yield from (PageLine(stroke, colour, 0.45) for stroke in (points, arrowhead(points, 2.5)))


def _label(diagram: TableDiagram, text: str, colour: str, points: Iterable[Point], radius: float) -> MapLabel:
    return MapLabel(text, colour, [(diagram.at(at), radius * diagram.scale) for at in points])


def _circle(diagram: TableDiagram, at: Point, radius: float) -> Path:
    return tuple(diagram.at(step(at, 15 * i, radius)) for i in range(25))


def _rows(plan: Plan) -> Iterator[tuple[str, str, str]]:
    battle, table = plan.now, plan.now.setup.table
    yield from ((site.name, _measurements(table, site.at), "") for site in mission_sites_of(battle, 0))
    for side in (side for side in (0, 1) if battle.living_models(side)):
        yield from _rows_of_side(plan, side)
    for arrow in plan.arrows:
        yield (
            "Arrow",
            _measurements(table, arrow.end),
            f"{format_length(length((arrow.start, arrow.end)))}″ from {_measurements(table, arrow.start)}",
        )
    remarks = [
        (f"Note {i}", _measurements(table, note.at), note.text) for i, note in enumerate(plan.notes, 1)
    ]
    remarks += [
        ("Against the rules", problem.rule, problem.text)
        for problem in (*breaches(plan), *warnings_for(plan))
    ]
    for what, where, text in remarks:
        for i, line in enumerate(textwrap.wrap(text, 75)):
            yield (what, where, line) if i == 0 else ("", "", line)


def _rows_of_side(plan: Plan, side: int) -> Iterator[tuple[str, str, str]]:
    battle, table = plan.now, plan.now.setup.table
    name = battle.side_name(side)
    for model in battle.models_on_table(side):
        now = battle.models[model]
        state = ""
        if now.flying:
            state = "flying"
        elif now.inside is not None:
            state = f"in {garrisons.title(battle, now.inside):.50}"
        yield f"{name}: {battle.name(model)}"[:52], _measurements(table, battle.at(model)), state
    for aircraft, flight in plan.flights.items():
        if battle.side_of(aircraft) != side:
            continue
        for hop in flight.hops:
            more = f"{format_length(length(hop.path))}″ from " + " by ".join(
                _measurements(table, at) for at in hop.path[:-1][:4] or hop.path
            )
            if hop is flight.hops[-1]:
                if flight.lands:
                    more += ", lands"
                more += f"; {percent(flight.chance_shot_down)} shot down"
            yield (
                f"{name}: {battle.name(aircraft):.30}, turn {hop.turn}",
                _measurements(table, hop.path[-1]),
                more,
            )
    if battle.models_on_table(side) or any(battle.side_of(aircraft) == side for aircraft in plan.flights):
        yield from ((f"{name}: {line.label}"[:56], line.text, "") for line in plan_figures(plan, side))


def _measurements(table: Table, at: Point) -> str:
    """Return a point's distances from the nearest two edges, such as "8W 5N"."""
    across = min((at[0], "W"), (table.width - at[0], "E"))
    down = min((at[1], "N"), (table.height - at[1], "S"))
    return " ".join(f"{format_length(gap)}{edge}" for gap, edge in (across, down))
