"""The tool bar of a room's window."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from play.ui.toolbar import AdaptiveToolBar
from play.ui.widgets import ElidedLabel


class _StatusLabel(ElidedLabel):
    """Asks for the same width whatever it says, and shortens a text that is too long."""

    def sizeHint(self) -> QSize:
        return QSize(12 * self.fontMetrics().height(), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class RoomToolBar(AdaptiveToolBar):
    """Has Leave, the board's own actions, a line of status, and the room's other actions."""

    def __init__(self, leave_action: QAction, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._board_actions: list[QAction] = []
        self.setIconSize(QSize(20, 20))
        self.status = _StatusLabel(bold=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addAction(leave_action)
        self.addSeparator()
        self._status_action = self.addWidget(self.status)
        self.addActions(actions)

    def show_board_actions(self, actions: Sequence[QAction]) -> None:
        """Show these actions of a board, in place of any earlier ones."""
        for action in self._board_actions:
            self.removeAction(action)
        self._board_actions = list(actions)
        self.insertActions(self._status_action, actions)
