"""What is shown with an order but is slow to work out: its guides, and the scene for the roster."""

from collections.abc import Hashable

from game.engine.marks import Mark
from game.engine.scene import Scene
from game.engine.slow_work import Job
from game.match.orders.draft import Draft


class OrderGuides:
    """The guides for a draft's part in focus, and the scene that shows the roster who is acting.

    Each is missing, or is an earlier one, until `work` finds it.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.acting_scene: Scene | None = None  # in which the current order's squad is already acting
        self._jobs: dict[Hashable, Job[tuple[Mark, ...]]] = {}

    def marks(self, lead: str) -> tuple[Mark, ...]:
        job = self._job_for(lead)
        return job.result if job and job.is_done else ()

    def are_missing(self, lead: str) -> bool:
        return self.are_marks_missing(lead) or self._is_scene_late

    def are_marks_missing(self, lead: str) -> bool:
        job = self._job_for(lead)
        return job is not None and not job.is_done

    def work(self, lead: str) -> None:
        """Do one piece of the work that is left."""
        order = self._draft.current
        if (job := self._job_for(lead)) and not job.is_done:
            job.advance()
        else:
            self.acting_scene = order.actions[0].before.scene if order and order.actions else None

    @property
    def _is_scene_late(self) -> bool:
        order = self._draft.current
        if order is None or not order.actions:
            return self.acting_scene is not None
        forecast = order.actions[0].before
        return not forecast.has_scene or forecast.scene is not self.acting_scene

    def _job_for(self, lead: str) -> Job[tuple[Mark, ...]] | None:
        draft, order, focus = self._draft, self._draft.current, self._draft.focus
        if order is None or focus is None:
            return None
        if (key := (focus.decision, order.piece, lead)) not in self._jobs:
            self._jobs[key] = Job(draft.planner.guides(order, focus, lead))
        return self._jobs[key]
