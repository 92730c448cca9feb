"""Fixtures and settings for all tests: no screen, repeatable Hypothesis runs, private settings."""

import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from model.core.registry import GAMES, GameEntry
from tests.support.paths import ROOT

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Otherwise every command that a test starts spins up threads, which take time from other tests.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# The commands that tests start must find this checkout from any folder, installed or not.
os.environ["PYTHONPATH"] = str(ROOT)
gc.set_threshold(20_000)  # searches and simulations make many objects, and hardly any cycles

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is loaded with the tests stays to the end, so it need never be searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session", autouse=True)
def fonts(tmp_path_factory):
    if sys.platform == "win32":
        from tests.support.windows_fonts import copy_fonts

        copy_fonts(folder := tmp_path_factory.mktemp("fonts"))
        os.environ["QT_QPA_FONTDIR"] = str(folder)


@pytest.fixture(scope="session")
def qapp_cls():
    from PySide6.QtGui import qt_set_sequence_auto_mnemonic

    from play.app.application import Application

    qt_set_sequence_auto_mnemonic(True)  # tests open menus by Alt, which macOS leaves off
    return Application


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A temporary settings folder, so that no test sees the user's settings or another test's."""
    monkeypatch.setenv("GRIDWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def usual_keys(monkeypatch):
    """Tests press the keys of Linux and Windows on every system, unless they are `as_on_a_mac`."""
    monkeypatch.setattr("play.keys.bindings.IS_MAC", False)


@pytest.fixture(autouse=True)
def no_live_verdict(monkeypatch):
    """Bots play no map in the background, unless a test turns them on."""
    monkeypatch.setattr("editor.lab.live_verdict.ON_BY_DEFAULT", False)


@pytest.fixture
def threads_for_workers(monkeypatch):
    """Let the editor's bots play on a thread, since a worker is slow to start."""
    monkeypatch.setattr("editor.lab.pool_job.make_executor", lambda: ThreadPoolExecutor(1))


@pytest.fixture
def real_data():
    """The folder of other people's tracks and maps. The test is skipped if none is named."""
    folder = os.environ.get("GRIDWRIGHT_TEST_DATA")
    if not folder:
        pytest.skip("GRIDWRIGHT_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture
def toy_games(monkeypatch):
    """Register the two toy games, as a new game would be registered."""
    for title in ("Pennies", "Moles"):
        monkeypatch.setitem(
            GAMES,
            title.lower(),
            GameEntry(
                title,
                f"tests.support.toy_games:{title}",
                scene="",
                board="",
                editor="",
                describe="",
            ),
        )


@pytest.fixture
def reduced_motion(qapp):
    """Apply a light theme, and turn off animations and the pause before a bot's move."""
    from play.ui.theme import appearance

    if qapp.style().name() != "fusion":  # setting it restyles every widget
        qapp.setStyle("Fusion")
    appearance().apply()
    appearance().set_reduce_motion(True)


@pytest.fixture
def as_on_a_mac(monkeypatch):
    """Give commands the keys that they have on macOS. Ask for it before any window's fixture."""
    monkeypatch.setattr("play.keys.bindings.IS_MAC", True)
