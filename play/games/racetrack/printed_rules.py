"""The page of rules that all the tracks of a print job share."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.racetrack.course import NINE_OFFSETS, Course
from model.games.racetrack.geometry.patches import patches_of
from model.games.racetrack.level import GridPoint, Polygon, RacetrackLevel, Shape, Surface
from play.games.racetrack.printed_track import PrintedTrack
from play.graphics.drawing import draw_arrow, draw_text, pen
from play.printing.sheets import INK, PENCIL, AnalysedLevel, PrintSheet, RulesSheet
from play.ui.theme import LIGHT

# Each variant's rule, under the words by which a track's page names it.
_VARIANT_RULES = {
    "oil": "A moving car that stands on oil (waves), or on its edge, has only the middle option: "
    "it cannot steer or brake. Passing over oil does nothing.",
    "sand": "A car that stands on sand (dots), or on its edge, must slow down. Count its move "
    "across and its move up or down separately: one of two squares or more must shrink by one, and "
    "a shorter one may not grow past one square. Passing over sand does nothing.",
    "crashes stop": "A car with no clean option does not leave the track. It stays where it is, "
    "at rest, and loses further turns: half of its last move across or up or down, whichever was "
    "longer, rounded down, and at least one.",
    "cutting allowed": "A move is clean if it lands on the track, whatever it passes over.",
    "rotating order": "Each round is opened by the next player.",
}


class _Example(NamedTuple):
    """One panel of the drawing: a car with its last move, and the surface that it stands on."""

    caption: str
    surface: Surface = "track"
    velocity: GridPoint = (3, -1)


_PANEL_WIDTH, _PANEL_HEIGHT, _CAR = 9, 5, (4, 3)  # in squares
_EXAMPLES = (
    _Example("The first move", velocity=(0, 0)),
    _Example("The nine options"),
    _Example("On oil", "oil"),
    _Example("On sand", "sand"),
)


def variants_of(level: RacetrackLevel) -> list[str]:
    """Return the names of the variants of the rules that a track uses."""
    used = {str(patch.surface): True for patch in patches_of(level)} | {
        "crashes stop": level.crashes == "stop",
        "cutting allowed": level.cutting == "allowed",
        "rotating order": level.order == "rotating",
    }
    return [name for name in _VARIANT_RULES if used.get(name)]


def rules_sheet(levels: Sequence[AnalysedLevel], save_ink: bool) -> RulesSheet:
    """Return the rules for racing these tracks on paper, with the variants that any one uses."""
    tracks = [level for level, _ in levels if isinstance(level, RacetrackLevel)]
    variants = {name for track in tracks for name in variants_of(track)}
    examples = [each for each in _EXAMPLES if each.surface in ("track", *variants)]
    area = QRectF(-0.2, -0.2, len(examples) * (_PANEL_WIDTH + 1) - 0.6, _PANEL_HEIGHT + 1.7)
    html = "".join(
        f"<p style='margin:5px 0'><b>{heading}.</b> {rule}</p>"
        for heading, rule in _paragraphs(tracks, variants)
    )
    return RulesSheet(
        "Racetrack",
        PrintSheet("", area, partial(_paint_examples, examples, save_ink), html, max_scale=5),
        "Write the players' names along the top, and under each the turns that they took, lost "
        "ones included. The lowest total wins. Par is the fewest turns in which a track can be "
        "driven with clean moves.",
        "Track",
        [(level.title, str((found.par and found.par.turns) or "")) for level, found in levels],
    )


def _paragraphs(tracks: list[RacetrackLevel], variants: set[str]) -> Iterator[tuple[str, str]]:
    """Yield the heading and the text of each rule that one of the tracks needs."""
    sprints = [track for track in tracks if track.kind == "sprint"]
    if len(sprints) < len(tracks):
        yield (
            "A circuit",
            "Each player takes a pencil and a free point of the start line. Drive the way of the "
            "arrow, through the numbered gates in order, for as many laps as the track's page "
            "says.",
        )
    if sprints:
        goals = dict.fromkeys(
            "reach the chequered line" if each.finish_line else "end a move on a chequered point"
            for each in sprints
        )
        yield "A sprint", f"Each player takes a marked start point, and must {' or '.join(goals)}."
    yield (
        "A move",
        "Take turns. Repeat your last move from where you stand (the dashed line), and go to that "
        "point or to one of its eight neighbours, but not to where another car stands. A move is "
        "<i>clean</i> if all of its line is on the track, border included. You must take a clean "
        "option if you have one. If cars stand on all your options, you stay and come to rest.",
    )
    if any(track.crashes == "leave" for track in tracks):
        yield (
            "A crash",
            "After each move that leaves the track or ends off it, draw a ring and lose a turn; "
            "the move that brings you back costs nothing. You keep your speed, but if all your "
            "options are off the sheet, you stop at its edge. If you come back further along the "
            "track than you drove, go back to where you left it, at rest.",
        )
    ending = "The first to finish wins, but play that round out."
    if any(track.kind == "circuit" or track.finish_line for track in tracks):
        ending += " Of two at the line in one round, whoever got there earlier in the move wins."
    yield "The finish", ending
    for name in filter(variants.__contains__, _VARIANT_RULES):
        needs_scope = name not in ("oil", "sand") and any(
            name not in variants_of(t) for t in tracks
        )
        scope = " (where a track's page says so)" if needs_scope else ""
        yield name.capitalize() + scope, _VARIANT_RULES[name]


def _paint_examples(
    examples: list[_Example], save_ink: bool, painter: QPainter, part: QRectF
) -> None:
    for number, example in enumerate(examples):
        painter.save()
        painter.translate(number * (_PANEL_WIDTH + 1), 0)
        _paint_example(painter, example, save_ink)
        painter.restore()


def _paint_example(painter: QPainter, example: _Example, save_ink: bool) -> None:
    """Paint a panel as a small track, so that its patch and its options are the game's own."""
    shapes: list[Shape] = [_rectangle(0, 0, _PANEL_WIDTH, _PANEL_HEIGHT, "track")]
    if example.surface != "track":
        shapes.append(_rectangle(2, 1, 5, 5, example.surface))
    level = RacetrackLevel(width=_PANEL_WIDTH, height=_PANEL_HEIGHT, shapes=tuple(shapes))
    PrintedTrack(level, save_ink).paint(painter, QRectF(0, 0, level.width, level.height))
    colour = QColor(INK if save_ink else LIGHT.error)
    car, move = QPointF(*_CAR), QPointF(*example.velocity)
    if not move.isNull():
        painter.setPen(pen(colour, 0.1))
        draw_arrow(painter, car - move, car - move * 0.07, 0.4)
        painter.setPen(pen(colour, 0.07, Qt.PenStyle.DashLine))
        painter.drawLine(car, car + move)
    options = Course(level).option_points(_CAR, example.velocity)
    painter.setBrush(QColor("white"))
    for offset in NINE_OFFSETS:
        point = car + move + QPointF(*offset)
        if (point.x(), point.y()) in options:
            painter.setPen(pen(colour, 0.08))
            painter.drawEllipse(point, 0.28, 0.28)
        else:
            painter.setPen(pen(PENCIL, 0.06))
            for arm in (QPointF(0.15, 0.15), QPointF(0.15, -0.15)):
                painter.drawLine(point - arm, point + arm)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(car, 0.19, 0.19)
    caption_centre = QPointF(_PANEL_WIDTH / 2, _PANEL_HEIGHT + 0.75)
    draw_text(painter, caption_centre, example.caption, 0.62, QColor(INK))


def _rectangle(left: float, top: float, right: float, bottom: float, surface: Surface) -> Polygon:
    return Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), surface=surface)
