"""The light and dark themes, and the user's choices of theme and reduced motion."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from model.core.seats import Colour
from play.app.application import bool_setting, settings

THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Theme:
    """The colours of the windows, as "#rrggbb", by their role."""

    dark: bool
    window: str
    base: str
    backdrop: str  # behind a level on a canvas
    line: str
    text: str
    faint: str  # secondary text
    accent: str
    on_accent: str  # text on the accent colour
    good: str
    warning: str
    error: str

    def seat_colour(self, colour: Colour) -> QColor:
        return QColor(_SEAT_COLOURS[colour][self.dark])


LIGHT = Theme(
    dark=False,
    window="#f3f1ec",
    base="#ffffff",
    backdrop="#d9d5cb",
    line="#cfcabe",
    text="#22283a",
    faint="#666b78",
    accent="#1f66c4",
    on_accent="#ffffff",
    good="#1e7a45",
    warning="#a86400",
    error="#c4301f",
)
DARK = Theme(
    dark=True,
    window="#262a33",
    base="#1c1f27",
    backdrop="#13151a",
    line="#3e4452",
    text="#e6e8ee",
    faint="#9ba2b2",
    accent="#6cb0ff",
    on_accent="#10141c",
    good="#6fd39a",
    warning="#f2b84b",
    error="#ff7f70",
)
_SEAT_COLOURS: dict[Colour, tuple[str, str]] = {  # in the light theme, and in the dark
    "blue": ("#1769d1", "#62adff"),
    "red": ("#d6392b", "#ff7566"),
    "amber": ("#cf8500", "#ffc247"),
    "purple": ("#5b2a86", "#a862dc"),
    "teal": ("#008c95", "#47d6d6"),
    "pink": ("#d6489a", "#ff96d0"),
    "green": ("#2f8526", "#8bdc6b"),
    "grey": ("#4d5563", "#c9ced8"),
}


class Appearance(QObject):
    """The theme and the reduced-motion setting, which all windows of the process share."""

    changed = Signal()  # the theme was applied

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        self.reduce_motion = False  # pieces jump instead of moving
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    @property
    def theme_name(self) -> str:
        """The user's choice among `THEMES`."""
        chosen = settings().value("look/theme")
        return str(chosen) if chosen in THEMES else "system"

    def set_theme(self, theme: str) -> None:
        settings().setValue("look/theme", theme)
        self.apply()

    def set_reduce_motion(self, reduce: bool) -> None:
        settings().setValue("look/calm", reduce)
        self.reduce_motion = reduce

    def apply(self) -> None:
        """Read the settings and the system's colour scheme, and set the application's palette."""
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.theme_name == "dark" or (self.theme_name == "system" and system_dark)
        self.theme = DARK if dark else LIGHT
        self.reduce_motion = bool_setting("look/calm", False)
        QApplication.setPalette(palette_of(self.theme))
        # The stubs ask for bytes, but PySide takes only text.
        QApplication.setPalette(_scroll_bar_palette(self.theme), "QScrollBar")  # type: ignore[arg-type]
        self.changed.emit()


@cache
def appearance() -> Appearance:
    """Return the process's one `Appearance`."""
    return Appearance()


def with_alpha(colour: QColor | str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def palette_of(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window).lighter(125 if theme.dark else 102), theme.window)
    texts = (role.WindowText, role.Text, role.ButtonText)
    colours = dict.fromkeys((*texts, role.ToolTipText), theme.text) | {
        # Fusion's outlines vanish in the dark, so there a field stands out by being lighter.
        role.Base: "#353b49" if theme.dark else theme.base,
        role.ToolTipBase: theme.base,
        role.AlternateBase: theme.window,
        role.Mid: theme.line,
        role.PlaceholderText: theme.faint,
        role.Highlight: theme.accent,
        role.Accent: theme.accent,
        role.Link: theme.accent,
        role.HighlightedText: theme.on_accent,
    }
    for each, colour in colours.items():
        palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, with_alpha(theme.faint, 0.6))
    return palette


def _scroll_bar_palette(theme: Theme) -> QPalette:
    """Return a palette in which a scroll bar's handle can be seen in the dark theme.

    There, Fusion makes the track lighter than a field, and the handle like a button.
    """
    palette = palette_of(theme)
    if theme.dark:
        palette.setColor(QPalette.ColorRole.Button, QColor("#737c91"))
    return palette
