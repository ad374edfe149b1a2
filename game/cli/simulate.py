"""The `eggzone simulate` command, which plays a series of games between computer players."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from game import registry
from game.bot.playout import PLAYERS
from game.bot.simulation import GameCrash, Series, attempt
from game.bot.workers import LostWorker, across_cores
from game.cli.comparison_report import comparison_document, comparison_lines
from game.cli.house_rules import HouseRulesOption, chosen_rules_of
from game.cli.output import AsJson, note, one_of, report
from game.cli.simulation_report import SeriesResults, report_document, report_lines
from game.cli.system_commands import SetupFlags, SimulationSetup, all_commands, commands_of
from game.engine import saves
from game.engine.game import AnyGame
from game.errors import InputError
from game.files.writing import reporting_write_errors, write_keeping_old
from game.words import count_of

_DEFAULT_GAME = registry.main_system().name
_OPTIONS = dict.fromkeys(  # of every game, each once and in order
    name for system in all_commands() for setup in system.simulations.values() for name in setup.options
)
_HOW_TO_COMPARE = "To see whom these rules favour, add --compare, with --swap --players bot,bot --games 100."
_INTERRUPTED = 130  # the status that a shell gives to Ctrl-C


class Edges(StrEnum):
    """Who gets which table edge: the players choose, or they are given each edge in turn."""

    CHOSEN = "chosen"
    IN_TURN = "in-turn"


def _help(flag: str, text: str) -> str:
    """Return a flag's help, followed by whatever the games add to it."""
    additions = [system.simulate_help[flag] for system in all_commands() if flag in system.simulate_help]
    return " ".join([text, *additions])


