"""Picking an option on the table."""

from dataclasses import replace

import shapely

from game.engine.answers import Pick
from game.engine.decisions import Choose, Offer, Option
from game.engine.marks import Tone
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.match.answer_preview import marks_of
from game.match.refusals import why_not_picked
from game.table.measure import Point
from game.ui.battle.tools.base import BattleTool, TableCursor

_DRAFTED = "drafted"  # the id of the offer that gives the drafted option


class ChooseTool(BattleTool):
    """The tool for a `Choose`. It previews the option under the mouse, and a click drafts that.

    The place of a click is its option's whole area or piece, so a second click anywhere on that confirms it.
    """

    def __init__(self, decision: Choose, scene: Scene) -> None:
        self._decision, self._scene, self.guides = decision, scene, decision.guides
        self.draft: Option | None = None
        self._is_second_click = False
        self._show(None)

    def press(self, cursor: TableCursor) -> Verdict | None:
        if (option := self._option_under(cursor)) is None:
            return why_not_picked(self._decision, self._scene, cursor.piece) if cursor.piece else None
        self._is_second_click = option is self.draft
        return self._pick(option)

    def click_piece(self, piece: str) -> Verdict | None:
        """Draft the option of a piece that is clicked in a panel. Return the refusal, if any."""
        option = self.option_for(piece, self._decision.options)
        return self._pick(option) if option else why_not_picked(self._decision, self._scene, piece)

    def release(self) -> bool:
        was_second_click, self._is_second_click = self._is_second_click, False
        return was_second_click

    def hover(self, cursor: TableCursor | None) -> None:
        self._show(self._option_under(cursor) if cursor else None)

    def cancel(self) -> bool:
        had_draft, self.draft, self.offers = self.draft is not None, None, ()
        self._show(None)
        return had_draft

    def _option_under(self, cursor: TableCursor) -> Option | None:
        """Return the option whose area, or else whose piece, is under the mouse."""
        return self._option_at(cursor.at) or self.option_for(cursor.piece, self._decision.options)

    def _pick(self, option: Option) -> Verdict | None:
        """Draft an option, and return the refusal if it is refused, which leaves nothing drafted."""
        self.draft = option if option.verdict else None
        self.offers = (Offer(_DRAFTED, option.label, Pick(option.id), is_likely=True),) if self.draft else ()
        self._show(option)
        return None if option.verdict else option.verdict

    def _option_at(self, point: Point) -> Option | None:
        spot = shapely.Point(point)
        return next(
            (option for option in self._decision.options if option.area and option.area.covers(spot)), None
        )

    def _show(self, pointed: Option | None) -> None:
        """Preview the option that is pointed at, or else the draft, which stays marked either way."""
        preview = self._decision.preview(pointed or self.draft)
        drafted = marks_of(replace(self.draft, marks=()), self._scene, Tone.GOOD) if self.draft else ()
        self.preview = replace(preview, marks=(*preview.marks, *drafted)) if drafted else preview
