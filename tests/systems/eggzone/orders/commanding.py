"""Drafting orders for the squad that a stage offers, with no window."""

from game.bot.thinker import Thinker
from game.match.match import Match
from game.match.orders.planner import Gesture


class Commander:
    """Takes the draft that the pending decision is offered with, and changes it as the window would."""

    def __init__(self, stage):
        self.stage, self.match = stage, Match(stage.game, Thinker(), 0)
        self._start()

    def _start(self):
        self.draft = self.match.start_draft()
        if self.draft:
            self.draft.finish()
        return self

    def pick(self, piece):
        assert self.draft.pick(piece) is None
        self.draft.finish()
        return self

    def click(self, where, held=None):
        piece = where if isinstance(where, str) else None
        at = self.stage.now.at(piece) if piece else where
        self.refusal = self.draft.point(Gesture(at, piece, held, is_drag=held is not None))
        self.draft.finish()
        return self

    def drag(self, piece, to):
        return self.click(to, piece)

    @property
    def buttons(self):
        options = self.draft.planner.options_of(self.order, self.draft.focus)
        return {option.label: (part, option) for part, option in options}

    def press(self, label):
        self.draft.choose(*self.buttons[label])
        self.draft.finish()
        return self

    @property
    def order(self):
        return self.draft.current

    @property
    def steps(self):
        """Each part's id, with the option that it picks, if any."""
        return [f"{part.id}: {part.option.id}" if part.option else part.id for part in self.order.actions]

    @property
    def title(self):
        return self.draft.planner.words(self.order, self.draft.focus).title

    @property
    def risks(self):
        """The figure on each line of "You risk", by its label."""
        *_, preview = self.draft.planner.consequences(self.order, self.draft.focus)
        return {row.label: row.value for row in preview.report.sections[1].rows}

    @property
    def idle_notes(self):
        return [order.idle_note for order in self.draft.orders if order.is_idle]

    def confirm(self):
        self.match.carry_out(self.draft)
        return self._start()

    def answer(self, answer):
        self.match.answer(answer)
        return self._start()
