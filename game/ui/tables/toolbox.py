"""The tools that the editor offers, which differ outdoors, indoors and on a board of cubes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.files.tiled.object_shapes import ShapeKind
from game.table.terrain import Access, MarkerPurpose, TerrainKind
from game.ui.tables.cube_tools import BlockTool, CoverTool, ObjectiveTool, SideWallTool
from game.ui.tables.document import TableDocument
from game.ui.tables.interior_tools import AirlockTool, RoomTool, WallTool
from game.ui.tables.tools import EditorTool


class ToolboxEntry(NamedTuple):
    """One button of the toolbox, and the tool that it gives."""

    id: str
    label: str
    tip: str
    # Either a kind of piece, which is drawn in whatever form is chosen, or a function that makes a tool.
    makes: TerrainKind | MarkerPurpose | Callable[[TableDocument], EditorTool]
    form: ShapeKind | None = None  # the form that is chosen with it


def _drawn(
    kind: TerrainKind | MarkerPurpose, label: str, tip: str, form: ShapeKind | None = None
) -> ToolboxEntry:
    return ToolboxEntry(kind, label, tip, kind, form)


def _airlock(access: Access, tip: str) -> ToolboxEntry:
    return ToolboxEntry(access, access.title(), tip, partial(AirlockTool, access=access))


OUTDOORS = {
    "Terrain": [
        _drawn(TerrainKind.BUILDING, "Building", "A garrison that blocks moves and sight"),
        _drawn(TerrainKind.AREA, "Area", "Such as a ruin. A garrison: cover, and difficult for vehicles"),
        _drawn(TerrainKind.FOREST, "Forest", "A garrison: cover, and difficult for vehicles"),
        _drawn(TerrainKind.SCATTERED, "Scattered", "A barricade: a small garrison that never blocks sight"),
        _drawn(TerrainKind.IMPASSABLE, "Impassable", "Blocks moves and sight. With height 0 it is water"),
        _drawn(TerrainKind.DIFFICULT, "Difficult", "Slows vehicles"),
        _drawn(
            TerrainKind.WALL,
            "Wall",
            "Blocks sight. All but tanks cross a low one (2.2.1)",
            ShapeKind.POLYLINE,
        ),
        _drawn(TerrainKind.ROAD, "Road", "Speeds up tanks and walkers (2.2)", ShapeKind.POLYLINE),
    ],
    "Markers": [
        _drawn(MarkerPurpose.OBJECTIVE, "Objective", "Where a mission's objective is hidden"),
        _drawn(MarkerPurpose.FOCAL, "Focal point", "Where a mission's focal point is"),
        _drawn(MarkerPurpose.INTEL, "Intel", "Marks a building that holds intel"),
    ],
}
INDOORS = {
    "Walls": [
        ToolboxEntry(
            "wall", "Wall", "A straight wall, 1″ thick. Walls stop moves and sight (Z3.1)", WallTool
        ),
        ToolboxEntry("room", "Room", "Four walls in one drag", RoomTool),
        ToolboxEntry(
            "shape",
            "Any shape",
            "A wall of any form: a solid block, a pillar or a slanting line",
            TerrainKind.WALL,
        ),
    ],
    "Airlocks": [
        _airlock(Access.ACCESSIBLE, "Either side can open and close it (Z3.3)"),
        _airlock(Access.LOCKED, "It must be forced (Z3.4)"),
        _airlock(Access.CONTROLLED, "Only the side whose end is nearer can work it or pass it (Z3.5)"),
    ],
    "Cover and markers": [
        _drawn(TerrainKind.SCATTERED, "Crates", "Cover for infantry that stands in it (Z5.5)"),
        _drawn(TerrainKind.AREA, "Machinery", "Cover for infantry that stands in it (Z5.5)"),
        _drawn(MarkerPurpose.OBJECTIVE, "Objective", "It scores as each round closes (Z10.2)"),
    ],
}
CUBES = {
    "Blocks": [
        ToolboxEntry(
            f"level {level}",
            f"Level {level}",
            "A solid block. Models stand on its roof",
            partial(BlockTool, level=level),
        )
        for level in range(1, 5)
    ],
    "Fittings": [
        ToolboxEntry("cover", "Cover", "Cover for the whole cube, on the ground or on a roof", CoverTool),
        ToolboxEntry("side wall", "Wall", "A solid wall between two squares", SideWallTool),
        ToolboxEntry("objective", "Objective", "A square that scores", ObjectiveTool),
    ],
}
