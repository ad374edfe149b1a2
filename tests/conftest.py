import gc
import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.command_fixtures", "tests.window_fixtures"]

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill every core
gc.set_threshold(50_000, 20, 100)  # games make many objects and few cycles

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the real player's folder."""
    monkeypatch.setenv("EGGZONE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
