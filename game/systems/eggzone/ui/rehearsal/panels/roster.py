"""The rehearsal's roster, from which a squad of either side is picked."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.engine.decisions import Option
from game.engine.scene import RosterGroup, RosterRow, Scene
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.battle.docks.lane import Panel
from game.ui.battle.docks.places import LANE_WIDTHS
from game.ui.battle.roster.army import ArmyRoster
from game.ui.battle.roster.panel import (
    PAD,
    PANEL_ID,
    TABS_HEIGHT,
    GroupPeek,
    army_key,
    draw_list,
    draw_tabs,
    tabs_rect,
)
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Ui

_WIDTH = LANE_WIDTHS[0]


class PlanRoster:
    """The army of the picked squad. Its battlegroups are all open if they fit, or else only that squad's."""

    def __init__(self, editor: PlanEditor, pick: Callable[[ModelId], object]) -> None:
        self._editor, self._pick = editor, pick
        self._peek = GroupPeek()
        self._army = ArmyRoster(editor.plan.scene, editor.side, self._pick_piece)
        self._opened, self._height = frozenset[str](), 0.0
        self._arranged_for: Hashable = None

    def panel(self, ui: Ui, max_height: float, pointed: Sequence[str]) -> Panel:
        """Return the roster as a panel, with the rows of the `pointed` pieces highlighted."""
        editor, plan = self._editor, self._editor.state  # a drag shows here only once it ends
        arranged_for = ByIdentity(plan.scene), tuple(plan.waypoints), editor.model, max_height, ui.scale
        if arranged_for != self._arranged_for:
            self._arranged_for = arranged_for
            self._arrange(ui, max_height)
        self._army = replace(self._army, pointed=pointed)
        return Panel(PANEL_ID, (_WIDTH, self._height), army_key(self._army), partial(self._draw, ui))

    def draw_beside(self, ui: Ui) -> None:
        """Open a closed battlegroup beside the roster, while it is pointed at."""
        if rect := ui.floating_rects.get(PANEL_ID):
            self._peek.draw(ui, rect, self._army, self._opened)

    @property
    def _tabs_height(self) -> float:
        return TABS_HEIGHT if self._editor.plan.has_both_sides else 0

    def _arrange(self, ui: Ui, max_height: float) -> None:
        side, scene = self._editor.side, _scene_for_roster(self._editor.state, self._editor.model)
        groups = {group.id: group for group in scene.sides[side].roster if group.rows}
        army = self._army = ArmyRoster(
            scene,
            side,
            self._pick_piece,
            lambda key: self._pick_piece(groups[key].pieces[0]),
            {key: Option(key, group.title) for key, group in groups.items()},
        )

        def height_with(opened: frozenset[str]) -> float:
            return self._tabs_height + army.height(ui, _WIDTH - 2 * PAD, opened) + 2 * PAD

        self._opened = frozenset(groups)
        if height_with(self._opened) > max_height:
            self._opened = frozenset(key for key, group in groups.items() if group.status == "active")
        self._height = height_with(self._opened)

    def _draw(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect)
        if height := self._tabs_height:
            tabs = tabs_rect(rect)
            draw_tabs(ui, tabs, self._army.scene, self._army.side, self._pick_side)
        draw_list(ui, FRect(rect.x, rect.y + height, rect.w, rect.h - height), self._army, self._opened)

    def _pick_piece(self, piece: str) -> None:
        self._pick(ModelId(piece))

    def _pick_side(self, side: int) -> None:
        self._editor.pick(self._editor.plan.now.living_models(side)[0])


def _scene_for_roster(plan: Plan, picked: ModelId) -> Scene:
    """Return a plan's scene with its flights noted, and with the picked squad as the acting one."""

    def noted(row: RosterRow) -> RosterRow:
        return replace(row, note="flight") if any(piece in plan.waypoints for piece in row.pieces) else row

    def shown(group: RosterGroup) -> RosterGroup:
        status = "ready" if group.status == "active" else group.status
        rows = tuple(map(noted, group.rows))
        return replace(group, rows=rows, status="active" if picked in group.pieces else status)

    scene = plan.scene
    first, second = (replace(side, roster=tuple(map(shown, side.roster))) for side in scene.sides)
    tokens = {piece: replace(token, active=piece == picked) for piece, token in scene.tokens.items()}
    return replace(scene, sides=(first, second), tokens=tokens)
