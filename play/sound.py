"""Playing sounds. With the mute on, or on a machine that has none, nothing happens."""

import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
from PySide6.QtGui import QGuiApplication

from play.app import flag, settings
from play.collector import confine_collection
from play.tones import RATE, Sound, samples_of

# Without a card, ALSA would fill the terminal with complaints.
_BACKENDS = [
    "WASAPI",
    "DSOUND",
    "COREAUDIO",
    "PULSEAUDIO",
    *["ALSA"] * any(Path("/dev/snd").glob("pcm*")),
]
_APART, _OPEN_FOR, _MOST_AT_ONCE = 0.05, 1.5, 4  # seconds, seconds, sounds


class Speaker:
    """Its device is opened and closed on a thread of its own, and is shut while all is quiet."""

    def __init__(self) -> None:
        confine_collection()
        self.works = True
        self._coming: SimpleQueue[Any] = SimpleQueue()
        self._thread, self._last = ThreadPoolExecutor(1), 0.0

    def play(self, sound: Sound, higher: int = 0) -> None:
        if self.works and (now := time.monotonic()) > self._last + _APART:
            self._last = now
            self._coming.put(samples_of(sound, higher))
            self._thread.submit(self._keep_open)

    def mixed(self) -> Generator[bytes, int, None]:
        """Is sent how many samples are wanted, and yields them."""
        ringing: list[Any] = []
        count = yield b""
        while True:
            while not self._coming.empty():
                ringing = [*ringing, self._coming.get()][-_MOST_AT_ONCE:]
            mix = np.zeros(count, np.float32)
            for samples in ringing:
                mix[: len(samples)] += samples[:count]
            ringing = [samples[count:] for samples in ringing if len(samples) > count]
            count = yield mix.tobytes()

    def _keep_open(self) -> None:
        if self._coming.empty() or not self.works:
            return
        try:
            import miniaudio

            backends = [getattr(miniaudio.Backend, name) for name in _BACKENDS]
            form = miniaudio.SampleFormat.FLOAT32
            with miniaudio.PlaybackDevice(form, 1, RATE, 40, backends=backends) as device:
                next(stream := self.mixed())
                device.start(stream)
                while time.monotonic() < self._last + _OPEN_FOR:
                    time.sleep(0.1)
        except Exception:  # whatever is wrong with this machine's sound, the game goes on
            self.works = False


@cache
def speaker() -> Speaker:
    return Speaker()


def is_muted() -> bool:
    return flag("look/muted", False)


def set_muted(muted: bool) -> None:
    settings().setValue("look/muted", muted)


def play_sound(sound: Sound, higher: int = 0) -> None:
    """`higher` by so many semitones."""
    if QGuiApplication.platformName() != "offscreen" and not is_muted():
        speaker().play(sound, higher)
