"""Times what a player waits for in the window: a frame, an undo, a load, and the start."""

import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

import pygame

from benchmarks.action import frames_of_play, game_among_ruins
from benchmarks.drags import Drag, drags
from benchmarks.scene import crowded_battle
from benchmarks.timing import Timing, time_median
from game import save_game
from game.app.window import App
from game.bot.playout import make_players
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import AnyGame, Checkpoint, Game, Step
from game.folders import user_path
from game.records import replace
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import Point, step
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.order import OrderTool

SIZE = 1920, 1080

_DRAGGED = "Sabre", "Hunter", "Legionnaires", "Condor"  # tanks, skimmers, infantry and a dropship
_FRAMES = 240
_DEPENDENCIES = (
    "import fpdf, msgspec, numpy, openpyxl, PIL, platformdirs, pygame, pytmx, shapely, typer, zstandard"
)
_TO_THE_TITLE = f"""
from game.cli import main
from {App.__module__} import App
App.run = lambda app: app.frame([])
main([])
"""


def timings(tables: int) -> Iterator[Timing]:
    app = App(SIZE, clock=count().__next__)  # so that no two presses make a double-click
    yield from _frames(app, crowded_battle(tables))
    if tables == 1:
        yield from _orders(app)
        yield _action(app, crowded_battle())
        yield Timing("Start to title screen", 2, _launch(_TO_THE_TITLE), _launch(_DEPENDENCIES), is_cost=True)
    yield from _undo_and_load(app, tables)


def _frames(app: App, battle: Battle) -> Iterator[Timing]:
    """Time frames while dragging: the mean for the slowest squad, and the 99th percentile of them all."""
    usual = crowded_battle().squads
    squads = []
    for unit in _DRAGGED:
        squads += [key for key in usual if usual[key].unit.short == unit][:2]
    drags, blits = [], []
    for squad in squads:
        drags.append(list(_drag(app, battle, squad)))
        blits.append(_blit_time(app))
    mean = max(map(statistics.mean, drags))
    frames = [frame for drag in drags for frame in drag]
    blit = statistics.median(blits)
    yield Timing("Frame while dragging, overlays on", 12, mean, blit, is_cost=True)
    yield Timing(
        "Frame while dragging, 99th percentile",
        35,
        statistics.quantiles(frames, n=100)[-1],
        blit,
        is_cost=True,
    )


def _orders(app: App) -> Iterator[Timing]:
    """Time the frames of many drags, from the press that picks a squad to the arrival of the last figure."""
    timed, blits = list[Drag](), []
    for drag in drags(app):
        timed.append(drag)
        blits.append(_blit_time(app))
    blit = statistics.median(blits)
    slow = statistics.quantiles([frame for drag in timed for frame in drag.held], n=100)[-1]
    yield Timing("Frame from press to release, 99th percentile", 45, slow, blit, is_cost=True)
    longest = max(frame for drag in timed for frame in drag.after)
    waits = [drag.wait for drag in timed]
    note = f"The last figure arrives after {statistics.median(waits):.2f} s, and at worst {max(waits):.2f} s"
    yield Timing("Longest frame from release to last figure", 90, longest, blit, is_cost=True, note=note)


def _action(app: App, battle: Battle) -> Timing:
    """Time frames while the camera eases and effects play."""
    game = game_among_ruins(battle)
    slow = statistics.quantiles(frames_of_play(app, _show(app, game), game), n=100)[-1]
    return Timing("Frame of camera and effects, 99th percentile", 35, slow, _blit_time(app), is_cost=True)


def _blit_time(app: App) -> float:
    screen = app.window.get_surface()
    return time_median(partial(screen.blit, screen.copy()))[0]


