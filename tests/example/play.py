"""How Chomp is painted and played. A square is one unit wide, with its centre on whole numbers."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.match.base_controller import seat_name
from play.match.board import Board
from play.ui.theme import appearance
from play.ui.widgets import label
from tests.example.model import POISON, Bar, after_bite


class Chocolate(Layer):
    level, squares, aim = Bar(), (), None

    def draw(self, painter, zoom, exposed):
        spared = after_bite(self.squares, self.aim) if self.aim in self.squares else self.squares
        for x, y in self.level.grid():
            colour = "#6b3f26" if (x, y) in spared else "#b57d52"
            painter.setBrush(QColor(colour if (x, y) in self.squares else self.theme.window))
            painter.setPen(pen(self.theme.accent, 0.07) if (x, y) == self.aim else Qt.NoPen)
            painter.drawRoundedRect(QRectF(x - 0.45, y - 0.45, 0.9, 0.9), 0.1, 0.1)
        if POISON in self.squares:
            draw_text(painter, QPointF(*POISON), "×", 0.8, QColor("#c6f56b"))


class BarScene(LevelScene):
    pixels_per_unit = 64

    def __init__(self, theme):
        super().__init__(theme)
        self.bar = Chocolate(self, 0)

    def show_level(self, level, draft=False):
        self.bar.level, self.bar.squares = level, level.squares()
        self.bar.update()

    def extent(self):
        return QRectF(-0.6, -0.6, self.bar.level.width + 0.2, self.bar.level.height + 0.2)

    def show_grid(self, shown):
        """The squares are their own grid."""


class BiteCanvas(Canvas):
    def __init__(self, controller):
        super().__init__(BarScene(appearance().theme))
        self.table, self.bar = controller, self.level_scene.bar
        self.level_scene.show_level(controller.match.level)
        self.setAccessibleName("The bar of chocolate")

    def aim_at(self, square):
        self.bar.aim = square if square in self.bar.level.grid() else None
        self.bar.update()

    def bite(self):
        if self.table.can_act and self.bar.aim in self.bar.squares:
            self.table.act(self.bar.aim)

    def mouse_moved(self, event):
        self.aim_at(self.level_scene.scene_to_cell(self.to_scene(event.position()).toTuple()))

    def mouse_pressed(self, event):
        self.mouse_moved(event)
        if event.button() == Qt.LeftButton:
            self.bite()

    def keyPressEvent(self, event):
        if step := ARROW_DIRECTIONS.get(event.key()):
            x, y = self.bar.aim or POISON
            self.aim_at(
                ((x + step[0]) % self.bar.level.width, (y + step[1]) % self.bar.level.height)
            )
        elif event.key() in (Qt.Key_Return, Qt.Key_Enter):
            self.bite()
        else:
            super().keyPressEvent(event)


class BarBoard(Board):
    def __init__(self, controller):
        super().__init__(controller)
        self.canvas, self.status = BiteCanvas(controller), label(size=1.2, wrap=True)
        self.status.setFixedWidth(240)
        self.status.setMargin(16)
        self.status.setAlignment(Qt.AlignTop)
        self.lay_out(self.canvas, self.status)

    def show_view(self, view, animate, live):
        self.canvas.bar.squares = view.squares
        self.canvas.bar.update()
        news = "bites next.\n\nClick a square, or use the arrows and Enter."
        name = seat_name(self.controller.match.seats[view.turn])
        self.status.setText(f"{name} {news if view.squares else 'ate the poison.'}")

    def verdict(self, view, seat):
        return "poisoned" if seat == view.turn else "survived"


def describe(bar):
    return f"{bar.width} × {bar.height}"
