"""The pages that the levels of a print job share: the rules with a score table, and the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPageLayout, QPainter

from model.core.level import Level
from play.graphics.drawing import pen
from play.printing.pages import (
    Block,
    Picture,
    PrintPage,
    content_rect,
    page_layouts,
    scale_to_fit,
)
from play.printing.sheets import INK, PENCIL, PrintSheet, RulesSheet, html_text
from play.printing.text import TextLine, paginate_text, wrap_text

# Lengths are in millimetres.
_GAP, _CAPTION_HEIGHT, _MIN_CAPTION_WIDTH = 4.0, 6.0, 100.0
_PLAYERS, _MIN_ROWS, _MIN_ROW_HEIGHT, _ROW_HEIGHT = 8, 4, 5.0, 9.0
_ANSWER_GRIDS = ((1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2))  # columns and rows
_MIN_ANSWER_SCALE = 0.8  # to a square; an answer that would be smaller shares with fewer others


@dataclass(frozen=True)
class _ScoreTable:
    """A table with a column for each player, and a row for each level, for names and for totals."""

    box: QRectF
    heading: str
    rows: Sequence[tuple[str, str]]

    def paint(self, painter: QPainter) -> None:
        box = self.box
        # With too many levels to list, the rows are left blank for those that get played.
        listed = self.rows if _table_height(len(self.rows)) <= box.height() else ()
        count = max(len(listed) + 2, int(box.height() / _ROW_HEIGHT), _MIN_ROWS + 2)
        blank = [("", "")] * (count - len(listed) - 2)
        rows = [(self.heading, "Par"), *listed, *blank, ("Total", "")]
        height, par_left = box.height() / count, box.left() + 0.26 * box.width()
        players_left = par_left + 0.06 * box.width()
        for number, (title, par) in enumerate(rows):
            top, bold = box.top() + number * height, number in (0, count - 1)
            title_cell = QRectF(box.left() + 1.5, top, par_left - box.left() - 3, height)
            par_cell = QRectF(par_left, top, players_left - par_left, height)
            TextLine(title_cell, title, bold=bold).paint(painter)
            TextLine(par_cell, par, align=Qt.AlignmentFlag.AlignHCenter, bold=bold).paint(painter)
            painter.setPen(pen(INK, 0.3) if number in (1, count - 1) else pen(PENCIL, 0.15))
            painter.drawLine(QLineF(box.left(), top, box.right(), top))
        width = (box.right() - players_left) / _PLAYERS
        painter.setPen(pen(PENCIL, 0.15))
        for x in (par_left, *(players_left + n * width for n in range(_PLAYERS))):
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        painter.setPen(pen(INK, 0.3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


def _table_height(rows: int) -> float:
    """Return the least height of a score table that lists so many levels."""
    return (max(rows, _MIN_ROWS) + 2) * _MIN_ROW_HEIGHT


def rules_pages(rules: RulesSheet, notes: str, paper: str) -> tuple[list[PrintPage], int]:
    """Return the page of rules and any pages of notes after it, and the index of the notes' first.

    `notes` is the HTML of the notes that found no room on their levels' own pages. They go on the
    page of rules if the score table can spare the room.
    """
    layout = page_layouts(paper)[0]
    room, drawing = content_rect(layout), rules.drawing
    size = 17 if paper == "a3" else 12
    scale = min(scale_to_fit(drawing.area, room), drawing.max_scale * size / 12)
    picture = Picture(drawing, drawing.area, scale, QPointF()).centred_in(room)
    room.setTop(picture.box.bottom() + _GAP / 2)

    scores = f"<p><b>Scores.</b> {html_text(rules.score_hint)}</p>"
    text = wrap_text(drawing.html + notes + scores, room, size)
    notes_fit = room.height() - text.box.height() - _GAP >= _table_height(len(rules.score_rows))
    if not notes_fit:
        text = wrap_text(drawing.html + scores, room, size)
    room.setTop(text.box.bottom() + _GAP / 2)
    room.setBottom(room.bottom() - _GAP / 2)
    table = _ScoreTable(room, rules.score_heading, rules.score_rows)
    pages = [PrintPage(layout, rules.game, "The rules in brief", (picture, text, table))]
    if notes_fit or not notes:
        return pages, 0
    overflow = paginate_text(notes, content_rect(layout))
    return pages + [PrintPage(layout, rules.game, "Notes", (each,)) for each in overflow], 1


def answer_pages(answers: Sequence[tuple[Level, PrintSheet]], paper: str) -> Iterator[PrintPage]:
    """Yield pages that hold the answers in order, each page as many as stay readable."""
    while answers:
        for count in range(min(len(answers), 6), 0, -1):
            scale, layout, cells = _best_grid([sheet for _, sheet in answers[:count]], paper)
            if scale >= _MIN_ANSWER_SCALE:
                break
        blocks: list[Block] = []
        for (level, sheet), cell in zip(answers[:count], cells, strict=False):
            blocks += _answer_blocks(level, sheet, cell)
        yield PrintPage(layout, "Answers", "", tuple(blocks))
        answers = answers[count:]


def _best_grid(sheets: list[PrintSheet], paper: str) -> tuple[float, QPageLayout, list[QRectF]]:
    """Return the scale of the smallest sheet, the layout and the cells where that is largest."""
    choices = []
    for layout in page_layouts(paper):
        box = content_rect(layout).adjusted(0, 0, _GAP, 0)
        for columns, rows in _ANSWER_GRIDS:
            if columns * rows >= len(sheets):
                width, height = box.width() / columns, box.height() / rows
                first = QRectF(box.left(), box.top(), width - _GAP, height - _GAP)
                cells = [
                    first.translated(n % columns * width, n // columns * height)
                    for n in range(len(sheets))
                ]
                choices.append((min(_answer_scale(each, first) for each in sheets), layout, cells))
    return max(choices, key=lambda choice: choice[0])


def _answer_scale(sheet: PrintSheet, cell: QRectF) -> float:
    return min(scale_to_fit(sheet.area, cell.adjusted(0, _CAPTION_HEIGHT, 0, 0)), sheet.max_scale)


def _answer_blocks(level: Level, sheet: PrintSheet, cell: QRectF) -> list[Block]:
    corner = cell.topLeft() + QPointF(0, _CAPTION_HEIGHT)
    picture = Picture(sheet, sheet.area, _answer_scale(sheet, cell), corner)
    width = min(max(picture.box.width(), _MIN_CAPTION_WIDTH), cell.width())
    line = QRectF(cell.left(), cell.top(), width, _CAPTION_HEIGHT)
    result = TextLine(line, sheet.title, align=Qt.AlignmentFlag.AlignRight)
    title = TextLine(line.adjusted(0, 0, -result.full_width - 3, 0), level.title, bold=True)
    return [title, result, picture]
