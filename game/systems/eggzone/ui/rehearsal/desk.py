"""One sitting at a plan: what is picked, its history, and its file. It draws nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from game.engine.answers import Route
from game.engine.marks import Preview
from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.workfile import Workfile
from game.files.writing import set_aside
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS, plan_bytes
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.figures import flight_preview
from game.systems.eggzone.rehearsal.plan import Plan, can_fly, flight_path
from game.systems.eggzone.rules.display.overlays.subjects import chain
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import heading
from game.ui.battle.board import Same
from game.ui.history import History

T = TypeVar("T")


class Desk:
    def __init__(self, plan: Plan, source: Path | None = None) -> None:
        self.plan = plan
        self.history: History[Plan] = History()
        self.typed_dice = False
        as_opened = plan_bytes(plan)
        self.file = Workfile(PLANS, source, as_opened)
        self._recovery = Workfile(UNSAVED_PLANS, source, as_opened)  # holds the changes until they are saved
        self._model = next(iter(plan.now.of_side(0)), "")
        self._settled = plan
        self._saved = None if self._recovery.path else plan
        self._known: dict[str, tuple[object, object]] = {}

    @property
    def model(self) -> str:
        """The one that is picked. It is empty only if there is none at all."""
        battle = self.plan.now
        return (
            self._model if battle.is_alive(self._model) else next(filter(battle.is_alive, battle.models), "")
        )

    @property
    def side(self) -> int:
        return self.plan.now.side_of(self.model) if self.model else 0

    @property
    def aircraft(self) -> str | None:
        """The picked model, or what carries it, if that can be given a flight."""
        outermost = chain(self.plan.now, self.model)[0] if self.model else ""
        return outermost if can_fly(self.plan.now, outermost) else None

    @property
    def is_saved(self) -> bool:
        return self.plan is self._saved

    @property
    def breaches(self) -> list[Verdict]:
        return self._kept("breaches", Same(self.plan.now), lambda: breaches(self.plan))

    @property
    def flight(self) -> Preview:
        plan, aircraft = self.plan, self.aircraft
        if aircraft is None or aircraft not in plan.waypoints:
            return Preview()
        key = Same(plan.now), aircraft, plan.waypoints[aircraft]
        return self._kept("flight", key, lambda: flight_preview(plan.now, aircraft, plan.flights[aircraft]))

    @property
    def flown(self) -> Battle:
        """With the picked aircraft at the end of its flight, if it has one."""
        plan, aircraft = self.plan, self.aircraft
        if aircraft is None or aircraft not in plan.waypoints:
            return plan.now
        path = flight_path(plan.now, aircraft, plan.waypoints[aircraft])
        route = Route(aircraft, path, heading(path, 0))
        return self._kept("flown", (Same(plan.now), route), lambda: plan.ruleset.imagine(plan.now, [route]))

    def pick(self, model: str) -> None:
        self._model = model

    def change(self, plan: Plan) -> None:
        self.plan = plan
        self.settle()

    def settle(self) -> None:
        """A drag changes `plan` many times, and is one thing to undo."""
        if self.plan is not self._settled:
            self.history.record(self._settled)
            self._rest_at(self.plan)

    def undo(self) -> None:
        self._rest_at(self.history.back(self._settled) or self._settled)

    def redo(self) -> None:
        self._rest_at(self.history.forward(self._settled) or self._settled)

    def save(self, name: str = "") -> None:
        """Given a name, as a new plan."""
        if name:
            self.file = Workfile(PLANS, None, b"")
            self._rest_at(replace(self.plan, name=name))
        self.file.save(self.plan.name, plan_bytes(self.plan))
        if self.file.trouble:
            raise InputError(self.file.trouble)
        self._saved = self.plan
        self._recovery.delete()

    def discard(self) -> None:
        """The player does not want the unsaved changes. They go to the `old` folder."""
        if self._recovery.path:
            with suppress(InputError):  # at worst they are offered again
                set_aside(self._recovery.path)

    def _rest_at(self, plan: Plan) -> None:
        is_renamed = bool(self.file.path) and plan.name != self.plan.name  # undo leaves the name alone
        self.plan = self._settled = replace(plan, name=self.plan.name) if is_renamed else plan
        if self.is_saved:
            self._recovery.delete()
        else:
            self._recovery.save(self.plan.name, plan_bytes(self.plan))

    def _kept(self, name: str, key: object, work_out: Callable[[], T]) -> T:
        if name not in self._known or self._known[name][0] != key:
            self._known[name] = key, work_out()
        return cast(T, self._known[name][1])
