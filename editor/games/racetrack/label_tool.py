"""The tool that writes text labels on the sheet."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QInputDialog, QLineEdit, QWidget

from editor.games.racetrack.hit_testing import whole_part_at
from editor.games.racetrack.tool_options import ToolOptions, TrackTool
from editor.tools.shapes import overlays
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.games.racetrack.level import MAX_LABEL_LENGTH, Label
from model.geometry.shape_edits import Part
from play.games.racetrack.labels import label_box
from play.ui.widgets import open_dialog


class LabelTool(TrackTool):
    """Asks for a new label's text, or for another text for the label that was clicked."""

    name, binding, icon = "Label", "racetrack-editor.label", "label"
    tip = "Click to write on the sheet, or click a label to change its text."

    def __init__(self, options: ToolOptions, parent: QWidget) -> None:
        super().__init__(options)
        self._parent = parent

    def press(self, pointer: Pointer) -> Gesture | None:
        if pointer.right_button or pointer.double_click:
            return None
        labels, number = self.document.level.labels, self._label_at(pointer)
        if number is None:
            x, y = snapped(pointer)
            label = replace(labels[-1], text="", x=x, y=y, angle=0) if labels else Label("", x, y)
        else:
            label = labels[number]
        dialog = QInputDialog(self._parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Label")
        dialog.setLabelText("Text")
        dialog.setTextValue(label.text)
        for field in dialog.findChildren(QLineEdit):
            field.setMaxLength(MAX_LABEL_LENGTH)
        dialog.textValueSelected.connect(
            lambda text: self._write(number, replace(label, text=text.strip()))
        )
        open_dialog(dialog)
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and (number := self._label_at(pointer)) is not None:
            overlays.draw_area(painter, label_box(self.document.level.labels[number]), 0.45)

    def _label_at(self, pointer: Pointer) -> int | None:
        part = whole_part_at(self.edits, self.document.level, pointer)
        return part.number if part and part.kind == "label" else None

    def _write(self, number: int | None, label: Label) -> None:
        """Add the label, or put it in place of the one with that number. No text removes it."""
        level = self.document.level
        try:
            if number is not None:
                parts = frozenset([Part("label", number)])
                if label.text:
                    changed = self.edits.set_property(level, parts, "text", label.text)
                    self.document.commit(changed, "Change label", parts)
                else:
                    self.document.commit(self.edits.delete(level, parts), "Delete", frozenset())
            elif label.text:
                changed, parts = self.edits.add(level, "label", [label])
                self.document.commit(changed, "Add label", parts)
        except Refused as error:
            self.options.show_message(str(error))
