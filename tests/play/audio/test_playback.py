import time
from typing import get_args

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from model.core.seats import default_seat
from model.games.corydoras.level import CorydorasLevel
from play.audio import playback
from play.audio.speaker import Speaker
from play.audio.synthesis import SAMPLE_RATE, Sound, synthesise
from play.match.page import new_match
from tests.support.mouse_and_keys import press_keys


@pytest.mark.parametrize("name", get_args(Sound))
def test_a_sound_is_short_soft_and_without_a_click(name):
    samples = synthesise(name)
    assert len(samples) < SAMPLE_RATE and 0.2 < abs(samples).max() < 0.3
    assert max(abs(samples[0]), abs(samples[-1])) < 1e-3


def test_a_device_is_fed_all_of_a_sound_and_a_machine_without_one_plays_on(qtbot, monkeypatch):
    monkeypatch.setattr("play.audio.speaker._BACKENDS", ["NULL"])
    monkeypatch.setattr("play.audio.speaker._KEEP_OPEN_SECONDS", 0.4)
    fed, speaker = [], Speaker()
    mixed = speaker.mixed_samples

    def tapped():
        next(stream := mixed())
        count = yield b""
        while True:
            fed.append(stream.send(count))
            count = yield fed[-1]

    speaker.mixed_samples = tapped
    speaker.play("tap")
    wanted = synthesise("tap")
    qtbot.waitUntil(lambda: len(b"".join(fed)) >= wanted.nbytes)
    assert np.array_equal(np.frombuffer(b"".join(fed), np.float32)[: len(wanted)], wanted)
    speaker._thread.submit(time.time).result()
    monkeypatch.setattr("play.audio.speaker._BACKENDS", ["NONE SUCH"])
    speaker.play("win")
    qtbot.waitUntil(lambda: not speaker.is_working)


def test_a_move_and_the_end_are_heard_unless_muted(qtbot, player, monkeypatch):
    heard = []
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "xcb")
    monkeypatch.setattr(Speaker, "play", lambda _, name, higher: heard.append(name))
    for mute in ([], ["F9"]):
        player.play(new_match(CorydorasLevel(turns=1), [default_seat(0)]))
        press_keys(*mute, "H")
        qtbot.waitUntil(lambda: player.page.board.canvas.hinted_swap is not None)
        press_keys("Return")
        qtbot.waitUntil(lambda: player.page.results_overlay.card is not None)
    assert heard == ["chime", "win"] and playback.is_muted()
