"""`PrintSheet`, by which a game says what to print, and helpers for making one."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from pkgutil import resolve_name

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from model.core.analysis import Analysis
from model.core.errors import one_line
from model.core.level import Level
from model.core.registry import GAMES
from play.graphics.scene import LevelScene, create_scene
from play.ui.theme import LIGHT

INK, PENCIL = "#20242e", "#8a8f9c"
PaintFunction = Callable[[QPainter, QRectF], None]
"""Paints the given part of a picture, in the picture's own units."""
AnalysedLevel = tuple[Level, Analysis]


@dataclass(frozen=True)
class PrintSheet:
    """A picture with its text. It is tiled if it does not fit a page at `min_scale`."""

    title: str
    area: QRectF  # the whole picture, in its own units
    paint: PaintFunction
    html: str = ""  # printed beneath the picture, or on the pages after it
    min_scale: float = 0.0  # millimetres to a unit
    max_scale: float = 30.0
    _: KW_ONLY
    details: str = ""  # a line of small print under the title
    notes: str = ""  # plain text, which goes to the page of `shared_rules` if it finds no room
    content: BaseGeometry | None = None  # a tile that has none of this is left out
    is_squared: bool = False  # its unit is a square, so the user's choice replaces both scales
    is_answer: bool = False  # it is printed only if wanted, at the end and with other answers
    is_tokens: bool = False  # they stand on the sheet before it, and shrink when that does
    # Makes the one page of rules for all the levels whose sheets name the same function.
    shared_rules: "RulesFunction | None" = None


@dataclass(frozen=True)
class RulesSheet:
    """A game's rules in brief under a drawing, with a score table for the levels of a print job."""

    game: str
    drawing: PrintSheet  # its `html` has the rules
    score_hint: str  # what to write in the table
    score_heading: str  # of the column of levels
    score_rows: Sequence[tuple[str, str]]  # each level's title and par


RulesFunction = Callable[[Sequence[AnalysedLevel], bool], RulesSheet]
"""Takes the levels to be covered, and whether to save ink."""


def scene_painter(scene: LevelScene) -> PaintFunction:
    """Return a function that paints parts of this scene."""

    def paint(painter: QPainter, part: QRectF) -> None:
        scene.render(painter, part, part, Qt.AspectRatioMode.IgnoreAspectRatio)

    return paint


def print_sheets_of(level: Level, analysis: Analysis, saves_ink: bool) -> Sequence[PrintSheet]:
    """Return what a level puts on paper. By default it prints as it looks on screen.

    A game's own `print_sheets` function takes the same arguments.
    """
    if reference := GAMES[level.game].print_sheets:
        sheets: Sequence[PrintSheet] = resolve_name(reference)(level, analysis, saves_ink)
        return sheets
    scene = create_scene(level, LIGHT)
    scene.show_level(level)
    notes = f"<p>{html_text(level.notes)}</p>"
    return [PrintSheet("", scene.extent(), scene_painter(scene), notes)]


def html_text(value: object) -> str:
    """Return a value as one line of escaped HTML."""
    return escape(one_line(str(value)))


def html_table(*rows: tuple[object, ...]) -> str:
    """Return an HTML table of plain-text cells, with the first row as its head."""
    lines = (
        "".join(f"<{tag} align=left>{html_text(cell)}</{tag}>" for cell in row)
        for number, row in enumerate(rows)
        for tag in ["td" if number else "th"]
    )
    style = f"style='border-collapse:collapse; border-color:{PENCIL}; margin-top:6px'"
    return f"<table border=1 cellpadding=3 {style}><tr>{'<tr>'.join(lines)}</table>"
