"""`eggzone simulate`"""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from game.bot.playout import PLAYERS, play_out, rules_used, seat
from game.cli.output import AsJson, report
from game.engine import saves
from game.engine.dice import Dice
from game.engine.game import Game
from game.files import library
from game.files.writing import writing
from game.rules import RULESETS
from game.rules.field_setup.ruleset import FIELD_SETUP


def simulate(
    game: Annotated[str, typer.Option(help=f"One of: {', '.join(RULESETS)}.")] = "eggzone",
    games: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1,
    seed: Annotated[int, typer.Option(min=-(2**62), max=2**62, help="Game i uses this plus i.")] = 0,
    players: Annotated[str, typer.Option(help=f"Two of: {', '.join(PLAYERS)}.")] = "random,random",
    table: Annotated[
        str, typer.Option("--map", help="A map's name, or a .tmx file. With none, field-setup rolls its own.")
    ] = "",
    scenario: Annotated[str, typer.Option(help="For eggzone.")] = "",
    armies: Annotated[str, typer.Option(help="Two armies' names or files.")] = ",".join(library.QUICK_ARMIES),
    jobs: Annotated[int, typer.Option(min=1, help="Processes to use. The results are the same.")] = 1,
    save_dir: Annotated[Path | None, typer.Option(help="Keep each finished game here as a save.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play seeded games between computer players."""
    if game.lower() not in RULESETS:
        raise typer.BadParameter(f"“{game}” is not one of: {', '.join(RULESETS)}", param_hint="--game")
    names = _pair(players.lower(), "--players")
    if unknown := [name for name in names if name not in PLAYERS]:
        raise typer.BadParameter(
            f"“{unknown[0]}” is not one of: {', '.join(PLAYERS)}", param_hint="--players"
        )
    if game.lower() != FIELD_SETUP.name:
        setup = library.battle_setup(
            table or library.QUICK_MAP, _pair(armies, "--armies"), scenario or library.QUICK_SCENARIO
        )
    elif scenario:
        raise typer.BadParameter("the field set-up rolls its own missions", param_hint="--scenario")
    else:
        setup = library.field_setup(table or None, _pair(armies, "--armies"))
    if save_dir:
        with writing(save_dir):
            save_dir.mkdir(parents=True, exist_ok=True)

    playing = _in_order(partial(_play, game.lower(), setup, names, save_dir), range(seed, seed + games), jobs)
    with typer.progressbar(playing, games, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        results = list(progress)
    titles = {0: f"{setup.forces[0].name} wins", 1: f"{setup.forces[1].name} wins", None: "Drawn"}
    lines = [f"Seed {one['seed']}: {titles[one['winner']]}. {one['reason']}" for one in results]
    tally = Counter(one["winner"] for one in results)
    report(
        as_json,
        {"games": results},
        [*lines, "", *(f"{title}: {tally[winner]}" for winner, title in titles.items())],
    )


def _in_order(play: partial[dict[str, Any]], seeds: range, jobs: int) -> Iterator[dict[str, Any]]:
    if (jobs := min(jobs, len(seeds), os.cpu_count() or 1)) == 1:
        yield from map(play, seeds)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(play, seeds)


def _play(
    ruleset: str, setup: Any, players: tuple[str, str], save_dir: Path | None, seed: int
) -> dict[str, Any]:
    game = Game.start(RULESETS[ruleset], setup, Dice(seed))
    for _ in play_out(game, seat(players, seed)):
        pass
    if save_dir:
        with writing(path := save_dir / f"game-{seed}{saves.SUFFIX}"):
            saves.save(game, path)
    assert game.outcome is not None
    return {
        "seed": seed,
        "winner": game.outcome.winner,
        "reason": game.outcome.reason,
        "turns": game.scene.turn,
        "vp": game.scene.vp,
        "rules_used": rules_used(game),
    }


def _pair(text: str, flag: str) -> tuple[str, str]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or not all(parts):
        raise typer.BadParameter("give two, with a comma between them", param_hint=flag)
    return parts[0], parts[1]
