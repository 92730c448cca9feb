"""The Problems panel."""

from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from editor.tools.level_editor import LevelEditor
from model.core.level import Problem
from play.keys.shortcuts import with_keys
from play.ui.clickables import activate_on_enter
from play.ui.icons import icon

_ALL_IS_WELL = "No problems. Press {editor.play} to play it."


class ProblemsPanel(QListWidget):
    """Lists what is wrong with the level as it is edited. A click shows where a problem is.

    The list is greyed while a newer analysis is awaited.
    """

    def __init__(self, level_editor: LevelEditor[Any]) -> None:
        super().__init__()
        self._level_editor = level_editor
        self._listed: tuple[Problem, ...] | None = None
        self._is_stale = False
        self.setAccessibleName("Problems")
        self.setWordWrap(True)  # with any spacing as well, Qt would cut off some last lines
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.addItem("Checking…")
        self.itemClicked.connect(self._reveal_problem)
        self.itemActivated.connect(self._reveal_problem)
        activate_on_enter(self)
        level_editor.analysis_runner.analysis_changed.connect(self._refresh)
        level_editor.played_problems_changed.connect(self._refresh)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self._listed == ():
            self.item(0).setText(with_keys(_ALL_IS_WELL))  # a dialog may have changed the key
        return super().event(event)

    def _refresh(self) -> None:
        analysis_runner = self._level_editor.analysis_runner
        problems = analysis_runner.analysis.problems + self._level_editor.played_problems
        stale = analysis_runner.is_stale
        if analysis_runner.level is None or (problems, stale) == (self._listed, self._is_stale):
            return
        self._listed, self._is_stale = problems, stale
        self.clear()
        for problem in problems:
            QListWidgetItem(icon(problem.severity, problem.severity), problem.message, self)
        if not problems:
            QListWidgetItem(icon("fine", "good"), with_keys(_ALL_IS_WELL), self)
        if stale:
            for row in range(self.count()):
                self.item(row).setForeground(
                    self.palette().brush(QPalette.ColorRole.PlaceholderText)
                )

    def _reveal_problem(self, item: QListWidgetItem) -> None:
        if self._listed and (place := self._listed[self.row(item)].place):
            self._level_editor.canvas.reveal_place(place)
