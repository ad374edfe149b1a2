"""The table editor's changes to a map. Each makes a new map, and one that would not load is refused."""

from collections.abc import Callable, Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from enum import Enum
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

import shapely

from game.errors import InputError
from game.files.tiled import editing
from game.files.tiled.documents import properties_of
from game.files.tiled.map_reader import MapItem, MapReader, thickness_of
from game.files.tiled.object_shapes import ObjectShape
from game.files.tiled.objects import MapObject
from game.files.tiled.resources import Resources, TiledDocument
from game.table.terrain import Piece, footprint

_SAME_PLACE = 0.02  # inches


class Symmetry(Enum):
    """A way to mirror pieces on to the other half of the table."""

    TURNED = "turned"  # half a turn about the centre
    NORTH_SOUTH = "north to south"
    EAST_WEST = "east to west"


class MapEditor:
    """One version of a map in the table editor. Each method that edits it returns a new version.

    Items are chosen by their index in `items`. `last_edited` has the indices of those that the last edit
    made or changed.
    """

    def __init__(self, document: TiledDocument, selected: Iterable[Element] = ()) -> None:
        self.document, self.reader = document, MapReader(document, Resources())
        self.items = self.reader.items
        wanted = set(selected)
        self.last_edited = frozenset(i for i, item in enumerate(self.items) if item.source.element in wanted)

    @classmethod
    def of_copy(cls, document: TiledDocument, path: Path) -> "MapEditor":
        """Open a map that is to be saved as another file.

        The defaults from its Tiled project are written into the copy, since the project may not cover it.
        """
        if path.parent != document.path.parent:
            document = TiledDocument(deepcopy(document.root), document.path)
            reader = MapReader(document, Resources())
            inherited = [(placed.element, placed.from_class) for placed in reader.objects]
            written = properties_of(document.root)
            inherited.append(
                (document.root, {key: reader.properties[key] for key in reader.properties.keys() - written})
            )
            for element, properties in inherited:
                for name, value in sorted(properties.items()):
                    editing.set_property(element, name, value)
        return cls(editing.relocate(document, path))

    def with_object(self, kind: str, shape: ObjectShape, thickness: float | None = None) -> "MapEditor":
        """Add an object of a class, such as "building"."""
        element = editing.add_object(root := deepcopy(self.document.root), kind, shape)
        if thickness is not None:
            editing.set_property(element, "thickness", thickness)
        return self._next_version(root, [element])

    def with_shapes(self, shapes: Mapping[int, ObjectShape]) -> "MapEditor":
        return self._change_each(
            shapes, lambda i, obj: editing.set_shape(obj.element, obj.layer, shapes[i], obj.shape)
        )

    def with_property(self, chosen: Collection[int], name: str, value: str | float | bool) -> "MapEditor":
        return self._change_each(chosen, lambda _, obj: editing.set_property(obj.element, name, value))

    def with_name(self, chosen: Collection[int], name: str) -> "MapEditor":
        return self._change_each(chosen, lambda _, obj: obj.element.set("name", name))

    def with_class(self, chosen: Collection[int], kind: str) -> "MapEditor":
        """Change the class of the chosen items."""
        return self._change_each(chosen, lambda _, obj: editing.set_class(obj.element, kind))

    def without(self, chosen: Collection[int]) -> "MapEditor":
        root, objects = self._copy_with_objects(chosen)
        for obj in objects.values():
            obj.layer.element.remove(obj.element)
        return self._next_version(root, [])

    def with_copies(self, shapes: Mapping[int, ObjectShape]) -> "MapEditor":
        """Copy some items, each to a new shape. A copy of a named item gets the next free number."""
        root, objects = self._copy_with_objects(shapes)
        names = {item.source.name for item in self.items}
        made = []
        for i, obj in objects.items():
            made.append(element := editing.copy_object(root, obj, shapes[i]))
            if obj.name:
                stem = obj.name.rstrip("0123456789").rstrip() or obj.name
                if not obj.name.removeprefix(stem).isdecimal():  # A1 is followed by A2, with no space
                    stem += " "
                name = next(f"{stem}{n}" for n in count(2) if f"{stem}{n}" not in names)
                element.set("name", name)
                names.add(name)
        return self._next_version(root, made)

    def with_mirror_images(self, chosen: Collection[int], symmetry: Symmetry) -> "MapEditor":
        """Add the mirror image of each chosen item that does not have one already."""
        centre = self.reader.to_pixels((self.reader.table.width / 2, self.reader.table.height / 2))
        images = {}
        for i in chosen:
            shape = self.items[i].source.shape
            shape = shape if symmetry is Symmetry.TURNED else shape.flipped(centre[0])
            shape = shape if symmetry is Symmetry.EAST_WEST else shape.turned(180, centre)
            if not any(self._is_at(other, shape, self.items[i]) for other in self.items):
                images[i] = shape
        if not images:
            raise InputError("All of that has its mirror image already.")
        return self.with_copies(images)

    def with_change(self, change: Callable[[Element], object]) -> "MapEditor":
        """Apply a function to a copy of the map's root, to change something that belongs to the whole map."""
        change(root := deepcopy(self.document.root))
        return self._next_version(root, [])

    def with_size(self, width: float, height: float) -> "MapEditor":
        tiles = [side / self.reader.per_tile for side in (width, height)]
        if any(abs(side - round(side)) > 1e-6 for side in tiles):
            raise InputError(
                f"This map's tiles are {self.reader.per_tile:g}″, and its sides must be whole tiles."
            )
        return self.with_change(
            lambda root: root.attrib.update(width=str(round(tiles[0])), height=str(round(tiles[1])))
        )

    def photo(self) -> Path | None:
        """Return the path of the photo that is being traced, if there is one."""
        layer = editing.photo_layer(self.document.root)
        image = None if layer is None else layer.find("image")
        return None if image is None else self.document.resolve(image.get("source", ""))

    def _is_at(self, other: MapItem, shape: ObjectShape, like: MapItem) -> bool:
        """Return whether `other` is what `like` would be if it had this shape."""
        if other.source.kind != like.source.kind:
            return False
        if not isinstance(other.thing, Piece):
            return shapely.Point(other.thing.at).dwithin(
                shapely.Point(self.reader.to_inches(shape.origin)), _SAME_PLACE
            )
        existing = footprint(other.thing.outline)
        wanted = footprint(self.reader.outline(shape, thickness_of(like.source)))
        return existing.intersects(wanted) and existing.hausdorff_distance(wanted) < _SAME_PLACE

    def _change_each(
        self, chosen: Collection[int], change: Callable[[int, MapObject], object]
    ) -> "MapEditor":
        root, objects = self._copy_with_objects(chosen)
        for i, obj in objects.items():
            change(i, obj)
        return self._next_version(root, [obj.element for obj in objects.values()])

    def _copy_with_objects(self, chosen: Collection[int]) -> tuple[Element, dict[int, MapObject]]:
        """Return a copy of the map to change, and the chosen objects as they stand in that copy."""
        root = deepcopy(self.document.root)
        copies = dict(zip(self.document.root.iter(), root.iter(), strict=True))
        sources = {i: self.items[i].source for i in sorted(chosen)}
        return root, {
            i: replace(
                obj, element=copies[obj.element], layer=replace(obj.layer, element=copies[obj.layer.element])
            )
            for i, obj in sources.items()
        }

    def _next_version(self, root: Element, made: list[Element]) -> "MapEditor":
        after = MapEditor(TiledDocument(root, self.document.path), made)
        if len(after.last_edited) < len(made):
            raise InputError("That would leave it with no area.")
        return after
