"""What to show on the table for a draft of orders."""

from collections.abc import Iterator

from game.engine.answers import Moves, Shots
from game.engine.decisions import Assign, Routes
from game.engine.marks import Mark, Preview, Stroke, Tone
from game.match.aim_gesture import AimGesture
from game.match.answer_preview import changed_routes
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import Part


def ghosts_of(draft: Draft) -> Routes:
    """Return the routes at whose ends to draw models. A transport that stops on its way has two."""
    routes = tuple(route for order in draft.orders for part in order.moves for route in _routes_of(part))
    by_place = {(route.piece, route.path[-1]): route for route in routes}
    return changed_routes(tuple(by_place.values()), draft.start.scene)


def preview_of(draft: Draft, pointed: AimGesture | None = None) -> Preview:
    """Return the marks of all the orders.

    If an aim is `pointed` out, the volley is shown as that would leave it, with a report on it.
    """
    order, focus = draft.current, draft.focus
    marks = [mark for other in draft.orders if other is not order for mark in _outline(other)]
    if order is None or focus is None:
        return Preview(tuple(marks))
    report = None
    volley = focus if focus in order.volleys else next(iter(order.volleys), None)
    for part in order.actions:
        if part is volley and pointed and isinstance(part.decision, Assign):
            tried = pointed.preview(part.decision, part.shots)
            marks, report = [*marks, *tried.marks], tried.report
        else:
            marks += part.preview.marks if part in (focus, volley) else _lines_of(part)
    return Preview((*marks, *(draft.consequences.marks if draft.consequences else ())), report)


def _routes_of(part: Part) -> Routes:
    if not isinstance(part.answer, Moves):
        return ()
    return part.answer.routes if part.verdict else part.routes


def _outline(order: Order) -> Iterator[Mark]:
    for part in order.actions:
        yield from _lines_of(part)


def _lines_of(part: Part) -> Iterator[Mark]:
    """Yield just the paths or the lines of fire of a part."""
    tone = Tone.OWN if part.verdict else Tone.BAD
    yield from (Stroke(route.path, tone) for route in _routes_of(part) if len(set(route.path)) > 1)
    if isinstance(part.answer, Shots):
        yield from (mark for mark in part.preview.marks if isinstance(mark, Stroke))
