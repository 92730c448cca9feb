"""The games' sounds, made from a few notes each."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 22_050
Sound = Literal["tap", "crash", "chime", "shot", "hit", "squeak", "gnaw", "call", "win", "lose"]

# Each note: when it starts and how long it rings in seconds, its first and last pitch in semitones
# above A, and how much of it is noise.
_NOTES: dict[Sound, list[tuple[float, float, float, float, float]]] = {
    "tap": [(0, 0.07, -5, -12, 0.15)],
    "crash": [(0, 0.35, -20, -32, 0.7)],
    "chime": [(0, 0.25, 7, 7, 0), (0.06, 0.3, 14, 14, 0)],
    "shot": [(0, 0.18, 19, -5, 0.1)],
    "hit": [(0, 0.3, -14, -28, 0.35)],
    "squeak": [(0, 0.09, 26, 31, 0), (0.13, 0.12, 27, 33, 0)],
    "gnaw": [(0.11 * n, 0.07, -3, -9, 0.85) for n in range(4)],
    "call": [(0, 0.2, 3, 3, 0), (0.12, 0.35, 10, 10, 0)],
    "win": [(0.11 * n, 0.5, step, step, 0) for n, step in enumerate((3, 7, 10, 15))],
    "lose": [(0.18 * n, 0.45, step, step, 0) for n, step in enumerate((-2, -5, -10))],
}


@cache
def synthesise(sound: Sound, higher: int = 0) -> NDArray[np.float32]:
    """Return a sound's mono samples at `SAMPLE_RATE`, raised by `higher` semitones."""
    notes, noise = _NOTES[sound], np.random.default_rng(1)
    mix = np.zeros(round(SAMPLE_RATE * max(start + length for start, length, *_ in notes)) + 1)
    for start, length, first, last, noisiness in notes:
        along = np.linspace(0, 1, int(SAMPLE_RATE * length))
        phase = (
            np.cumsum(440 * 2 ** ((first + (last - first) * along + higher) / 12))
            * 2
            * np.pi
            / SAMPLE_RATE
        )
        hiss = np.convolve(noise.uniform(-1, 1, len(along)), np.full(5, 0.4), "same")
        wave = (1 - noisiness) * (np.sin(phase) + 0.25 * np.sin(2 * phase)) + noisiness * hiss
        # A note swells for 4 ms and dies away to nothing, or it would click.
        loudness = np.minimum(along * length / 0.004, 1) * (1 - along) ** 3
        mix[int(SAMPLE_RATE * start) :][: len(along)] += wave * loudness
    return np.asarray(0.25 * mix / np.abs(mix).max(), np.float32)
