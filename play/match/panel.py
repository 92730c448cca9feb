"""The panel beside a board's canvas, which says whose turn it is and what to do."""

from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from model.core.match import VisibleMatch
from play.ui.widgets import label


class Panel(Protocol):
    """What every board's panel has: a label for instructions, hints and refusals."""

    advice_label: QLabel


class SidePanel(QWidget):
    """The panel of a game that is played in turns: a heading, the round, and advice.

    It can be used as it is. A subclass adds its own widgets to `column`, below those three labels,
    and may change the attributes here.
    """

    your_turn_text = "Your turn"
    game_over_text = "The game is over"
    min_width, width_in_lines = 306, 21  # the second lets the panel grow with the font
    advice_lines = 3  # room is kept for so many, so that what is below the advice stays still

    def __init__(self, match: VisibleMatch) -> None:
        super().__init__()
        self._match, line_height = match, self.fontMetrics().height()
        self.setFixedWidth(max(self.min_width, self.width_in_lines * line_height))
        self.turn_label = label(size=1.45, bold=True, wrap=True)
        self.round_label = label(faint=True)
        self.advice_label = label(wrap=True)
        self.advice_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice_label.setMinimumHeight(self.advice_lines * line_height + 4)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(12, 12, 12, 12)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        for widget in (self.turn_label, self.round_label, self.advice_label):
            self.column.addWidget(widget)

    def show_turn(self, seat: int | None, can_act: bool, live: bool = True) -> None:
        """Set the heading. `seat` is the seat to act, or None once the match is over.

        `can_act` says that the person at this screen acts for it. In a replay `live` is false.
        """
        if not live:
            heading = "Replay"
        elif seat is None:
            heading = self.game_over_text
        elif not can_act:
            heading = f"Waiting for {self._match.seats[seat].name}"
        elif len(self._match.human_seats) == 1:
            heading = self.your_turn_text
        else:
            heading = f"{self.your_turn_text}, {self._match.seats[seat].name}"
        self.turn_label.setText(heading)
