"""The History panel."""

from typing import Any

from PySide6.QtWidgets import QFrame, QUndoView

from editor.workbench import Workbench


class History(QUndoView):
    """Lists a level's undo steps. A click goes back or forward to that step."""

    def __init__(self, level_editor: Workbench[Any]) -> None:
        super().__init__(level_editor.document.history)
        self.setEmptyLabel("As opened")
        self.setAccessibleName("History")
        self.setFrameShape(QFrame.Shape.NoFrame)