def simulate(
    game: Annotated[str, typer.Option(help=f"One of: {', '.join(registry.rulesets())}.")] = _DEFAULT_GAME,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(min=-(2**62), max=2**62, help="Game i uses this plus i.")] = 0,
    players: Annotated[str, typer.Option(help=f"Two of: {', '.join(PLAYERS)}.")] = "random,random",
    table: Annotated[str, typer.Option("--map", help=_help("--map", "A map's name, or a .tmx file."))] = "",
    scenario: Annotated[
        str, typer.Option("--scenario", "--mission", help=_help("--scenario", "A name or a file."))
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
    house_rules: HouseRulesOption = None,
    compare: Annotated[
        bool,
        typer.Option(
            "--compare", help="Play each seed under the standard rules too, and say whom house rules favour."
        ),
    ] = False,
    cards: Annotated[bool, typer.Option(help="Play with command cards.")] = True,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to use. The results are the same.")] = 1,
    save_dir: Annotated[Path | None, typer.Option(help="Keep each finished game here as a save.")] = None,
    each: Annotated[bool, typer.Option("--each", help="List every game, however many there are.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play seeded games between computer players, and say whether the result is more than chance."""
    ruleset = one_of(registry.rulesets(), game, "--game")
    first, second = (one_of(PLAYERS, name, "--players") for name in _pair(players, "--players"))
    options = frozenset(one_of(_OPTIONS, name, "--option") for name in option or ())
    system = registry.system_of(ruleset)
    simulation = commands_of(system).simulations.get(ruleset)
    if simulation is None:
        _refuse_flags(
            system.title, {"--map": table, "--scenario": scenario, "--armies": armies, "--swap": swap}
        )
        simulation = _default_simulation(ruleset)
    sources = simulation.default_armies if armies is None else _pair(armies, "--armies")
    if options and not simulation.options:
        raise typer.BadParameter(f"{system.title} has no options", param_hint="--option")
    for name in options:
        one_of(simulation.options, name, "--option")
    rulebook = registry.rulesets()[ruleset]
    flags = SetupFlags(table, sources, scenario, options, cards, chosen_rules_of(rulebook, house_rules))
    setups = _both_ways_round(simulation, flags)
    rules = rulebook.house_rules(setups[0])
    if compare and not (rules and rules.differences()):
        raise typer.BadParameter(
            "there are no house rules to compare with the standard", param_hint="--compare"
        )
    if save_dir:
        with reporting_write_errors(save_dir):
            save_dir.mkdir(parents=True, exist_ok=True)
    series = Series(
        ruleset,
        setups,
        (first, second),
        swaps=swap,
        assigns_edges=edges is Edges.IN_TURN if edges else swap,
        keep=partial(_save, save_dir) if save_dir else None,
        edges=simulation.edges,
        milestones=simulation.milestones,
    )

    names = simulation.army_name(setups[0], 0), simulation.army_name(setups[0], 1)
    new_results = partial(
        SeriesResults, series.players, names, games, edges=series.edges, milestones=series.milestones
    )
    runs = [(series, new_results(rules=rules))]
    if compare:
        try:
            standard = _both_ways_round(
                simulation, replace(flags, options=frozenset(), rules=rulebook.standard_rules)
            )
        except InputError as error:
            raise InputError(
                f"--compare also plays under the standard rules, and under those: {error}"
            ) from error
        runs.append((replace(series, setups=standard, keep=None), new_results()))
    replaced_before = _replaced_saves(save_dir)  # the workers write the saves, so look at what they moved
    status = _play_and_report(runs, range(seed, seed + games), jobs, each, as_json)
    if kept := _replaced_saves(save_dir) - replaced_before:
        note(f"This run replaced {count_of(len(kept), 'earlier save')}, now kept in {kept.pop().parent}")
    raise typer.Exit(status)


def _refuse_flags(title: str, values: dict[str, object]) -> None:
    for flag, value in values.items():
        if value:
            raise typer.BadParameter(f"{title} has only one set-up", param_hint=flag)


def _default_simulation(ruleset: str) -> SimulationSetup:
    """Return how to simulate a game that supplies no `SimulationSetup`: with its default set-up."""
    variant = registry.variants()[ruleset]
    return SimulationSetup(
        set_up=lambda flags: variant.default_setup(),
        default_armies=("", ""),
        army_name=lambda setup, side: variant.ruleset.begin(setup).side_name(side),
    )


def _both_ways_round(simulation: SimulationSetup, flags: SetupFlags) -> tuple[Any, Any]:
    """Return the set-up with the first army in the first seat, and with it in the second."""
    return simulation.set_up(flags), simulation.set_up(replace(flags, armies=flags.armies[::-1]))


def _play_and_report(
    runs: Sequence[tuple[Series, SeriesResults]], seeds: range, jobs: int, each: bool, as_json: bool
) -> int:
    """Play the games, report those that finished however the run ends, and return the exit status.

    A second run is of the same games under the standard rules, to compare with the first.
    """
    errors, status = [], 0
    for series, results in runs:
        try:
            _play(series, seeds, jobs, results)
        except KeyboardInterrupt:
            results.is_interrupted, status = True, _INTERRUPTED
        except LostWorker as loss:
            results.is_interrupted, errors = True, [str(loss)]
        if results.is_interrupted:
            break
    main, *baselines = (results for _, results in runs)
    document, lines = report_document(main), list(report_lines(main, each))
    for baseline in baselines:
        document |= comparison_document(main, baseline)
        lines += comparison_lines(main, baseline)
    if not baselines and main.rules and main.rules.differences():
        lines += ["", _HOW_TO_COMPARE]
    report(as_json, document, lines)
    errors = [*(str(crash) for _, results in runs for crash in results.crashes), *errors]
    for error in errors:
        note(error)
    return status or (1 if errors else 0)


def _play(series: Series, seeds: range, jobs: int, results: SeriesResults) -> None:
    with (
        closing(across_cores(partial(attempt, series.play), seeds, jobs)) as playing,
        typer.progressbar(
            playing, len(seeds), "Playing", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        for game in progress:
            if isinstance(game, GameCrash):
                results.broken.append(game)
            else:
                results.finished.append(game)


def _save(folder: Path, game: AnyGame, seed: int) -> None:
    write_keeping_old(folder / f"game-{seed}{saves.SUFFIX}", saves.encode_game(game))


def _replaced_saves(folder: Path | None) -> set[Path]:
    """Return the saves that newer ones have pushed into the folder's `old`."""
    return set((folder / "old").glob(f"*{saves.SUFFIX}")) if folder else set()


def _pair(text: str, flag: str) -> tuple[str, str]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or not all(parts):
        raise typer.BadParameter("give two, with a comma between them", param_hint=flag)
    return parts[0], parts[1]
