import pytest

from tests.ui.driver import Driver


@pytest.fixture
def window():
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
