"""The plan that is open at the rehearsal table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from game.engine.answers import Route
from game.engine.marks import Preview
from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.workfile import Workfile
from game.files.writing import move_to_old
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS, plan_bytes
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.figures import flight_preview
from game.systems.eggzone.rehearsal.plan import Plan, can_fly, flight_path
from game.systems.eggzone.rules.overlays.common import transport_chain
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import heading
from game.ui.by_identity import ByIdentity

T = TypeVar("T")
_NO_MODEL = ModelId("")


class LastResult(Generic[T]):
    """The result of a slow calculation, kept for as long as its key stays the same."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, key: object, calculate: Callable[[], T]) -> T:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, calculate()
        return self._kept[1]


class PlanEditor(EditableDocument[Plan]):
    """A plan that is being edited, with the model that is picked in it.

    It is saved only on request. Until then each change goes to a recovery file, which outlasts a crash.
    """

    plan: Plan  # what is shown. It differs from `state` only during a drag

    def __init__(self, plan: Plan, source: Path | None = None) -> None:
        as_opened = plan_bytes(plan)
        self.plan = plan
        super().__init__(plan, Workfile(PLANS, source, as_opened))
        self.typed_dice = False
        self._recovery = Workfile(UNSAVED_PLANS, source, as_opened)
        self._model = next(iter(plan.now.living_models(0)), _NO_MODEL)
        self._saved = None if self._recovery.path else plan
        self._breaches = LastResult[list[Verdict]]()
        self._flight = LastResult[Preview]()
        self._flown = LastResult[Battle]()

    @property
    def name(self) -> str:
        return self.plan.name

    @property
    def model(self) -> ModelId:
        """The id of the picked model. It is empty only if the plan has no models."""
        battle = self.plan.now
        return (
            self._model
            if battle.is_alive(self._model)
            else next(filter(battle.is_alive, battle.models), _NO_MODEL)
        )

    @property
    def side(self) -> int:
        return self.plan.now.side_of(self.model) if self.model else 0

    @property
    def aircraft(self) -> ModelId | None:
        """The picked model, or what carries it, if that can be given a flight."""
        outermost = transport_chain(self.plan.now, self.model)[0] if self.model else _NO_MODEL
        return outermost if can_fly(self.plan.now, outermost) else None

    @property
    def is_saved(self) -> bool:
        return self.plan is self._saved

    @property
    def breaches(self) -> list[Verdict]:
        return self._breaches.get(ByIdentity(self.plan.now), lambda: breaches(self.plan))

    @property
    def flight(self) -> Preview:
        plan, aircraft = self.plan, self.aircraft
        if aircraft is None or aircraft not in plan.waypoints:
            return Preview()
        key = ByIdentity(plan.now), aircraft, plan.waypoints[aircraft]
        return self._flight.get(key, lambda: flight_preview(plan.now, aircraft, plan.flights[aircraft]))

    @property
    def flown(self) -> Battle:
        """The battle with the picked aircraft at the end of its flight, if it has one."""
        plan, aircraft = self.plan, self.aircraft
        if aircraft is None or aircraft not in plan.waypoints:
            return plan.now
        path = flight_path(plan.now, aircraft, plan.waypoints[aircraft])
        route = Route(aircraft, path, heading(path, 0))
        return self._flown.get((ByIdentity(plan.now), route), lambda: plan.ruleset.imagine(plan.now, [route]))

    def pick(self, model: ModelId) -> None:
        self._model = model

    def change(self, plan: Plan) -> None:
        self.plan = plan
        self.commit()

    def commit(self) -> None:
        """Record `plan` as one change. A drag sets `plan` many times, and calls this when it ends."""
        if self.plan is not self.state:
            self._commit(self.plan)

    def to_bytes(self) -> bytes:
        return plan_bytes(self.plan)

    def save(self) -> None:
        """Write the file and delete the recovery file, or raise `InputError`."""
        super().save()
        if self.file.error:
            raise InputError(self.file.error)
        self._saved = self.plan
        self._recovery.delete()

    def save_as(self, name: str) -> None:
        """Save it as a new plan."""
        self.file = Workfile(PLANS, None, b"")
        self._set_state(replace(self.plan, name=name))
        self._autosave()
        self.save()

    def discard(self) -> None:
        """Move the unsaved changes, which the player does not want, to the `old` folder."""
        if self._recovery.path:
            with suppress(InputError):  # at worst they are offered again
                move_to_old(self._recovery.path)

    def _set_state(self, state: Plan) -> None:
        if self.file.path and state.name != self.plan.name:  # undo leaves a saved plan's name alone
            state = replace(state, name=self.plan.name)
        super()._set_state(state)
        self.plan = state

    def _autosave(self) -> None:
        if self.is_saved:
            self._recovery.delete()
        else:
            self._recovery.save(self.name, self.to_bytes())
