"""The river's mix as a chart whose bars can be dragged."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.games.gilthead.blocks import COLOURS, SIZES
from model.games.gilthead.level import MAX_WEIGHT, GiltheadLevel
from model.games.gilthead.odds import block_shares
from play.games.gilthead.blocks import BLOCK_COLOURS, BLOCK_WIDTH, paint_block, silhouette
from play.graphics.canvas import ARROW_DIRECTIONS
from play.graphics.drawing import pen
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import scaled_font

_BAR_COUNT, _FOOTER_HEIGHT = len(SIZES) + len(COLOURS), 26


class MixChart(QWidget):
    """A bar for each shape and colour. Its height is its weight, and its number its percentage."""

    mix_changed = Signal(object, bool)  # the changed level, and whether the drag has ended

    def __init__(self) -> None:
        super().__init__()
        self.level, self._current_bar = GiltheadLevel(), 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The river's mix")
        self.setToolTip(
            "Drag a bar, or use the arrow keys. The numbers are percentages of the river"
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(21 * _BAR_COUNT, 96)

    def show_level(self, level: GiltheadLevel) -> None:
        self.level = level
        self.update()

    def bar_rect(self, bar: int) -> QRectF:
        """Return the rectangle of a bar at its full height. The shapes come before the colours."""
        width, line = (self.width() - 14) / _BAR_COUNT, self.fontMetrics().height()
        return QRectF(
            bar * width + 14 * (bar >= len(SIZES)),
            line,
            width,
            self.height() - line - _FOOTER_HEIGHT,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        self._current_bar = min(
            range(_BAR_COUNT), key=lambda bar: abs(self.bar_rect(bar).center().x() - x)
        )
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._set_weight(self._weight_at(event), final=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._set_weight(self._weight_at(event), final=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROW_DIRECTIONS:
            super().keyPressEvent(event)
            return
        across, down = ARROW_DIRECTIONS[event.key()]
        self._current_bar = (self._current_bar + across) % _BAR_COUNT
        self._set_weight(
            (self.level.shapes + self.level.colours)[self._current_bar] - down, final=True
        )

    def _weight_at(self, event: QMouseEvent) -> int:
        column = self.bar_rect(self._current_bar)
        up = (column.bottom() - event.position().y()) / column.height()
        if self.level.river == "set":  # a set either has a block or does not
            return MAX_WEIGHT // 2 if up > 0.5 else 0
        return round(MAX_WEIGHT * up)

    def _set_weight(self, weight: int, final: bool) -> None:
        weights = list(self.level.shapes + self.level.colours)
        weights[self._current_bar] = min(max(weight, 0), MAX_WEIGHT)
        shapes, colours = tuple(weights[: len(SIZES)]), tuple(weights[len(SIZES) :])
        self.show_level(replace(self.level, shapes=shapes, colours=colours))
        self.mix_changed.emit(self.level, final)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = appearance().theme
        mix = block_shares(self.level)
        codes = [*map(str, SIZES), *COLOURS]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled_font(self.font(), 0.85))
            for bar, weight in enumerate(self.level.shapes + self.level.colours):
                column, colour = self.bar_rect(bar), bar - len(SIZES)
                track = column.adjusted(4, 0, -4, 0)
                focused = self.hasFocus() and bar == self._current_bar
                painter.fillRect(
                    track,
                    with_alpha(theme.accent if focused else theme.faint, 0.3 if focused else 0.12),
                )
                full = bool(weight) if self.level.river == "set" else weight / MAX_WEIGHT
                track.setTop(track.bottom() - track.height() * full)
                painter.fillRect(track, QColor(BLOCK_COLOURS[colour] if colour >= 0 else "#b9793c"))
                share = sum(part for block, part in mix.items() if codes[bar] in block)
                painter.setPen(QColor(theme.text))
                number_rect = QRectF(column.left(), 0, column.width(), column.top())
                painter.drawText(number_rect, Qt.AlignmentFlag.AlignCenter, f"{100 * share:.0f}")
                painter.save()
                painter.translate(column.center().x(), column.bottom() + _FOOTER_HEIGHT / 2)
                painter.scale(scale := min(column.width() - 2, 32) / BLOCK_WIDTH, scale)
                if colour >= 0:
                    paint_block(painter, f"8{codes[bar]}", QPointF())
                else:
                    painter.fillPath(silhouette(bar + 1), QColor("#dba364"))
                    painter.strokePath(silhouette(bar + 1), pen(theme.text, 0.04))
                painter.restore()
