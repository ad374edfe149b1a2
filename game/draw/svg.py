"""Writes SVG and turns it into pixels.

SDL's SVG reader smooths edges and blends, which `pygame.draw` does not.
"""

import io
from collections.abc import Iterable

import pygame
import shapely
from shapely.geometry.base import BaseGeometry as Shape
from shapely.geometry.base import BaseMultipartGeometry

from game.table.measure import Point


def rasterise(body: str, size: tuple[int, int], origin: Point = (0, 0), zoom: float = 1) -> pygame.Surface:
    """Draw SVG elements with their (0, 0) at a pixel, and `zoom` pixels to their unit."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="translate({origin[0]:f},{origin[1]:f}) scale({zoom:f})">{body}</g></svg>'
    )
    drawn = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
    return drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))  # the byte order that blits quickly


def icon(body: str, size: int, span: float) -> pygame.Surface:
    """Draw SVG elements in a square of `size` pixels, which is `span` of their units across, round (0, 0)."""
    return rasterise(body, (size, size), (size / 2, size / 2), size / span)


def element(tag: str, **attributes: str | float) -> str:
    """Return an empty SVG element. An underscore in an attribute's name is written as a hyphen."""
    written = (
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else round(value, 3)}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {' '.join(written)}/>"


def path(shape: Shape | Iterable[Shape], fill: str = "none", **style: str | float) -> str:
    """Return some polygons and lines as one SVG element, or "" if they are empty."""
    data = "".join(map(_path_data, [shape] if isinstance(shape, Shape) else shape))
    return element("path", d=data, fill=fill, fill_rule="evenodd", **style) if data else ""


def circle(at: Point, radius: float, fill: str = "none", **style: str | float) -> str:
    return element("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **style)


def _path_data(shape: Shape) -> str:
    if isinstance(shape, BaseMultipartGeometry):
        return "".join(map(_path_data, shape.geoms))
    is_area = isinstance(shape, shapely.Polygon)
    if is_area and shapely.get_num_interior_rings(shape):
        return "".join(_path_data(shapely.Polygon(ring)) for ring in shapely.get_rings(shape))
    points = shapely.get_coordinates(shape).tolist()
    if len(points) < 2:
        return ""
    steps = "M" + "L".join([f"{x:.3f},{y:.3f}" for x, y in points[: -1 if is_area else None]])
    return steps + "Z" if is_area else steps
