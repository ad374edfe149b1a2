"""The chips in the top bar, each of which shows how far one battlegroup has got in this turn."""

from typing import NamedTuple

from pygame import FRect

from game.draw import palette
from game.draw.tokens import model_picture
from game.engine.scene import RosterGroup, Side
from game.ui.widgets import Action, Ui

_STATUS_WORDS = {"ready": "ready", "active": "acting", "done": "done for this turn", "lost": "lost"}


class Chip(NamedTuple):
    """Some models that are activated together, and the number or picture that stands for them."""

    group: RosterGroup
    sign: str = ""
    art: str = ""


def chips_of(side: Side) -> list[Chip]:
    """Return a numbered chip for each group that takes turns to act.

    Where models act one by one, each has a chip with its picture, in an order that does not change.
    """
    groups = [group for group in side.roster if group.status]
    if not any(group.rows_act_alone for group in groups):
        return [Chip(group, str(number)) for number, group in enumerate(groups, 1)]
    models = [
        RosterGroup(f"{group.id}/{row.name}", row.name, group.status, (row,))
        for group in groups
        for row in group.all_rows
    ]
    return [Chip(model, art=model.rows[0].art) for model in sorted(models, key=lambda model: model.title)]


def draw_chip(ui: Ui, rect: FRect, chip: Chip, colour: palette.Colour, pick: Action | None) -> None:
    """Draw a chip: its number or picture until it is done, and then a tick, or a cross if it is lost."""
    group, sign, art = chip
    heading = f"{group.title}: {'click to activate' if pick else _STATUS_WORDS[group.status]}"
    squads = ("    " * (row.depth + 1) + row.label for row in group.rows if row.label != group.title)
    tip = "\n".join((heading, *squads))
    is_hovered = ui.add(f"chip/{group.id}", rect, pick, tip, label=group.status, subject=group.pieces)
    fill, border, ink, size = palette.PANEL, colour, colour, 0.54 * rect.w
    match group.status:
        case "active":
            fill, ink = colour, palette.INK
        case "done":
            sign, border, ink = "✓", palette.mix(fill, colour, 0.4), palette.mix(fill, colour, 0.6)
        case "lost":
            sign, border, ink, size = "×", palette.BORDER, palette.BAD, 0.72 * rect.w
        case _ if pick:
            fill = palette.mix(fill, colour, 0.25)
    ui.box(rect, fill, palette.WHITE if is_hovered else border, rect.w / 4)
    if sign:
        ui.text(sign, rect, size, ink, True, "centre")
    else:
        ui.image(model_picture(art, colour, 0.8 * rect.w * ui.scale), rect.center)
