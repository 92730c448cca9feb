"""The colours of heat maps."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from play.graphics.array_paths import Floats

# Red, green, blue and alpha, from the coldest to the hottest.
_RAMP = np.array([(255, 240, 130, 0), (255, 214, 70, 150), (240, 110, 40, 205), (150, 20, 90, 230)])


def heat_colours(shares: Floats) -> NDArray[np.uint8]:
    """Return colours for heats from 0 to 1, with RGBA added as the last axis."""
    level = np.sqrt(shares) * (len(_RAMP) - 1)
    channels = [np.interp(level, range(len(_RAMP)), each) for each in _RAMP.T]
    return np.stack(channels, axis=-1).astype(np.uint8)


def heat_image(heat: Floats, blurs: int) -> QImage:
    """Return a pixel for each value, blurred `blurs` times and scaled to the hottest."""
    for axis in (0, 1) * blurs:
        heat = (np.roll(heat, 1, axis) + 2 * heat + np.roll(heat, -1, axis)) / 4
    pixels, (height, width) = heat_colours(heat / max(heat.max(), 1e-9)), heat.shape
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
