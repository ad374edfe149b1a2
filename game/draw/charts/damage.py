"""Draws a chart of the damage that each squad dealt and took."""

from game.draw.canvas import Area, Canvas, paragraph, side_title, underline
from game.draw.palette import Colour
from game.engine.battle_summary import BattleSummary, DamageSummary

ROW = 22
_HEADER = 56
_NOTE = (
    "Dealt is the damage that a squad's own attacks did to the enemy{terrain}. Taken has every cause, "
    "hazards and friendly fire included, so the totals differ."
)
_TERRAIN_NOTE = ", and Terrain what they did to the table itself"


def squads_by_damage(summary: BattleSummary, side: int) -> list[DamageSummary]:
    """Return a side's squads with their damage, those that dealt most first."""
    damages = (damage for damage in summary.damage_summaries if damage.squad.side == side)
    return sorted(damages, key=lambda damage: (-damage.dealt, -damage.taken, -damage.to_terrain))


def draw_damage(canvas: Canvas, area: Area, summary: BattleSummary, part: slice = slice(None)) -> float:
    """Draw both sides' squads, or one page's part of them, to one scale. Return the height used."""
    has_terrain = any(damage.to_terrain for damage in summary.damage_summaries)
    note = _NOTE.format(terrain=_TERRAIN_NOTE if has_terrain else "")
    if (until := summary.unrecorded_until) is not None:
        note = f"This save does not say who dealt the damage up to turn {until}, so that is left out. {note}"
    top = paragraph(canvas, note, area, 12, canvas.inks.dim) + 10
    most = max((max(damage.dealt, damage.taken) for damage in summary.damage_summaries), default=0)
    sides = [squads_by_damage(summary, side) for side in (0, 1)]
    for side, half in enumerate(area.inset(top=top).columns(2, 40)):
        _draw_header(canvas, half, summary, side, sides[side], has_terrain)
        for i, damage in enumerate(sides[side][part]):
            _draw_row(canvas, half.row(_HEADER + i * ROW, ROW), damage, max(most, 1), has_terrain)
    return top + _HEADER + ROW * max(len(damages[part]) for damages in sides)


def _cells(row: Area) -> list[Area]:
    """Split a row into cells: the name, the models left, and the damage dealt, taken and done to terrain."""
    name = row.w * 0.28
    bar = (row.w - name - 116) / 2
    return [
        row.part(0, name - 6),
        row.part(name, 60),
        row.part(name + 64, bar),
        row.part(name + 64 + bar, bar),
        row.part(row.w - 52, 52),
    ]


def _draw_header(
    canvas: Canvas,
    area: Area,
    summary: BattleSummary,
    side: int,
    damages: list[DamageSummary],
    has_terrain: bool,
) -> None:
    inks, row = canvas.inks, area.row(0, 26)
    dealt = "dealt" if summary.unrecorded_until is None else "dealt at least"
    totals = (
        f"{dealt} {sum(damage.dealt for damage in damages)}, took {sum(damage.taken for damage in damages)}"
    )
    used = canvas.text(totals, row, 13, inks.text, align="right")
    side_title(canvas, row.inset(right=used + 12), side, summary.final.sides[side].name)
    row = area.row(30, 22)
    titles = "Squad", "Left", "Dealt", "Taken", "Terrain" if has_terrain else ""
    for title, cell in zip(titles, _cells(row), strict=True):
        canvas.text(title, cell, 11, inks.dim, True, "right" if title == "Terrain" else "left")
    underline(canvas, row)


def _draw_row(canvas: Canvas, row: Area, damage: DamageSummary, most: int, has_terrain: bool) -> None:
    inks, (name, left, dealt, taken, terrain) = canvas.inks, _cells(row)
    canvas.text(damage.squad.name, name, 12.5, inks.text if damage.left else inks.dim)
    canvas.text(damage.fate, left, 11.5, inks.dim if damage.left else inks.bad)
    _draw_bar(canvas, dealt, damage.dealt, most, inks.sides[damage.squad.side])
    _draw_bar(canvas, taken, damage.taken, most, inks.bad)
    if has_terrain:
        canvas.text(str(damage.to_terrain or "–"), terrain, 11.5, inks.dim, align="right")


def _draw_bar(canvas: Canvas, cell: Area, amount: int, most: int, colour: Colour) -> None:
    if not amount:
        canvas.text("–", cell, 11.5, canvas.inks.dim)
        return
    width = (cell.w - 36) * amount / most
    canvas.box(Area(cell.x, cell.y + 5, width, cell.h - 10), colour)
    canvas.text(str(amount), cell.inset(left=width + 5), 11.5, canvas.inks.text, True)
