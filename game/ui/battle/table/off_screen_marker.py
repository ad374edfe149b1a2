"""Pointers at the edge of the view, to what matters beyond it."""

from collections.abc import Callable, Iterable, Sequence

from pygame import FRect

from game.draw import palette
from game.table.measure import Point, middle_of
from game.ui.battle.docks.places import STEADY_PANELS
from game.ui.battle.following.focus import Disc
from game.ui.battle.table.free_place import free_place
from game.ui.battle.table.small_map import SMALL_MAP
from game.ui.camera import Camera
from game.ui.widgets import Action, Ui

_ARROWS = "↖↑↗", "←•→", "↙↓↘"
_HEIGHT = 32
_FIXED_PANELS = "top", "prompt", "hand", SMALL_MAP, *STEADY_PANELS  # the others give way by themselves
_RIM = 0.2  # the share of the window, at each edge, that an arrow points to as if it were beyond


def draw_off_screen_marker(
    ui: Ui,
    camera: Camera,
    discs: Sequence[Disc],
    name_of: Callable[[Disc], str],
    colour: palette.Colour,
    go_there: Action,
    models: Iterable[Disc] = (),
) -> None:
    """Draw a button that points to those of some discs that are cut off by the window or a panel, if any are.

    It is named after the first of them. It keeps off the discs, and off some `models` if there is room.
    """
    rects = [camera.rect_of(disc).inflate(1, 1) for disc in discs]
    bars = [ui.floating_rects[name] for name in _FIXED_PANELS if name in ui.floating_rects]
    bars += [rect for name, rect in ui.floating_rects.items() if name.startswith("card ")]  # an open hand
    beyond = [rect.center for rect in rects if not ui.rect.contains(rect) or rect.collidelist(bars) >= 0]
    if not beyond or camera.is_moving:
        return
    x, y = middle_of([at for at in beyond if _arrow(ui, at) == _arrow(ui, beyond[0])])
    first = next(disc for disc, rect in zip(discs, rects, strict=True) if rect.center == beyond[0])
    label = f"{_arrow(ui, (x, y))} {name_of(first)} · press F"
    size = ui.width_of(label, 13, True) + 28, _HEIGHT
    near = FRect((0, 0), size).move_to(center=(x, y)).clamp(ui.rect).center
    others = filter(ui.rect.colliderect, map(camera.rect_of, models))
    rect = free_place(ui, size, near, filter(ui.rect.colliderect, rects), bystanders=others)

    def draw() -> None:
        ui.button("beacon", rect, label, go_there, accent=colour, tip="Bring it into view", size=13)

    ui.floating_panel("beacon", rect, (label, colour), draw)


def _arrow(ui: Ui, position: Point) -> str:
    return _ARROWS[_third(position[1], ui.rect.h)][_third(position[0], ui.rect.w)]


def _third(value: float, size: float) -> int:
    """Return 0 for a value near or below nought, 2 for one near or above a size, and 1 for one between."""
    if value < _RIM * size:
        return 0
    return 2 if value > (1 - _RIM) * size else 1
