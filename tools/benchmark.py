"""Times frames while dragging against a full-screen blit, and the exposure map against Shapely."""

import argparse
import json
import math
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from random import Random
from typing import Any

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import numpy as np
import pygame
import shapely
from shadows import exposure_by_shadows

from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.files import library
from game.rules.eggzone.armies import Army, Entry, Group
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.overlays.exposure import exposure_map
from game.rules.eggzone.position import Position
from game.rules.eggzone.ruleset import EGG_ZONE
from game.rules.eggzone.setup import make_setup
from game.rules.eggzone.state import Phase
from game.table.measure import Point, step
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import Session

SIZE = 1920, 1080
MODELS = 120
GOAL = 15
EXPOSURE_GOAL = 25
DRAGS = {"tanks": "Sabre", "skimmers": "Hunter", "infantry": "Legionnaires", "a dropship": "Condor"}


def crowded_battle() -> Battle:
    """The 72x48 city, with its 40 pieces, and 60 models a side spread over the whole table."""
    setup = make_setup(
        library.MAPS.get("harbour-district"),
        [_enlarged(library.ARMIES.get(name)) for name in library.QUICK_ARMIES],
        library.SCENARIOS.get(library.QUICK_SCENARIO),
    )
    battle, rng = EGG_ZONE.begin(setup).but(turn=3, north=0, phase=Phase.BATTLEGROUP), Random(1)
    for squad in setup.squads.values():
        while True:
            centre, tried = (rng.uniform(3, 69), rng.uniform(3, 33) + 12 * squad.side), battle
            for i, model in enumerate(squad.models):
                tried = tried.with_model(model, at=step(centre, 120 * i, 1.3), flying=squad.unit.is_aircraft)
            is_in_the_open = all(
                tried.terrain.pieces[i].kind == "road"
                for m in squad.models
                for i in tried.terrain.at(tried.at(m))
            )
            if is_in_the_open and not EGG_ZONE.faults(tried):
                battle = tried
                break
    assert len(battle.position.bodies) == MODELS
    return battle


def _enlarged(army: Army) -> Army:
    """An army's squads, out of their transports, over and over until there are enough models."""
    entries = [replace(entry, carries=()) for group in army.battlegroups for entry in group.everyone]
    chosen: list[Entry] = []
    while room := MODELS // 2 - sum(entry.models for entry in chosen):
        entry = entries[len(chosen) % len(entries)]
        chosen.append(replace(entry, models=min(entry.models, room)))
    return replace(army, battlegroups=tuple(Group(f"Group {i + 1}", tuple(chosen[i::5])) for i in range(5)))


def drag_frames(app: App, battle: Battle, squad: str, frames: int) -> list[float]:
    """Seconds for each frame of a drag that circles a squad, in and out of its reach."""
    info = battle.squads[squad]
    state = battle.but(phase=Phase.SQUAD, battlegroup=info.battlegroup, to_play=info.side).state
    game = Game(EGG_ZONE, battle.setup, Step(Checkpoint(state, Dice(0))))
    game.answer(Pick(squad))
    screen = BattleScreen(Session(app, game))
    app.home()
    app.push(screen)
    app.frame([])

    def mouse(kind: int, point: Point) -> list[pygame.Event]:
        x, y = screen.table.camera.position_of(point)
        return [pygame.Event(kind, pos=(x * app.ui.scale, y * app.ui.scale), button=pygame.BUTTON_LEFT)]

    home, times, drafts = battle.at(info.models[0]), [], set()
    app.frame(mouse(pygame.MOUSEBUTTONDOWN, home))
    for i in range(frames):
        goal = step(home, 720 * i / frames, info.unit.move * (0.85 + 0.45 * math.sin(19 * i / frames)))
        started = time.perf_counter()
        was_drawn = app.frame(mouse(pygame.MOUSEMOTION, goal))
        times.append(time.perf_counter() - started)
        assert was_drawn
        drafts.add(screen.session.tool.ghosts)
    app.frame(mouse(pygame.MOUSEBUTTONUP, home))
    assert len(drafts) > frames / 4, "the drag is not moving the squad"
    return times


