"""Drafting orders for staged transports, with no window."""

from game.bot.thinker import Thinker
from game.engine.answers import Moves
from game.match.match import Match
from game.match.orders.planner import Gesture


class Player:
    """Picks a piece of a stage, and clicks."""

    def __init__(self, stage, piece):
        self.stage, self.match = stage, Match(stage.game, Thinker(), 0)
        self.draft = self.match.start_draft()
        assert self.draft.pick(piece) is None
        self.refusal = None

    def click(self, where):
        piece = where if isinstance(where, str) else None
        assert piece is None or self.draft.planner.is_about(self.order, piece)
        self.draft.point(Gesture(self.stage.now.models[piece].at or (0, 0) if piece else where, piece))
        self.draft.finish()
        self.refusal = self.draft.refusal
        return self

    @property
    def order(self):
        return self.draft.current

    @property
    def words(self):
        return self.draft.planner.words(self.order, self.draft.focus)

    @property
    def endings(self):
        """How each move ends, by the squad that makes it."""
        parts = (part for part in self.order.moves if isinstance(part.answer, Moves))
        return [(part.decision.prompt.subject, part.answer.finish) for part in parts]

    def confirm(self):
        self.match.carry_out(self.draft)
        return self.stage.now
