"""Draws an elevation, which is a row of cubes seen from the side, on any `Canvas`."""

import math

from game.draw import palette
from game.draw.art.cubes import WALL, floor_colour
from game.draw.canvas import LEADING, Area, Canvas, paragraph
from game.draw.palette import Colour, mix
from game.engine.marks import Cell, Elevation, Tone
from game.table.measure import Point, distance, point_between, step

_GUTTER, _NAMES, _GAP = 14, 18, 6
_LARGEST, _TALLEST = 46, 150  # the greatest height of one cube, and of the whole stack
_CAPTION = 11.5
_DASH = 4
# A figure one unit tall, with its feet at the origin. Its head is its side's shape.
_BODY = (-0.2, 0), (-0.16, -0.34), (-0.26, -0.36), (-0.2, -0.66), (0.2, -0.66), (0.26, -0.36), (0.16, -0.34)
_LEGS = (0.2, 0), (0.05, 0), (0, -0.26), (-0.05, 0)


def elevation_height(canvas: Canvas, width: float, elevation: Elevation) -> float:
    """Return the height that an elevation needs when it is drawn at some width."""
    caption = len(canvas.lines(elevation.caption, width, _CAPTION)) if elevation.caption else 0
    grid = _Grid(Area(0, 0, width, 0), elevation)
    return grid.ground + _NAMES + caption * _CAPTION * LEADING + _GAP


def draw_elevation(canvas: Canvas, area: Area, elevation: Elevation, side: int = 0) -> None:
    """Draw an elevation in an area. `side` is the side whose colour `Tone.OWN` takes."""
    grid = _Grid(area, elevation)
    _draw_blocks(canvas, grid, elevation)
    for cell in elevation.cells:
        _draw_tint(canvas, grid.cube(cell.column, cell.level), cell, elevation, side)
    for column, top in enumerate(elevation.walls):
        foot = min(elevation.heights[column : column + 2], default=0)
        if top > foot:
            x, y = grid.at((column + 1, top))
            canvas.box(bar := Area(x - 3, y, 6, (top - foot) * grid.size), palette.INK)
            canvas.box(bar.inset(1, 1, 1), WALL)
    if elevation.sight:
        _draw_dashed_line(canvas, grid.at(elevation.sight[0]), grid.at(elevation.sight[1]))
    for cell in elevation.cells:
        _draw_contents(canvas, grid.cube(cell.column, cell.level), cell, side)
    if elevation.caption:
        below = Area(area.x, grid.ground + _NAMES, area.w, 0)
        paragraph(canvas, elevation.caption, below, _CAPTION, canvas.inks.dim)


