"""`eggzone simulate`"""

import sys
from contextlib import closing
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from game.bot.playout import PLAYERS
from game.bot.simulation import Breakdown, Series, attempt
from game.bot.workers import LostWorker, across_cores
from game.cli.matches import MATCHES, Flags
from game.cli.output import AsJson, note, one_of, report
from game.cli.simulation_report import Run, document, lines
from game.engine import saves
from game.engine.game import Game
from game.files.writing import supersede, writing
from game.systems.eggzone.rules.state.setup import Options
from game.words import counted

_OPTIONS = {name.replace("_", "-"): name for name in Options.__struct_fields__}
_INTERRUPTED = 130  # the status that a shell gives to Ctrl-C


class Edges(StrEnum):
    CHOSEN = "chosen"
    IN_TURN = "in-turn"


def simulate(
    game: Annotated[str, typer.Option(help=f"One of: {', '.join(MATCHES)}.")] = "eggzone",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(min=-(2**62), max=2**62, help="Game i uses this plus i.")] = 0,
    players: Annotated[str, typer.Option(help=f"Two of: {', '.join(PLAYERS)}.")] = "random,random",
    table: Annotated[
        str, typer.Option("--map", help="A map's name, or a .tmx file. With none, field-setup rolls its own.")
    ] = "",
    scenario: Annotated[
        str, typer.Option("--scenario", "--mission", help="A name or a file. Not for field-setup.")
    ] = "",
    armies: Annotated[
        str | None,
        typer.Option("--armies", "--forces", help="Two names or files, if not the game's usual two."),
    ] = None,
    swap: Annotated[
        bool, typer.Option("--swap", help="Change seats and armies every second game, and edges in turn.")
    ] = False,
    edges: Annotated[
        Edges | None, typer.Option(help="The players choose their table edges, unless there is --swap.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(help=f"Switch on any of: {', '.join(_OPTIONS)}.")
    ] = None,
    cards: Annotated[bool, typer.Option(help="Play with command cards.")] = True,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to use. The results are the same.")] = 1,
    save_dir: Annotated[Path | None, typer.Option(help="Keep each finished game here as a save.")] = None,
    each: Annotated[bool, typer.Option("--each", help="List every game, however many there are.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play seeded games between computer players, and say whether the result is more than chance."""
    ruleset = one_of(MATCHES, game, "--game")
    first, second = (one_of(PLAYERS, name, "--players") for name in _pair(players, "--players"))
    options = Options(**{_OPTIONS[one_of(_OPTIONS, name, "--option")]: True for name in option or ()})
    match = MATCHES[ruleset]
    pair = match.armies if armies is None else _pair(armies, "--armies")
    usual, turned = (match.set_up(Flags(table, own, scenario, options, cards)) for own in (pair, pair[::-1]))
    if save_dir:
        with writing(save_dir):
            save_dir.mkdir(parents=True, exist_ok=True)
    series = Series(
        ruleset,
        (usual, turned),
        (first, second),
        swaps=swap,
        assigns_edges=edges is Edges.IN_TURN if edges else swap,
        keep=partial(_save, save_dir) if save_dir else None,
        edges=match.edges,
        milestones=match.milestones,
    )

    names = match.name_of(usual.forces[0]), match.name_of(usual.forces[1])
    run = Run(series.players, names, games, edges=match.edges, milestones=match.milestones)
    set_aside_before = _set_aside_in(save_dir)  # the workers write the saves, so look at what they moved
    status = _play_and_report(series, range(seed, seed + games), jobs, run, each, as_json)
    if kept := _set_aside_in(save_dir) - set_aside_before:
        note(f"This run replaced {counted(len(kept), 'earlier save')}, now kept in {kept.pop().parent}")
    raise typer.Exit(status)


def _play_and_report(series: Series, seeds: range, jobs: int, run: Run, each: bool, as_json: bool) -> int:
    """Whatever has finished, however the run ends. Gives the exit status."""
    troubles, status = [], 0
    try:
        _play(series, seeds, jobs, run)
    except KeyboardInterrupt:
        run.is_interrupted, status = True, _INTERRUPTED
    except LostWorker as loss:
        run.is_interrupted, troubles = True, [str(loss)]
    report(as_json, document(run), lines(run, each))
    for trouble in (troubles := [*map(str, run.breakdowns), *troubles]):
        note(trouble)
    return status or int(bool(troubles))


def _play(series: Series, seeds: range, jobs: int, run: Run) -> None:
    with (
        closing(across_cores(partial(attempt, series.play), seeds, jobs)) as playing,
        typer.progressbar(
            playing, len(seeds), "Playing", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        for game in progress:
            if isinstance(game, Breakdown):
                run.broken.append(game)
            else:
                run.finished.append(game)


def _save(folder: Path, game: Game[Any], seed: int) -> None:
    supersede(folder / f"game-{seed}{saves.SUFFIX}", saves.packed(game))


def _set_aside_in(folder: Path | None) -> set[Path]:
    return set((folder / "old").glob(f"*{saves.SUFFIX}")) if folder else set()


def _pair(text: str, flag: str) -> tuple[str, str]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or not all(parts):
        raise typer.BadParameter("give two, with a comma between them", param_hint=flag)
    return parts[0], parts[1]
