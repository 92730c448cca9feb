"""The panel beside the track: whose turn it is, every car's velocity, and a minimap."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QVBoxLayout, QWidget

from model.racetrack.course import course_of
from model.racetrack.race import Race
from model.seats import Seat
from play.art import paint_badge, paint_symbol
from play.canvas import Canvas
from play.look import faded, look
from play.racetrack import words
from play.racetrack.scene import TrackScene
from play.strokes import draw_arrow, pen
from play.table import seat_name
from play.widgets import label, resized


class Panel(QWidget):
    """Lays out the labels, a card for each seat and the minimap. The board sets the labels."""

    def __init__(self, seats: Sequence[Seat], scene: TrackScene, canvas: Canvas) -> None:
        super().__init__()
        self.setFixedWidth(max(306, 21 * self.fontMetrics().height()))
        self.turn = label(size=1.45, bold=True, wrap=True)
        self.round = label(faint=True)
        self.advice = label(wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setMinimumHeight(3 * self.fontMetrics().height() + 4)
        self.end = QPushButton("End the race here")
        self.cards = [SeatCard(number, seat) for number, seat in enumerate(seats)]
        self.overview = _Overview(seats, scene, canvas)

        stack = QWidget()
        cards = QVBoxLayout(stack)
        cards.setContentsMargins(0, 0, 0, 0)
        cards.setSpacing(4)
        for card in self.cards:
            cards.addWidget(card)
        cards.addStretch()
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(stack)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        for widget in (self.turn, self.round, self.advice, self.end):
            layout.addWidget(widget)
        # The cards come first, and the map takes what room they leave.
        self._scroller.setMaximumHeight(stack.sizeHint().height())
        layout.addWidget(self._scroller, 100)
        layout.addStretch()
        layout.addWidget(self.overview, 1)
        self.overview.setMaximumHeight(170)

    def show_race(self, race: Race) -> None:
        """Update the cards and the minimap, and scroll to the card of the seat that is to move."""
        for card in self.cards:
            card.show_race(race)
        if race.turn is not None:
            self._scroller.ensureWidgetVisible(self.cards[race.turn], 0, 0)
        self.overview.race = race
        self.overview.update()


class SeatCard(QWidget):
    """Shows one seat's badge, name, velocity and status. The seat to move has a coloured frame."""

    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__()
        self._number, self._seat = number, seat
        self._race: Race | None = None
        self.setFixedHeight(max(54, 3 * self.fontMetrics().height() + 8))
        self.setAccessibleName(seat_name(seat))

    def lines(self) -> list[str]:
        """Return the card's three lines of text: name, velocity and status."""
        assert self._race
        vx, vy = self._race.cars[self._number].velocity
        return [
            seat_name(self._seat),
            f"x {words.signed(vx)}   y {words.signed(vy)}",
            words.status(self._race, self._number),
        ]

    def show_race(self, race: Race) -> None:
        self._race = race
        self.setAccessibleDescription(", ".join(self.lines()[1:]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._race is None:
            return
        theme, height = look().theme, self.height()
        colour, active = theme.seat(self._seat.colour), self._race.turn == self._number
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colour if active else theme.line, 2 if active else 1))
            painter.setBrush(QColor(theme.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            paint_badge(painter, self._seat, QRectF(6, 5, height - 10, height - 10), theme)
            text_width, line_height = self.width() - 2 * height - 16, (height - 8) / 3
            for row, line in enumerate(self.lines()):
                painter.setFont(resized(self.font(), bold=row == 0))
                painter.setPen(QColor(theme.faint if row == 2 else theme.text))
                line = painter.fontMetrics().elidedText(
                    line, Qt.TextElideMode.ElideRight, text_width
                )
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
                painter.drawText(
                    QRectF(height + 2, 4 + row * line_height, text_width, line_height), flags, line
                )
            self._compass(painter, QPointF(self.width() - height / 2 - 9, height / 2), colour)

    def _compass(self, painter: QPainter, centre: QPointF, colour: QColor) -> None:
        """Draw the x and y axes in a circle, with the car's velocity as an arrow."""
        assert self._race
        theme, radius = look().theme, self.height() / 2 - 13
        painter.setPen(pen(theme.line, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius, radius)
        painter.setFont(resized(self.font(), 0.72))
        for name, axis in (("+x", (1, 0)), ("−x", (-1, 0)), ("+y", (0, 1)), ("−y", (0, -1))):
            painter.setPen(pen(theme.line, 1))
            painter.drawLine(centre, centre + QPointF(*axis) * radius)
            box = QRectF(0, 0, 24, 14)
            box.moveCenter(centre + QPointF(axis[0] * (radius + 9), axis[1] * (radius + 5) - 1))
            painter.setPen(QColor(theme.faint))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
        vx, vy = self._race.cars[self._number].velocity
        painter.setPen(pen(colour, 2))
        if speed := (vx * vx + vy * vy) ** 0.5:
            tip = QPointF(vx, vy) / speed * radius * min(1.0, 0.45 + speed / 12)
            draw_arrow(painter, centre, centre + tip, 5)
        else:
            painter.drawEllipse(centre, 1.5, 1.5)


class _Overview(QWidget):
    """A small map of the whole track, with the cars, the next gate and the area in view."""

    def __init__(self, seats: Sequence[Seat], scene: TrackScene, canvas: Canvas) -> None:
        super().__init__()
        self._seats, self._scene, self._canvas = seats, scene, canvas
        self.race: Race | None = None
        self.setAccessibleName("Map of the whole track")
        canvas.zoomed.connect(self.update)
        for bar in (canvas.horizontalScrollBar(), canvas.verticalScrollBar()):
            bar.valueChanged.connect(self._follow)

    def _follow(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.race is None or self.height() < 40:
            return
        theme, sheet, course = look().theme, self._scene.extent(), course_of(self.race.level)
        zoom = min(self.width() / sheet.width(), self.height() / sheet.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(zoom, zoom)
            painter.translate(-sheet.center())
            painter.fillPath(self._scene.road.outline, faded(theme.faint, 0.4))
            if not self._canvas.visible().contains(sheet):
                painter.setPen(pen(faded(theme.faint, 0.7), 1 / zoom))
                painter.drawRect(self._canvas.visible() & sheet.adjusted(1, 1, -1, -1))
            marks = [(gate, QColor(theme.text)) for gate in course.gates[:1]]
            if course.gates and self.race.turn is not None:
                gate = course.next_gate(self.race.cars[self.race.turn].passed)
                marks.append((gate, theme.seat(self._seats[self.race.turn].colour)))
            for gate, colour in marks:
                painter.setPen(pen(colour, 2 / zoom))
                painter.drawLine(QPointF(*gate.left), QPointF(*gate.right))
            for x, y in course.finishes:
                painter.fillRect(QRectF(x - 0.5, y - 0.5, 1, 1), QColor(theme.text))
            for seat, car in zip(self._seats, self.race.cars, strict=True):
                if car.at:
                    colour = theme.seat(seat.colour)
                    paint_symbol(painter, seat.symbol, QPointF(*car.at), 4 / zoom, colour)
