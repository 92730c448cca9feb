"""Laying out one sheet on its page, or on its tiles. Lengths are in millimetres."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPageLayout

from model.core.errors import Refused, one_line
from model.core.level import Level
from play.printing.options import MIN_PLAYABLE_SQUARE, PrintOptions
from play.printing.pages import Picture, PrintPage, content_rect, page_layouts, scale_to_fit
from play.printing.sheets import PrintSheet
from play.printing.text import TextBlock, html_lines, paginate_text, wrap_text
from play.printing.tiles import GUTTER, TileMarks, Tiling, split_into_tiles

MAX_PAGES = 600  # of one level
_MAX_FITTED_SQUARE, _MAX_TILED_SQUARE = 10.0, 5.0  # when the user names no size
_TEXT_GAP, _NOTES_GAP, _MIN_NOTES_WIDTH = 5.0, 2.0, 35.0
_SHRINK_FOR_NOTES = 0.85  # squares give up no more of their size to keep the notes on their page


def lay_out_sheet(
    level: Level, sheet: PrintSheet, options: PrintOptions, first_page: int
) -> list[PrintPage]:
    """Return a sheet's pages, which are numbered from `first_page`.

    They are upright or sideways, whichever has the better `_Arrangement.cost`.
    """
    choices = [_Arrangement(sheet, layout, options) for layout in page_layouts(options.paper)]
    best = min(choices, key=_Arrangement.cost)
    if best.page_count > MAX_PAGES:
        raise too_many_pages(level, best.page_count)
    return best.pages(level, first_page)


def too_many_pages(level: Level, count: int) -> Refused:
    title = one_line(level.title)[:60]
    return Refused(f"“{title}” would take {count:,} pages, and the limit is {MAX_PAGES}")


class _Arrangement:
    """A sheet on paper that is turned one way: its scale, its tiles, and where its text goes."""

    def __init__(self, sheet: PrintSheet, layout: QPageLayout, options: PrintOptions) -> None:
        self.sheet, self.layout, self.box = sheet, layout, content_rect(layout)
        self._text_is_beneath = False
        self.scale = self._square_size(options) if sheet.is_squared else self._scale(options)
        self.tiling: Tiling | None = None
        part = sheet.area
        if self.scale > scale_to_fit(part, self.box) + 1e-9:
            tiling = split_into_tiles(sheet, self.box.size(), self.scale)
            part = tiling.part(tiling.cells[0])
            self.tiling = tiling if len(tiling.cells) > 1 else None
        corner = self.box.topLeft() + QPointF(GUTTER, GUTTER)
        self.picture = Picture(sheet, part, self.scale, corner)  # on the first page
        if not self.tiling:
            self.picture = self.picture.centred_in(self.box)
        self.text = self._place_text()
        overflows = sheet.html and not self._text_is_beneath
        self.text_pages = paginate_text(sheet.html, self.box) if overflows else []

    @property
    def page_count(self) -> int:
        return (len(self.tiling.cells) if self.tiling else 1) + len(self.text_pages)

    def cost(self) -> tuple[float, ...]:
        """Return what counts against this arrangement, the weightiest first."""
        is_too_small = self.sheet.is_squared and self.scale < MIN_PLAYABLE_SQUARE
        is_cropped = not self.tiling and self.picture.part != self.sheet.area
        lacks_notes = bool(self.sheet.notes) and self.text is None
        return self.page_count, is_too_small, is_cropped, -self.scale, lacks_notes

    def _scale(self, options: PrintOptions) -> float:
        """Return the scale of a sheet without squares, and decide if its text fits beneath it."""
        sheet, box = self.sheet, self.box
        least = 0.0 if options.sizing == "one page" else sheet.min_scale
        text_height = wrap_text(sheet.html, box).box.height() + _TEXT_GAP if sheet.html else 0.0
        above_text = scale_to_fit(sheet.area, box.adjusted(0, 0, 0, -text_height))
        self._text_is_beneath = text_height < 0.6 * box.height() and above_text >= least
        fitting = above_text if self._text_is_beneath else scale_to_fit(sheet.area, box)
        return min(max(fitting, least), sheet.max_scale)

    def _square_size(self, options: PrintOptions) -> float:
        if options.sizing == "fixed squares":
            return options.square
        size = self._fitted_square(self.box)
        if size < MIN_PLAYABLE_SQUARE:
            tiles, tiled_size = self._fewest_tiles()
            if tiles == 1 or options.sizing == "automatic":
                return tiled_size
        if not self.sheet.notes:
            return size
        notes = wrap_text(html_lines(self.sheet.notes), self.box).box.height() + _NOTES_GAP
        picture = Picture(self.sheet, self.sheet.area, size, self.box.topLeft())
        if self._notes_beside(picture):
            return size
        smaller = self._fitted_square(self.box.adjusted(0, 0, 0, -notes))
        stays_playable = smaller >= MIN_PLAYABLE_SQUARE or size < MIN_PLAYABLE_SQUARE
        return smaller if stays_playable and smaller >= _SHRINK_FOR_NOTES * size else size

    def _fitted_square(self, room: QRectF) -> float:
        """Return the largest square at which the sheet fits, to a tenth of a millimetre."""
        exact = min(scale_to_fit(self.sheet.area, room), _MAX_FITTED_SQUARE)
        steps = 10 if exact >= 1 else 100
        return math.floor(exact * steps + 1e-9) / steps

    def _fewest_tiles(self) -> tuple[int, float]:
        """Return the fewest tiles that playable squares take, and the largest square that does."""
        tenths = range(round(10 * _MAX_TILED_SQUARE), round(10 * MIN_PLAYABLE_SQUARE) - 1, -1)
        choices = [
            (len(split_into_tiles(self.sheet, self.box.size(), each / 10).cells), each / 10)
            for each in tenths
        ]
        return min(choices, key=lambda choice: choice[0])

    def _place_text(self) -> TextBlock | None:
        """Return the first page's text. Notes that go beside the picture move it to the left."""
        box, picture = self.box, self.picture
        if self.sheet.html:
            below = box.translated(0, picture.box.height() + _TEXT_GAP)
            return wrap_text(self.sheet.html, below) if self._text_is_beneath else None
        if not self.sheet.notes:
            return None
        top = picture.box.bottom() + (GUTTER if self.tiling else _NOTES_GAP)
        beneath = wrap_text(html_lines(self.sheet.notes), box.translated(0, top - box.top()))
        if beneath.box.bottom() <= box.bottom() + 1e-6:
            return beneath
        if not self.tiling:
            picture = replace(picture, corner=box.topLeft())
        if beside := self._notes_beside(picture):
            self.picture = picture
        return beside

    def _notes_beside(self, picture: Picture) -> TextBlock | None:
        room = QRectF(self.box)
        room.setLeft(picture.box.right() + _TEXT_GAP)
        if room.width() < _MIN_NOTES_WIDTH:
            return None
        notes = wrap_text(html_lines(self.sheet.notes), room)
        return notes if notes.box.height() <= room.height() else None

    def pages(self, level: Level, first_page: int) -> list[PrintPage]:
        sheet = self.sheet
        blank = PrintPage(
            self.layout, level.title, sheet.title, (), details=sheet.details, author=level.author
        )
        pages = [replace(blank, picture=self.picture)]
        if tiling := self.tiling:
            pages = [self._tile_page(blank, tiling, cell, first_page) for cell in tiling.cells]
        if self.text:
            pages[0] = replace(pages[0], blocks=(self.text,))
        return pages + [replace(blank, blocks=(text,)) for text in self.text_pages]

    def _tile_page(
        self, blank: PrintPage, tiling: Tiling, cell: tuple[int, int], first_page: int
    ) -> PrintPage:
        picture = replace(self.picture, part=tiling.part(cell))
        place = f"column {cell[0] + 1} of {tiling.columns}, row {cell[1] + 1} of {tiling.rows}"
        return replace(
            blank,
            caption=f"{blank.caption} · {place}" if blank.caption else place,
            picture=picture,
            tile=TileMarks(tiling, cell, picture.box, first_page),
        )
