"""Aiming a volley with the mouse."""

from game.engine.answers import Answer, Shots
from game.engine.decisions import Assign, WeaponId
from game.engine.verdict import Verdict
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.second_click import SecondClick


class AssignTool(BattleTool):
    """The tool for an `Assign`.

    A click aims the selected weapon, or with none selected, all that can fire. A second click fires.
    """

    def __init__(self, decision: Assign) -> None:
        self._decision = decision
        self.weapon: WeaponId | None = None
        self._target: str | None = None
        self._clicked: str | None = None
        self._second_click = SecondClick()
        self._set_draft(decision.opening())

    def select(self, weapon: WeaponId) -> None:
        """Select a weapon to aim by itself, or deselect it."""
        self.weapon = None if weapon == self.weapon else weapon
        self._second_click.reset()
        self._set_draft(self.draft)

    def hold(self, weapon: WeaponId) -> None:
        """Make a weapon hold its fire."""
        self._second_click.reset()
        self._set_draft(self._decision.hold(self.draft, weapon))

    def press(self, cursor: TableCursor) -> Verdict | None:
        self._second_click.press(cursor)
        if self._second_click.is_repeat:
            return None
        aimed = self._decision.aim(self.draft, cursor.piece or cursor.at, self.weapon)
        if isinstance(aimed, Verdict):
            self._second_click.reset()
            return aimed
        self.weapon, self._target, self._clicked = None, None, self._target_under(cursor)
        self._set_draft(aimed)
        return None

    def drag(self, cursor: TableCursor) -> None:
        if self._target_under(cursor) != self._clicked:  # a drag aims at nothing where it ends
            self._second_click.reset()

    def release(self) -> bool:
        return self._second_click.release()

    def hover(self, cursor: TableCursor | None) -> None:
        """Preview a click on a target. One that was just clicked shows the draft as it stands instead."""
        pointed = self._target_under(cursor) if cursor else None
        self._clicked = self._clicked if pointed == self._clicked else None
        if (target := None if self._clicked else pointed) != self._target:
            self._target = target
            self.preview = self._decision.preview(self.draft, target, self.weapon)

    def propose(self, answer: Answer) -> None:
        if isinstance(answer, Shots):
            self._second_click.reset()
            self._set_draft(answer)

    def cancel(self) -> bool:
        had_weapon, self.weapon = self.weapon is not None, None
        self._second_click.reset()
        self._set_draft(self.draft)
        return had_weapon

    def _target_under(self, cursor: TableCursor) -> str | None:
        return cursor.piece or self._decision.target_at(cursor.at)

    def _set_draft(self, shots: Shots) -> None:
        self.draft = shots
        self.rows = tuple(self._decision.weapons(shots))
        self.preview = self._decision.preview(shots, self._target, self.weapon)
        self.offers = tuple(self._decision.offers(shots))
