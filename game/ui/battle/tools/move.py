"""Drafting a move with the mouse."""

import dataclasses
from enum import Enum, auto

import pygame

from game.engine.answers import Answer, Moves, Route
from game.engine.decisions import Move, Option, Routes
from game.engine.marks import Mark, Preview
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.match.answer_preview import changed_routes
from game.records import replace
from game.table.measure import Point, bearing, distance, step
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.second_click import SecondClick

_DRAG_THRESHOLD = 4  # interface units that the mouse must travel for a press to become a drag
_HANDLE_GAP = 15  # interface units from a base's rim to the dot that turns it
_HANDLE_REACH = 8  # interface units within which that dot is grabbed
_TERRAIN_RADIUS = 1.5  # inches within which a piece of terrain can be grabbed


class _Grip(Enum):
    """What a drag has hold of."""

    SQUAD = auto()
    MODEL = auto()
    FACING = auto()


class MoveTool(BattleTool):
    """The tool for a `Move`. A drag steers the whole squad, adjusts one planned model, or turns them all.

    A click where the last click or drag ended confirms the move.
    """

    def __init__(self, decision: Move, scene: Scene) -> None:
        self._decision, self._scene = decision, scene
        self._initial_draft = decision.opening()
        self.lead = decision.lead()  # the model that follows the mouse
        self._fixed_legs: Routes = ()  # the legs that a shift-click has fixed, from which the move carries on
        self._grip: _Grip | None = None
        self._pressed_at: Point | None = None
        self._offset: Point = (0, 0)
        self._second_click = SecondClick()
        self._guides_cache: dict[tuple[str, Routes], tuple[Mark, ...]] = {}
        self._update_guides()
        self._set_draft(self._initial_draft)

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        return super().option_for(piece, options) if self.draft == self._initial_draft else None

    def press(self, cursor: TableCursor) -> Verdict | None:
        handle, ghost = self.handle(cursor.unit), self._ghost_at(cursor.at)
        self._pressed_at, self._offset = cursor.at, (0, 0)
        self._fixed_legs, self._grip = (), _Grip.SQUAD
        if cursor.shift:  # it adds a leg, wherever it falls
            self._second_click.reset()
        self._second_click.press(cursor)
        if cursor.shift and len(self._moved) == len(self._decision.pieces):
            self._fixed_legs, self._pressed_at = self.draft, None
        elif is_on_handle(handle, cursor):
            self._grip = _Grip.FACING
        elif ghost:
            self.lead, self._grip = ghost.piece, _Grip.MODEL
            self._offset = ghost.path[-1][0] - cursor.at[0], ghost.path[-1][1] - cursor.at[1]
        elif cursor.piece in self._decision.pieces:
            self.lead = cursor.piece
        elif not self._second_click.is_repeat:
            self._pressed_at = None
        self._update_guides()
        self.drag(cursor)
        return None

    def drag(self, cursor: TableCursor) -> None:
        self._second_click.drag(cursor)
        if not self._grip or (self._pressed_at and not is_a_drag(self._pressed_at, cursor)):
            return
        self._pressed_at = None
        goal = cursor.at[0] + self._offset[0], cursor.at[1] + self._offset[1]
        if self._grip is _Grip.FACING:
            facing = bearing(self._lead_route().path[-1], goal)
            self._set_draft(turned_to(self.draft, facing))
        elif self._grip is _Grip.MODEL:
            self._set_draft(self._decision.adjust(self.draft, self.lead, goal))
        else:
            self._set_draft(self._decision.steer(self.lead, goal, self._fixed_legs))

    def release(self) -> bool:
        grip, self._grip = self._grip, None
        if self._second_click.release():
            return True
        if grip is _Grip.FACING and self._pressed_at:  # a click that only happened to fall on the dot
            self._set_draft(self._decision.steer(self.lead, self._pressed_at))
        elif grip is _Grip.SQUAD and self._pressed_at:  # a click on one of its own models drafts nothing
            self._second_click.reset()
        return False

    def key(self, key: int, shift: bool) -> None:
        if key in (pygame.K_q, pygame.K_e):
            self._set_draft(turned_by_key(self.draft, key, shift))

    def propose(self, answer: Answer) -> None:
        if isinstance(answer, Moves) and answer.routes:
            self._second_click.reset()
            self._set_draft(answer.routes)

    def head_for(self, goal: Point) -> None:
        self._set_draft(self._decision.steer(self.lead, goal))

    def cancel(self) -> bool:
        had_draft = self.draft != self._initial_draft
        self._fixed_legs, self._grip = (), None
        self._second_click.reset()
        self._update_guides()
        self._set_draft(self._initial_draft)
        return had_draft

    def handle(self, unit: float) -> Point | None:
        if not self.draft or self._grip in (_Grip.SQUAD, _Grip.MODEL):
            return None
        route = self._lead_route()
        return handle_of(route, self._radius(route.piece), unit)

    def _lead_route(self) -> Route:
        return next((route for route in self.draft if route.piece == self.lead), self.draft[0])

    def _ghost_at(self, point: Point) -> Route | None:
        """Return the route whose planned place is at a point.

        A model that only turns has no separate ghost, so dragging it moves the squad.
        """
        moved = [route for route in self._moved if route.path[-1] != self._current_place(route.piece)]
        return next(
            (route for route in moved if distance(route.path[-1], point) <= self._radius(route.piece)), None
        )

    def _radius(self, piece: str) -> float:
        return self._scene.tokens[piece].radius if piece in self._scene.tokens else _TERRAIN_RADIUS

    def _current_place(self, piece: str) -> Point | None:
        return self._scene.tokens[piece].at if piece in self._scene.tokens else None

    def _update_guides(self) -> None:
        key = self.lead, self._fixed_legs
        if key not in self._guides_cache:
            self._guides_cache[key] = self._decision.guides(*key)
        self.guides = self._guides_cache[key]

    def _set_draft(self, routes: Routes) -> None:
        self.draft = routes
        self._moved = changed_routes(routes, self._scene)
        self.ghosts = tuple(route for route in self._moved if route.piece in self._scene.tokens)
        self.preview, self.offers = self._decision.preview(routes), tuple(self._decision.offers(routes))
        allowed = [offer for offer in self.offers if offer.verdict]
        offer = next((offer for offer in allowed if offer.is_likely), next(iter(allowed), None))
        if offer and isinstance(offer.answer, Moves):
            self.preview = _with_outcome(self.preview, self._decision.outcome(offer.answer))


