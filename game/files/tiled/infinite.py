"""Finding the table in an infinite map, whose stored size Tiled neither shows nor keeps to."""

import math
from copy import deepcopy
from itertools import islice

from game import registry
from game.errors import InputError
from game.files.tiled.documents import LAYERS, Layer, layers_of, number
from game.files.tiled.map_reader import MAX_OBJECTS, map_properties, scale_of
from game.files.tiled.map_warnings import CLASSES
from game.files.tiled.objects import read_object
from game.files.tiled.projects import class_defaults
from game.files.tiled.resources import Resources, TiledDocument
from game.registry import TableKind

_AXES = ("x", "width"), ("y", "height")


def fit_infinite_map(document: TiledDocument, resources: Resources) -> tuple[TiledDocument, list[str]]:
    """Resize and shift an infinite map to take in all of its pieces, and return it with a warning.

    Any other map is returned as it is, and so is one whose stored size holds the middle of every piece.
    """
    root = document.root
    if root.get("infinite", "0").strip().lower() not in ("1", "true"):
        return document, []
    defaults = class_defaults(document, resources)
    per_tile, tile = scale_of(root, map_properties(root, defaults))
    elements = (
        (element, layer) for layer in layers_of(Layer(root)) for element in layer.element.findall("object")
    )
    try:
        objects = [
            read_object(*pair, document, resources, defaults) for pair in islice(elements, MAX_OBJECTS)
        ]
    except InputError:
        return document, []  # reading the table will say which object is at fault
    shapes = [piece.shape for piece in objects if piece.kind in CLASSES]
    stored = [number(root.get(side, "0"), f"the map's {side}") for _, side in _AXES]
    if all(0 <= shape.centre[axis] / tile[axis] <= stored[axis] for shape in shapes for axis in (0, 1)):
        return document, []

    starts, spans = [], []  # in tiles
    for axis in (0, 1):
        reach = [round(point[axis] / tile[axis], 6) for shape in shapes for point in shape.outline] or [0]
        starts.append(math.floor(min(0, *reach)))
        spans.append(math.ceil(max(reach)) - starts[axis])
    sizes = (size for checks in registry.map_checks(TableKind.OUTDOORS) for size in checks.usual_sizes)
    usual = ([math.ceil(side / per_tile) for side in size] for size in sizes)
    sides = next((size for size in usual if size[0] >= spans[0] and size[1] >= spans[1]), spans)

    fitted = deepcopy(root)
    for axis, (letter, side) in enumerate(_AXES):
        fitted.set(side, str(sides[axis]))
        for element in fitted:
            if starts[axis] and element.tag in LAYERS:
                offset = number(element.get(f"offset{letter}", "0"), f"offset{letter}")
                element.set(f"offset{letter}", str(offset - starts[axis] * tile[axis]))
    width, height = (side * per_tile for side in sides)
    warning = (
        f"The map is infinite, and its stored size of {stored[0]:g}×{stored[1]:g} tiles leaves pieces out, "
        f"so the table is taken as {width:g}×{height:g}″. To choose the size, untick Infinite under Map "
        "Properties in Tiled, and use Resize Map"
    )
    return TiledDocument(fitted, document.path), [warning]
