"""The audio device, and the mixing of the sounds that it plays."""

import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np

from play.app.garbage import confine_gc_to_main_thread
from play.audio.synthesis import SAMPLE_RATE, Sound, synthesise

# Without a sound card, ALSA would fill the terminal with complaints.
_BACKENDS = [
    "WASAPI",
    "DSOUND",
    "COREAUDIO",
    "PULSEAUDIO",
    *(["ALSA"] if any(Path("/dev/snd").glob("pcm*")) else []),
]
_MIN_GAP_SECONDS = 0.05  # a sound that comes sooner after the last one is dropped
_KEEP_OPEN_SECONDS = 1.5  # how long the device stays open after the last sound began
_MAX_VOICES = 4  # sounds that are mixed at a time
_BUFFER_MS = 40


class Speaker:
    """Mixes sounds and feeds them to the audio device.

    The device is opened and closed on a thread of its own, and is closed while all is quiet.
    """

    def __init__(self) -> None:
        confine_gc_to_main_thread()
        self.is_working = True
        self._queue: SimpleQueue[Any] = SimpleQueue()
        self._thread, self._last_played = ThreadPoolExecutor(1), 0.0

    def play(self, sound: Sound, higher: int = 0) -> None:
        """Queue a sound, raised by `higher` semitones."""
        if self.is_working and (now := time.monotonic()) > self._last_played + _MIN_GAP_SECONDS:
            self._last_played = now
            self._queue.put(synthesise(sound, higher))
            self._thread.submit(self._keep_open)

    def mixed_samples(self) -> Generator[bytes, int, None]:
        """The generator that miniaudio reads: send it a count, and it yields that many samples."""
        voices: list[Any] = []
        count = yield b""
        while True:
            while not self._queue.empty():
                voices = [*voices, self._queue.get()][-_MAX_VOICES:]
            mix = np.zeros(count, np.float32)
            for samples in voices:
                mix[: len(samples)] += samples[:count]
            voices = [samples[count:] for samples in voices if len(samples) > count]
            count = yield mix.tobytes()

    def _keep_open(self) -> None:
        if self._queue.empty() or not self.is_working:
            return
        try:
            import miniaudio

            backends = [getattr(miniaudio.Backend, name) for name in _BACKENDS]
            sample_format = miniaudio.SampleFormat.FLOAT32
            with miniaudio.PlaybackDevice(
                sample_format, 1, SAMPLE_RATE, _BUFFER_MS, backends=backends
            ) as device:
                next(stream := self.mixed_samples())
                device.start(stream)
                while time.monotonic() < self._last_played + _KEEP_OPEN_SECONDS:
                    time.sleep(0.1)
        except Exception:  # whatever is wrong with this machine's sound, the game goes on
            self.is_working = False


@cache
def speaker() -> Speaker:
    return Speaker()
