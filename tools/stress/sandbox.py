"""A window for the trials, which can touch nothing outside a temporary folder and hides no bug."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pygame

from game.app.window import App
from game.bot.thinker import Question, Thinker
from game.draw import svg
from game.systems.eggzone.rehearsal.forecast import Forecast
from game.ui.battle.screen import BattleScreen
from game.ui.file_picker import FilePicker
from stress.findings import require

SMALLEST = 960, 540
ARMY_LIST = "UCM 1000\n3 Sabre in a Condor\n2 Legionnaires in a Bear\nKodiak\n4 Wombats"
_SECONDS_PER_PIECE_OF_WORK = 0.001
_rasterised = lru_cache(maxsize=48)(svg.rasterise)  # window after window shows the same few tables


@contextmanager
def fresh_home() -> Iterator[Path]:
    """Point the user's home folder, and the game's, at a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="eggzone-") as folder:
        home = Path(folder).resolve()
        places = {"HOME": str(home), "USERPROFILE": str(home), "EGGZONE_HOME": str(home / "eggzone")}
        with patch.dict(os.environ, places):
            yield home


@contextmanager
def window(home: Path, seed: int) -> Iterator[App]:
    """Open a window with no display. Drive it with `frame`, which lets exceptions past the crash handler."""
    questions: list[Question] = []
    forecasts: list[Forecast] = []

    def confined(method: Callable[[FilePicker, Path], None]) -> Callable[[FilePicker, Path], None]:
        return lambda picker, path: method(picker, path if _is_inside(path, home) else home)

    def recording_instances(kind: type, instances: list[Any]) -> Any:
        real_init = vars(kind)["__init__"]

        def init(instance: object, *args: Any) -> None:
            real_init(instance, *args)
            instances.append(instance)

        return patch.object(kind, "__init__", init)

    with ExitStack() as stack:
        for stand_in in (
            patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1"),
            patch("webbrowser.open"),
            patch("pygame.scrap.get_text", return_value=ARMY_LIST),
            patch("pygame.scrap.put_text"),
            patch.object(App, "quit"),
            patch.object(FilePicker, "_enter", confined(FilePicker._enter)),
            patch.object(FilePicker, "_take", confined(FilePicker._take)),
            patch.object(svg, "rasterise", lambda *art, **view: _rasterised(*art, **view).copy()),
            # A draft works for as long as the clock allows, and a seed must do the same on any machine.
            patch(
                "game.ui.battle.tools.order.pacing.perf_counter",
                count(step=_SECONDS_PER_PIECE_OF_WORK).__next__,
            ),
            recording_instances(Question, questions),
            recording_instances(Forecast, forecasts),
        ):
            stack.enter_context(stand_in)
        app = App(SMALLEST, seed, Thinker(in_process=True), clock=count().__next__)  # no double-clicks
        try:
            pygame.event.clear()
            app.frame([])
            yield app
        finally:
            for forecast in forecasts:
                forecast.stop()
            app.window.destroy()
    # The window reports a computer player's bug politely, and carries on.
    errors = [question.error for question in questions if question.error]
    errors += [error for forecast in forecasts for error in forecast.errors]
    require(not errors, f"the computer failed: {errors}")


def click(app: App, *widget_ids: str) -> None:
    """Click widgets in turn, by id. An id may have wildcards, and then means the first that matches."""
    for widget_id in widget_ids:
        app.frame([])
        widget = next((shown for shown in app.ui.widgets if fnmatchcase(shown.id, widget_id)), None)
        assert widget, f"no {widget_id} among {[shown.id for shown in app.ui.widgets]}"
        at = [round(along * app.ui.scale) for along in widget.rect.center]
        kinds = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        app.frame([pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT) for kind in kinds])


def battle_in(app: App) -> BattleScreen:
    """Return the window's battle screen, which must be at the bottom of its stack."""
    battle = app.screens[0]
    assert isinstance(battle, BattleScreen), f"no battle: {getattr(app.screens[-1], 'message', '')}"
    return battle


def _is_inside(path: Path, home: Path) -> bool:
    return Path(os.path.normpath(path)).is_relative_to(home)
