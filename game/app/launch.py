"""Starting the window, or taking its picture without one."""

import io
import os
from contextlib import closing
from pathlib import Path

import pygame

from game.app.window import App
from game.bot.thinker import Thinker
from game.engine.game import AnyGame
from game.errors import InputError
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession


def launch(file: Path | None) -> None:
    """Open the window, with a file if one is given, and run it until the player quits."""
    if file is not None and not file.exists():
        raise InputError(f"{file}: there is no such file")
    try:
        app = App()
    except pygame.error as error:
        raise InputError(f"the window cannot be opened: {error}") from error
    if pygame.display.get_driver() in ("dummy", "offscreen") and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError("there is no display to open the window on. The commands in --help need none")
    with closing(app.thinker):
        if file is not None:
            app.open(file)
        app.run()


def battle_screenshot(game: AnyGame) -> bytes:
    """Return a PNG of the battle screen, drawn without a display."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    app = App((1600, 1000), seed=0, thinker=Thinker(in_process=True))
    session = BattleSession.for_game(app, game)
    session.computer.is_paused = True  # the picture is of the game as it was given
    app.screens = [BattleScreen(session)]
    app.frame([])
    picture = io.BytesIO()
    pygame.image.save(app.window.get_surface(), picture, "png")
    app.window.destroy()
    return picture.getvalue()
