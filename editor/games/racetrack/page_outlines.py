"""The presets for paper, and their outlines on the canvas."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QLocale, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QWidget

from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.page_sizes import Paper, sheet_for_page
from play.app.application import bool_setting, settings
from play.graphics.drawing import Layer, hairline_pen
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha
from play.ui.widgets import add_action

PAPER_NAMES: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_SQUARE_SIZES = (5, 4, 3)  # millimetres


class PagePreset(NamedTuple):
    """The largest sheet that prints on one page of some paper, with squares of some size."""

    name: str
    size: tuple[int, int]


def page_presets(paper: Paper, upright: bool) -> Iterator[PagePreset]:
    for square in _SQUARE_SIZES:
        name = f"{PAPER_NAMES[paper]}, {square} mm squares"
        yield PagePreset(name, sheet_for_page(paper, square, upright))


class _Choice(QObject):
    """Which papers are outlined. All tabs share it, and the settings keep it."""

    changed = Signal()

    def is_shown(self, paper: Paper) -> bool:
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        return bool_setting(f"editor/outline-{paper}", american == (paper == "letter"))

    def toggle(self, paper: Paper) -> None:
        settings().setValue(f"editor/outline-{paper}", not self.is_shown(paper))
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
        for paper, action in self.actions.items():
            action.setChecked(_choice().is_shown(paper))
        shown = filter(_choice().is_shown, PAPER_NAMES)
        self.layer.show_presets([list(page_presets(paper, self._upright)) for paper in shown])


class _OutlineLayer(Layer):
    """Draws each preset's right and bottom edges, with its name in their corner."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 0.5)  # on the ground, so that it never covers the road
        self.presets: list[list[PagePreset]] = []  # for each paper
        self.enable_cache()

    def show_presets(self, presets: list[list[PagePreset]]) -> None:
        self.presets = presets
        self.setVisible(bool(presets))
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        line = hairline_pen(painter, with_alpha(self.theme.accent, 0.55))
        for presets, style in zip(
            self.presets, (Qt.PenStyle.DashLine, Qt.PenStyle.DotLine), strict=False
        ):
            line.setStyle(style)
            for name, (width, height) in presets:
                painter.setPen(line)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                corner = QPointF(width, height)
                painter.drawLines(
                    [QLineF(corner, end) for end in (QPointF(width, 0), QPointF(0, height))]
                )
                if zoom >= 2.5:  # below that the names would run into each other
                    self._draw_name(painter, corner, name, zoom)

    def _draw_name(self, painter: QPainter, corner: QPointF, name: str, zoom: float) -> None:
        painter.save()
        painter.translate(corner)
        painter.scale(0.85 / zoom, 0.85 / zoom)
        painter.setPen(with_alpha(self.theme.accent, 0.9))
        painter.drawText(QPointF(-painter.fontMetrics().horizontalAdvance(name) - 5, -5), name)
        painter.restore()
