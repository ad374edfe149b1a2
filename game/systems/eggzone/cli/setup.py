"""The `eggzone setup` command, which rolls a table by the rules of the field set-up."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules, rules_document, rules_lines
from game.cli.output import AsJson, report, write_out
from game.errors import InputError
from game.files.tiled.editing import table_bytes
from game.systems.eggzone.field_setup.areas import QUARTERS
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.field_setup.random_table import as_table, roll_field
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.table_limits import USUAL_SIZES


def setup(
    seed: Annotated[
        int, typer.Option(min=-(2**62), max=2**62, help="The same seed rolls the same table.")
    ] = 0,
    size: Annotated[str, typer.Option(help="48x48 or 72x48.")] = "48x48",
    out: Annotated[Path | None, typer.Option(help="Also write the table here, as a .tmx map.")] = None,
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """Roll the terrain and the six markers of a field set-up."""
    sizes = {f"{width}x{height}": (width, height) for width, height in USUAL_SIZES}
    if (wanted := re.sub(r"\s*[x×*]\s*", "x", size.strip().lower())) not in sizes:
        raise typer.BadParameter(f"“{size}” is not one of: {', '.join(sizes)}", param_hint="--size")
    if out and out.suffix.lower() != ".tmx":
        raise InputError(f"{out}: the name must end in .tmx")
    field = roll_field(sizes[wanted], seed, chosen_rules(house_rules, STANDARD))
    messages = [write_out(out, table_bytes(as_table(field, f"Field {seed}")), as_json)] if out else []
    state = field.state
    terrain = [
        {
            "quarter": placement.quarter,
            "kind": piece.kind,
            "outline": piece.outline,
            "crowded": placement.is_crowded,
        }
        for piece, placement in zip(state.placed_pieces, state.terrain_placements, strict=True)
    ]
    document = {
        "quarter_rolls": state.quarter_rolls,
        "terrain": terrain,
        "markers": [marker.at for marker in state.markers],
    }
    report(
        as_json,
        document | rules_document(field.rules),
        [*rules_lines(field.rules), *_in_words(field), *messages],
    )


def _in_words(field: FieldPosition) -> Iterator[str]:
    state = field.state
    yield "Centres, in inches from the west edge and from the north."
    for index, (name, face) in enumerate(zip(QUARTERS, state.quarter_rolls, strict=True)):
        yield f"{name.capitalize()} quarter: rolled {face}"
        for i, (piece, placement) in enumerate(
            zip(state.placed_pieces, state.terrain_placements, strict=True)
        ):
            if placement.quarter == index:
                x, y = field.terrain.middle(i)
                remark = "  crowded" if placement.is_crowded else ""
                yield f"  {piece.kind:<10} {x:5.1f}, {y:5.1f}{remark}"
    for number, marker in enumerate(state.markers, 1):
        yield "Marker {}     {:5.1f}, {:5.1f}".format(number, *marker.at)
