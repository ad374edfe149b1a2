"""A map's objects, each merged with its template and its tile.

They are read straight from the XML, since pytmx misreads ellipses, templates, turned tiles, classes,
group offsets and any property named `height`.
"""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from game.errors import InputError
from game.files.reading import MAX_DEPTH
from game.files.tiled.documents import Layer, class_of, is_shown, number, properties_of, whole
from game.files.tiled.figures import Figure, Form
from game.files.tiled.projects import ClassDefaults
from game.files.tiled.resources import Document, Resources, Tile
from game.table.measure import Point

MAX_CORNERS = 2000


@dataclass(frozen=True)
class MapObject:
    element: Element
    layer: Layer
    name: str
    own_class: str  # its own, its template's or its tile's
    figure: Figure
    properties: dict[str, str]
    is_visible: bool
    tile: Tile | None = None
    trouble: str = ""  # with its tile
    from_class: dict[str, str] = field(default_factory=dict)  # those of its properties that a project gives

    @property
    def kind(self) -> str:
        return (self.own_class or self.layer.element.get("class", "").strip() or self.layer.name).lower()

    @property
    def title(self) -> str:
        return title_of(self.element, self.name)


def title_of(element: Element, name: str = "") -> str:
    name = name or element.get("name", "").strip()
    return f"object {element.get('id', '?'):.12}" + f" “{name:.80}”" * bool(name)


def read_object(
    element: Element, layer: Layer, document: Document, resources: Resources, defaults: ClassDefaults
) -> MapObject:
    """Whatever the object has wins over its template's, that over its tile's, and that over its class's."""
    sources = _with_templates(element, document, resources)
    attributes = {key: value for own, _ in reversed(sources) for key, value in own.items()}
    tile, trouble = None, ""
    for own, owner in [pair for pair in sources if pair[0].get("gid", "0") != "0"][:1]:
        try:
            tile = resources.tile(owner, whole(own.get("gid"), "gid"))
        except InputError as error:
            trouble = str(error)
    chain = [own for own, _ in sources] + ([tile.element] if tile else [])
    properties = {name: value for own in reversed(chain) for name, value in properties_of(own).items()}
    x, y, rotation, width, height = (
        number(attributes.get(key, "0"), key) for key in ("x", "y", "rotation", "width", "height")
    )
    origin = x + layer.offset[0], y + layer.offset[1]
    if tile:
        figure = Figure(
            Form.RECTANGLE,
            origin,
            (width or tile.size[0], height or tile.size[1]),
            rotation,
            anchor=tile.anchor,
        )
    else:
        form, points = _form(chain)
        figure = Figure(form, origin, (width, height), rotation, points, (0, 1 if trouble else 0))
    own_class = next(filter(None, map(class_of, chain)), "")
    from_class = {name: value for name, value in defaults.of(own_class).items() if name not in properties}
    return MapObject(
        element,
        layer,
        " ".join(attributes.get("name", "").split()),
        own_class,
        figure,
        from_class | {name: value for name, value in properties.items() if value},
        layer.is_visible and is_shown(Element("object", attributes)),
        tile,
        trouble,
        from_class,
    )


def _with_templates(
    element: Element, document: Document, resources: Resources
) -> list[tuple[Element, Document]]:
    sources = [(element, document)]
    while source := sources[-1][0].get("template"):
        template = resources.template(sources[-1][1], source)
        if any(template.path == owner.path for _, owner in sources) or len(sources) > MAX_DEPTH:
            raise InputError(
                f"its template, {template.path}, refers back to itself, or is nested over {MAX_DEPTH} deep"
            )
        if (own := template.root.find("object")) is None:
            raise InputError(f"its template, {template.path}, has no object")
        sources.append((own, template))
    return sources


def _form(chain: list[Element]) -> tuple[Form, tuple[Point, ...]]:
    for child in (child for own in chain for child in own if child.tag in list(Form)):
        if len(pairs := child.get("points", "").split(maxsplit=MAX_CORNERS)) > MAX_CORNERS:
            raise InputError(f"it has more than {MAX_CORNERS} corners")
        corners = (pair.partition(",") for pair in pairs)
        return Form(child.tag), tuple((number(x, "a point"), number(y, "a point")) for x, _, y in corners)
    return Form.RECTANGLE, ()
