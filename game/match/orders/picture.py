"""What to show on the table for a draft of orders."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.answers import Moves, Route, Shots
from game.engine.decisions import Assign, Routes
from game.engine.marks import Mark, Preview, Ring, Stroke, Tone
from game.match.aim_gesture import AimGesture
from game.match.answer_preview import changed_routes
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.stand_in import StandIn
from game.match.orders.wishes import Part


def ghosts_of(draft: Draft, stand_in: StandIn) -> Routes:
    """Return the routes at whose ends to draw models. A transport that stops on its way has two."""
    routes = tuple(route for order in draft.orders for part in order.moves for route in _routes_of(part))
    routes += _later_routes(draft, stand_in)
    by_place = {(route.piece, route.path[-1]): route for route in routes}
    return changed_routes(tuple(by_place.values()), draft.start.scene)


def preview_of(draft: Draft, stand_in: StandIn, pointed: AimGesture | None = None) -> Preview:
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
    marks += _later_marks(draft, stand_in)
    return Preview((*marks, *(draft.consequences.marks if draft.consequences else ())), report)


def _later_routes(draft: Draft, stand_in: StandIn) -> Routes:
    """Return the routes of the stand-in's later parts, carried along with the last move that is drafted."""
    order, routes = draft.current, [route for part in stand_in.later_parts() for route in _routes_of(part)]
    if not (routes and order and stand_in.order):
        return ()
    moves = [(part, old) for part, old in zip(order.parts, stand_in.order.parts, strict=False) if part.routes]
    if not moves:
        return tuple(routes)
    (x, y), (old_x, old_y) = (part.routes[0].path[-1] for part in moves[-1])
    return tuple(
        Route(route.piece, tuple((u + x - old_x, v + y - old_y) for u, v in route.path), route.facing)
        for route in routes
    )


def _later_marks(draft: Draft, stand_in: StandIn) -> Iterator[Mark]:
    """Yield the paths and the volley of the stand-in's later parts, drawn from where the ghosts now are."""
    order, later = draft.current, stand_in.later_parts()
    if not (later and order and stand_in.order):
        return
    routes = _later_routes(draft, stand_in)
    yield from (Stroke(route.path, Tone.OWN) for route in routes if len(set(route.path)) > 1)
    ends = {route.piece: route.path[-1] for route in (*order.routes, *routes)}
    moved = {old.path[-1]: ends[old.piece] for old in stand_in.order.routes if old.piece in ends}
    volleys = [] if order.volleys else [part for part in later if isinstance(part.decision, Assign)]
    for mark in volleys[0].preview.marks if volleys else ():
        if isinstance(mark, Stroke) and mark.path[0] in moved:
            yield replace(mark, path=(moved[mark.path[0]], *mark.path[1:]))
        elif isinstance(mark, Ring) and mark.at in moved:
            yield replace(mark, at=moved[mark.at])
        else:
            yield mark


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
