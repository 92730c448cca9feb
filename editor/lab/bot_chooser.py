"""A choice of bot for each seat."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from model.core.bots import BOT_NAMES, CASUAL

_COLUMNS = 4


class BotChooser(QWidget):
    """Has a box for each seat. A seat that is hidden keeps its choice."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[QComboBox] = []
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(each.currentData() for each in self.boxes if not each.isHidden())

    def set_seat_count(self, count: int) -> None:
        for seat in range(len(self.boxes), count):
            self.boxes.append(choice := QComboBox())
            for name in BOT_NAMES:
                choice.addItem(f"{seat + 1} {name}", name)
            choice.setCurrentIndex(choice.findData(CASUAL))
            choice.setAccessibleName(f"The bot in seat {seat + 1}")
            choice.setToolTip(choice.accessibleName())
            choice.activated.connect(self.chosen)
            self._layout.addWidget(choice, *divmod(seat, _COLUMNS))
        for seat, choice in enumerate(self.boxes):
            choice.setHidden(seat >= count)