def blit_seconds(screen: pygame.Surface) -> float:
    picture, times = screen.copy(), []
    for _ in range(200):
        started = time.perf_counter()
        screen.blit(picture)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure(frames: int) -> list[dict[str, Any]]:
    app, battle = App(SIZE), crowded_battle()
    slowest, blits, rows = {}, [], []
    for name, unit in DRAGS.items():
        squads = [key for key, squad in battle.squads.items() if squad.unit.short == unit][:4]
        slowest[name] = max((drag_frames(app, battle, squad, frames) for squad in squads), key=sum)
        blits.append(blit_seconds(app.window.get_surface()))
    blit = min(blits)  # a hiccup in the baseline must not flatter the frames
    for name, times in slowest.items():
        ratio = statistics.mean(times) / blit
        rows.append(
            {
                "name": f"Frame while dragging {name}",
                "ratio": round(ratio, 1),
                "goal": GOAL,
                "met": ratio <= GOAL,
                "frame_ms": round(1000 * statistics.mean(times), 2),
                "p99_ratio": round(statistics.quantiles(times, n=100)[-1] / blit, 1),
                "blit_ms": round(1000 * blit, 3),
            }
        )
    return rows


def exposure_row() -> dict[str, Any]:
    """For a tank. Each run starts from a new position, as each frame of a drag does."""
    battle, ours, theirs = crowded_battle(), [], []
    for _ in range(5):
        position = Position(battle.terrain, battle.position.bodies.values())
        for _ in range(5):
            started = time.perf_counter()
            counts, grid = exposure_map(Position(battle.terrain, position.bodies.values()), 0, 0.3)
            ours.append(time.perf_counter() - started)
        started = time.perf_counter()
        rival = exposure_by_shadows(position, 0, 0.3, grid)
        theirs.append(time.perf_counter() - started)
    ratio = statistics.median(theirs) / statistics.median(ours)
    # Nothing can stand on a base. Elsewhere the two differ only as their polygons for a disc do.
    bases = shapely.union_all([shapely.Point(own.at).buffer(own.radius) for own in position.grounded])
    agreement = 1 - np.abs(counts - rival)[(counts >= 0) & ~grid.inside(bases)].mean() / (MODELS // 2)
    return {
        "name": f"Exposure map, {MODELS // 2} enemies",
        "ratio": round(ratio, 1),
        "goal": EXPOSURE_GOAL,
        "met": bool(ratio >= EXPOSURE_GOAL and agreement > 0.999),
        "ms": round(1000 * statistics.median(ours), 1),
        "shapely_ms": round(1000 * statistics.median(theirs)),
        "agreement": round(float(agreement), 5),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["EGGZONE_HOME"] = home  # the player's settings must not sway the figures
        rows, exposure = measure(frames=240), exposure_row()
    if arguments.json:
        print(json.dumps({"rows": [*rows, exposure]}))
    else:
        print(f"{SIZE[0]}x{SIZE[1]}, {MODELS} models. Costs are in full-screen blits; the goal is {GOAL}.")
        print(f"{'':34}{'mean':>6}{'99%':>7}{'ms':>7}{'blit ms':>9}")
        for row in rows:
            figures = f"{row['ratio']:>6}{row['p99_ratio']:>7}{row['frame_ms']:>7}{row['blit_ms']:>9}"
            print(f"{row['name']:34}{figures}  {'met' if row['met'] else 'MISSED'}")
        words = "{name}: {ms} ms, {ratio} times quicker than Shapely; the goal is {goal}."
        print(
            words.format(**exposure),
            f"They agree on {exposure['agreement']:.2%}.",
            "met" if exposure["met"] else "MISSED",
        )
    return int(not all(row["met"] for row in [*rows, exposure]))


if __name__ == "__main__":
    sys.exit(main())
