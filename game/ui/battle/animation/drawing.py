"""Drawing an animation over the table."""

from pygame import FRect

from game.draw import palette, shapes
from game.draw.viewport import Viewport
from game.engine.events import Event
from game.ui.battle.animation import effects
from game.ui.battle.animation.playback import Playback
from game.ui.widgets import Ui, trimmed


def draw_playback(ui: Ui, board: FRect, view: Viewport, playback: Playback) -> None:
    """Draw the models as they move and shoot, and a banner for any dice that are not shown in rows."""
    effects.draw_playback(ui.surface.subsurface(ui.pixels(board)), view, playback)
    if playback.event and playback.event.dice and not playback.shows_dice_rows:
        _draw_dice_banner(ui, board, playback.event, playback.progress)


def _draw_dice_banner(ui: Ui, board: FRect, event: Event, progress: float) -> None:
    """Draw the roll being made, over the table. The dice tumble, and then show what they scored."""
    size, shown = 26, list(zip(event.dice, event.successes, strict=False))[:16]
    text_width = ui.width_of(event.text, 14, True)
    box = FRect(0, 0, min(text_width + len(shown) * (size + 4) + 40, board.w), 44).move_to(
        midbottom=(board.centerx, board.bottom - 34)
    )
    ui.box(box, palette.INK, palette.FAINT, 10)
    ui.text(event.text, trimmed(box, left=14, right=len(shown) * (size + 4) + 14), 14, bold=True)
    for i, (face, success) in enumerate(reversed(shown)):
        if progress < 0.3:
            face, success = (face + i + int(progress * 20)) % event.die_faces + 1, 1
        ui.image(
            shapes.die(face, round(size * ui.scale), success, event.die_faces),
            (box.right - 12 - size / 2 - i * (size + 4), box.centery),
        )
