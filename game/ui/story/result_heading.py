"""The head of the result: the winner, the score, and what is left of each army."""

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.scene import Outcome, Scene
from game.engine.scene_squads import squads_in
from game.engine.story.briefing import army_of
from game.ui.story.pictures import draw_glow, draw_model
from game.ui.widgets import Column, Ui, split

_MOST_PICTURES = 5


def draw_result_heading(ui: Ui, box: FRect, outcome: Outcome, scene: Scene, is_roomy: bool) -> float:
    """Draw the result's box with the heading at its top, and return the heading's height."""
    colour, height = ui.side_colour(outcome.winner), 168 if is_roomy else 112
    ui.box(box, border=colour, radius=14)
    draw_glow(ui, FRect(box.x + 14, box.y + 1, box.w - 28, height + 40), colour, (0.5, 0), 0.42)
    column = Column(box.x + 26, box.y + (12 if is_roomy else 4), box.w - 52, box)
    row = column.take(58 if is_roomy else 40)
    ui.add("result/headline", row, label=outcome.headline)
    ui.text(with_symbol(outcome.winner, outcome.headline), row, 0.8 * row.h, colour, True, "centre")
    row = column.take(58 if is_roomy else 40)
    used = ui.text(f"{scene.vp[0]} – {scene.vp[1]}", row, 0.72 * row.h, palette.WHITE, True, "centre")
    for side, half in enumerate(split(row, 2, used + 56)):
        _draw_side(ui, half, scene, side)
    where = f"{scene.table.name}, {scene.when.lower()}."
    ui.text(f"{outcome.reason} {where}", column.take(24), 14.5, align="centre")
    return height


def _draw_side(ui: Ui, rect: FRect, scene: Scene, side: int) -> None:
    """Draw a side's name beside the score, with pictures of some of its survivors further out."""
    info, squads = scene.sides[side], [squad for squad in squads_in(scene) if squad.side == side]
    began = sum(part.models for part in army_of(info))
    left = f"{sum(len(squad.pieces) for squad in squads)} of {began} models left"
    line = FRect(rect.x, rect.centery - 20, rect.w, 22)
    used = max(
        ui.text(with_symbol(side, info.name), line, 17, ui.sides[side], True, "left" if side else "right"),
        ui.text(left, line.move(0, 20), 12.5, palette.DIM, align="left" if side else "right"),
    )
    size, stride = 0.7 * rect.h, 0.9 * rect.h
    room = int((rect.w - used - 24) // stride)
    for i, art in enumerate(list(dict.fromkeys(squad.art for squad in squads))[: min(room, _MOST_PICTURES)]):
        out = used + 24 + (i + 0.5) * stride
        draw_model(ui, art, side, (rect.x + out if side else rect.right - out, rect.centery), size)
