"""The roster's panel: a tab for each army, the list of one, and a pointed-at group opened beside it."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.scene import RosterGroup, Scene
from game.ui.battle.roster.army import ArmyRoster, is_plain_squad
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Ui, split

PANEL_ID = "left"
WIDTH = 200
PAD = 6
TABS_HEIGHT = 24
_PEEK = "peek/"  # starts the ids of the widgets of the group that is opened beside the roster
_SCREEN_MARGIN = 8


def groups_to_open(ui: Ui, army: ArmyRoster, max_height: float) -> frozenset[str]:
    """Return the active group, or with none, all that are still to act if they fit or there is only one."""
    if acting := army.scene.sides[army.side].acting:
        return frozenset([acting.id])
    ready = frozenset(group.id for group in army.groups if group.status == "ready" and not group.is_one_squad)
    fits = army.height(ui, WIDTH - 2 * PAD, ready) <= max_height
    return ready if fits or len(ready) == 1 else frozenset()


def tabs_rect(panel: FRect) -> FRect:
    """Return where the tabs go, at the top of the roster's panel."""
    return FRect(panel.x + PAD, panel.y + 3, panel.w - 2 * PAD, TABS_HEIGHT - 3)


def draw_tabs(ui: Ui, rect: FRect, scene: Scene, shown: int, show: Callable[[int], object]) -> None:
    """Draw a tab for each army, with a line under the one that is shown."""
    ui.hairline(rect.x, rect.bottom - 1, rect.w, palette.BORDER)
    for side, tab in enumerate(split(rect, 2, 0)):
        name = with_symbol(side, scene.sides[side].name)
        is_hovered = ui.add(f"roster/tab/{side}", tab, partial(show, side), label=name)
        if side == shown:
            ui.fill(FRect(tab.x, tab.bottom - 2, tab.w, 2), ui.sides[side])
        resting = palette.TEXT if is_hovered else palette.DIM
        ink = ui.sides[side] if side == shown else resting
        ui.text(name, tab.inflate(-4, 0).move(0, -2), 11.5, ink, side == shown, "centre")


def draw_list(ui: Ui, rect: FRect, army: ArmyRoster, opened: Collection[str]) -> None:
    """Draw an army's groups, which scroll if they are too many, and bring what is acting into view."""
    with ui.scrolling("roster", rect, PAD) as column:
        wanted = column.take(0)
        for group in army.groups:
            box = army.draw_group(ui, column, group, group.id in opened)
            if group.status == "active":
                wanted = box if box.h + 2 * PAD <= rect.h + 1 else army.acting_part(ui, box, group)
    subject = army.side, frozenset(opened), round(column.y - wanted.y), round(rect.h)
    ui.reveal("roster", wanted.inflate(0, 2 * PAD), subject)


def army_key(army: ArmyRoster) -> Hashable:
    """Return a value that changes whenever an army's list would look or act differently."""
    return ByIdentity(army.scene), army.side, tuple(army.options), tuple(army.pointed), tuple(army.marked)


class GroupPeek:
    """Opens a closed group beside the roster while the mouse is on it, so that no row moves."""

    def __init__(self) -> None:
        self._group = ""  # the id of the one that is open

    def draw(self, ui: Ui, beside: FRect, army: ArmyRoster, opened: Collection[str]) -> None:
        hovered = ui.hovered.id if ui.hovered else ""
        closed = {
            f"group/{group.id}": group
            for group in army.groups
            if group.id not in opened and not is_plain_squad(group)
        }
        # The roster's own margin lies between a line and what it opens, so crossing that must not close it.
        if not (hovered.startswith((_PEEK, "panel/peek")) or hovered in ("roster", "roster/bar")):
            self._group = hovered
        group, line = closed.get(self._group), ui.find(self._group)
        if group is None or line is None:
            return
        height = army.group_height(ui, WIDTH - 2 * PAD, group, True) + 2 * PAD
        room = FRect(0, beside.y, ui.rect.w, ui.rect.h - beside.y - _SCREEN_MARGIN)
        rect = FRect(beside.right - 1, line.rect.y - PAD, WIDTH, min(height, room.h)).clamp(room)
        ui.floating_panel(
            "peek", rect, (army_key(army), group.id), partial(_draw_peek, ui, rect, army, group)
        )


def _draw_peek(ui: Ui, rect: FRect, army: ArmyRoster, group: RosterGroup) -> None:
    ui.box(rect, border=palette.mix(palette.BORDER, ui.sides[army.side], 0.5))
    with ui.scrolling(f"{_PEEK}list", rect, PAD) as column:
        army.draw_group(ui, column, group, True, _PEEK)
