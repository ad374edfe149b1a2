"""Vector art. SDL's SVG reader smooths edges and blends, which `pygame.draw` does not."""

import io
from collections.abc import Iterable, Sequence

import pygame
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point


def rasterise(body: str, size: tuple[int, int], origin: Point = (0, 0), zoom: float = 1) -> pygame.Surface:
    """Draw SVG elements with their (0, 0) at a pixel, and `zoom` pixels to their unit."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="translate({origin[0]:f},{origin[1]:f}) scale({zoom:f})">{body}</g></svg>'
    )
    drawn = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
    return drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))  # the byte order that blits quickly


def element(tag: str, **attributes: str | float) -> str:
    written = (
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else round(value, 3)}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {' '.join(written)}/>"


def path(shape: Shape | Iterable[Shape], fill: str = "none", **style: str | float) -> str:
    """Polygons and lines as one element."""
    data = []
    for part in shapely.get_parts(shapely.get_parts(shape if isinstance(shape, Shape) else list(shape))):
        if isinstance(part, shapely.Polygon):
            data += [_steps(ring.coords[:-1]) + "Z" for ring in shapely.get_rings(part)]
        elif part.length:
            data.append(_steps(part.coords[:]))
    return element("path", d="".join(data), fill=fill, fill_rule="evenodd", **style) if data else ""


def circle(at: Point, radius: float, fill: str = "none", **style: str | float) -> str:
    return element("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **style)


def _steps(points: Sequence[Sequence[float]]) -> str:
    return "M" + "L".join(f"{point[0]:.3f},{point[1]:.3f}" for point in points)
