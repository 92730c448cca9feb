import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from model.games import GAMES

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's settings, or another test's."""
    monkeypatch.setenv("GRIDWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def real_data():
    folder = os.environ.get("GRIDWRIGHT_TEST_DATA")
    if not folder:
        pytest.skip("GRIDWRIGHT_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture
def toys(monkeypatch):
    """The two toy games, put on the list as a new game would be."""
    for title in ("Pennies", "Moles"):
        monkeypatch.setitem(GAMES, title.lower(), (title, f"tests.toy_games:{title}"))


@pytest.fixture
def calm(qapp):
    """A light theme, and no animation or pause before a bot's move."""
    from play.look import look

    qapp.setStyle("Fusion")
    look().apply()
    look().set_calm(True)
