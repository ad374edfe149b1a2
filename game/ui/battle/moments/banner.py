"""Drawing the banners: a picture, a title and a line, near the top of the table."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.draw.tokens import model_picture
from game.engine.events import Headline, HeadlineKind
from game.ui.battle.moments.banner_queue import Banner
from game.ui.battle.moments.emblems import emblem
from game.ui.battle.moments.notes import draw_click_through
from game.ui.battle.table.table_below import TableBelow
from game.ui.widgets import Ui, trimmed

_HEIGHT, _LEAST_WIDTH, _GAP, _PAD = 72, 320, 8, 16
_TITLE_SIZE, _TEXT_SIZE = 21, 14
_PICTURE, _EMBLEM, _BADGE = 48, 40, 22
_FLASH_SECONDS, _FLASH_STEPS = 0.4, 8  # a new banner starts in its colour, and darkens
_LOSSES = HeadlineKind.SHOT_DOWN, HeadlineKind.COMMANDER_KILLED, HeadlineKind.SQUAD_DESTROYED


def first_slot(room: FRect) -> FRect:
    """Return where a banner goes if nothing is in its way."""
    return FRect(0, 0, _LEAST_WIDTH, _HEIGHT).move_to(midtop=room.midtop)


def draw_banner(ui: Ui, room: FRect, banner: Banner, below: TableBelow, is_still: bool) -> None:
    """Draw a banner as near to its slot as it can go. It stays there unless it comes to be in the way."""
    headline = banner.headline
    if banner.perch.rect.collidelist(list(ui.floating_rects.values())) >= 0 and banner.give_way():
        return
    if not banner.width:
        words = max(ui.width_of(_title(headline), _TITLE_SIZE, True), ui.width_of(headline.text, _TEXT_SIZE))
        banner.width = max(_HEIGHT + words + 2.5 * _PAD, _LEAST_WIDTH)
    slot = first_slot(room).move(0, banner.slot * (_HEIGHT + _GAP))
    rect = banner.perch.place(ui, below, (min(banner.width, room.w), _HEIGHT), slot.center)
    flash = 0 if is_still else max(round(_FLASH_STEPS * (1 - banner.age / _FLASH_SECONDS)), 0)
    paint = partial(_paint, ui, f"banner/{banner.slot}", rect, headline, flash / _FLASH_STEPS)
    draw_click_through(ui, f"banner/{banner.slot}", rect, (headline, flash), paint)


def _title(headline: Headline) -> str:
    return with_symbol(headline.side, headline.title)


def _paint(ui: Ui, widget_id: str, rect: FRect, headline: Headline, flash: float) -> None:
    colour = ui.side_colour(headline.side, palette.WARN)
    ui.box(rect, colour, None, 12)
    ui.box(rect.inflate(-4, -4), palette.mix(palette.INK, colour, 0.06 + 0.25 * flash), None, 10)
    frame = FRect(rect.topleft, (_HEIGHT, _HEIGHT)).inflate(-14, -14)
    _paint_picture(ui, frame, headline, colour)
    line = trimmed(rect, _HEIGHT + _PAD / 2, _PAD / 2).move_to(h=30)
    line.centery = rect.centery - (10 if headline.text else 0)
    used = ui.text(with_symbol(headline.side, ""), line, _TITLE_SIZE, colour, True)
    ui.text(headline.title, trimmed(line, used), _TITLE_SIZE, palette.WHITE, True)
    ui.text(headline.text, line.move(0, 24), _TEXT_SIZE, palette.mix(palette.DIM, palette.TEXT, 0.5))
    ui.add(widget_id, rect, label=f"{headline.title}\n{headline.text}")


def _paint_picture(ui: Ui, frame: FRect, headline: Headline, colour: palette.Colour) -> None:
    """Draw the model that the news is about, with the news's emblem as a badge, or else just the emblem."""
    ui.box(frame, palette.mix(palette.INK, colour, 0.18), None, 8)
    if not headline.art:
        ui.image(emblem(headline.kind, colour, round(_EMBLEM * ui.scale)), frame.center)
        return
    ui.image(model_picture(headline.art, colour, _PICTURE * ui.scale), frame.center)
    badge = FRect(0, 0, _BADGE, _BADGE).move_to(bottomright=frame.bottomright).move(4, 3)
    ui.box(badge, palette.BAD if headline.kind in _LOSSES else palette.GOOD, palette.INK, _BADGE / 2)
    ui.image(emblem(headline.kind, palette.INK, round(_BADGE * 0.68 * ui.scale)), badge.center)
