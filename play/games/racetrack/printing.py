"""Printed sheets of a track, to race on with pencils."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from model.core.analysis import Analysis
from model.games.racetrack.check import RacetrackAnalysis
from model.games.racetrack.level import RacetrackLevel
from play.games.racetrack.scene import RacetrackScene
from play.games.racetrack.text import format_turns
from play.graphics.array_paths import rect_edges
from play.graphics.drawing import draw_text, pen, polygon
from play.printing.sheets import INK, PrintSheet, scene_painter
from play.ui.theme import LIGHT, with_alpha

SQUARE_MM = 5.0  # the printed size of one square


def print_sheets(level: RacetrackLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the sheet to race on, with the rules, and a sheet of the best lap if that is known.

    `save_ink` leaves out the grass, the kerbs and the colours of the grid and the lap.
    """
    lap = RacetrackAnalysis.of(analysis).par
    scene, path = RacetrackScene(LIGHT), lap.path if lap else ()
    scene.show_level(level)
    scene.show_grid(False)  # the screen's grid is too faint to race on with a pencil
    scene.paper.setVisible(not save_ink)
    scene.road.show_kerbs(not save_ink)

    def paint_track(painter: QPainter, area: QRectF) -> None:
        scene_painter(scene)(painter, area)
        left, top, right, bottom = map(round, rect_edges(area))
        width = min(0.03, 0.6 / painter.worldTransform().m11())
        painter.setPen(QPen(QColor("#b4b8c2") if save_ink else with_alpha("#4f86bd", 0.6), width))
        painter.drawLines([QLineF(x, top, x, bottom) for x in range(left, right + 1)])
        painter.drawLines([QLineF(left, y, right, y) for y in range(top, bottom + 1)])
        border = scene.road.borders.stretches_in(area.adjusted(-1, -1, 1, 1))
        painter.strokePath(border, pen(INK, 3.5 * width))  # over the grid

    def paint_lap(painter: QPainter, area: QRectF) -> None:
        paint_track(painter, area)
        dot, colour = 1 / painter.worldTransform().m11(), INK if save_ink else LIGHT.error
        painter.setPen(pen(colour, 1.5 * dot))
        painter.drawPolyline(polygon(path))
        for turn, point in enumerate(path):
            painter.setBrush(QColor("white" if turn % 5 == 0 else colour))
            radius = (6.5 if turn % 5 == 0 else 1.5) * dot
            painter.drawEllipse(QPointF(*point), radius, radius)
            if turn % 5 == 0:
                draw_text(painter, QPointF(*point), str(turn), 7 * dot, QColor(INK))

    par = f"Par: {format_turns(len(path) - 1)}" if path else "No par is known"
    sheets = [
        PrintSheet(par, scene.sheet(), paint_track, _rules_html(level, par), SQUARE_MM, SQUARE_MM)
    ]
    best = PrintSheet(
        f"The best lap: {format_turns(len(path) - 1)}",
        scene.sheet(),
        paint_lap,
        max_scale=SQUARE_MM,
    )
    return [*sheets, best] if path else sheets


def _rules_html(level: RacetrackLevel, par: str) -> str:
    """Return the rules for playing this track on paper, as HTML."""
    laps = "one lap" if level.laps == 1 else f"{level.laps} laps"
    goal = f"drive {laps} the way of the arrow, through the numbered gates in order"
    start = "a point of the start line"
    if level.kind == "sprint":
        start, goal = "a marked start point", "end a move on a chequered point"
    cutting = (
        "leaves the track, even on its way" if level.cutting == "forbidden" else "lands off it"
    )
    rotating = " The next player opens each round." if level.order == "rotating" else ""
    return (
        f"<p><b>Racetrack.</b> Each takes a pencil and {start}. The first to {goal} wins; play "
        f"that round out.{rotating}</p>"
        "<p><b>A move.</b> Repeat your last move from where you stand; before "
        "the first, it is no move at all. Go to that point or to one of its eight neighbours, but "
        "not to where another car stands. You may leave the track only if you must.</p>"
        f"<p><b>Off the track.</b> After each move that {cutting}, draw a ring and lose a turn. "
        "You keep your speed, and may gain no ground by going over the grass.</p>"
        f"<p><b>{par}.</b> Par is the fewest turns in which it can be done.</p>"
    )
