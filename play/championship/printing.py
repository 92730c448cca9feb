"""The standings on paper: the table, and then the results of each level."""

import html
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextDocument,
)

from model.championship.points import POINTS
from model.championship.standings import Standings
from model.core.errors import one_line
from model.core.text import ordinal
from play.app.application import APP_NAME, application

_MOST_LEVEL_COLUMNS = 14  # more do not fit across a page
_DPI = 96


def print_standings(device: QPagedPaintDevice, title: str, standings: Standings) -> None:
    document = QTextDocument()
    font = QFont(application().font())
    font.setPixelSize(14)
    document.setDefaultFont(font)
    document.setHtml(_to_html(title, standings))
    device.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
    document.setPageSize(QSizeF(device.pageLayout().paintRectPixels(_DPI).size()))
    document.print_(device)


def standings_to_pdf(title: str, standings: Standings) -> bytes:
    application(screen=False)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setTitle(one_line(title))
    writer.setCreator(APP_NAME)
    print_standings(writer, title, standings)
    return bytes(buffer.data().data())


def _to_html(title: str, standings: Standings) -> str:
    count = len(standings.levels) if len(standings.levels) <= _MOST_LEVEL_COLUMNS else 0
    totals = [
        [ordinal(r.place), r.name, *(p.points if p else "–" for p in r.placings[:count]), r.points]
        for r in standings.rows
    ]
    parts = [
        f"<h1>{_escaped(title)}</h1>",
        _table(["Place", "Player", *range(1, count + 1), "Points"], totals),
        f"<p>The places on each level earn {', '.join(map(str, POINTS))} points.</p>",
    ]
    for number, level in enumerate(standings.levels):
        placed = [(p, row.name) for row in standings.rows if (p := row.placings[number])]
        placed.sort(key=lambda each: each[0].place or len(standings.rows) + 1)
        rows = [
            [ordinal(p.place) if p.place else "–", n, p.entry.text, p.points] for p, n in placed
        ]
        parts.append(f"<h3>{number + 1}. {_escaped(level.title)}</h3>")
        parts.append(
            _table(["Place", "Player", "Result", "Points"], rows) if rows else "<p>No results.</p>"
        )
    return f'<body style="color: black">{"".join(parts)}</body>'


def _table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object], tag: str) -> str:
        sizes = ['width="10%" align="left"', 'width="34%" align="left"']
        sizes += ['align="right"'] * (len(cells) - 2)
        pairs = zip(sizes, cells, strict=True)
        return (
            f"<tr>{''.join(f'<{tag} {size}>{_escaped(cell)}</{tag}>' for size, cell in pairs)}</tr>"
        )

    head = f"<thead>{line(headings, 'th')}</thead>"
    style = 'border="1" cellpadding="4" style="border-collapse: collapse; border-color: #999"'
    return f'<table width="100%" {style}>{head}{"".join(line(row, "td") for row in rows)}</table>'


def _escaped(value: object) -> str:
    return html.escape(one_line(str(value)))
