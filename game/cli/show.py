"""The `eggzone show` command, which describes a saved game."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.house_rules import rules_document, rules_lines
from game.cli.output import AsJson, note, report, write_out
from game.errors import InputError
from game.files.games import open_as_it_stood


def show(
    save: Annotated[Path, typer.Argument(help="A saved game.")],
    png: Annotated[Path | None, typer.Option(help="Also write a picture of the window here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say how a saved game stands."""
    if png and png.suffix.lower() != ".png" and png.is_file() and png.stat().st_size:
        raise InputError(f"{png}: it already exists and is not a .png, so it is left as it is")
    game, notice = open_as_it_stood(save)
    if notice:
        note(notice)
    scene, outcome = game.scene, game.outcome
    lines = [
        f"{scene.table.name}, {scene.turn_word.lower()} {scene.turn} of {scene.turns}",
        *(f"{side.name}: {side.score}" for side in scene.sides),
    ]
    if outcome:
        lines.append(f"{outcome.headline}. {outcome.reason}")
    elif game.decision:
        lines.append(f"{scene.sides[game.decision.prompt.side].name}: {game.decision.prompt.title}")
    lines += rules_lines(game.house_rules)
    if png:
        from game.app.launch import battle_screenshot  # here, so that pygame loads only for a picture

        lines.append(write_out(png, battle_screenshot(game), as_json))
    document = {"game": game.ruleset.name, "turn": scene.turn, "finished": bool(outcome), "vp": scene.vp}
    document |= rules_document(game.house_rules)
    report(as_json, document | ({"notice": notice} if notice else {}), lines)
