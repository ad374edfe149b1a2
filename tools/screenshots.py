"""Makes the README's picture: a dropship plotting its landing, in a seeded game."""

import os
import tempfile

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from itertools import count

import pygame

from game import new_game
from game.bot.playout import play_out, seat
from game.engine.decisions import Move
from game.table.measure import Point, step
from game.ui.app import App
from game.ui.battle.screen import BattleScreen


def risky_landing(app: App) -> tuple[BattleScreen, Point]:
    """The first moment, in seeded games, at which a loaded dropship could land well ahead and under AA."""
    for seed in count():
        for game in play_out(new_game(seed=seed), seat(["random"] * 2, seed)):
            move = game.decision
            if not isinstance(move, Move) or not move.prompt.key.startswith("fly") or game.scene.turn > 3:
                continue
            token = game.scene.tokens[move.pieces[0]]
            for goal in (
                step(token.at, angle, 8.6) for angle in range(0, 360, 10) if token.at and token.cargo
            ):
                draft = move.steer(token.id, goal)
                report = move.preview(draft).report
                if move.offers(draft)[0].verdict and report and report.chart and len(report.chart) > 2:
                    return BattleScreen(app, game), goal
    raise AssertionError("unreachable")


def main() -> None:
    app = App((1600, 1000))
    screen, goal = risky_landing(app)
    app.screens = [screen]
    app.frame([])
    position = [side * app.ui.scale for side in screen.table.camera.position_of(goal)]
    app.frame(
        pygame.Event(kind, pos=position, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    )
    pygame.image.save(app.window.get_surface(), environment.ROOT / "docs" / "battle.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EGGZONE_HOME"] = home
        main()
