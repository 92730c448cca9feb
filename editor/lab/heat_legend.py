"""The legend of a heat map: what its colours stand for."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QWidget

from editor.lab.heat_layer import draw_cells
from model.lab.charts import HeatMapData
from play.graphics.heat_map import heat_image
from play.ui.icons import blank_pixmap
from play.ui.widgets import ElidedLabel, label

_SIDE, _SWATCHES = 18, 5
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def legend_parts(heat: HeatMapData) -> tuple[str, QPixmap, str]:
    """Return the text at the legend's cold end, its swatches, and the text at its hot end."""
    spec, most = heat.spec, max(heat.weights.values(), default=0)
    shares = [1.0] if spec.inverse_of else np.linspace(1 / _SWATCHES, 1, _SWATCHES).tolist()
    swatches = blank_pixmap(QSize(_SIDE * len(shares), _SIDE))
    if not most:
        return "Nowhere", QPixmap(), ""
    with QPainter(swatches) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if spec.is_continuous:
            ramp = heat_image(np.linspace(0, 1, 64)[None], 0)
            painter.drawImage(QRectF(0, 2, _SIDE * len(shares), _SIDE - 4), ramp)
        for number, share in enumerate(() if spec.is_continuous else shares):
            draw_cells(painter, [(_SIDE * (number + 0.5), _SIDE / 2)], _SIDE * _SQUARE, share)
    if spec.inverse_of:
        return "", swatches, "in fewer than one game in fifty"
    digits = f"{most:,.0f}" if most >= 10 else f"{most:.2g}"
    return "0", swatches, f"{digits} {spec.unit}"


class HeatLegend(QWidget):
    """A row of swatches between the least and the most."""

    def __init__(self) -> None:
        super().__init__()
        self.low_label, self._swatches = label(faint=True), label()
        self.high_label = ElidedLabel(faint=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 4, 0, 0)
        row.addWidget(self.low_label)
        row.addWidget(self._swatches)
        row.addWidget(self.high_label, 1)

    def show_heat(self, heat: HeatMapData | None) -> None:
        """Show this heat map's legend, or hide if it is None."""
        self.setVisible(heat is not None)
        if heat:
            low, swatches, high = legend_parts(heat)
            self.low_label.setText(low)
            self._swatches.setPixmap(swatches)
            self.high_label.setText(high)
