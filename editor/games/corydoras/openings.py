"""Each seat's opening swaps: marked on the deal that is shown, and counted over many deals."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from model.games.corydoras.bots import first_wave_points
from model.games.corydoras.check import SAMPLE_DEALS, CorydorasAnalysis
from model.games.corydoras.clears import Swap, clearing_swaps, find_runs
from model.games.corydoras.level import DEALT, DEALT_LOCKED
from play.games.corydoras.pieces import cell_centre
from play.games.corydoras.text import format_short
from play.graphics.drawing import draw_text, pen
from play.ui.widgets import label

_ROW_TITLES = ("Swaps that clear", "Best first wave", "Its whole chain, median")


@lru_cache(maxsize=2)
def opening_swaps(board: str, seats: int) -> list[dict[Swap, int]]:
    """Return each seat's clearing swaps, with the points of their first waves.

    The list is empty if the board is not fully dealt, or already has a clear.
    """
    if DEALT in board or DEALT_LOCKED in board or find_runs(board):
        return []
    return [
        {swap: first_wave_points(board, seat, swap) for swap in clearing_swaps(board, seat)}
        for seat in range(seats)
    ]


def paint_opening_swaps(painter: QPainter, board: str, seats: int) -> None:
    """Paint each clearing swap's points between its two cells. A seat's best are large and gold."""
    for swap_points in opening_swaps(board, seats):
        for (a, b), points in swap_points.items():
            is_best = points == max(swap_points.values())
            badge = QRectF(
                0, 0, 0.2 + 0.15 * len(str(points)) + 0.1 * is_best, 0.33 + 0.1 * is_best
            )
            badge.moveCenter((cell_centre(a) + cell_centre(b)) / 2)
            painter.setPen(pen("#15171d", 0.02))
            painter.setBrush(QColor("#ffd95e" if is_best else "#f2f4f8"))
            painter.drawRoundedRect(badge, 0.16, 0.16)
            draw_text(
                painter, badge.center(), str(points), 0.24 + 0.05 * is_best, QColor("#15171d")
            )
    painter.setBrush(Qt.BrushStyle.NoBrush)


class OpeningsPanel(QWidget):
    """A grid of each seat's `OpeningStats`, greyed out while the analysis is out of date."""

    def __init__(self, runner: AnalysisRunner) -> None:
        super().__init__()
        self._analysis_runner = runner
        self.value_labels = [[label("–") for _ in _ROW_TITLES] for _ in range(4)]
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 2, 8, 4)
        grid.setHorizontalSpacing(22)
        grid.setVerticalSpacing(1)
        for row, title in enumerate((f"Over {SAMPLE_DEALS} deals", *_ROW_TITLES)):
            grid.addWidget(label(title, faint=True), row, 0)
        for seat, cells in enumerate(self.value_labels):
            for row, widget in enumerate([label(f"Seat {seat + 1}", bold=True), *cells]):
                grid.addWidget(widget, row, seat + 1, Qt.AlignmentFlag.AlignRight)
        note = "Faint pieces are one deal. Each number on the board is a swap that clears."
        grid.addWidget(label(note, faint=True, wrap=True), 0, 5, 4, 1)
        grid.setColumnStretch(5, 1)
        grid.setRowStretch(4, 1)
        runner.analysis_changed.connect(self._refresh)

    def _refresh(self) -> None:
        openings = CorydorasAnalysis.of(self._analysis_runner.analysis).openings
        for seat, cells in enumerate(self.value_labels):
            texts = ["–"] * len(cells)
            if seat < len(openings):
                opening = openings[seat]
                texts = [
                    f"{opening.clearing_swaps:.1f}",
                    f"{opening.best_first_wave:.1f}",
                    format_short(round(opening.median_chain)),
                ]
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
                cell.setEnabled(not self._analysis_runner.is_stale)
