"""The rows of a roster. Each has a height, and paints itself into a rect of that height."""

from dataclasses import dataclass
from enum import Enum, auto

from pygame import FRect

from game.draw import palette, shapes
from game.draw.palette import Colour, mix
from game.draw.tokens import model_picture
from game.engine.scene import RosterGroup, RosterRow, Scene
from game.ui.widgets import Ui, trimmed

LINE_HEIGHT = 26  # of a group that is shown as one line
HEADING_HEIGHT = 22  # of the title over an open group
_SQUAD_HEIGHT, _LOST_HEIGHT, _NOTE_HEIGHT = 33, 22, 12
_PICTURE, _SMALL_PICTURE = 25, 17
_INDENT, _MAX_DEPTH = 10, 2
_TEXT_LEFT, _MARGIN = 36, 5
_NAME_SIZE, _ROLE_SIZE, _NOTE_SIZE = 12.5, 11, 10.5
_MAX_TITLE_WIDTH = 94  # a longer title is shortened, to leave room for some pictures
_GREY = (92, 100, 112)


class _NotePlace(Enum):
    BY_NAME = auto()
    BY_ROLE = auto()
    BELOW = auto()


@dataclass(frozen=True)
class RowLook:
    """What a row's painting depends on, apart from the row itself."""

    scene: Scene
    colour: Colour
    is_hovered: bool = False
    is_marked: bool = False  # it could be affected by whatever is pointed at


def squad_height(ui: Ui, row: RosterRow, width: float) -> float:
    if not row.pieces:
        return _LOST_HEIGHT
    if _note_place(ui, row, width) is _NotePlace.BELOW:
        return _SQUAD_HEIGHT + _NOTE_HEIGHT
    return _SQUAD_HEIGHT


def is_acting(scene: Scene, row: RosterRow) -> bool:
    return any(token.active for token in filter(None, map(scene.tokens.get, row.pieces)))


def describe(scene: Scene, row: RosterRow) -> str:
    """Return all that a squad's row says, in words."""
    left, full = _health(scene, row)
    damage = f"{left} of {full} health left" if left < full else ""
    state = "has acted" if row.spent else ""
    return f"{row.label}: {' · '.join(filter(None, (row.role, damage, row.note, state)))}"


def paint_squad(ui: Ui, rect: FRect, row: RosterRow, look: RowLook) -> None:
    """Paint a living squad's picture, damage, name, role and note."""
    place, box = _note_place(ui, row, rect.w), trimmed(rect, left=_indent(row))
    _paint_background(ui, box.inflate(0, -1), look, is_acting(look.scene, row))
    colour = mix(look.colour, _GREY, 0.6) if row.spent else look.colour
    ui.image(model_picture(row.art, colour, _PICTURE * ui.scale), (box.x + 18, box.y + 15.5))
    _paint_health(ui, FRect(box.x + 6, box.y + 27, 24, 3), *_health(look.scene, row))
    name = FRect(box.x + _TEXT_LEFT, box.y + 2, box.w - _TEXT_LEFT - _MARGIN, 16)
    role = FRect(name.x, name.y + 15, name.w, 14)
    ui.text(_name(row), name, _NAME_SIZE, palette.DIM if row.spent else palette.TEXT, True)
    ui.text(row.role, role, _ROLE_SIZE, palette.DIM)
    ink = mix(look.colour, palette.TEXT, 0.35)
    if place is _NotePlace.BELOW:
        ui.text(row.note, role.move(0, _NOTE_HEIGHT), _NOTE_SIZE, ink)
    else:
        ui.text(row.note, name if place is _NotePlace.BY_NAME else role, _NOTE_SIZE, ink, align="right")


def paint_lost(ui: Ui, rect: FRect, row: RosterRow) -> None:
    """Paint a dead squad, struck through."""
    ui.image(model_picture(row.art, _GREY, _SMALL_PICTURE * ui.scale), (rect.x + 18, rect.centery))
    words = trimmed(rect, _TEXT_LEFT, _MARGIN)
    _strike(ui, words, ui.text(row.label, words, 12, palette.FAINT))


def paint_heading(ui: Ui, rect: FRect, group: RosterGroup, look: RowLook, is_barred: bool) -> None:
    """Paint the title over an open group's squads."""
    _paint_background(ui, rect, RowLook(look.scene, look.colour, look.is_hovered))
    _paint_title(ui, trimmed(rect, _MARGIN, _MARGIN), group, look.colour, is_barred)


