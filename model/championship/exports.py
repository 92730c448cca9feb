"""The standings as JSON for programs, and as CSV for spreadsheets."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from model.championship.entries import Rejection
from model.championship.standings import Standings
from model.core.errors import one_line


def standings_to_json(standings: Standings, rejections: Sequence[Rejection]) -> dict[str, Any]:
    """Return the plain values that `standings --json` prints."""
    return {
        "levels": [level.title for level in standings.levels],
        "players": [
            {
                "place": row.place,
                "name": row.player.name,
                "bot": row.player.bot,
                "points": row.points,
                "results": [
                    each and {"place": each.place, "points": each.points, "text": each.entry.text}
                    for each in row.placings
                ],
            }
            for row in standings.rows
        ],
        "refused": [each._asdict() for each in rejections],
    }


def standings_to_csv(standings: Standings) -> bytes:
    """Return a row for each player, with two columns for each level: its points and result."""
    text = io.StringIO()
    writer, titles = csv.writer(text), [_as_text(level.title) for level in standings.levels]
    columns = (f"{title}: {what}" for title in titles for what in ("points", "result"))
    writer.writerow(["place", "name", "points", *columns])
    for row in standings.rows:
        cells = ((each.points, each.entry.text) if each else ("", "") for each in row.placings)
        writer.writerow([row.place, _as_text(row.name), row.points, *(c for p in cells for c in p)])
    return text.getvalue().encode("utf-8-sig")  # spreadsheets need the BOM to recognise UTF-8


def _as_text(text: str) -> str:
    """Keep a spreadsheet from running a name or a title as a formula."""
    text = one_line(text).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
