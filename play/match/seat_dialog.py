"""The dialog for choosing who plays, and the seats that were last chosen."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QIcon, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from model.core.bots import CASUAL
from model.core.errors import Refused
from model.core.level import Level
from model.core.match import check_seats
from model.core.options import options_of
from model.core.registry import game_of
from model.core.seats import (
    COLOURS,
    MAX_NAME_LENGTH,
    PICTURES,
    SYMBOLS,
    Seat,
    default_seat,
    filled_with_bots,
)
from play.app.application import settings
from play.match.handicaps import remember_handicaps
from play.match.sharing import with_own_name
from play.ui.form import number_box
from play.ui.icons import blank_pixmap, paint_portrait, paint_symbol
from play.ui.theme import appearance
from play.ui.widgets import dialog_buttons, escape_tooltip, label

_ICON_SIZE = 24
_HANDICAP_NOTE = "With a handicap, bests and medals are kept apart from the level's own."


def default_seats(level: Level, seats_key: str, bot: str) -> list[Seat]:
    """Return the seats last remembered under `seats_key`, or else one person against `bot`s.

    If this level is meant for a different number of seats than the last one was, bots are added or
    dropped to match. No person loses their seat, unless the level is for one only.
    """
    game, key = game_of(level), f"{seats_key}/{level.game}"
    count = game.default_seat_count(level)
    try:
        seats = with_own_name(msgspec.json.decode(str(settings().value(key, "")), type=list[Seat]))
        check_seats(game, [seat.bot for seat in seats])
    except (msgspec.DecodeError, Refused):
        return filled_with_bots(with_own_name([default_seat(0)]), count, bot)
    if len(seats) not in game.seat_counts_for(level):
        return [next((seat for seat in seats if seat.bot is None), seats[0])]
    if str(settings().value(f"{key}-meant-for", count)) == str(count):
        return seats
    people = max((n + 1 for n, seat in enumerate(seats) if seat.bot is None), default=0)
    last_bot = next((seat.bot for seat in reversed(seats) if seat.bot), bot)
    return filled_with_bots(seats[: max(count, people)], count, last_bot)


def remember_seats(level: Level, seats_key: str, seats: Sequence[Seat]) -> None:
    """Store the seats for this game. Playing and playtesting each have their own `seats_key`."""
    key, game = f"{seats_key}/{level.game}", game_of(level)
    if game.seat_counts_for(level) != game.seat_counts:  # a puzzle must not send the rivals away
        return
    settings().setValue(key, msgspec.json.encode(seats).decode())
    settings().setValue(f"{key}-meant-for", game_of(level).default_seat_count(level))


class SeatRow:
    """The widgets that edit one seat. Its owner lays out `fields`, which are keyed by title."""

    def __init__(self, bots: Sequence[str], number: int, seat: Seat) -> None:
        self.number = number
        self.name = QLineEdit(seat.name, maxLength=MAX_NAME_LENGTH)
        self.name.setMinimumWidth(130)
        self.played_by, self.picture, self.colour, self.symbol = (QComboBox() for _ in range(4))
        self.played_by.addItem("Person", None)
        for bot in bots:
            self.played_by.addItem(f"{bot.title()} bot", bot)
        self.played_by.setCurrentIndex([None, *bots].index(seat.bot))
        for box, choices, chosen in (
            (self.picture, PICTURES, seat.picture),
            (self.colour, COLOURS, seat.colour),
            (self.symbol, SYMBOLS, seat.symbol),
        ):
            box.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
            for choice in choices:
                box.addItem(_choice_icon(choice), choice.title(), choice)
            box.setCurrentIndex(box.findData(chosen))
        self.fields: dict[str, QWidget] = {
            "Name": self.name,
            "Played by": self.played_by,
            "Picture": self.picture,
            "Colour": self.colour,
            "Symbol": self.symbol,
        }
        for title, widget in self.fields.items():
            widget.setAccessibleName(f"Seat {number + 1}: {title}")

    def seat(self) -> Seat:
        name = self.name.text().strip() or f"Seat {self.number + 1}"
        boxes = (self.played_by, self.colour, self.symbol, self.picture)
        return Seat(name, *(box.currentData() for box in boxes))


def _choice_icon(choice: Any) -> QIcon:
    """Return an icon of a portrait, a colour or a symbol."""
    pixmap, theme, middle = (
        blank_pixmap(QSize(_ICON_SIZE, _ICON_SIZE)),
        appearance().theme,
        QPointF(_ICON_SIZE, _ICON_SIZE) / 2,
    )
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if choice in PICTURES:
            paint_portrait(painter, choice, QRectF(0, 0, _ICON_SIZE, _ICON_SIZE))
        elif choice in COLOURS:
            paint_symbol(painter, "circle", middle, 8, theme.seat_colour(choice))
        else:
            paint_symbol(painter, choice, middle, 7, theme.seat_colour("grey"))
    return QIcon(pixmap)


class SeatDialog(QDialog):
    """Asks how many seats there are and who takes each. `accept` is the OK button's text."""

    def __init__(
        self,
        parent: QWidget,
        level: Level,
        seats: Sequence[Seat],
        accept: str,
        texts: tuple[str, str] | None = None,
        counts: range | None = None,
    ) -> None:
        """`texts` are a heading and notes in place of the level's.

        `counts` are the numbers of seats in a series, which has no handicaps.
        """
        super().__init__(parent)
        game, (heading, notes) = game_of(level), texts or (level.title, level.notes)
        self._level, handicaps = level, () if counts else game.handicap_options
        counts = counts or game.seat_counts_for(level)
        self.setWindowTitle("Who plays?")
        self.seat_count = QSpinBox(minimum=counts[0], maximum=counts[-1])
        self.seat_count.setAccessibleName("Number of seats")
        self.seat_count.setValue(len(seats))
        everyone = filled_with_bots(seats, counts[-1], CASUAL)
        self.rows = [SeatRow(list(game.bots), n, seat) for n, seat in enumerate(everyone)]
        options = {each.name: each for each in options_of(type(level))}
        self.handicap_boxes = {
            name: number_box(options[name]) for name in handicaps if counts[-1] > 1
        }
        for row, (name, field) in zip(self.rows, self.handicap_boxes.items(), strict=False):
            field.setValue(getattr(level, name))
            field.setAccessibleName(options[name].title)
            row.fields["Handicap"] = field
        about = f"{options[handicaps[0]].description}. {_HANDICAP_NOTE}" if handicaps else ""
        self.handicap_note = label(about, 0.9, faint=True, wrap=True)

        top = QHBoxLayout()
        top.addWidget(label(_shortened(heading, 80), 1.4, bold=True, wrap=True), 1)
        if len(counts) > 1:
            top.addWidget(label("Seats"))
            top.addWidget(self.seat_count)
        grid = QGridLayout()
        for column, title in enumerate(self.rows[0].fields):
            grid.addWidget(label(title, faint=True), 0, column)
            for row in self.rows:
                grid.addWidget(row.fields[title], row.number + 1, column)
        for boxes in ([row.colour for row in self.rows], [row.symbol for row in self.rows]):
            for box in boxes:
                box.currentIndexChanged.connect(lambda _, a=box, b=boxes: _keep_distinct(a, b))

        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        layout.addLayout(top)
        self.notes = label(_shortened(notes, 300), faint=True, wrap=True)
        self.notes.setToolTip(escape_tooltip(notes))
        layout.addWidget(self.notes)
        self.notes.setVisible(bool(notes))
        layout.addLayout(grid)
        layout.addWidget(self.handicap_note)
        layout.addWidget(dialog_buttons(self, accept))
        self.seat_count.valueChanged.connect(self._show_rows)
        self._show_rows()

    def seats(self) -> list[Seat]:
        return [row.seat() for row in self.rows[: self.seat_count.value()]]

    def changed_handicaps(self) -> dict[str, int]:
        """Return the level's options that the user has changed, for the seats that are taken."""
        count = self.seat_count.value()
        boxes = list(self.handicap_boxes.items())[: count if count > 1 else 0]
        return {n: box.value() for n, box in boxes if box.value() != getattr(self._level, n)}

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Move the dialog up if more rows have pushed its buttons off the screen."""
        available = self.screen().availableGeometry()
        if (
            self.isVisible()
            and (overhang := self.frameGeometry().bottom() - available.bottom() + 20) > 0
        ):
            self.move(self.x(), max(available.top(), self.y() - overhang))

    def _show_rows(self) -> None:
        for row in self.rows:
            for widget in row.fields.values():
                widget.setVisible(row.number < self.seat_count.value())
        for box in self.handicap_boxes.values():
            box.setEnabled(self.seat_count.value() > 1)
        self.handicap_note.setVisible(bool(self.handicap_boxes) and self.seat_count.value() > 1)


def _shortened(text: str, max_length: int) -> str:
    """Return a level's text as one short paragraph, so that eight seats fit a small screen."""
    text = " ".join(text.split())
    return text if len(text) <= max_length else f"{text[: max_length - 1]}…"


def _keep_distinct(box: QComboBox, boxes: Sequence[QComboBox]) -> None:
    """Give an unused choice to any other box that has the same one as `box`."""
    for other in boxes:
        if other is not box and other.currentIndex() == box.currentIndex():
            used = {each.currentIndex() for each in boxes}
            other.setCurrentIndex(min(set(range(box.count())) - used))


def choose_seats(
    parent: QWidget,
    level: Level,
    seats_key: str,
    seats: Sequence[Seat],
    accept: str = "Play",
    texts: tuple[str, str] | None = None,
) -> tuple[list[Seat], Level] | None:
    """Run the seat dialog, and remember its choices. Return None if it is cancelled.

    Otherwise return the seats, and the level with their handicaps.
    """
    dialog = SeatDialog(parent, level, seats, accept, texts)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    remember_seats(level, seats_key, dialog.seats())
    remember_handicaps(level, seats_key, dialog.changed_handicaps())
    return dialog.seats(), replace(level, **dialog.changed_handicaps())
