"""The saved plans: to open one, or to pick two to compare."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.errors import InputError
from game.files.writing import move_to_old
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.ui.rehearsal.comparison import ComparisonScreen
from game.systems.eggzone.ui.setup import SetupScreen
from game.ui.dialogs import confirm
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import ENTER, Ui, last, trimmed


class PlansScreen(Screen):
    """A page that lists the plans, with those that were recovered unsaved first."""

    def __init__(self, host: Host, other_plan: Plan | None = None) -> None:
        """Given `other_plan`, the plan that is picked is compared with it, and not opened."""
        super().__init__(host)
        self._other_plan = other_plan
        self._paths: list[Path] = []
        self._read: dict[Path, Plan | None] = {}
        self.resume()

    def resume(self) -> None:
        unsaved = [] if self._other_plan else UNSAVED_PLANS.paths()
        self._paths, self._read = [*unsaved, *PLANS.paths()], {}

    def draw(self, ui: Ui) -> None:
        title = f"Compare “{self._other_plan.name}” with" if self._other_plan else "Plans"
        with ui.scrolling("plans/list", draw_page_frame(self, ui, title, 820, 620), 20) as column:
            if not self._other_plan:
                ui.button(
                    "plans/new",
                    column.take(42, 16),
                    "A new plan",
                    self._push_setup,
                    accent=palette.LINK,
                    keys=ENTER,
                )
            for path in self._paths:
                if (row := column.take(54, 6)).colliderect(column.view):
                    self._draw_row(ui, row, path)
            column.y += 8
            advice = "To open a plan from anywhere else, drop its file on the window."
            ui.paragraph(advice if self._paths else "There is no saved plan yet.", column, 12.5, palette.DIM)

    def _push_setup(self) -> None:
        self.host.push(SetupScreen(self.host, is_rehearsal=True))

    def _draw_row(self, ui: Ui, row: FRect, path: Path) -> None:
        plan, is_unsaved = self._plan(path), UNSAVED_PLANS.is_personal(path)
        key = f"unsaved/{path.stem}" if is_unsaved else path.stem
        action = partial(self._compare if self._other_plan else self.host.open, path)
        ui.box(row, palette.HOVER if ui.add(f"plan/{key}", row, action) else palette.RAISED)
        line = FRect(row.x + 14, row.y + 7, row.w - 28, 20)
        if not self._other_plan:
            ui.link(
                f"delete/{key}",
                last(row.inflate(-28, 0), 60),
                "Delete",
                partial(self._delete, path),
                12.5,
            )
        if plan and not self._other_plan:
            pick = partial(self._pick_plan_to_compare, plan)
            ui.link(f"compare/{key}", trimmed(row, right=80), "Compare", pick, 12.5)
        name = (plan.name if plan else path.stem) + (", not saved" if is_unsaved else "")
        ui.text(name, trimmed(line, right=150), 14, bold=True)
        ui.text(_summary(plan, path), trimmed(line, right=150).move(0, 20), 12.5, palette.DIM)

    def _pick_plan_to_compare(self, plan: Plan) -> None:
        self.host.push(PlansScreen(self.host, plan))

    def _plan(self, path: Path) -> Plan | None:
        if path not in self._read:
            try:
                self._read[path] = PLANS.read(path)
            except InputError:
                self._read[path] = None
        return self._read[path]

    def _compare(self, path: Path) -> None:
        assert self._other_plan is not None
        comparison = ComparisonScreen(self.host, self._other_plan, PLANS.read(path))
        self.close()
        self.host.push(comparison)

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            move_to_old(path)
            self.resume()

        confirm(
            self.host, "Delete this plan?", f"{path.name} is moved to {path.parent / 'old'}", "Delete", delete
        )


def _summary(plan: Plan | None, path: Path) -> str:
    if plan is None:
        return "Cannot be read. Click to see why."
    sides = " against ".join(plan.now.side_name(side) for side in (0, 1) if plan.now.living_models(side))
    return " · ".join(
        [sides, plan.scene.table.name, plan.now.setup.scenario.name, f"turn {plan.scene.turn}", path.name]
    )
