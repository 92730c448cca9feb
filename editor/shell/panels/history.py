"""The History panel."""

from typing import Any

from PySide6.QtWidgets import QFrame, QUndoView

from editor.tools.level_editor import LevelEditor


class HistoryPanel(QUndoView):
    """Lists a level's undo steps. A click goes back or forward to that step."""

    def __init__(self, level_editor: LevelEditor[Any]) -> None:
        super().__init__(level_editor.document.undo_stack)
        self.setEmptyLabel("As opened")
        self.setAccessibleName("History")
        self.setFrameShape(QFrame.Shape.NoFrame)
