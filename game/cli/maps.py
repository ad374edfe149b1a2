"""The `eggzone map` commands, which check a Tiled map and print its measured plan."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.output import AsJson, report, write_out
from game.files.library import MAPS
from game.files.tiled import read_map
from game.table.cubes import column_name, cubes_of, name_of
from game.table.rooms import floor_plan, section_number
from game.table.terrain import Table, TerrainKind, terrain_of
from game.words import and_list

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
                "centroid": _rounded(shape.centroid.coords[0]),
                "bounds": _rounded(shape.bounds),
                "height": piece.height,
                "size": piece.size,
                "armoured": piece.armoured,
            }
            | (
                {"access": piece.access, "open": piece.starts_open}
                if piece.kind is TerrainKind.AIRLOCK
                else {}
            )
            for piece, shape in zip(table.pieces, terrain_of(table).shapes, strict=True)
        ],
        "markers": [{"kind": site.purpose, "at": _rounded(site.at)} for site in table.markers],
        "interior": table.is_interior,
        "sections": list(_sections(table)) if table.is_interior else [],
        "cubes": _cubes(table) if table.is_cubes else None,
        "warnings": [warning.text for warning in tiled.warnings],
    }
    report(as_json, document, _in_words(document))


@maps.command()
def sheet(source: _Map, out: Annotated[Path, typer.Argument(help="A .pdf or a .png.")]) -> None:
    """Write a plan with an inch grid, and each piece's size and distances from two edges."""
    from game.files.paper import render_pages  # slow to load
    from game.files.table_sheet import table_sheet

    table = MAPS.get(source)
    print(write_out(out, render_pages(table.name, table_sheet(table), out)))


def _rounded(figures: Iterable[float]) -> list[float]:
    return [round(figure, 4) for figure in figures]


def _sections(table: Table) -> Iterator[dict[str, Any]]:
    """Describe the sections of an interior board, with its airlocks as they are when a game starts."""
    plan = floor_plan(table)
    for rooms in plan.sections(plan.open_at_first):
        floor = plan.floor_of(rooms, plan.open_at_first)
        yield {
            "name": section_number(rooms),
            "area": round(floor.area, 4),
            "centroid": _rounded(floor.centroid.coords[0]),
            "airlocks": [table.pieces[i].title for i in plan.airlocks if set(plan.joins[i]) & set(rooms)],
        }


def _cubes(table: Table) -> dict[str, Any]:
    cubes = cubes_of(table)
    marked = {cubes.square_at(site.at) for site in table.markers}
    return {
        "levels": [
            [cubes.levels[column, row] for column in range(cubes.columns)] for row in range(cubes.rows)
        ],
        "cover": [name_of(square) for square in cubes.squares if square in cubes.cover],
        "objectives": [name_of(square) for square in cubes.squares if square in marked],
        "walls": [{"between": list(map(name_of, side)), "top": top} for side, top in cubes.walls.items()],
    }


def _in_words(document: dict[str, Any]) -> Iterator[str]:
    yield "{name}, {width:g}×{height:g}″".format(**document)
    if document["cubes"]:
        yield from _cubes_in_words(document["cubes"])
    else:
        yield from _pieces_in_words(document)
    for warning in document["warnings"]:
        yield f"Warning: {warning}"
    if not document["warnings"]:
        yield "No warnings."


def _cubes_in_words(cubes: dict[str, Any]) -> Iterator[str]:
    signs = {"c": set(cubes["cover"]), "*": set(cubes["objectives"])}
    for row, levels in enumerate(cubes["levels"]):
        if row == 0:
            yield "     " + "".join(f"{column_name(column):<4}" for column in range(len(levels))).rstrip()
        cells = (
            f"{level or '.'}" + "".join(sign for sign in signs if name_of((column, row)) in signs[sign])
            for column, level in enumerate(levels)
        )
        yield f"{row + 1:>3}  " + "".join(f"{cell:<4}" for cell in cells).rstrip()
    yield "  A number is a block's level, c is cover, and * is an objective."
    for wall in cubes["walls"]:
        yield f"  A wall between {and_list(wall['between'])}, up to level {wall['top']}"


def _pieces_in_words(document: dict[str, Any]) -> Iterator[str]:
    for piece in document["terrain"]:
        if "access" in piece:
            detail = f"{piece['access']}, {'open' if piece['open'] else 'closed'}"
        else:
            detail = f"{piece['height']:g}″ high"
        place = _place_line(piece["kind"], piece["name"], piece["centroid"])
        yield f"{place} {piece['area']:7.1f} sq in, {detail}"
    for marker in document["markers"]:
        yield _place_line(marker["kind"], "marker", marker["at"])
    for section in document["sections"]:
        place = _place_line("section", section["name"], section["centroid"])
        yield f"{place} {section['area']:7.1f} sq in, with {and_list(section['airlocks']) or 'no airlock'}"


def _place_line(kind: str, name: str, at: list[float]) -> str:
    return f"  {kind:<11}{name:<24} at {at[0]:5.1f}, {at[1]:5.1f}"