def _with_outcome(preview: Preview, outcome: Preview) -> Preview:
    """Return a preview with the marks and the sections of a move's outcome added."""
    report = preview.report or outcome.report
    if preview.report and outcome.report:
        report = dataclasses.replace(
            preview.report, sections=(*preview.report.sections, *outcome.report.sections)
        )
    return Preview((*preview.marks, *outcome.marks), report)


def is_a_drag(pressed_at: Point, cursor: TableCursor) -> bool:
    """Return whether the mouse has gone far enough from a press to make it a drag."""
    return distance(pressed_at, cursor.at) >= _DRAG_THRESHOLD * cursor.unit


def handle_of(route: Route, radius: float, unit: float) -> Point:
    """Return the place of the dot that turns a planned model."""
    return step(route.path[-1], route.facing, radius + _HANDLE_GAP * unit)


def is_on_handle(handle: Point | None, cursor: TableCursor) -> bool:
    return handle is not None and distance(handle, cursor.at) <= _HANDLE_REACH * cursor.unit


def turned_to(routes: Routes, facing: float) -> Routes:
    return tuple(replace(route, facing=facing) for route in routes)


def turned_by_key(routes: Routes, key: int, is_fine: bool) -> Routes:
    """Return routes whose models end turned a little further: left for Q, and otherwise right."""
    degrees = 5 if is_fine else 15
    turn = -degrees if key == pygame.K_q else degrees
    return tuple(replace(route, facing=route.facing + turn) for route in routes)
