"""How Chomp is painted and played. A square is one unit wide, with its centre on whole numbers."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.match.board import Board
from play.match.panel import SidePanel
from tests.example.model import POISON, Bar, after_bite

INSTRUCTIONS = "Click a square, or use the arrows and Enter."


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


class ChompScene(LevelScene):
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


class ChompCanvas(Canvas):
    def __init__(self, scene, bite):
        super().__init__(scene)
        self.bar, self.bite = scene.bar, bite
        self.setAccessibleName("The bar of chocolate")

    def mouse_moved(self, event):
        self.bar.aim = self.level_scene.scene_to_cell(self.to_scene(event.position()).toTuple())
        self.bar.update()

    def mouse_pressed(self, event):
        self.mouse_moved(event)
        if event.button() == Qt.LeftButton:
            self.bite(self.bar.aim)

    def keyPressEvent(self, event):
        if step := ARROW_DIRECTIONS.get(event.key()):
            (x, y), level = self.bar.aim or POISON, self.bar.level
            self.bar.aim = (x + step[0]) % level.width, (y + step[1]) % level.height
            self.bar.update()
        elif event.key() in (Qt.Key_Return, Qt.Key_Enter) and self.bar.aim:
            self.bite(self.bar.aim)
        else:
            super().keyPressEvent(event)


class ChompBoard(Board):
    def __init__(self, controller):
        super().__init__(controller)
        self.scene.show_level(controller.match.level)
        self.canvas, self.panel = ChompCanvas(self.scene, self.act), SidePanel(controller.match)
        self.lay_out(self.canvas, self.panel)

    def show_view(self, view, animate, live):
        self.scene.bar.squares = view.squares
        self.scene.bar.update()
        self.panel.show_turn(view.turn if view.squares else None, self.controller.can_act, live)
        poisoned = f"{self.controller.match.seats[view.turn].name} ate the poison."
        self.panel.advice_label.setText(INSTRUCTIONS if view.squares else poisoned)

    def verdict(self, view, seat):
        return "poisoned" if seat == view.turn else "survived"


def describe(bar):
    return f"{bar.width} × {bar.height}"