def _drag(app: App, battle: Battle, squad: SquadId) -> Iterator[float]:
    """Yield the seconds taken by each frame of a drag that circles a squad, in and out of its reach."""
    info = battle.squads[squad]
    state = battle.replace(phase=Phase.SQUAD, battlegroup=info.battlegroup, to_play=info.side).state
    game = Game(EGG_ZONE, battle.setup, Step(Checkpoint(state, Dice(0))))
    game.answer(Pick(squad))
    screen = _show(app, game)
    screen.session.overlay.toggle_bar()
    app.frame([pygame.Event(pygame.WINDOWEXPOSED)])
    while screen.is_busy():  # the camera may have to move the squad from under the overlays' bar
        app.frame([], 1)

    def mouse(kind: int, point: Point) -> list[pygame.Event]:
        x, y = screen.table.camera.position_of(point)
        return [pygame.Event(kind, pos=(x * app.ui.scale, y * app.ui.scale), button=pygame.BUTTON_LEFT)]

    tool = screen.session.tool
    assert isinstance(tool, OrderTool)
    home, drafts = battle.at(info.models[0]), set()
    app.frame(mouse(pygame.MOUSEBUTTONDOWN, home))
    for i in range(_FRAMES):
        goal = step(home, 720 * i / _FRAMES, info.unit.move * (0.85 + 0.45 * math.sin(19 * i / _FRAMES)))
        started = time.perf_counter()
        was_drawn = app.respond(mouse(pygame.MOUSEMOTION, goal))
        tool.catch_up()  # whatever the window would leave to the next frame is counted in this one
        yield time.perf_counter() - started
        app.use_spare_time()
        assert was_drawn
        drafts.add(screen.session.tool.ghosts)
    assert screen.session.overlay.preview.marks, "no overlay is showing"
    assert len(drafts) > _FRAMES / 8, "the drag is not moving the squad"


def _undo_and_load(app: App, tables: int) -> Iterator[Timing]:
    """Time an undo and a load in turn 6 against turn 1, each up to the frame that shows the result."""
    late, early = (_undo_and_load_times(app, tables, turn) for turn in (6, 1))
    for name, ours, theirs in zip(("Undo", "Loading a save"), late, early, strict=True):
        yield Timing(f"{name} in turn 6", 2, ours, theirs, is_cost=True)


def _undo_and_load_times(app: App, tables: int, turn: int) -> tuple[float, float]:
    game, path = _game_in(turn, tables), user_path("saves") / "benchmark.eggsave"
    save_game(game, path)
    session, undos = _show(app, game).session, []
    for _ in range(9):
        assert game.decision
        before = game.now.state
        session.answer(game.decision.default())
        session.animator.skip()
        app.frame([])
        started = time.perf_counter()
        session.take_back()
        app.frame([pygame.Event(pygame.WINDOWEXPOSED)])
        undos.append(time.perf_counter() - started)
        assert game.now.state == before
    return statistics.median(undos), time_median(partial(_load, app, path))[0]


def _load(app: App, path: Path) -> None:
    app.open(path)
    assert isinstance(app.screens[-1], BattleScreen)
    app.frame([])


def _game_in(turn: int, tables: int) -> AnyGame:
    """Return a game at a turn's first pick of a battlegroup. Models on the extra tables have never acted."""
    steps, battle = _whole_game(), crowded_battle(tables)
    onlookers = {key: model for key, model in battle.models.items() if key not in crowded_battle().models}
    states = (step.checkpoint.state for step in steps)
    last = next(i for i, state in enumerate(states) if (state.turn, state.phase) == (turn, Phase.BATTLEGROUP))

    def enlarged(checkpoint: Checkpoint[Any]) -> Checkpoint[Any]:
        return Checkpoint(
            replace(checkpoint.state, models=checkpoint.state.models | onlookers), checkpoint.dice
        )

    history = [replace(step, checkpoint=enlarged(step.checkpoint)) for step in steps[:last]]
    return Game(EGG_ZONE, battle.setup, Step(enlarged(steps[last].checkpoint)), history)


@cache
def _whole_game() -> list[Step[Any]]:
    battle, players = crowded_battle().replace(turn=1), make_players(["random"] * 2, 0)
    game = Game(EGG_ZONE, battle.setup, Step(Checkpoint(battle.state, Dice(0))))
    while game.decision:
        game.answer(players[game.decision.prompt.side].answer(game.decision, game.now))
    return game.history


def _show(app: App, game: AnyGame) -> BattleScreen:
    app.play(game)
    app.frame([])
    screen = app.screens[-1]
    assert isinstance(screen, BattleScreen)
    return screen


def _launch(program: str) -> float:
    """Return the best time of several runs of a new process, so that its bytecode is cached."""
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(user_path("bytecode"))}
    run = partial(subprocess.run, [sys.executable, "-c", program], check=True, env=settings)
    return min(time_median(run)[0] for _ in range(5))
