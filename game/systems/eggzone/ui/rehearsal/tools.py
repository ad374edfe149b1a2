"""What the mouse does on the rehearsal table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pygame
import shapely

from game.engine.marks import Label, Mark, Ring, Stroke, Tone, Zone
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.files.plans import MAX_DRAWINGS
from game.systems.eggzone.rehearsal import arranging, field_edits
from game.systems.eggzone.rehearsal.plan import (
    MAX_NOTE_LENGTH,
    MAX_WAYPOINTS,
    Plan,
    PlanArrow,
    PlanNote,
    can_fly,
    flight_path,
)
from game.systems.eggzone.rehearsal.suggestions import Suggestion, suggest
from game.systems.eggzone.rules.overlays.drops import drop_marks, passengers_of
from game.systems.eggzone.rules.overlays.flights import means_to_land
from game.systems.eggzone.rules.overlays.timetable import Destination, destinations
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.table.measure import Path, Point, distance
from game.table.terrain import nearest_point, path_shape
from game.ui.battle.tools.base import TableCursor
from game.ui.by_identity import ByIdentity
from game.ui.dialogs import TextDialog
from game.ui.screen import Host

_DRAG_THRESHOLD = 4  # interface units that the mouse must travel for a press to become a drag
_GRAB_RADIUS = 12  # how near to a drawing a press must be
_SPOT_REACH = 2  # inches, to a goal that is only a spot

T = TypeVar("T")
Edit = Callable[[Point], Plan]


class RehearsalTool(ABC):
    """A use of the mouse. A press chooses what dragging will do, as a function from a point to a plan."""

    name: str
    key: int

    def __init__(self, host: Host, editor: PlanEditor) -> None:
        self.host, self.editor = host, editor
        self._edit: Edit | None = None
        self._pressed_at: Point | None = None

    @property
    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def press(self, cursor: TableCursor) -> bool:
        """Start a gesture. Return whether the tool has a use for the drag, which otherwise pans."""

    def marks(self, pointed: object) -> Iterator[Mark]:
        """Yield what the tool draws on the table. `pointed` is the subject of the widget under the mouse."""
        return iter(())

    def drag(self, cursor: TableCursor) -> None:
        if self._edit and not (
            self._pressed_at and distance(self._pressed_at, cursor.at) < _DRAG_THRESHOLD * cursor.unit
        ):
            self._pressed_at = None
            self.editor.plan = self._edit(nearest_point(self.editor.plan.now.terrain.outline, cursor.at))

    def release(self) -> None:
        self._edit = None
        self.editor.commit()

    def _begin_drag(self, cursor: TableCursor, edit: Edit, at_once: bool = False) -> bool:
        """Begin a drag. With `at_once` the press already makes the edit, before the mouse has moved."""
        self._edit, self._pressed_at = edit, None if at_once else cursor.at
        self.drag(cursor)
        return True

    def _drag_waypoint(self, cursor: TableCursor) -> bool:
        """Begin to drag the waypoint under the mouse, and return whether there is one."""
        plan = self.editor.plan
        for aircraft, way in plan.waypoints.items():
            for i, point in enumerate(way):
                if distance(point, cursor.at) <= _GRAB_RADIUS * cursor.unit:
                    self.editor.pick(aircraft)
                    return self._begin_drag(
                        cursor, partial(_with_waypoint, plan, aircraft, way[:i], way[i + 1 :])
                    )
        return False


class ArrangeTool(RehearsalTool):
    """The tool that moves squads, models, waypoints, notes and markers."""

    name, key = "Move", pygame.K_v
    _clicked: ModelId | None = None

    @property
    def hint(self) -> str:
        battle, model = self.editor.plan.now, self.editor.model
        if (
            model
            and self.editor.plan.scene.tokens[model].at is None
            and not battle.models[model].away_from_wall
        ):
            return f"Click the table to put {battle.squad_name(battle.models[model].squad)} there."
        return "Drag a squad of either side, or with Shift one model. Q and E turn it."

    def press(self, cursor: TableCursor) -> bool:
        plan, editor = self.editor.plan, self.editor
        self._clicked = piece = _model_under(cursor)
        if piece:
            if plan.now.side_of(piece) == editor.side:
                editor.pick(piece)
            x, y = plan.scene.tokens[piece].at or cursor.at
            move = arranging.move_model if cursor.shift else arranging.place_squad
            dx, dy = x - cursor.at[0], y - cursor.at[1]
            return self._begin_drag(cursor, lambda at: move(plan, piece, (at[0] + dx, at[1] + dy)))
        if self._drag_waypoint(cursor):
            return True
        if (i := _note_at(plan, cursor)) is not None:
            text, others = plan.notes[i].text, (*plan.notes[:i], *plan.notes[i + 1 :])
            return self._begin_drag(cursor, lambda at: replace(plan, notes=(*others, PlanNote(at, text))))
        for marker in plan.scene.markers if isinstance(plan.now, FieldPosition) else ():
            if distance(marker.at, cursor.at) <= _GRAB_RADIUS * cursor.unit:
                return self._begin_drag(cursor, partial(field_edits.move_marker, plan, int(marker.label) - 1))
        now = plan.now.models.get(editor.model)
        if now and not (now.at or now.marker) and plan.now.terrain.contains_disc(cursor.at, 0):
            return self._begin_drag(cursor, partial(arranging.place_squad, plan, editor.model), at_once=True)
        return False

    def release(self) -> None:
        """Pick an enemy on a click, but not on a drag, so that the overlay shows what a drag does."""
        if self._clicked and self._edit and self._pressed_at:
            self.editor.pick(self._clicked)
        super().release()


class FlightTool(RehearsalTool):
    """The tool that draws an aircraft's flight."""

    name, key = "Flight", pygame.K_l

    @property
    def hint(self) -> str:
        if (aircraft := self.editor.aircraft) is None:
            return "Pick an aircraft, on the table or on the left."
        return f"Click or drag to where {self.editor.plan.now.name(aircraft)} flies. Shift-click adds a leg."

    def press(self, cursor: TableCursor) -> bool:
        plan, editor = self.editor.plan, self.editor
        if self._drag_waypoint(cursor):
            return True
        if (piece := _model_under(cursor)) and can_fly(plan.now, piece):
            editor.pick(piece)
            return self._begin_drag(cursor, partial(_with_waypoint, plan, piece, (), ()))
        if (aircraft := editor.aircraft) is None:
            return False
        before = plan.waypoints.get(aircraft, ())[: MAX_WAYPOINTS - 1] if cursor.shift else ()
        return self._begin_drag(cursor, partial(_with_waypoint, plan, aircraft, before, ()), at_once=True)


