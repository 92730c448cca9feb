"""A game's tile on the library's first page."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout

from model.core.registry import GAMES
from play.graphics.drawing import pen
from play.library.card_text import describe_players
from play.ui.clickables import HoverButton
from play.ui.game_art import paint_cover
from play.ui.theme import appearance
from play.ui.widgets import label

_MARGIN, _RADIUS = 9, 8


class CardButton(HoverButton):
    """A rounded card that can be clicked. A subclass puts labels and a picture on it."""

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_picture(self, painter: QPainter, card: QPainterPath) -> None:
        """Paint whatever lies under the card's border and its labels."""

    def sizeHint(self) -> QSize:
        layout = self.layout()
        return layout.sizeHint() if layout else QSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, card = appearance().theme, QPainterPath()
        card.addRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), _RADIUS, _RADIUS)
        is_highlighted = self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(card, QColor(theme.base))
            self.paint_picture(painter, card)
            painter.strokePath(card, pen(theme.accent, 2) if is_highlighted else pen(theme.line, 1))


class GameTile(CardButton):
    """Shows a game's picture, its pitch, how many play, how long it takes and the medals won."""

    def __init__(self, game: str) -> None:
        super().__init__()
        self.game, entry = game, GAMES[game]
        self.setAccessibleName(entry.title)
        self.setAccessibleDescription(f"{entry.pitch} {describe_players(game)}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.medals_label = label(size=0.9, faint=True)
        self._column = QVBoxLayout(self)
        self._column.setSpacing(3)
        self._column.addWidget(label(entry.title, 1.08, bold=True, wrap=True))
        pitch = label(entry.pitch, 0.95, wrap=True)
        pitch.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._column.addWidget(pitch, 1)
        for fact in describe_players(game).split(" · "):
            self._column.addWidget(label(fact, 0.9, faint=True))
        self._column.addWidget(self.medals_label)

    @property
    def _picture_height(self) -> int:
        return min(self.width() * 3 // 4, 220)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._column.setContentsMargins(_MARGIN, self._picture_height + 7, _MARGIN - 3, _MARGIN)

    def paint_picture(self, painter: QPainter, card: QPainterPath) -> None:
        top = QPainterPath()
        top.addRect(0, 0, self.width(), self._picture_height)
        paint_cover(painter, self.game, card & top)