def paint_line(ui: Ui, rect: FRect, group: RosterGroup, look: RowLook, is_barred: bool) -> None:
    """Paint a closed group, as its title and a small picture of each kind of squad."""
    _paint_background(ui, rect.inflate(0, -1), look)
    room = trimmed(rect, _MARGIN, _MARGIN)
    is_dim = group.status == "done" or is_barred
    colours = dict.fromkeys((row.art for row in group.rows), look.colour)
    if is_dim:
        colours = dict.fromkeys(colours, mix(look.colour, _GREY, 0.6))
    pictures = [*colours.items(), *{row.art: _GREY for row in group.lost if row.art not in colours}.items()]
    pitch = _SMALL_PICTURE + 4
    title = trimmed(room, right=min(pitch * len(pictures), room.w - _MAX_TITLE_WIDTH))
    used = _paint_title(ui, title, group, look.colour, is_barred)
    pictures = pictures[: int((room.w - used) // pitch)]
    for i, (art, colour) in enumerate(pictures):
        x, y = room.right - pitch * (len(pictures) - i - 0.5), rect.centery
        ui.image(model_picture(art, colour, _SMALL_PICTURE * ui.scale), (x, y))
        if art not in colours:
            ends = [((x + way) * ui.scale, (y - way) * ui.scale) for way in (-7, 7)]
            shapes.polyline(ui.surface, ends, palette.BAD, 1.2 * ui.scale)


def _paint_title(ui: Ui, rect: FRect, group: RosterGroup, colour: Colour, is_barred: bool) -> float:
    """Paint a group's title, with a sign of how far it has got, and return the width used."""
    if group.status == "active":
        return ui.text(group.title, rect, _NAME_SIZE, colour, True)
    if group.status == "lost":
        width = ui.text(group.title, rect, _NAME_SIZE, palette.FAINT)
        _strike(ui, rect, width)
        return width
    if group.status == "done":
        return ui.text(f"✓ {group.title}", rect, _NAME_SIZE, palette.DIM)
    if is_barred:
        return ui.text(f"× {group.title}", rect, _NAME_SIZE, palette.DIM)
    return ui.text(group.title, rect, _NAME_SIZE)


def _paint_background(ui: Ui, rect: FRect, look: RowLook, is_active: bool = False) -> None:
    if look.is_marked:
        ui.box(rect, mix(palette.PANEL, palette.WHITE, 0.14), palette.TEXT, 6)
    elif is_active:
        ui.box(rect, mix(palette.PANEL, look.colour, 0.3 if look.is_hovered else 0.2), look.colour, 6)
    elif look.is_hovered:
        ui.box(rect, palette.HOVER, None, 6)


def _paint_health(ui: Ui, bar: FRect, left: int, full: int) -> None:
    if 0 < left < full:
        ui.fill(bar.inflate(2, 2), palette.INK)
        ui.fill(bar, palette.BAR)
        colour = palette.WARN if 2 * left > full else palette.BAD
        ui.fill(FRect(bar.topleft, (max(bar.w * left / full, 2), bar.h)), colour)


def _strike(ui: Ui, rect: FRect, width: float) -> None:
    ui.hairline(rect.x - 1, rect.centery, width + 2, mix(palette.BAD, palette.PANEL, 0.25))


def _health(scene: Scene, row: RosterRow) -> tuple[int, int]:
    """Return the health that a squad has left, and what it had at full strength."""
    tokens = [token for token in map(scene.tokens.get, row.pieces) if token]
    each = min((token.health[1] for token in tokens), default=0)  # a badge's is for several models
    return scene.health_of(row.pieces), each * row.full_strength


def _name(row: RosterRow) -> str:
    return f"✓ {row.label}" if row.spent else row.label


def _indent(row: RosterRow) -> float:
    return _INDENT * min(row.depth, _MAX_DEPTH)


def _note_place(ui: Ui, row: RosterRow, width: float) -> _NotePlace:
    """Return where a row's note has room. It allows for a tick, so that a row keeps its height once spent."""
    room = width - _indent(row) - _TEXT_LEFT - 2 * _MARGIN - ui.width_of(row.note, _NOTE_SIZE)
    if not row.note or ui.width_of(f"✓ {row.label}", _NAME_SIZE, True) <= room:
        return _NotePlace.BY_NAME
    return _NotePlace.BY_ROLE if ui.width_of(row.role, _ROLE_SIZE) <= room else _NotePlace.BELOW
