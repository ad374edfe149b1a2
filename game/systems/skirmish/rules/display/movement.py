"""The rows that every preview of a move shows."""

from game.engine.marks import Row
from game.systems.skirmish.rules.queries.movement import UnitMove
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import inches


def distance_row(move: UnitMove[S]) -> Row:
    """Return the row that says how far the models may move."""
    return Row("Each model may go up to", inches(round(max(move.left.values()), 2)), move.rule, True)
