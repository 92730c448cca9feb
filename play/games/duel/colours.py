"""The duel's colours. They are dark in the light theme too."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from model.core.seats import COLOURS
from play.ui.theme import DARK

NIGHT = "#05060a"
GOLD = "#ffd45e"
PALE = "#eef2ff"
SHOT = "#ffb057"  # a shot that is being planned
HURT = "#ff5a4a"
START_COLOURS = tuple(DARK.seat_colour(colour) for colour in COLOURS[:2])


@dataclass(frozen=True)
class GroundColours:
    """The colours of floor, rocks and empty fields."""

    floor: str
    rock: tuple[str, str, str, str]  # the shaded side, the middling one, the bright one, the top
    dot: str  # a field that is not known, or not on the map


# For the editor and pictures; for the Game Master's view; for the unlit ground in a player's view.
LEVEL_COLOURS = GroundColours("#222a3b", ("#353a48", "#565d6e", "#8b92a3", "#717889"), "#1c2230")
MASTER_COLOURS = GroundColours("#141925", ("#1b1e27", "#2e333f", "#4d5362", "#3e4350"), "#1c2230")
REMEMBERED_COLOURS = GroundColours(
    "#131825", ("#14161d", "#20242d", "#363b47", "#2b2f3a"), "#1d2331"
)


def blend(one: QColor | str, other: QColor | str, fraction: float) -> QColor:
    """Return the colour that is `fraction` of the way from one colour to the other."""
    a, b = QColor(one), QColor(other)
    parts = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * fraction) for x, y in parts))
