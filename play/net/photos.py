"""Guests' own photos. Each is painted anew, so that nothing but its pixels is passed on."""

from PySide6.QtCore import QBuffer, QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from model.core.errors import Refused

PHOTO_SIDE = 96


def encode_photo(image: QImage) -> bytes:
    """Return the middle square of an image, as a PNG of `PHOTO_SIDE` pixels a side."""
    side = min(image.width(), image.height())
    middle = QRect((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    smooth = Qt.TransformationMode.SmoothTransformation
    fresh, buffer = QImage(PHOTO_SIDE, PHOTO_SIDE, QImage.Format.Format_RGB32), QBuffer()
    fresh.fill(Qt.GlobalColor.white)
    with QPainter(fresh) as painter:
        painter.drawImage(fresh.rect(), image.copy(middle).scaledToWidth(PHOTO_SIDE, smooth))
    QImageWriter(buffer, b"png").write(fresh)
    return bytes(buffer.data().data())


def sanitised_photo(photo: bytes) -> bytes:
    """Return a received photo painted anew, or raise `Refused`. An empty one stays empty."""
    if not photo:
        return b""
    buffer = QBuffer()
    buffer.setData(QByteArray(photo))
    reader = QImageReader(buffer, b"png")
    reader.setAutoDetectImageFormat(False)
    if reader.size() != QSize(PHOTO_SIDE, PHOTO_SIDE) or (image := reader.read()).isNull():
        raise Refused(f"a picture must be a PNG of {PHOTO_SIDE} by {PHOTO_SIDE} pixels")
    return encode_photo(image)