class DropSiteTool(RehearsalTool):
    """The tool that suggests drop sites for the goal that is clicked."""

    name, key = "Suggest drop sites", pygame.K_g

    def __init__(self, host: Host, editor: PlanEditor) -> None:
        super().__init__(host, editor)
        self._asked: tuple[object, Destination, list[Suggestion]] | None = None

    @property
    def carrier(self) -> ModelId | None:
        """The picked aircraft, if it has passengers and means to land them."""
        battle, aircraft = self.editor.plan.now, self.editor.aircraft
        return (
            aircraft
            if aircraft and means_to_land(battle, aircraft) and passengers_of(battle, aircraft)
            else None
        )

    @property
    def goals(self) -> list[Destination]:
        return destinations(self.editor.plan.now, self.editor.side)

    @property
    def found(self) -> tuple[Destination, list[Suggestion]] | None:
        """The goal and its suggested sites, until the position or the aircraft changes."""
        return self._asked[1:] if self._asked and self._asked[0] == self._question else None

    @property
    def hint(self) -> str:
        if self.carrier is None:
            return "Pick a dropship that has passengers, on the table or on the left."
        return (
            "Pick a site on the right to fly to it, or click another goal."
            if self.found
            else "Click the goal: an objective, a garrison, or any spot."
        )

    def press(self, cursor: TableCursor) -> bool:
        battle = self.editor.plan.now
        if (piece := _model_under(cursor)) and can_fly(battle, piece):
            self.editor.pick(piece)
        elif battle.terrain.contains_disc(cursor.at, 0):
            spot = shapely.Point(cursor.at)
            near = (goal for goal in self.goals if goal.shape.dwithin(spot, _GRAB_RADIUS * cursor.unit))
            self.seek(next(near, Destination("That spot", cursor.at, spot, _SPOT_REACH)))
        return False

    def seek(self, goal: Destination) -> None:
        """Work out drop sites for a goal, which `found` then holds. It does nothing without a `carrier`."""
        if self.carrier is not None:
            self._asked = self._question, goal, suggest(self.editor.plan.now, self.carrier, goal)

    def take(self, suggestion: Suggestion) -> None:
        """Make a suggestion the carrier's flight."""
        assert self.carrier is not None
        plan, path = self.editor.plan, suggestion.path
        way = path[1:] if plan.now.is_on_table(self.carrier) and len(path) > 1 else path
        self.editor.change(replace(plan, waypoints={**plan.waypoints, self.carrier: way}))

    def marks(self, pointed: object) -> Iterator[Mark]:
        if self.carrier is None:
            return
        goal, suggestions = self.found or (None, [])
        for shown in [goal] if goal else self.goals:
            yield Zone(shown.shape.buffer(0.2 if shown.shape.area else 0.9), Tone.WARN, filled=False)
        for number, suggestion in enumerate(suggestions, 1):
            yield Stroke(
                suggestion.path, Tone.GOOD, suggestion is not pointed, 2.5 if suggestion is pointed else 1.5
            )
            yield from (
                Ring(suggestion.path[-1], 1, Tone.GOOD),
                Label(suggestion.path[-1], f"Site {number}", Tone.GOOD, 1),
            )
            yield from drop_marks(suggestion.site) if suggestion is pointed else ()

    @property
    def _question(self) -> object:
        return ByIdentity(self.editor.plan.now), self.carrier


