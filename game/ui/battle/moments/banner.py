"""Drawing a banner: a picture, a title and a line, at the top of the window's middle.

It hangs over the table while that hides nothing. Otherwise it is smaller, and lies on the top bar,
beside the scoreboard.
"""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.draw.tokens import model_picture
from game.engine.events import Headline, HeadlineKind
from game.ui.battle.bars.scoreboard import SCOREBOARD
from game.ui.battle.docks.places import GAP, TOP_BAR_HEIGHT
from game.ui.battle.following.focus import discs_of_pieces
from game.ui.battle.moments.banner_queue import Banner
from game.ui.battle.moments.emblems import emblem
from game.ui.battle.moments.notes import draw_click_through
from game.ui.battle.table.table_below import TableBelow
from game.ui.widgets import Ui, trimmed

_BANNER = "banner"
_LEAST_WIDTH = 500  # of one that hangs
_PICTURE_SHARE, _EMBLEM_SHARE, _BADGE_SHARE = 0.83, 0.7, 0.38  # of the frame that they are in
_FLASH_SECONDS, _FLASH_STEPS = 0.4, 8  # a new banner starts in its colour, and darkens
_LOSSES = HeadlineKind.SHOT_DOWN, HeadlineKind.COMMANDER_KILLED, HeadlineKind.SQUAD_DESTROYED


class _Sizes(NamedTuple):
    """The measurements of a banner, in interface units."""

    height: float
    pad: float
    title: float
    text: float


_HANGING = _Sizes(height=72, pad=7, title=21, text=14)
_RAISED = _Sizes(height=TOP_BAR_HEIGHT - 2, pad=4, title=15, text=12)
_TIGHT = _RAISED._replace(title=12.5, text=10.5)  # with room for a second line


def banner_place(ui: Ui, room: FRect, width: float = _LEAST_WIDTH) -> FRect:
    """Return where a banner hangs, in the room between the panels."""
    rect = FRect(0, 0, min(width, room.w), _HANGING.height)
    return rect.move_to(midtop=(ui.rect.centerx, room.top)).clamp(room)


def draw_banner(ui: Ui, room: FRect, banner: Banner, below: TableBelow, is_still: bool) -> None:
    """Draw a banner. Once anything is under the place where it hangs, it goes straight up to the top bar."""
    headline, sizes = banner.headline, _HANGING
    rect = banner_place(ui, room, max(_width(ui, headline, sizes), _LEAST_WIDTH))
    banner.is_raised = banner.is_raised or _hides_something(ui, rect, below)
    if banner.is_raised:
        rect = _raised_place(ui, _width(ui, headline, _RAISED))
        sizes = _RAISED if _width(ui, headline, _RAISED) <= rect.w else _TIGHT
    flash = 0 if is_still else max(round(_FLASH_STEPS * (1 - banner.age / _FLASH_SECONDS)), 0)
    paint = partial(_paint, ui, rect, sizes, headline, flash / _FLASH_STEPS)
    draw_click_through(ui, _BANNER, rect, (headline, flash), paint)


def _raised_place(ui: Ui, width: float) -> FRect:
    """Return the mission's place on the top bar. If that is too narrow, return the wider end of the bar."""
    bar = FRect(0, 1, ui.rect.w, _RAISED.height)
    board, turn = ui.find(SCOREBOARD), ui.find("turn")
    if board is None or turn is None:
        return bar.move_to(w=width, centerx=bar.centerx)
    left = trimmed(bar, GAP, bar.right - board.rect.left + GAP)
    right = trimmed(bar, board.rect.right + GAP, GAP)
    mission = trimmed(left, turn.rect.right)
    return mission if width <= mission.w else max(left, right, key=lambda end: min(end.w, width))


def _width(ui: Ui, headline: Headline, sizes: _Sizes) -> float:
    words = max(ui.width_of(_title(headline), sizes.title, True), ui.width_of(headline.text, sizes.text))
    return sizes.height + words + 5 * sizes.pad


def _hides_something(ui: Ui, rect: FRect, below: TableBelow) -> bool:
    """Return whether a rect covers a panel, a model, a marker or anything else that is essential."""
    focus, models = below.focus, discs_of_pieces(below.tokens, below.tokens)
    on_the_table = below.rects_of([*focus.essential, *focus.landmarks, *models])
    return rect.collidelist([*ui.floating_rects.values(), *on_the_table]) >= 0


def _title(headline: Headline) -> str:
    return with_symbol(headline.side, headline.title)


def _paint(ui: Ui, rect: FRect, sizes: _Sizes, headline: Headline, flash: float) -> None:
    colour = ui.side_colour(headline.side, palette.WARN)
    ui.box(rect, colour, None, 12)
    ui.box(rect.inflate(-4, -4), palette.mix(palette.INK, colour, 0.06 + 0.25 * flash), None, 10)
    frame = FRect(rect.topleft, (rect.h, rect.h)).inflate(-2 * sizes.pad, -2 * sizes.pad)
    _paint_picture(ui, frame, headline, colour)
    line = trimmed(rect, rect.h + sizes.pad, sizes.pad)
    first, *rest = ui.lines(headline.text, line.w, sizes.text) if headline.text else ("",)
    if rest:
        line.y -= 0.55 * sizes.text
    title = line.move(0, -0.75 * sizes.text if headline.text else 0)
    used = ui.text(with_symbol(headline.side, ""), title, sizes.title, colour, True)
    ui.text(headline.title, trimmed(title, used), sizes.title, palette.WHITE, True)
    ink = palette.mix(palette.DIM, palette.TEXT, 0.5)
    line.y += (0.48 if rest else 0.62) * sizes.title
    ui.text(first, line, sizes.text, ink)
    ui.text(" ".join(rest), line.move(0, 1.1 * sizes.text), sizes.text, ink)
    ui.add(_BANNER, rect, label=f"{headline.title}\n{headline.text}")


def _paint_picture(ui: Ui, frame: FRect, headline: Headline, colour: palette.Colour) -> None:
    """Draw the model that the news is about, with the news's emblem as a badge, or else just the emblem."""
    ui.box(frame, palette.mix(palette.INK, colour, 0.18), None, 8)
    if not headline.art:
        ui.image(emblem(headline.kind, colour, round(_EMBLEM_SHARE * frame.w * ui.scale)), frame.center)
        return
    ui.image(model_picture(headline.art, colour, _PICTURE_SHARE * frame.w * ui.scale), frame.center)
    across = _BADGE_SHARE * frame.w
    badge = FRect(0, 0, across, across).move_to(bottomright=frame.bottomright).move(across / 6, across / 8)
    ui.box(badge, palette.BAD if headline.kind in _LOSSES else palette.GOOD, palette.INK, across / 2)
    ui.image(emblem(headline.kind, palette.INK, round(across * 0.68 * ui.scale)), badge.center)
