"""`eggzone map`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.output import AsJson, report, write_out
from game.files.library import MAPS
from game.files.tiled import read_map
from game.table.cubes import column_name, cubes_of, name_of
from game.table.rooms import floor_plan, numbered
from game.table.terrain import Kind, Table, terrain_of
from game.words import listed

_Map = Annotated[str, typer.Argument(metavar="MAP", help="A Tiled .tmx or .tmj, or a table's name.")]

maps = typer.Typer(name="map", help="Check a Tiled map, or draw its measured plan.", no_args_is_help=True)


@maps.command()
def check(source: _Map, as_json: AsJson = False) -> None:
    """Say what the game reads in a map, and what may be wrong with it."""
    tiled = read_map(MAPS.find(source))
    table = tiled.table
    document = {
        "name": table.name,
        "width": table.width,
        "height": table.height,
        "terrain": [
            {
                "name": piece.name,
                "kind": piece.kind,
                "area": round(shape.area, 4),
                "centroid": [round(own, 4) for own in shape.centroid.coords[0]],
                "bounds": [round(own, 4) for own in shape.bounds],
                "height": piece.height,
                "size": piece.size,
                "armoured": piece.armoured,
            }
            | ({"access": piece.access, "open": piece.starts_open} if piece.kind is Kind.AIRLOCK else {})
            for piece, shape in zip(table.pieces, terrain_of(table).shapes, strict=True)
        ],
        "markers": [
            {"kind": site.purpose, "at": [round(own, 4) for own in site.at]} for site in table.markers
        ],
        "interior": table.is_interior,
        "sections": list(_sections(table)) if table.is_interior else [],
        "cubes": _cubes(table) if table.is_cubes else None,
        "warnings": [notice.text for notice in tiled.notices],
    }
    report(as_json, document, _in_words(document))


@maps.command()
def sheet(source: _Map, out: Annotated[Path, typer.Argument(help="A .pdf or a .png.")]) -> None:
    """Write a plan with an inch grid, and each piece's size and distances from two edges."""
    from game.files.paper import printed  # slow to load
    from game.files.table_sheet import table_sheet

    table = MAPS.get(source)
    print(write_out(out, printed(table.name, table_sheet(table), out)))


def _sections(table: Table) -> Iterator[dict[str, Any]]:
    """As a game starts."""
    plan = floor_plan(table)
    for rooms in plan.sections(plan.open_at_first):
        floor = plan.floor_of(rooms, plan.open_at_first)
        yield {
            "name": numbered(rooms),
            "area": round(floor.area, 4),
            "centroid": [round(own, 4) for own in floor.centroid.coords[0]],
            "airlocks": [table.pieces[i].title for i in plan.airlocks if set(plan.joins[i]) & set(rooms)],
        }


def _cubes(table: Table) -> dict[str, Any]:
    cubes = cubes_of(table)
    marked = {cubes.square_at(site.at) for site in table.markers}
    return {
        "levels": [
            [cubes.levels[column, row] for column in range(cubes.columns)] for row in range(cubes.rows)
        ],
        "cover": [name_of(own) for own in cubes.squares if own in cubes.cover],
        "objectives": [name_of(own) for own in cubes.squares if own in marked],
        "walls": [{"between": list(map(name_of, side)), "top": top} for side, top in cubes.walls.items()],
    }


def _in_words(document: dict[str, Any]) -> Iterator[str]:
    yield "{name}, {width:g}×{height:g}″".format(**document)
    yield from _cubes_in_words(document["cubes"]) if document["cubes"] else _pieces_in_words(document)
    yield from [f"Warning: {warning}" for warning in document["warnings"]] or ["No warnings."]


def _cubes_in_words(cubes: dict[str, Any]) -> Iterator[str]:
    signs = {"c": set(cubes["cover"]), "*": set(cubes["objectives"])}
    for row, levels in enumerate(cubes["levels"]):
        if not row:
            yield "     " + "".join(f"{column_name(column):<4}" for column in range(len(levels))).rstrip()
        cells = (
            f"{level or '.'}" + "".join(sign for sign in signs if name_of((column, row)) in signs[sign])
            for column, level in enumerate(levels)
        )
        yield f"{row + 1:>3}  " + "".join(f"{cell:<4}" for cell in cells).rstrip()
    yield "  A number is a block's level, c is cover, and * is an objective."
    yield from (
        f"  A wall between {listed(own['between'])}, up to level {own['top']}" for own in cubes["walls"]
    )


def _pieces_in_words(document: dict[str, Any]) -> Iterator[str]:
    for piece in document["terrain"]:
        place = "  {kind:<11}{name:<24} at {centroid[0]:5.1f}, {centroid[1]:5.1f}".format(**piece)
        state = "{access}, " + ("open" if piece.get("open") else "closed")
        yield place + (" {area:7.1f} sq in, " + (state if "access" in piece else "{height:g}″ high")).format(
            **piece
        )
    yield from (
        "  {kind:<11}{0:<24} at {at[0]:5.1f}, {at[1]:5.1f}".format("marker", **own)
        for own in document["markers"]
    )
    for section in document["sections"]:
        place = "  section    {name:<24} at {centroid[0]:5.1f}, {centroid[1]:5.1f}".format(**section)
        yield f"{place} {section['area']:7.1f} sq in, with {listed(section['airlocks']) or 'no airlock'}"