class ArrowTool(RehearsalTool):
    """The tool that draws arrows."""

    name, key, hint = "Arrow", pygame.K_a, "Drag to draw an arrow."

    def press(self, cursor: TableCursor) -> bool:
        plan, start = self.editor.plan, nearest_point(self.editor.plan.now.terrain.outline, cursor.at)
        has_room = len(plan.arrows) < MAX_DRAWINGS
        return has_room and self._begin_drag(
            cursor, lambda at: replace(plan, arrows=(*plan.arrows, PlanArrow(start, at)))
        )


class NoteTool(RehearsalTool):
    """The tool that writes a note, or rewords one."""

    name, key, hint = "Note", pygame.K_n, "Click to write a note there, or on a note's dot to word it afresh."

    def press(self, cursor: TableCursor) -> bool:
        plan, old = self.editor.plan, _note_at(self.editor.plan, cursor)
        others = tuple(note for i, note in enumerate(plan.notes) if i != old)[: MAX_DRAWINGS - 1]
        at = nearest_point(plan.now.terrain.outline, cursor.at) if old is None else plan.notes[old].at

        def write(text: str) -> None:
            self.editor.change(replace(plan, notes=(*others, PlanNote(at, text)) if text else others))

        self.host.push(
            TextDialog(
                self.host,
                "A note",
                "",
                "" if old is None else plan.notes[old].text,
                write,
                longest=MAX_NOTE_LENGTH,
            )
        )
        return True


class EraseTool(RehearsalTool):
    """The tool that removes the nearest arrow, note or flight."""

    name, key, hint = "Erase", pygame.K_x, "Click an arrow, a note's dot or a flight to rub it out."

    def press(self, cursor: TableCursor) -> bool:
        plan, spot = self.editor.plan, shapely.Point(cursor.at)
        drawings = [
            *(((note.at,), replace(plan, notes=_without(plan.notes, note))) for note in plan.notes),
            *(
                ((arrow.start, arrow.end), replace(plan, arrows=_without(plan.arrows, arrow)))
                for arrow in plan.arrows
            ),
            *(
                (flight_path(plan.now, aircraft, way), arranging.without_flight(plan, aircraft))
                for aircraft, way in plan.waypoints.items()
            ),
        ]
        near = [
            (gap, rest)
            for path, rest in drawings
            if (gap := path_shape(path).distance(spot)) <= _GRAB_RADIUS * cursor.unit
        ]
        if near:
            self.editor.change(min(near, key=lambda pair: pair[0])[1])
        return bool(near)


def _model_under(cursor: TableCursor) -> ModelId | None:
    return ModelId(cursor.piece) if cursor.piece else None


def _with_waypoint(plan: Plan, aircraft: ModelId, before: Path, after: Path, at: Point) -> Plan:
    return replace(plan, waypoints={**plan.waypoints, aircraft: (*before, at, *after)})


def _note_at(plan: Plan, cursor: TableCursor) -> int | None:
    return next(
        (
            i
            for i, note in enumerate(plan.notes)
            if distance(note.at, cursor.at) <= _GRAB_RADIUS * cursor.unit
        ),
        None,
    )


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(other for other in items if other is not item)
