"""The labels of the mission: who holds each marker, and the areas that it marks out."""

from collections.abc import Iterable, Iterator

from pygame import Rect

from game.draw import palette
from game.draw.labels import pictures
from game.draw.labels.label import Rank, TableLabel
from game.draw.markers import PlacedMarker
from game.draw.palette import with_symbol
from game.draw.viewport import Viewport
from game.engine.scene import Marker, MissionArea, Scene
from game.table.measure import Point

_AREA_PADDING = 6  # interface units


def marker_labels(
    view: Viewport, scene: Scene, markers: Iterable[PlacedMarker], has_standings: bool
) -> Iterator[TableLabel]:
    """Yield each marker's caption, and who holds it. Markers that are claimed together share a label."""
    groups: dict[object, list[PlacedMarker]] = {}
    for placed in markers:
        marker = placed.marker
        groups.setdefault((marker.label, marker.outlook) if marker.outlook else marker, []).append(placed)
    for group in groups.values():
        marker, subjects = group[0].marker, tuple(placed.square for placed in group)
        standings = _standings(scene, marker) if marker.outlook and has_standings else []
        if standings and marker.caption:
            # The briefest standing, since a longer label would reach the next marker.
            standings = [f"{standings[-1]} · {marker.caption}", standings[-1]]
        if wordings := standings or list(filter(None, [marker.caption])):
            colour, size = _colour_of(view, marker), pictures.tag_text_size(view)
            is_aside = marker.outlook and not standings  # a caption alone may name the other side
            ink = palette.TEXT if is_aside else colour
            signs = tuple(pictures.sign(words, size, ink) for words in wordings)
            rank = Rank.TERRAIN if _is_unclaimed(marker) and not marker.caption else Rank.MISSION
            yield TableLabel(("marker", marker.at), rank, signs, subjects, leader=colour)


def marker_note(view: Viewport, scene: Scene, placed: PlacedMarker) -> TableLabel | None:
    """Return the note that says why a marker stands as it does, if sides can claim it."""
    marker = placed.marker
    if marker.outlook is None:
        return None
    colour, square = _colour_of(view, marker), placed.square
    entries = (pictures.NoteLine(marker.outlook.explanation),)
    note = pictures.note(_standings(scene, marker)[0], entries, colour, view.scale)
    return TableLabel(("marker", marker.at), Rank.NOTE, (note,), (square,), leader=colour)


def area_labels(view: Viewport, scene: Scene) -> Iterator[TableLabel]:
    """Yield the name and the standing of each area in view, for one of its corners."""
    for area in scene.plots:
        wordings = list(filter(None, dict.fromkeys((_area_words(area), area.label or area.standing))))
        (left, top), (right, bottom) = view.to_pixels(area.box[:2]), view.to_pixels(area.box[2:])
        shown = Rect(left, top, right - left, bottom - top).clip(view.rect)
        if wordings and shown:
            colour = palette.DIM if area.side is None else view.sides[area.side]
            signs = tuple(pictures.sign(words, pictures.tag_text_size(view), colour) for words in wordings)
            inner = shown.inflate(-2 * _AREA_PADDING * view.scale, -2 * _AREA_PADDING * view.scale)
            spots = _corner_spots(inner, signs[0].picture.get_rect(), from_the_right=area.side is None)
            yield TableLabel(("area", area.box, area.side), Rank.MISSION, signs, spots=spots)


def _area_words(area: MissionArea) -> str:
    return " · ".join(filter(None, (area.label, area.standing)))


def _corner_spots(area: Rect, label: Rect, from_the_right: bool) -> tuple[Point, ...]:
    """Return a label's spots in an area. A zone may lie in a quarter's corner, so the two start apart."""
    columns = [area.left + label.w / 2, area.right - label.w / 2]
    columns = [*(columns[::-1] if from_the_right else columns), area.centerx]
    return tuple(
        (x, y) for y in (area.top + label.h / 2, area.bottom - label.h / 2, area.centery) for x in columns
    )


def _standings(scene: Scene, marker: Marker) -> list[str]:
    """Return some words on who holds a marker and who would, the fullest first."""
    holder, taker = marker.side, marker.expected_side
    names = [with_symbol(side, info.name) for side, info in enumerate(scene.sides)]
    if taker is None:
        if holder is None:
            return ["Neutral, contested", "Contested"] if marker.is_contested else ["Neutral"]
        losing = [f"{names[holder]} is losing it", with_symbol(holder, "Losing")]
        return [f"Contested: {losing[0]}", *losing] if marker.is_contested else losing
    if taker == holder:
        return [f"Held by {names[taker]}", with_symbol(taker, "Held")]
    taking = [f"{names[taker]} is taking it", with_symbol(taker, "Taking")]
    return [f"Neutral, {taking[0]}" if holder is None else f"{taking[0]} from {names[holder]}", *taking]


def _is_unclaimed(marker: Marker) -> bool:
    return marker.side is None and marker.expected_side is None and not marker.is_contested


def _colour_of(view: Viewport, marker: Marker) -> palette.Colour:
    if marker.expected_side is not None:
        return view.sides[marker.expected_side]
    return palette.DIM if _is_unclaimed(marker) else palette.TEXT
