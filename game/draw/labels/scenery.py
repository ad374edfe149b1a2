"""The labels of the table itself: its terrain, its sections, the players' edges and the scales."""

from collections.abc import Iterator, Sequence

from game.draw import cube_signs, palette, text
from game.draw.art import sections as art_sections
from game.draw.art.terrain import label_point
from game.draw.interior import section_name_places
from game.draw.labels import pictures
from game.draw.labels.label import Rank, TableLabel, square_round
from game.draw.palette import with_symbol
from game.draw.viewport import Viewport
from game.engine.scene import Section, Side
from game.table.cubes import cubes_of
from game.table.measure import Point, point_between
from game.table.terrain import Table, Terrain, per_terrain, terrain_of

INCHES_TO_A_TICK = 6  # between the numbers along the table's sides
_MARGIN = 13  # interface units from the table's edge to the middle of what is written along it
_CAPTION_TEXT = 11
_ALONG_AN_EDGE = 0.44, 0.56, 0.31, 0.69, 0.19, 0.81, 0.06, 0.94  # between the numbers of a usual table
_SHORTEST_NAME = 4  # the fewest characters of a shortened name that are worth drawing, with its ellipsis


def caption(view: Viewport, table: Table, index: int, figures: str) -> TableLabel | None:
    """Return a piece's whole name and figures, to go on it or beside it."""
    name, size = table.pieces[index].name, round(_CAPTION_TEXT * view.scale)
    at, span = _label_place(terrain_of(table), index)
    (x, y), middle = view.to_pixels(at), square_round(view, at, min(span / 4, 1))
    if not (name or figures):
        return None
    wordings = [pictures.caption(name, figures, size)]
    if name and figures:
        wordings.append(pictures.caption(name, "", size))
    shift = min(span / 3, 2) * view.ppi
    spots = (x, y), (x, y + shift), (x, y - shift)
    return TableLabel(("piece", index), Rank.TERRAIN, tuple(wordings), (middle,), spots, palette.DIM)


def fitted_caption(view: Viewport, table: Table, index: int, figures: str) -> TableLabel | None:
    """Return as much of a piece's name and figures as fits on it, for a table on which all are named."""
    at, span = _label_place(terrain_of(table), index)
    size, room = round(min(9 + view.ppi / view.scale / 12, 14) * view.scale), span * view.ppi - 2
    if text.width(figures, size) > room:
        figures = figures.split(" · ")[0]
    if text.width(figures, size) > room:
        figures = ""
    name = _name_to_fit(table.pieces[index].name, size, int(room))
    if not (name or figures):
        return None
    x, y = view.to_pixels(at)
    spots = tuple((x, y + lines * size) for lines in (0, 1, -1, 2, -2))
    return TableLabel(("piece", index), Rank.TERRAIN, (pictures.caption(name, figures, size),), spots=spots)


def section_names(view: Viewport, table: Table, sections: Sequence[Section]) -> Iterator[TableLabel]:
    """Yield the name of each section of an interior board, with any hazard that fills it."""
    size = round(min(8 + view.ppi / view.scale / 7, 15) * view.scale)
    for section in (section for section in sections if section.shape.area):
        places, room = section_name_places(table, section.shape)
        colour = palette.mix(art_sections.colour_of(section), palette.DIM, 0 if section.hazard else 0.35)
        name = section.label.upper()
        name = name if text.width(name, size, True) <= room * view.ppi else name.rpartition(" ")[2]
        name = text.shorten(name, size, round(max(room * view.ppi, 4 * size)), True)
        key, spots = ("section", section.tint), tuple(map(view.to_pixels, places))
        if section.hazard:  # a hazard's art is too busy to write on
            wordings = dict.fromkeys((f"{name} · {section.hazard.upper()}", section.hazard.upper()))
            signs = tuple(pictures.sign(words, size, colour) for words in wordings)
            yield TableLabel(key, Rank.MISSION, signs, spots=spots)
        elif name:
            yield TableLabel(key, Rank.TERRAIN, (pictures.plain(name, size, colour, True),), spots=spots)


def edge_name(view: Viewport, table: Table, side: int, info: Side) -> TableLabel:
    """Return a side's name, to go somewhere along the outside of its first edge."""
    words, size = with_symbol(side, info.name), round(_CAPTION_TEXT * view.scale)
    start, end = info.edges[0][:2]
    is_level, margin = start[1] == end[1], _MARGIN * view.scale
    if table.is_cubes and is_level:  # round the corner, to leave the edge to the letters
        name = pictures.plain(words, size, view.sides[side], True, -90)
        (x, y), inwards = view.to_pixels((table.width, start[1])), -1 if start[1] else 1
        spots = [(x + margin, y + inwards * name.picture.height * share) for share in (0.5, 1.5, 2.5)]
    else:
        name = pictures.plain(words, size, view.sides[side], True, 0 if is_level else 90)
        outwards = margin if (start[1] if is_level else start[0]) else -margin
        dx, dy = (0, outwards) if is_level else (outwards, 0)
        points = (view.to_pixels(point_between(start, end, share)) for share in _ALONG_AN_EDGE)
        spots = [(x + dx, y + dy) for x, y in points]
    return TableLabel(("edge", side), Rank.TERRAIN, (name,), spots=tuple(spots))


def scales(view: Viewport, table: Table) -> Iterator[TableLabel]:
    """Yield the inches, or the cubes' names, along the table's sides."""
    size, gap = round((11.5 if table.is_cubes else 10) * view.scale), _MARGIN * view.scale
    places = (
        cube_signs.edge_names(view, cubes_of(table), gap)
        if table.is_cubes
        else _inches(view, table, size, gap)
    )
    bounds = view.rect
    for i, (words, at) in enumerate(places):
        if bounds.collidepoint(at):
            wording = pictures.plain(words, size, palette.DIM, table.is_cubes)
            yield TableLabel(("scale", i), Rank.SCENERY, (wording,), spots=(at,))


def _inches(view: Viewport, table: Table, size: int, gap: float) -> list[tuple[str, Point]]:
    (left, _), (_, bottom) = view.to_pixels((0, 0)), view.to_pixels((0, table.height))
    every = INCHES_TO_A_TICK * (1 + int(4 * size / (view.ppi * INCHES_TO_A_TICK)))
    places = [
        (inch, (view.to_pixels((inch, 0))[0], bottom + gap)) for inch in range(0, int(table.width) + 1, every)
    ]
    places += [
        (inch, (left - gap, view.to_pixels((0, inch))[1])) for inch in range(0, int(table.height) + 1, every)
    ]
    return [(str(inch), at) for inch, at in places]


def _name_to_fit(name: str, size: int, room: int) -> str:
    """Return a piece's name or, if that is too wide, enough to find it by: its number, or how it starts."""
    if text.width(name, size, bold=True) <= room:
        return name
    if (last_word := name.rpartition(" ")[2]).isdigit():
        return last_word
    shortened = text.shorten(name, size, room, bold=True)
    return shortened if len(shortened) >= _SHORTEST_NAME else ""


@per_terrain
def _label_place(terrain: Terrain, index: int) -> tuple[Point, float]:
    shape = terrain.shapes[index]
    (x, y), (left, _, right, _) = label_point(shape), shape.bounds
    return (x, y), 2 * min(x - left, right - x)
