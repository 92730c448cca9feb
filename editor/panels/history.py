"""Every step so far. A click goes back to one."""

from typing import Any

from PySide6.QtWidgets import QFrame, QUndoView

from editor.workbench import Workbench


class History(QUndoView):
    def __init__(self, bench: Workbench[Any]) -> None:
        super().__init__(bench.document.history)
        self.setEmptyLabel("As opened")
        self.setAccessibleName("History")
        self.setFrameShape(QFrame.Shape.NoFrame)
