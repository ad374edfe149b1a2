"""Picking an option on the table."""

import shapely

from game.engine.decisions import Choose, Option
from game.table.measure import Point
from game.ui.battle.tools.base import BattleTool, TableCursor


class ChooseTool(BattleTool):
    """The tool for a `Choose`. It previews the option whose piece or area is under the mouse."""

    def __init__(self, decision: Choose) -> None:
        self._decision, self._options, self.guides = decision, decision.options, decision.guides
        self.hover(None)

    def option_at(self, point: Point) -> Option | None:
        return next(
            (option for option in self._options if option.area and option.area.covers(shapely.Point(point))),
            None,
        )

    def hover(self, cursor: TableCursor | None) -> None:
        pointed = cursor and (self.option_for(cursor.piece, self._options) or self.option_at(cursor.at))
        self.preview = self._decision.preview(pointed or None)
