"""Aiming a volley with the mouse."""

from collections.abc import Hashable
from dataclasses import replace

from game.engine.answers import Answer, Shots
from game.engine.decisions import Assign
from game.engine.verdict import Verdict
from game.ui.battle.tools.aimer import Aimer, Volley
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.second_click import SecondClick


class AssignTool(BattleTool):
    """The tool for an `Assign`. Its `Aimer` has the gestures, and a second click on a target fires."""

    def __init__(self, decision: Assign) -> None:
        self._decision, self.draft = decision, decision.opening()
        self.aimer = Aimer(lambda: Volley(decision, self.draft), self._redraft)
        self._second_click = SecondClick()
        self._pressed: str | None = None  # the target on which the press that is held began
        self._shown: Hashable = None  # what the preview and the offers were last worked out for
        self.update()

    def update(self) -> None:
        decision, pointed, arrow = self._decision, self.aimer.pointed, self.aimer.marks
        if self._shown != (shown := (self.draft, pointed, arrow)):
            preview = pointed.preview(decision, self.draft) if pointed else decision.preview(self.draft)
            self._shown, self.offers = shown, tuple(decision.offers(self.draft))
            self.preview = replace(preview, marks=(*preview.marks, *arrow))

    def press(self, cursor: TableCursor) -> Verdict | None:
        aimer, self._pressed = self.aimer, self.aimer.target_under(cursor)
        self.refusal = None
        if cursor.piece and aimer.is_firing(cursor.piece):
            self._second_click.reset()
            aimer.take_hold_of(cursor.piece, cursor.at)
            return None
        if aimer.weapon or cursor.shift or cursor.ctrl:  # it changes the volley, wherever it falls
            self._second_click.reset()
        self._second_click.press(cursor)
        if self._second_click.is_repeat:
            return None
        refusal = aimer.click(cursor)
        self._second_click.reset()
        if refusal is None:
            self._second_click.press(cursor)
        return refusal

    def drag(self, cursor: TableCursor) -> None:
        self.aimer.drag(cursor)
        if self.aimer.target_under(cursor) != self._pressed:
            self._second_click.reset()

    def release(self) -> bool:
        self.refusal = self.aimer.drop()
        return self._second_click.release()

    def hover(self, cursor: TableCursor | None) -> None:
        self.aimer.hover(cursor)

    def propose(self, answer: Answer) -> None:
        if isinstance(answer, Shots):
            self._redraft(answer, None)

    def cancel(self) -> bool:
        self._second_click.reset()
        self.refusal = None
        return self.aimer.cancel()

    def _redraft(self, shots: Shots, target: str | None) -> None:
        self._second_click.reset()
        self.draft, self.refusal = shots, None
        self.update()
