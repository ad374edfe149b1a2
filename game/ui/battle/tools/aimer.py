"""The gestures that aim a volley, which the tools for an `Assign` and for an order share."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.engine.answers import Shots
from game.engine.decisions import Assign, WeaponId, WeaponRow
from game.engine.marks import Mark, Stroke, Tone
from game.engine.verdict import Verdict
from game.match.aim_gesture import AimGesture
from game.table.measure import Point
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.move import is_a_drag


class Volley(NamedTuple):
    """A decision of what to shoot at, and the shots that are drafted for it."""

    decision: Assign
    shots: Shots


class _ModelDrag(NamedTuple):
    """A firing model that the mouse has hold of."""

    piece: str
    start: Point
    end: TableCursor | None = None  # None until the press has become a drag


class Aimer:
    """Turns clicks and drags into changes to a volley, and lists its weapons.

    A click aims the selected weapon, or else all of them. Shift adds a target, and Ctrl insists on one model.
    A firing model that is dragged on to a target aims its own weapons.
    """

    def __init__(
        self, volley: Callable[[], Volley | None], redraft: Callable[[Shots, str | None], None]
    ) -> None:
        """`volley` gives the volley as it stands. `redraft` takes new shots, and any target picked."""
        self._volley, self._redraft = volley, redraft
        self._weapon: WeaponId | None = None
        self._pointed: AimGesture | None = None
        self._just_aimed_at: str | None = None
        self._drag: _ModelDrag | None = None
        self._rows: tuple[Volley | None, tuple[WeaponRow, ...]] = None, ()

    @property
    def rows(self) -> tuple[WeaponRow, ...]:
        if (volley := self._volley()) != self._rows[0]:
            self._rows = volley, tuple(volley.decision.weapons(volley.shots)) if volley else ()
        return self._rows[1]

    @property
    def weapon(self) -> WeaponId | None:
        """The weapon that is selected, so long as it is one of the volley's."""
        return self._weapon if self._weapon and any(row.id == self._weapon for row in self.rows) else None

    @property
    def pointed(self) -> AimGesture | None:
        """What to preview in place of the plain draft: a click where the mouse is, or the selected weapon."""
        if self._pointed is None and self.weapon is None:
            return None
        return replace(self._pointed or AimGesture(None, (0, 0)), weapon=self.weapon)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The arrow from a model that is being dragged."""
        drag = self._drag
        return (Stroke((drag.start, drag.end.at), Tone.OWN, is_arrow=True),) if drag and drag.end else ()

    @property
    def dragged_to(self) -> TableCursor | None:
        return self._drag.end if self._drag else None

    def is_firing(self, piece: str | None) -> bool:
        """Return whether a piece has a weapon in the volley, aimed or not."""
        shots = volley.shots.shots if (volley := self._volley()) else ()
        return any(row.id[0] == piece for row in self.rows) or any(shot.piece == piece for shot in shots)

    def target_under(self, cursor: TableCursor) -> str | None:
        volley = self._volley()
        return cursor.piece or (volley.decision.target_at(cursor.at) if volley else None)

    def select(self, weapon: WeaponId | None) -> None:
        """Select a weapon to aim by itself, or with None, go back to aiming them all."""
        self._weapon = weapon

    def hold(self, weapon: WeaponId) -> None:
        """Make a weapon hold its fire."""
        if volley := self._volley():
            self._redraft(volley.decision.hold(volley.shots, weapon), None)

    def hover(self, cursor: TableCursor | None) -> None:
        """Follow the mouse. A target that was just aimed at shows the draft as it stands."""
        gesture = self._gesture(cursor) if cursor else None
        target = gesture.target if gesture else None
        self._just_aimed_at = self._just_aimed_at if target == self._just_aimed_at else None
        self._pointed = gesture if target and not self._just_aimed_at else None

    def click(self, cursor: TableCursor) -> Verdict | None:
        """Aim at what is under the mouse, and return the refusal if it is refused."""
        gesture, volley = self._gesture(cursor), self._volley()
        if volley is None:
            return None
        aimed = gesture.apply(volley.decision, volley.shots)
        if isinstance(aimed, Verdict):
            return aimed
        self._weapon = None
        self.note_aimed_at(gesture.target)
        if gesture.target or aimed != volley.shots:
            self._redraft(aimed, gesture.target)
        return None

    def note_aimed_at(self, target: str | None) -> None:
        """Stop previewing a click on a target, until the mouse has left it."""
        self._just_aimed_at, self._pointed = target, None

    def take_hold_of(self, piece: str, at: Point) -> None:
        """Begin a press on a firing model, which may become a drag on to a target."""
        self._drag, self._weapon = _ModelDrag(piece, at), None

    def drag(self, cursor: TableCursor) -> None:
        if (drag := self._drag) and (drag.end or is_a_drag(drag.start, cursor)):
            self._drag = drag._replace(end=cursor)
            self.hover(None if self.is_firing(cursor.piece) else cursor)

    def drop(self) -> Verdict | None:
        """End a press. A model that was dragged on to a target is aimed at it, unless that is refused."""
        end = self.dragged_to
        refusal = self.click(end) if end and not self.is_firing(end.piece) else None
        self._drag = self._pointed = None
        return refusal

    def cancel(self) -> bool:
        """Put down the selected weapon or the dragged model, and return whether there was one."""
        had_one = self.weapon is not None or self._drag is not None
        self._weapon = self._drag = self._pointed = None
        return had_one

    def _gesture(self, cursor: TableCursor) -> AimGesture:
        shooter = self._drag.piece if self._drag else None
        return AimGesture(
            self.target_under(cursor), cursor.at, self.weapon, shooter, cursor.shift, cursor.ctrl
        )
