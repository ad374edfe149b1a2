"""Aiming an order's volley: which volley that is, and which presses are meant for it."""

from game.engine.answers import Shots
from game.engine.decisions import Assign
from game.engine.verdict import Verdict
from game.match.orders.draft import Draft
from game.match.orders.wishes import Part, ShotsWish
from game.ui.battle.tools.aimer import Aimer, Volley
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.order.ghosts import ghost_at
from game.ui.battle.tools.second_click import SecondClick


class OrderAimer(Aimer):
    """An `Aimer` for the current order of a draft."""

    def __init__(self, draft: Draft, second_click: SecondClick) -> None:
        super().__init__(self._volley_to_aim, self._set_shots)
        self._draft, self._second_click = draft, second_click

    def is_enemy(self, piece: str | None) -> bool:
        token = self._draft.start.scene.tokens.get(piece or "")
        return token is not None and token.side != self._draft.start.side

    def is_on_a_target(self, cursor: TableCursor) -> bool:
        """Return whether the mouse is on an enemy or, while a volley is in focus, on terrain to shell."""
        if cursor.piece:
            return self.is_enemy(cursor.piece)
        return self._part is self._draft.focus and self.target_under(cursor) is not None

    def takes_press(self, cursor: TableCursor) -> bool:
        """Return whether a press aims one weapon, adds a target or insists on one."""
        if (cursor.shift or cursor.ctrl) and self.is_on_a_target(cursor):
            self._draft.finish()
            return self._part is not None
        return self.weapon is not None

    def press(self, cursor: TableCursor) -> Verdict | None:
        """Handle a press that it takes, and return the refusal if it is refused."""
        refusal = self.click(cursor)
        self._second_click.reset()
        if refusal is None and self.is_on_a_target(cursor):
            self._second_click.press(cursor)
        return refusal

    def shooter_at(self, cursor: TableCursor) -> str | None:
        """Return the model or the ghost under the mouse, if it is part of the volley in focus."""
        if self._part is not self._draft.focus:
            return None
        piece = ghost.route.piece if (ghost := ghost_at(self._draft, cursor.at)) else cursor.piece
        return piece if self.is_firing(piece) else None

    @property
    def _part(self) -> Part | None:
        """The volley that is in focus, or else the order's first."""
        order, focus = self._draft.current, self._draft.focus
        volleys = order.volleys if order else ()
        return focus if focus in volleys else next(iter(volleys), None)

    def _volley_to_aim(self) -> Volley | None:
        part = self._part
        return Volley(part.decision, part.shots) if part and isinstance(part.decision, Assign) else None

    def _set_shots(self, shots: Shots, target: str | None) -> None:
        assert self._part is not None
        self._second_click.reset()
        self._draft.say(self._part, ShotsWish(shots, target))
