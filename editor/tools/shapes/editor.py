"""The base class of the editors of tracks and parks."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QIcon

from editor.tools.banner import Banner
from editor.tools.level_editor import LevelEditor
from editor.tools.shapes.reshape_dialog import ReshapeDialog
from editor.tools.shapes.selection_frame import SelectionFrame
from editor.tools.shapes.shape_list import ShapeList
from editor.tools.tool import Tool
from model.core.edits import Selection, Transform
from model.core.errors import Refused
from model.core.level import L
from model.geometry.shape_edits import ShapeEdits
from model.geometry.shape_order import restack, without_hidden
from play.ui.widgets import add_action, open_dialog


class ShapeEditor(LevelEditor[L]):
    """Edits a level of shapes and markers, with a frame round the selection and a list of shapes.

    A subclass implements `swatch`, sets `select_tool` and `points_tool`, has those two pass their
    events on to `frame`, and puts `reshape_commands` in its `commands`.
    """

    edits: ShapeEdits[L, Any]
    shape_list: ShapeList
    select_tool: Tool  # selects whole shapes and markers
    points_tool: Tool  # selects the handles of shapes

    def __init__(self, level: L, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.unit = self.edits.unit
        self.frame = SelectionFrame(self.canvas, self.edits)
        self.frame.reshaped.connect(self._keep_level_in_view)
        self.shape_list = ShapeList(self, self.edits, self.swatch)
        self.shape_list.picked.connect(self._use_select_tool)
        self.hidden_notice, self._hidden_count = Banner(), 0
        self.add_strip(self.hidden_notice)
        self.document.level_changed.connect(self._update_hidden_notice)
        self._update_hidden_notice()
        raise_, lower, hide, lock = self.shape_list.commands
        to_top, to_bottom = (
            add_action(
                self,
                text,
                partial(self.edit_selection, text, partial(restack, self.edits), up),
                binding,
            )
            for text, binding, up in (
                ("Raise to Top", "shapes.top", True),
                ("Lower to Bottom", "shapes.bottom", False),
            )
        )
        show_all = add_action(self, "Show All", self._show_all, "shapes.show-all")
        self.submenus["Shapes"] = [to_top, raise_, lower, to_bottom, hide, show_all, lock]

    def swatch(self, shape: Any) -> QIcon:
        """Return a shape's icon in the list of shapes."""
        raise NotImplementedError

    def reshape_commands(self, full_undo_text: bool = False) -> list[QAction]:
        """Return Scale and Turn, and the `transform_commands`."""
        by_numbers = add_action(self, "Scale and Turn…", self._reshape_by_numbers, "shapes.reshape")
        return [by_numbers, *self.transform_commands(full_undo_text)]

    def transform(self, undo_text: str, transform: Transform) -> None:
        before = self.document.level
        super().transform(undo_text, transform)
        if self.document.level is not before:
            self.frame.reshaped.emit(before)

    def selectable_parts(self) -> Selection:
        if self.canvas.tool is self.points_tool:
            return frozenset(self.edits.point_parts(self.document.level))
        return super().selectable_parts()

    def level_on_canvas(self, level: L) -> L:
        return without_hidden(self.edits, level)

    def _reshape_by_numbers(self) -> None:
        self.canvas.cancel_gesture()
        try:
            dialog = ReshapeDialog(self, self.frame)
        except Refused as error:
            self.message_posted.emit(str(error))
            return
        if self.canvas.is_fitted:  # a preview ends that
            dialog.finished.connect(lambda: self.canvas.fit())
        # In the middle of the window it would hide its own preview.
        corner = self.window().geometry().intersected(self.screen().availableGeometry()).topRight()
        dialog.move(corner + QPoint(-dialog.sizeHint().width() - 12, 60))
        open_dialog(dialog)

    def _keep_level_in_view(self) -> None:
        if not self.document.selection:  # so the whole level was reshaped
            self.canvas.fit()

    def _use_select_tool(self) -> None:
        """Let a shape that was picked in the list be dragged at once. The list keeps the focus."""
        if self.canvas.tool is not self.select_tool:
            self.use_tool(self.select_tool, take_focus=False)

    def _show_all(self) -> None:
        level, edits = self.document.level, self.edits
        self.edit(
            "Show All", partial(edits.with_field, level, edits.all_parts(level), "hidden", False)
        )

    def _update_hidden_notice(self) -> None:
        count = sum(shape.hidden for shape in self.edits.shapes_of(self.document.level))
        if not count:
            self.hidden_notice.hide()
        elif count != self._hidden_count:
            subject = "One shape is" if count == 1 else f"{count:,} shapes are"
            self.hidden_notice.show_message(
                f"{subject} hidden on this canvas only. Play, exports and prints use every shape.",
                {"Show All": self._show_all},
            )
        self._hidden_count = count
