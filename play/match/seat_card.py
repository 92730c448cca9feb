"""The base class of the card on which a side panel shows how one seat stands."""

from abc import abstractmethod
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.core.seats import Seat
from play.app.abstract import Abstract
from play.graphics.drawing import pen
from play.match.base_controller import seat_name
from play.ui.icons import paint_badge
from play.ui.theme import Theme, appearance

View = TypeVar("View")


class SeatCard(Abstract, QWidget, Generic[View]):
    """A framed card with a seat's badge and three lines of text, which screen readers get too.

    A subclass sets the card's height, and says what the lines are and where everything goes.
    """

    view: View  # set by `show_view`, before any abstract method is called
    background = ""  # a colour in place of the theme's `base`

    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__()
        self.number, self.seat = number, seat
        self._is_highlighted = False
        self.setAccessibleName(seat_name(seat))

    @abstractmethod
    def details(self) -> tuple[str, str]:
        """Return the two lines under the seat's name. The second is drawn faintly."""

    @abstractmethod
    def badge_rect(self) -> QRectF:
        """Return where the seat's badge goes."""

    @abstractmethod
    def paint_contents(self, painter: QPainter, colour: QColor) -> None:
        """Paint the lines with `paint_line`, and anything else. `colour` is the seat's."""

    @property
    def theme(self) -> Theme:
        """The card's colours. By default they are the window's."""
        return appearance().theme

    def lines(self) -> list[str]:
        """Return the seat's name and the two details."""
        return [seat_name(self.seat), *self.details()]

    def show_view(self, view: View, highlighted: bool) -> None:
        """Show the seat as it is in a view. A highlighted card is framed in the seat's colour."""
        self.view, self._is_highlighted = view, highlighted
        self.setAccessibleDescription(", ".join(self.details()))
        self.update()

    def paint_line(
        self, painter: QPainter, row: int, rect: QRectF, align: Qt.AlignmentFlag
    ) -> None:
        """Paint one of `lines` in the painter's font, shortened if it does not fit."""
        line = painter.fontMetrics().elidedText(
            self.lines()[row], Qt.TextElideMode.ElideRight, int(rect.width())
        )
        painter.setPen(QColor(self.theme.faint if row == 2 else self.theme.text))
        painter.drawText(rect, align | Qt.TextFlag.TextSingleLine, line)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not hasattr(self, "view"):
            return
        theme = self.theme
        colour = theme.seat_colour(self.seat.colour)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colour, 2) if self._is_highlighted else pen(theme.line, 1))
            painter.setBrush(QColor(self.background or theme.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            paint_badge(painter, self.seat, self.badge_rect(), theme)
            self.paint_contents(painter, colour)
