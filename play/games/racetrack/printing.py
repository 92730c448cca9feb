"""Printed sheets of a track, to race on with pencils."""

from functools import partial

from PySide6.QtCore import QRectF

from model.core.analysis import Analysis
from model.core.text import pluralise
from model.games.racetrack.check import RacetrackAnalysis
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import RacetrackLevel
from play.games.racetrack.printed_rules import rules_sheet, variants_of
from play.games.racetrack.printed_track import PrintedTrack
from play.games.racetrack.text import format_turns
from play.printing.sheets import PrintSheet

_MAX_ANSWER_SQUARE = 5.0  # millimetres


def print_sheets(level: RacetrackLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the sheet to race on and, if the best lap is known, that as its answer."""
    best = RacetrackAnalysis.of(analysis).par
    lap = best.path if best else ()
    track, area = PrintedTrack(level, save_ink), QRectF(0, 0, level.width, level.height)
    is_sprint = level.kind == "sprint"
    race = "Sprint from the boxed points" if is_sprint else pluralise(level.laps, "lap")
    sheet = PrintSheet(
        f"Par: {format_turns(len(lap) - 1)}" if lap else "No par is known",
        area,
        track.paint,
        details=" · ".join([race, *variants_of(level)]),
        notes=level.notes.strip(),
        content=surface_of(level).area,
        is_squared=True,
        shared_rules=rules_sheet,
    )
    if not lap:
        return [sheet]
    title, paint = f"The best lap: {format_turns(len(lap) - 1)}", partial(track.paint_with_lap, lap)
    return [sheet, PrintSheet(title, area, paint, max_scale=_MAX_ANSWER_SQUARE, is_answer=True)]
