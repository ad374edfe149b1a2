"""A plan on a surface: its table and pieces, and what has been drawn over them."""

from collections.abc import Iterable, Iterator

import pygame

from game.draw.markers import draw_markers
from game.draw.overlays import draw_marks
from game.draw.viewport import Viewport
from game.engine.marks import Label, Mark, Ring, Stroke, Tone
from game.systems.eggzone.rehearsal.figures import flight_marks
from game.systems.eggzone.rehearsal.plan import Plan
from game.ui.battle.table.board import TablePicture

_DOT_RADIUS = 4  # interface units


def draw_plan(
    surface: pygame.Surface,
    view: Viewport,
    board: TablePicture,
    plan: Plan,
    side: int,
    grid: bool = False,
    overlay: tuple[Mark, ...] = (),
    marks: Iterable[Mark] = (),
) -> list[Mark]:
    """Draw a plan's table and pieces, then its flights, its drawings and `marks`, but none of their words.

    Return all those marks, so that the caller can label them.
    """
    surface.blit(board.picture(view, plan.scene, (), side, grid, True, overlay))
    marks, flights = [*_drawings(plan, _DOT_RADIUS * view.scale / view.ppi), *marks], []
    for aircraft, flight in plan.flights.items():
        path_marks = flight_marks(plan.now, aircraft, flight)
        draw_marks(surface, view, path_marks, plan.now.side_of(aircraft))
        flights += path_marks
    if flights:  # a flight often ends on a marker, whose number must still be read
        draw_markers(surface, view, plan.scene.table, plan.scene.markers, plan.scene.tokens.values())
    draw_marks(surface, view, marks, side)
    return [*flights, *marks]


def sketch_of(plan: Plan) -> Iterator[Mark]:
    """Yield marks to play a plan by: its drawings, and its flights with a ring at each turn's end."""
    yield from _drawings(plan, 0.2)
    for hop in (hop for flight in plan.flights.values() for hop in flight.hops):
        yield from (
            Stroke(hop.path, Tone.PLAIN, dashed=True),
            Ring(hop.path[-1], 0.5, Tone.PLAIN, dashed=True),
        )


def _drawings(plan: Plan, dot: float) -> Iterator[Mark]:
    yield from (Stroke((arrow.start, arrow.end), Tone.PLAIN, width=3, is_arrow=True) for arrow in plan.arrows)
    yield from (Ring(point, dot, Tone.PLAIN) for way in plan.waypoints.values() for point in way)
    for note in plan.notes:
        yield from (Ring(note.at, dot, Tone.WARN), Label(note.at, note.text, Tone.WARN))
