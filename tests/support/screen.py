"""Reads what a window really shows, to catch a repaint that was missed."""

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication


def pixels_on_screen(widget):
    """Return what the window holds for a widget. `QWidget.grab` would paint it afresh."""
    QApplication.processEvents()
    window = widget.window()
    at = widget.mapTo(window, widget.rect().topLeft())
    picture = window.screen().grabWindow(window.winId(), at.x(), at.y(), *widget.size().toTuple())
    image = picture.toImage().convertToFormat(QImage.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def pixel_bytes(image):
    """Return a copy of an image's pixels. `constBits` alone does not keep its image alive."""
    return bytes(image.constBits())
