"""Reading a map's objects, each merged with its template and its tile.

They are read straight from the XML, since pytmx misreads ellipses, templates, turned tiles, classes,
group offsets and any property named `height`.
"""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from game.errors import InputError
from game.files.reading import MAX_DEPTH
from game.files.tiled.documents import Layer, class_of, is_shown, number, properties_of, whole_number
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.files.tiled.projects import ClassDefaults
from game.files.tiled.resources import Resources, Tile, TiledDocument
from game.table.measure import Point

MAX_CORNERS = 2000


@dataclass(frozen=True)
class MapObject:
    """One object of a map, with all that it inherits from its template, its tile and its class."""

    element: Element
    layer: Layer
    name: str
    class_name: str  # the object's class, or else its template's or its tile's
    shape: ObjectShape
    properties: dict[str, str]
    is_visible: bool
    tile: Tile | None = None
    tile_error: str = ""  # why its tile could not be read
    from_class: dict[str, str] = field(default_factory=dict)  # the properties that it gets from a project

    @property
    def kind(self) -> str:
        """What it stands for, in lower case: its class, or else its layer's class or name."""
        return (self.class_name or self.layer.element.get("class", "").strip() or self.layer.name).lower()

    @property
    def title(self) -> str:
        return title_of(self.element, self.name)


def title_of(element: Element, name: str = "") -> str:
    """Return how messages refer to an object: by its id, and its name if it has one."""
    name = name or element.get("name", "").strip()
    title = f"object {element.get('id', '?'):.12}"
    return f"{title} “{name:.80}”" if name else title


def read_object(
    element: Element, layer: Layer, document: TiledDocument, resources: Resources, defaults: ClassDefaults
) -> MapObject:
    """Read an object. Its values overrule its template's, those its tile's, and those its class's."""
    sources = _with_templates(element, document, resources)
    attributes = {key: value for source, _ in reversed(sources) for key, value in source.items()}
    tile, tile_error = None, ""
    for source, owner in [pair for pair in sources if pair[0].get("gid", "0") != "0"][:1]:
        try:
            tile = resources.tile(owner, whole_number(source.get("gid"), "gid"))
        except InputError as error:
            tile_error = str(error)
    chain = [source for source, _ in sources] + ([tile.element] if tile else [])
    properties = {name: value for source in reversed(chain) for name, value in properties_of(source).items()}
    x, y, rotation, width, height = (
        number(attributes.get(key, "0"), key) for key in ("x", "y", "rotation", "width", "height")
    )
    origin = x + layer.offset[0], y + layer.offset[1]
    if tile:
        shape = ObjectShape(
            ShapeKind.RECTANGLE,
            origin,
            (width or tile.size[0], height or tile.size[1]),
            rotation,
            anchor=tile.anchor,
        )
    else:
        form, points = _read_kind_and_points(chain)
        shape = ObjectShape(form, origin, (width, height), rotation, points, (0, 1 if tile_error else 0))
    class_name = next(filter(None, map(class_of, chain)), "")
    from_class = {name: value for name, value in defaults.of(class_name).items() if name not in properties}
    return MapObject(
        element,
        layer,
        " ".join(attributes.get("name", "").split()),
        class_name,
        shape,
        from_class | {name: value for name, value in properties.items() if value},
        layer.is_visible and is_shown(Element("object", attributes)),
        tile,
        tile_error,
        from_class,
    )


def _with_templates(
    element: Element, document: TiledDocument, resources: Resources
) -> list[tuple[Element, TiledDocument]]:
    """Return an object and then each template that it derives from, with the file that each is in."""
    sources = [(element, document)]
    while source := sources[-1][0].get("template"):
        template = resources.template(sources[-1][1], source)
        if any(template.path == owner.path for _, owner in sources) or len(sources) > MAX_DEPTH:
            raise InputError(
                f"its template, {template.path}, refers back to itself, or is nested over {MAX_DEPTH} deep"
            )
        if (template_object := template.root.find("object")) is None:
            raise InputError(f"its template, {template.path}, has no object")
        sources.append((template_object, template))
    return sources


def _read_kind_and_points(chain: list[Element]) -> tuple[ShapeKind, tuple[Point, ...]]:
    for child in (child for element in chain for child in element if child.tag in list(ShapeKind)):
        if len(pairs := child.get("points", "").split(maxsplit=MAX_CORNERS)) > MAX_CORNERS:
            raise InputError(f"it has more than {MAX_CORNERS} corners")
        corners = (pair.partition(",") for pair in pairs)
        return ShapeKind(child.tag), tuple(
            (number(x, "a point"), number(y, "a point")) for x, _, y in corners
        )
    return ShapeKind.RECTANGLE, ()