class _Grid:
    """The layout of an elevation: square cubes, as large as fit, in the middle of an area."""

    def __init__(self, area: Area, elevation: Elevation) -> None:
        self.columns = max(len(elevation.heights), 1)
        self.levels = max(
            1,
            *(height + 1 for height in elevation.heights),
            *(cell.level + 1 for cell in elevation.cells),
            *elevation.walls,
        )
        self.size = max(min((area.w - _GUTTER) // self.columns, _TALLEST // self.levels, _LARGEST), 1)
        self.left = round(area.x + (area.w + _GUTTER - self.columns * self.size) / 2)
        self.ground = area.y + _GAP + self.levels * self.size

    def at(self, point: Point) -> Point:
        return self.left + point[0] * self.size, self.ground - point[1] * self.size

    def cube(self, column: int, level: int) -> Area:
        return Area(*self.at((column, level + 1)), self.size, self.size)


def _draw_blocks(canvas: Canvas, grid: _Grid, elevation: Elevation) -> None:
    for level in range(grid.levels):
        number = grid.cube(0, level).part(-_GUTTER, _GUTTER - 4)
        canvas.text(str(level), number, 10, canvas.inks.dim, align="right")
        for column, height in enumerate(elevation.heights):
            cube = grid.cube(column, level)
            if level < height:  # as light as its roof is on the board
                canvas.box(cube.inset(0, 0, 1, 1), floor_colour(level + 1))
            else:
                _draw_frame(canvas, cube.inset(0, 0, 1, 1), canvas.inks.rule)
    for column, (height, name) in enumerate(zip(elevation.heights, elevation.names, strict=False)):
        if height:
            roof = grid.cube(column, height - 1).inset(right=1).row(0, 2)
            canvas.box(roof, mix(floor_colour(height), palette.WHITE, 0.4))
        under = grid.cube(column, -1).row(3, _NAMES - 4).inset(-3, 0, -3)
        canvas.text(name, under, min(grid.size * 0.46, 11), canvas.inks.dim, align="centre")
    canvas.box(Area(grid.left, grid.ground, grid.columns * grid.size, 2), canvas.inks.dim)


def _draw_tint(canvas: Canvas, cube: Area, cell: Cell, elevation: Elevation, side: int) -> None:
    if cell.tone is not Tone.PLAIN:
        is_solid = cell.column < len(elevation.heights) and cell.level < elevation.heights[cell.column]
        colour, inner = palette.of_tone(cell.tone, canvas.inks.sides[side]), cube.inset(1, 1, 2, 2)
        if is_solid:  # only framed, or it would pass for open air
            inner = inner.inset(2, 3, 2, 2)
        else:
            canvas.box(inner, mix(floor_colour(0), colour, 0.26))
        _draw_frame(canvas, inner, palette.FAINT if cell.tone is Tone.SHADE else colour)


def _draw_contents(canvas: Canvas, cube: Area, cell: Cell, side: int) -> None:
    """Draw a cube's burst, models and label. The label has the middle, unless something else is there."""
    is_shared = bool(cell.label and (cell.models or cell.is_burst))
    room = cube.inset(2, cube.h * (0.46 if is_shared else 0.2), 3, 2)
    if cell.is_burst:
        centre, reach = (room.x + room.w / 2, room.y + room.h / 2), room.h * (0.75 if cell.models else 0.6)
        for share, colour in ((1, (232, 98, 44)), (0.55, (255, 220, 130))):
            spikes = [step(centre, k * 22.5, reach * share * (0.5 if k % 2 else 1)) for k in range(16)]
            canvas.polygon(spikes, colour)
    for model, place in zip(cell.models, room.columns(len(cell.models) or 1), strict=False):
        _draw_figure(canvas, (place.x + place.w / 2, place.bottom), min(place.h, 2.4 * place.w), model)
    if cell.label:
        size = min(cube.h * (0.36 if is_shared else 0.5), 13)
        while size > 7 and len(canvas.lines(cell.label, cube.w - 4, size)) > 1:
            size -= 1
        tint = (
            palette.TEXT if cell.tone is Tone.SHADE else palette.of_tone(cell.tone, canvas.inks.sides[side])
        )
        line = cube.row(1, cube.h * 0.42) if is_shared else cube
        canvas.text(cell.label, line.inset(-2, 0, -1), size, mix(tint, palette.WHITE, 0.5), True, "centre")


def _draw_figure(canvas: Canvas, feet: Point, tall: float, side: int) -> None:
    corners, reach = (3, 0.24) if side else (10, 0.17)
    head = [step((0, -0.82), 360 * k / corners - 90, reach) for k in range(corners)]
    for part in ((*_BODY, *_LEGS), head):
        points = [(feet[0] + x * tall, feet[1] + y * tall) for x, y in part]
        canvas.line([*points, points[0]], palette.INK, 3)
        canvas.polygon(points, canvas.inks.sides[side])


def _draw_dashed_line(canvas: Canvas, start: Point, end: Point) -> None:
    count = 2 * math.ceil(distance(start, end) / _DASH / 2) + 1
    for k in range(0, count, 2):
        canvas.line([point_between(start, end, i / count) for i in (k, k + 1)], canvas.inks.text, 1.5)


def _draw_frame(canvas: Canvas, area: Area, colour: Colour) -> None:
    for edge in (area.row(0, 1), area.row(area.h - 1, 1), area.part(0, 1), area.part(area.w - 1, 1)):
        canvas.box(edge, colour)
