"""The words and the report on a draft, held steady while what follows from each change is worked out."""

from dataclasses import replace

from game.engine.marks import Report, Row, Section, Tone
from game.engine.scene_squads import squad_by_piece
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.planner import OrderWords
from game.match.orders.stand_in import StandIn
from game.match.orders.wishes import Part

_NO_REPORT = Report("")
_BLANK = Row("")
_IN_DOUBT = "Working out the risks…"
_WORKING_TITLE, _WORKING_BUTTON = "Working out the order…", "Working it out…"


class Description:
    """The words and the report on a draft's current order. Call `update` after every change.

    An order is redrafted many times a second in a drag, and its slower figures come later. So whatever is not
    yet known is left as it was, and no section gets shorter until all is known and the drag is over.
    A claim of safety is never left. Outside a drag, the words say so while the order is being worked out.
    """

    def __init__(self, draft: Draft, stand_in: StandIn) -> None:
        self._draft, self._stand_in = draft, stand_in
        self._words: OrderWords | None = None
        self.is_working_out = False  # what the order will be is not yet known, and no drag is shaping it
        self._follows_a_drag = False
        self.report = _NO_REPORT
        self.idle_notes: dict[str, str] = {}  # on the orders that follow unasked, by their pieces
        self.next_squad = ""  # the name of the squad that would be offered after the last order
        self._piece = ""  # that of the order which was last described
        self._choice: object = None  # what was drafted for the part in focus
        self._updated_at: object = None
        self._worded: object = None  # the order and the part that the words are for
        self._last_orders: object = None  # those for which the next squad was found

    @property
    def words(self) -> OrderWords | None:
        """The words for the current order, which name no deed while it `is_working_out`."""
        if self._words and self.is_working_out:
            return replace(self._words, button=_WORKING_BUTTON, title=_WORKING_TITLE, summary="", steps=())
        return self._words

    def note_input(self, is_drag: bool) -> None:
        """Note a press or a drag. The words are held steady through a drag, until the draft has caught up."""
        self._follows_a_drag = is_drag

    def update(self, is_dragging: bool) -> None:
        draft, order, focus = self._draft, self._draft.current, self._draft.focus
        is_unsettled = _is_unsettled(draft)
        if not (is_dragging or is_unsettled):
            self._follows_a_drag = False
        self.is_working_out = is_unsettled and not (is_dragging or self._follows_a_drag)
        earlier = self._stand_in.report
        progress = draft.version, draft.is_working, draft.is_behind
        moment = progress, is_dragging, self._stand_in.version, earlier
        if self._updated_at == moment:
            return
        self._updated_at = moment
        if order is None or order.piece != self._piece:
            self._worded = self._last_orders = None
            self._words, self.report, self._piece = None, _NO_REPORT, order.piece if order else ""
            self.idle_notes, self.next_squad = {}, ""
        idle_notes = {each.piece: each.idle_note for each in draft.orders if each.is_idle}
        if idle_notes or not (is_dragging or draft.is_working):
            self.idle_notes = idle_notes
        if order is None or focus is None:
            return
        self._update_words(order, focus)
        if not (is_dragging or draft.is_working) and self._last_orders != draft.orders:
            self._last_orders, piece = [*draft.orders], draft.next_piece
            self.next_squad = squad_by_piece(draft.start.scene)[piece].name if piece else ""
        fresh = draft.consequences.report if draft.consequences else None
        if fresh and not draft.is_behind:
            report = _filled_in(fresh, self.report)
        else:
            report = _outdated(_filled_in(earlier, self.report) if earlier else self.report)
        self.report = _padded(report, self.report) if is_dragging or draft.is_working else report

    def words_of(self, order: Order) -> OrderWords | None:
        """Return the words for any of the draft's orders, or None if it has no part to speak of."""
        if order is self._draft.current:
            return self.words
        part = self._draft.planner.main_part(order)
        return self._draft.planner.words(order, part) if part else None

    def _update_words(self, order: Order, focus: Part) -> None:
        """Word a finished order or its stand-in, or else an unfinished one that is of a new kind."""
        whole = self._stand_in.order if self._stand_in.later_parts() else None
        if whole and (namesake := whole.part(focus.id)):
            order, focus = whole, namesake
        is_wanted = order.is_finished or self._words is None or self._choice != focus.choice
        if is_wanted and self._worded != (order, focus):
            self._worded, self._choice = (order, focus), focus.choice
            self._words = self._draft.planner.words(order, focus)


def _is_unsettled(draft: Draft) -> bool:
    """Return whether the work that is left may still change what the current order does."""
    order = draft.current
    is_partial = order is not None and (order.is_sketch or not order.is_finished)
    return draft.is_following_input or (is_partial and draft.is_working)


def _outdated(report: Report) -> Report:
    """Return a report with every row pending. Its claims of safety give way to a note among the risks."""
    claims = [row for section in report.sections for row in section.rows if row.is_assurance]
    sections = []
    for section in report.sections:
        rows = [row for row in section.rows if not row.is_assurance]
        if claims and section.tone is Tone.BAD and all(row.topic != claims[0].topic for row in rows):
            rows.append(Row("", note=_IN_DOUBT, topic=claims[0].topic))
        sections.append(replace(section, rows=tuple(replace(row, is_pending=True) for row in rows)))
    return replace(report, sections=tuple(sections))


def _filled_in(report: Report, earlier: Report) -> Report:
    """Return a report with the earlier rows on each topic that it is still working out."""
    sections = []
    for section in report.sections:
        old = _namesake(section, earlier)
        rows: list[Row] = []
        for row in section.rows:
            if row.is_pending and old:
                alike = (each for each in old.rows if each.topic == row.topic and not each.is_assurance)
                known = [replace(each, is_pending=True) for each in alike]
                rows += known or ([row] if row.note else [])  # silence would read as "no risk"
            elif row.label or row.note:
                rows.append(row)
        sections.append(replace(section, rows=tuple(rows)))
    return replace(report, sections=tuple(sections))


def _padded(report: Report, earlier: Report) -> Report:
    """Return a report with blank rows added, so that no section has fewer than it had."""
    sections = []
    for section in report.sections:
        old = _namesake(section, earlier)
        missing = len(old.rows) - len(section.rows) if old else 0
        sections.append(replace(section, rows=(*section.rows, *[_BLANK] * missing)))
    return replace(report, sections=tuple(sections))


def _namesake(section: Section, report: Report) -> Section | None:
    return next((other for other in report.sections if other.heading == section.heading), None)
