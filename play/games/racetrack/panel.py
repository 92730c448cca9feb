"""The panel beside the track: whose turn it is, every car's velocity, and a minimap."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QVBoxLayout, QWidget

from model.core.match import VisibleMatch
from model.core.seats import Seat
from model.games.racetrack.course import course_of
from model.games.racetrack.forecast import Standings
from model.games.racetrack.state import RacetrackState, RacetrackView
from play.games.racetrack import text
from play.games.racetrack.scene import RacetrackScene
from play.graphics.canvas import Canvas
from play.graphics.drawing import draw_arrow, pen
from play.match.panel import SidePanel
from play.match.seat_card import SeatCard
from play.ui.icons import paint_symbol
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import scaled_font


class RacetrackPanel(SidePanel):
    """Adds a card for each seat and the minimap to the usual labels, which the board sets."""

    game_over_text = "The race is over"

    def __init__(self, match: VisibleMatch, scene: RacetrackScene, canvas: Canvas) -> None:
        super().__init__(match)
        self.end_button = QPushButton("End the race here")
        self.cards = [_CarCard(number, seat) for number, seat in enumerate(match.seats)]
        self.minimap = _Minimap(match.seats, scene, canvas)

        stack = QWidget()
        cards = QVBoxLayout(stack)
        cards.setContentsMargins(0, 0, 0, 0)
        cards.setSpacing(4)
        for card in self.cards:
            cards.addWidget(card)
        cards.addStretch()
        self._scroll_area = QScrollArea(widgetResizable=True)
        self._scroll_area.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll_area.setWidget(stack)

        self.column.addWidget(self.end_button)
        # The cards come first, and the map takes what room they leave.
        self._scroll_area.setMaximumHeight(stack.sizeHint().height())
        self.column.addWidget(self._scroll_area, 100)
        self.column.addStretch()
        self.column.addWidget(self.minimap, 1)
        self.minimap.setMaximumHeight(170)

    def show_view(self, view: RacetrackView, standings: Standings) -> None:
        """Update the cards and the minimap, and scroll to the card of the seat that is to move."""
        race = view.race
        for card in self.cards:
            card.standings = standings
            card.show_view(view, highlighted=card.number == race.turn)
        if race.turn is not None:
            self._scroll_area.ensureWidgetVisible(self.cards[race.turn], 0, 0)
        self.minimap.race = race
        self.minimap.update()


class _CarCard(SeatCard[RacetrackView]):
    """Shows a car's velocity, in numbers and as an arrow, its place and its status."""

    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__(number, seat)
        self.standings = Standings()
        self.setFixedHeight(max(54, 3 * self.fontMetrics().height() + 8))

    def details(self) -> tuple[str, str]:
        vx, vy = map(text.format_signed, self.view.race.cars[self.number].velocity)
        return f"x {vx}   y {vy}", text.car_status(self.view.race, self.number, self.standings)

    def badge_rect(self) -> QRectF:
        return QRectF(6, 5, self.height() - 10, self.height() - 10)

    def paint_contents(self, painter: QPainter, colour: QColor) -> None:
        height = self.height()
        text_width, line_height = self.width() - 2 * height - 16, (height - 8) / 3
        for row in range(3):
            painter.setFont(scaled_font(self.font(), bold=row == 0))
            rect = QRectF(height + 2, 4 + row * line_height, text_width, line_height)
            self.paint_line(painter, row, rect, Qt.AlignmentFlag.AlignVCenter)
        self._draw_compass(painter, QPointF(self.width() - height / 2 - 9, height / 2), colour)

    def _draw_compass(self, painter: QPainter, centre: QPointF, colour: QColor) -> None:
        """Draw the x and y axes in a circle, with the car's velocity as an arrow."""
        theme, radius = self.theme, self.height() / 2 - 13
        painter.setPen(pen(theme.line, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius, radius)
        painter.setFont(scaled_font(self.font(), 0.72))
        for name, axis in (("+x", (1, 0)), ("−x", (-1, 0)), ("+y", (0, 1)), ("−y", (0, -1))):
            painter.setPen(pen(theme.line, 1))
            painter.drawLine(centre, centre + QPointF(*axis) * radius)
            box = QRectF(0, 0, 24, 14)
            box.moveCenter(centre + QPointF(axis[0] * (radius + 9), axis[1] * (radius + 5) - 1))
            painter.setPen(QColor(theme.faint))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
        vx, vy = self.view.race.cars[self.number].velocity
        painter.setPen(pen(colour, 2))
        if speed := (vx * vx + vy * vy) ** 0.5:
            tip = QPointF(vx, vy) / speed * radius * min(1.0, 0.45 + speed / 12)
            draw_arrow(painter, centre, centre + tip, 5)
        else:
            painter.drawEllipse(centre, 1.5, 1.5)


class _Minimap(QWidget):
    """A small map of the whole track, with the cars, the next gate and the area in view."""

    def __init__(self, seats: Sequence[Seat], scene: RacetrackScene, canvas: Canvas) -> None:
        super().__init__()
        self._seats, self._scene, self._canvas = seats, scene, canvas
        self.race: RacetrackState | None = None
        self.setAccessibleName("Map of the whole track")
        canvas.zoomed.connect(self.update)
        for bar in (canvas.horizontalScrollBar(), canvas.verticalScrollBar()):
            bar.valueChanged.connect(self._on_scrolled)

    def _on_scrolled(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.race is None or self.height() < 40:
            return
        theme, sheet, course = appearance().theme, self._scene.extent(), course_of(self.race.level)
        zoom = min(self.width() / sheet.width(), self.height() / sheet.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(zoom, zoom)
            painter.translate(-sheet.center())
            painter.fillPath(self._scene.road.borders.path, with_alpha(theme.faint, 0.4))
            if not self._canvas.visible_rect().contains(sheet):
                painter.setPen(pen(with_alpha(theme.faint, 0.7), 1 / zoom))
                painter.drawRect(self._canvas.visible_rect() & sheet.adjusted(1, 1, -1, -1))
            marks = [(gate, QColor(theme.text)) for gate in course.gates[:1]]
            if course.gates and self.race.turn is not None:
                gate = course.next_gate(self.race.cars[self.race.turn].passed)
                marks.append((gate, theme.seat_colour(self._seats[self.race.turn].colour)))
            for gate, colour in marks:
                painter.setPen(pen(colour, 2 / zoom))
                painter.drawLine(QPointF(*gate.left), QPointF(*gate.right))
            for x, y in course.finishes:
                painter.fillRect(QRectF(x - 0.5, y - 0.5, 1, 1), QColor(theme.text))
            for seat, car in zip(self._seats, self.race.cars, strict=True):
                if car.at:
                    colour = theme.seat_colour(seat.colour)
                    paint_symbol(painter, seat.symbol, QPointF(*car.at), 4 / zoom, colour)
