"""The widget that shows a page before it is printed."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPicture
from PySide6.QtWidgets import QWidget

from play.printing.pages import DPI, PrintPage, paint_page
from play.ui.theme import appearance

_DOTS_PER_MM = DPI / 25.4


class PagePreview(QWidget):
    """Shows one page, scaled to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[PrintPage] = ()
        self.page_index = 0
        self.setMinimumSize(480, 400)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(appearance().theme.backdrop))
            for page in self.pages[self.page_index : self.page_index + 1]:
                available = QSizeF(self.size()) - QSizeF(24, 24)
                page_rect = QRectF(
                    QPointF(), page.size.scaled(available, Qt.AspectRatioMode.KeepAspectRatio)
                )
                page_rect.moveCenter(QRectF(self.rect()).center())
                painter.fillRect(page_rect, QColor("white"))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(page_rect.topLeft())
                painter.scale(zoom := page_rect.width() / page.size.width() / _DOTS_PER_MM, zoom)
                painter.drawPicture(0, 0, self._record_page(page))

    def _record_page(self, page: PrintPage) -> QPicture:
        """Record a page at the printer's size, since scenes leave out details when small."""
        picture = QPicture()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWindow(whole := QRect(QPoint(), (page.size * _DOTS_PER_MM).toSize()))
            painter.setViewport(whole)
            painter.scale(_DOTS_PER_MM, _DOTS_PER_MM)
            paint_page(painter, self.pages, self.page_index)
        return picture
