from functools import lru_cache

import pytest

from game.draw import svg
from tests.ui.driver import Driver

_rasterised = lru_cache(maxsize=48)(svg.rasterise)


@pytest.fixture
def art_is_rasterised_once(monkeypatch):
    """Window after window shows the same few tables, and their art is most of the cost of opening one."""
    monkeypatch.setattr(svg, "rasterise", lambda *art, **view: _rasterised(*art, **view).copy())


@pytest.fixture
def window(art_is_rasterised_once):
    """Opens windows, at the title screen or on a staged position, and closes them afterwards."""
    opened = []

    def open_window(stage=None, **options):
        opened.append(driver := Driver(**options))
        if stage:
            driver.app.play(stage.game)
            driver.app.frame([])
        return driver

    yield open_window
    for driver in opened:
        driver.app.thinker.close()
        driver.app.window.destroy()
