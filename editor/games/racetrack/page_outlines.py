"""The presets for paper, and their outlines on the canvas."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QLocale, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QPainter
from PySide6.QtWidgets import QWidget

from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.page_sizes import Paper, sheet_for_page
from play.app.application import settings
from play.graphics.drawing import Layer, hairline_pen
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha
from play.ui.widgets import add_action

PAPER_NAMES: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_SQUARE_SIZES = (5, 4, 3)  # millimetres
_NAME_SIZE = 0.85  # as a share of the window's font
_NAME_PIXELS = 12  # the height of the row of names


class PagePreset(NamedTuple):
    """The largest sheet that prints on one page of some paper, with squares of some size."""

    name: str
    size: tuple[int, int]


def page_presets(paper: Paper, upright: bool) -> Iterator[PagePreset]:
    for square in _SQUARE_SIZES:
        name = f"{PAPER_NAMES[paper]}, {square} mm squares"
        yield PagePreset(name, sheet_for_page(paper, square, upright))


class _Choice(QObject):
    """Which paper is outlined, if any. All tabs share it, and the settings keep it."""

    changed = Signal()

    def paper(self) -> Paper | None:
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        stored = settings().value("editor/outlines", "letter" if american else "a4")
        return next((paper for paper in PAPER_NAMES if paper == stored), None)

    def toggle(self, paper: Paper) -> None:
        settings().setValue("editor/outlines", "none" if self.paper() == paper else paper)
        self.changed.emit()


_choice = cache(_Choice)


class PageOutlines(QObject):
    """Outlines the presets from the sheet's top left corner, upright if the sheet is."""

    def __init__(self, owner: QWidget, scene: LevelScene) -> None:
        super().__init__(owner)
        self.layer, self._upright = _OutlineLayer(scene), False
        self.actions: dict[Paper, QAction] = {
            paper: add_action(
                owner, f"Show {name} Outlines", partial(_choice().toggle, paper), checked=False
            )
            for paper, name in PAPER_NAMES.items()
        }
        _choice().changed.connect(self._update)
        self._update()

    def follow(self, level: RacetrackLevel) -> None:
        if self._upright != (level.height > level.width):
            self._upright = not self._upright
            self._update()

    def _update(self) -> None:
        shown = _choice().paper()
        for paper, action in self.actions.items():
            action.setChecked(paper == shown)
        self.layer.show_presets(list(page_presets(shown, self._upright)) if shown else [])


class _OutlineLayer(Layer):
    """Draws each preset's right and bottom edges, with its name in the margin above the sheet."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 0.5)  # on the ground, so that it never covers the road
        self.presets: list[PagePreset] = []

    def show_presets(self, presets: list[PagePreset]) -> None:
        self.presets = presets
        self.setVisible(bool(presets))
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        # A drag repaints only a small area, which seldom holds any of this.
        near = exposed.adjusted(-1 / zoom, -1 / zoom, 1 / zoom, 1 / zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        line = hairline_pen(painter, with_alpha(self.theme.accent, 0.6))
        line.setStyle(Qt.PenStyle.DashLine)
        left = 0
        for name, (width, height) in self.presets:
            painter.setPen(line)
            if near.left() <= width <= near.right():
                painter.drawLine(QLineF(width, height, width, -_NAME_PIXELS / zoom))
            if near.top() <= height <= near.bottom():
                painter.drawLine(QLineF(width, height, 0, height))
            if near.top() <= 0:
                self._draw_name(painter, QPointF(width, 0), name, zoom, room=width - left)
            left = width

    def _draw_name(
        self, painter: QPainter, end: QPointF, name: str, zoom: float, room: int
    ) -> None:
        """Draw as much of a name as has `room`, in squares, to the left of a point."""
        painter.save()
        painter.translate(end)
        painter.scale(_NAME_SIZE / zoom, _NAME_SIZE / zoom)
        painter.setPen(QColor(self.theme.accent))
        short = name.removesuffix(" squares")
        for text in (name, short, short.split(", ")[-1]):
            width = painter.fontMetrics().horizontalAdvance(text) + 4
            if width < room * zoom / _NAME_SIZE - 8:
                painter.drawText(QPointF(-width, -3), text)
                break
        painter.restore()
