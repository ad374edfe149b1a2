"""A whole order from a moment ago, which is shown in place of what has yet to be drafted again."""

from collections.abc import Iterator
from itertools import count

from game.engine.marks import Preview, Report
from game.engine.slow_work import Job, Slowly
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.table.measure import distance

_FURTHEST = 6.0  # inches that a move may have changed by, for what followed it to be worth showing
_TURNS = 4  # one piece of work in so many goes to the figures, and the rest to the ghosts and the volley


class StandIn:
    """The latest finished version of a draft's current order, and a report on one that is a little older.

    A steady drag changes the order in every frame, before the draft can get to the end of it. So `work` sees
    each version that it takes up through to the end, and skips those that came and went meanwhile.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.order: Order | None = None
        self.report: Report | None = None
        self.version = 0  # it goes up whenever the order does
        self._taken_up: Order | None = None  # the version that is being finished, or that last was
        self._job: Job[Order] | None = None
        self._weighed: Order | None = None  # the version that the figures are for
        self._previews: Iterator[Preview] | None = None
        self._pieces = count(1)

    def update(self) -> None:
        """Take the draft's own order once that is finished, and forget the work on any other squad's."""
        draft, current = self._draft, self._draft.current
        is_another = self._taken_up is not None and not (current and current.piece == self._taken_up.piece)
        if is_another or draft.consequences:
            self.report = self._previews = None
        if is_another or (current and current.is_finished):
            self.order, self._taken_up, self._job = current if not is_another else None, current, None

    def later_parts(self) -> tuple[Part, ...]:
        """Return its parts that follow those of the current order, if the two are alike enough."""
        current, old = self._draft.current, self.order
        is_needed = current is not None and not current.is_finished
        return old.parts[len(current.parts) :] if current and old and is_needed and self.is_alike else ()

    @property
    def is_alike(self) -> bool:
        """Whether it is enough like the current order to be shown with it."""
        current, old = self._draft.current, self.order
        if current is None or old is None or current.piece != old.piece:
            return False
        return all(map(_are_alike, current.parts, old.parts))

    def work(self) -> bool:
        """Do one piece of work, and return whether there was any."""
        if next(self._pieces) % _TURNS:
            return self._work_on_order() or self._work_on_figures()
        return self._work_on_figures() or self._work_on_order()

    def _work_on_order(self) -> bool:
        current = self._draft.current
        if self._job is None:
            if current is None or current is self._taken_up or current.is_finished:
                return False
            self._taken_up, self._job = current, Job(self._finished(current))
        self._job.advance()
        if self._job.is_done:
            self.order, self._job, self.version = self._job.result, None, self.version + 1
        return True

    def _finished(self, order: Order) -> Slowly[Order]:
        while not order.is_finished:
            order = yield from self._draft.planner.extend_slowly(order)
            yield
        for part in order.volleys:
            _ = part.preview  # so that the frame which shows it need not work it out
        return order

    def _work_on_figures(self) -> bool:
        planner, order = self._draft.planner, self.order
        if self._previews is None:
            part = planner.main_part(order) if order and self.is_alike else None
            if order is None or part is None or order is self._weighed:
                return False
            self._weighed, self._previews = order, planner.consequences(order, part)
        if (preview := next(self._previews, None)) is None:
            self._previews = None
        else:
            self.report = preview.report
        return True


def _are_alike(part: Part, old: Part) -> bool:
    if part.choice != old.choice or len(part.routes) != len(old.routes):
        return False
    ends = zip(part.routes, old.routes, strict=True)
    return all(distance(new.path[-1], was.path[-1]) <= _FURTHEST for new, was in ends)
