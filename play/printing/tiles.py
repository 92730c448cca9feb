"""Splitting a picture into tiles of a page each, and the marks by which they are joined again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from play.graphics.drawing import pen
from play.printing.sheets import INK, PENCIL, PrintSheet
from play.printing.text import TextLine

GUTTER = 4.0  # millimetres round a tile, for its marks

Cell = tuple[int, int]  # a column and a row


@dataclass(frozen=True)
class Tiling:
    """A grid of tiles over a picture, in the picture's units."""

    area: QRectF
    size: QSizeF  # of a tile; the last column and row may be smaller
    columns: int
    rows: int
    cells: Sequence[Cell]  # those that are not blank, in the order of their pages

    def part(self, cell: Cell) -> QRectF:
        offset = QPointF(cell[0] * self.size.width(), cell[1] * self.size.height())
        return QRectF(self.area.topLeft() + offset, self.size) & self.area


def split_into_tiles(sheet: PrintSheet, room: QSizeF, scale: float) -> Tiling:
    """Cover a sheet's content with the fewest tiles that fit `room`, which is in millimetres."""
    area, content = sheet.area, sheet.content
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    wanted = content.bounds if content else (left, top, right, bottom)
    for marks in (0, 2 * GUTTER):  # a single tile needs no marks
        # Whole units, so that a cut runs along a line of the grid.
        widest, highest = (int((side - marks) / scale) for side in (room.width(), room.height()))
        x, width, columns = _split_side(left, right, wanted[0], wanted[2], widest)
        y, height, rows = _split_side(top, bottom, wanted[1], wanted[3], highest)
        if columns == rows == 1:
            break
    row, column = np.divmod(np.arange(rows * columns), columns)
    if content:
        xs, ys = x + column * width, y + row * height
        boxes = shapely.box(xs, ys, xs + width, ys + height)
        tree = shapely.STRtree(boxes)
        used = np.setdiff1d(tree.query(content, "intersects"), tree.query(content, "touches"))
        row, column = np.divmod(used, columns)
    cells = list(zip(column.tolist(), row.tolist(), strict=True))
    covered = QRectF(x, y, columns * width, rows * height) & area
    return Tiling(covered, QSizeF(width, height), columns, rows, cells)


def _split_side(
    start: float, end: float, first: float, last: float, longest: int
) -> tuple[float, int, int]:
    """Return where the fewest tiles that cover `first` to `last` begin, their length and number.

    They show as much more of `start` to `end` as they can.
    """
    first, last = max(start, first), min(end, last)
    low, high, whole = math.floor(first - start), math.ceil(last - start), math.ceil(end - start)
    count = math.ceil((high - low) / longest)
    covered = min(count * longest, whole)
    skipped = min(max((low + high - covered) // 2, 0), whole - covered)
    return start + skipped, math.ceil(covered / count), count


@dataclass(frozen=True)
class TileMarks:
    """The marks round one tile: where to cut, and which page joins each side."""

    tiling: Tiling
    cell: Cell
    box: QRectF  # the tile on its page
    first_page: int  # the number of the page with the tiling's first tile

    def neighbours(self) -> dict[Cell, int]:
        """Return the page of each printed tile beside this one, by the step that leads there."""
        (column, row), cells = self.cell, self.tiling.cells
        return {
            (dx, dy): self.first_page + cells.index((column + dx, row + dy))
            for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0))
            if (column + dx, row + dy) in cells
        }

    def paint(self, painter: QPainter) -> None:
        box = self.box
        painter.setPen(pen(INK, 0.2))
        for (x, dx), (y, dy) in product(
            ((box.left(), -1), (box.right(), 1)), ((box.top(), -1), (box.bottom(), 1))
        ):
            painter.drawLine(QPointF(x + dx, y), QPointF(x + GUTTER * dx, y))
            painter.drawLine(QPointF(x, y + dy), QPointF(x, y + GUTTER * dy))
        reach = (box.width() + GUTTER) / 2, (box.height() + GUTTER) / 2
        label = QRectF(-20, -GUTTER / 2, 40, GUTTER)
        for (dx, dy), page in self.neighbours().items():
            painter.save()
            painter.translate(box.center() + QPointF(dx * reach[0], dy * reach[1]))
            painter.rotate(90 * dx)
            TextLine(label, f"joins page {page}", 9, Qt.AlignmentFlag.AlignHCenter).paint(painter)
            painter.restore()

    def paint_key_map(self, painter: QPainter, room: QRectF) -> float:
        """Draw all the tiles, this one filled, at the right of `room`. Return their left edge."""
        tiling = self.tiling
        size = tiling.area.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        width, height = size.width() / tiling.columns, size.height() / tiling.rows
        left = room.right() - size.width()
        painter.setPen(pen(PENCIL, 0.15))
        for column, row in tiling.cells:
            painter.setBrush(QColor(INK) if (column, row) == self.cell else Qt.BrushStyle.NoBrush)
            painter.drawRect(
                QRectF(left + column * width, room.top() + row * height, width, height)
            )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        return left
