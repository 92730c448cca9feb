"""Playing sounds. When muted, or on a machine without sound, nothing happens."""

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

# Without a sound card, ALSA would fill the terminal with complaints.
_BACKENDS = [
    "WASAPI",
    "DSOUND",
    "COREAUDIO",
    "PULSEAUDIO",
    *(["ALSA"] if any(Path("/dev/snd").glob("pcm*")) else []),
]
_APART = 0.05  # a sound that comes sooner after the last one is dropped
_OPEN_FOR = 1.5  # how long the device stays open after the last sound began
_MOST_AT_ONCE = 4  # sounds that are mixed at a time
_BUFFER_MS = 40


class Speaker:
    """Mixes sounds and feeds them to the audio device.

    The device is opened and closed on a thread of its own, and is closed while all is quiet.
    """

    def __init__(self) -> None:
        confine_collection()
        self.works = True
        self._coming: SimpleQueue[Any] = SimpleQueue()
        self._thread, self._last = ThreadPoolExecutor(1), 0.0

    def play(self, sound: Sound, higher: int = 0) -> None:
        """Queue a sound, raised by `higher` semitones."""
        if self.works and (now := time.monotonic()) > self._last + _APART:
            self._last = now
            self._coming.put(samples_of(sound, higher))
            self._thread.submit(self._keep_open)

    def mixed(self) -> Generator[bytes, int, None]:
        """The generator that miniaudio reads: send it a count, and it yields that many samples."""
        voices: list[Any] = []
        count = yield b""
        while True:
            while not self._coming.empty():
                voices = [*voices, self._coming.get()][-_MOST_AT_ONCE:]
            mix = np.zeros(count, np.float32)
            for samples in voices:
                mix[: len(samples)] += samples[:count]
            voices = [samples[count:] for samples in voices if len(samples) > count]
            count = yield mix.tobytes()

    def _keep_open(self) -> None:
        if self._coming.empty() or not self.works:
            return
        try:
            import miniaudio

            backends = [getattr(miniaudio.Backend, name) for name in _BACKENDS]
            sample_format = miniaudio.SampleFormat.FLOAT32
            with miniaudio.PlaybackDevice(
                sample_format, 1, RATE, _BUFFER_MS, backends=backends
            ) as device:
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
    """Play a sound, raised by `higher` semitones, unless muted or without a screen."""
    if QGuiApplication.platformName() != "offscreen" and not is_muted():
        speaker().play(sound, higher)
