"""The dialog that scales and turns a selection by numbers."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QHBoxLayout, QWidget

from editor.tools.shapes.selection_frame import SelectionFrame
from model.core.errors import Refused
from model.geometry.scaling import FLAT, MAX_SCALE, MIN_SCALE, scale_to_size
from model.geometry.shape_edits import Parts
from play.ui.anchor_picker import AnchorPicker
from play.ui.spin_boxes import FloatSpinBox
from play.ui.widgets import dialog_buttons, label


class ReshapeDialog(QDialog):
    """Asks for a size and an angle, previews them on the canvas, and commits them when accepted.

    With nothing selected it works on the whole level. Making it raises `Refused` if it cannot work.
    """

    def __init__(self, parent: QWidget, frame: SelectionFrame) -> None:
        document, edits = frame.document, frame.edits
        edits.refuse_locked(document.level, document.selection)
        if not (parts := document.selection or edits.all_parts(document.level)):
            raise Refused("There is nothing here yet.")
        extent = edits.extent_of(document.level, parts)
        if max(extent.size) < FLAT:
            raise Refused("Select a shape, or several things, to scale or turn.")
        super().__init__(parent)
        self._frame, self._document, self._edits = frame, document, edits
        self._parts, self._extent = parts, extent
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Scale and turn" if document.selection else "Scale and turn all")
        self._factors = [1.0, 1.0]  # of the width and the height, with more digits than are shown
        self._preview_timer = QTimer(self, singleShot=True, interval=120)
        self._preview_timer.timeout.connect(self._preview)

        form = QFormLayout(self)
        self.sizes: list[FloatSpinBox] = []
        self.percents: list[FloatSpinBox] = []
        for axis, name in enumerate(("Width", "Height")):
            form.addRow(name, self._make_size_row(axis, name))
        self.keep_proportions = QCheckBox("&Keep the proportions")
        self.keep_proportions.setChecked(True)
        self.scale_widths = QCheckBox("Scale the &widths of roads too", self)
        self.scale_widths.setChecked(frame.scales_widths)
        self.scale_widths.setVisible(edits.has_widths)
        self.angle = FloatSpinBox(minimum=-360, maximum=360, decimals=1, suffix="°", singleStep=5)
        self.anchor_picker = AnchorPicker()
        self.refusal = label(bold=True, wrap=True)
        form.addRow("", self.keep_proportions)
        if edits.has_widths:
            form.addRow("", self.scale_widths)
        form.addRow("&Turn right by", self.angle)
        form.addRow("Fixed point", self.anchor_picker)
        form.addRow(self.refusal)
        form.addRow(dialog_buttons(self, "Apply"))
        self.refusal.hide()
        self.keep_proportions.toggled.connect(lambda: self._set_factor(0, self._factors[0]))
        for signal in (
            self.angle.valueChanged,
            self.anchor_picker.changed,
            self.scale_widths.toggled,
        ):
            signal.connect(lambda: self._preview_timer.start())
        document.level_changed.connect(self.close)  # also if its file is reloaded meanwhile
        first = self.percents[0 if self.percents[0].isEnabled() else 1]
        first.setFocus()
        first.selectAll()

    def accept(self) -> None:
        before, selection = self._document.level, self._document.selection
        try:
            level, parts = self._reshaped()
            self._document.commit(level, "Scale and turn", selection and parts)
        except Refused as error:
            self._show_refusal(str(error))
            return
        super().accept()
        self._frame.reshaped.emit(before)

    def done(self, result: int) -> None:
        self._preview_timer.stop()
        self._document.preview(None)
        super().done(result)

    def _make_size_row(self, axis: int, name: str) -> QHBoxLayout:
        old, row = self._extent.size[axis], QHBoxLayout()
        for boxes, whole, unit in (
            (self.sizes, old, f" {self._edits.unit}"),
            (self.percents, 100, "%"),
        ):
            box = FloatSpinBox(decimals=1, suffix=unit)
            box.setEnabled(old >= FLAT)
            box.setRange(whole * MIN_SCALE, whole * MAX_SCALE)
            box.setValue(whole)
            box.setAccessibleName(f"{name} in {unit.strip()}")
            box.valueChanged.connect(partial(self._typed, axis, whole, box))
            boxes.append(box)
            row.addWidget(box)
        return row

    def _typed(self, axis: int, whole: float, box: FloatSpinBox, value: float) -> None:
        self._set_factor(axis, value / whole, but=box)

    def _set_factor(self, axis: int, factor: float, but: FloatSpinBox | None = None) -> None:
        """Set an axis's factor, or both in proportion, and show that in every field `but` one."""
        for each in (0, 1) if self.keep_proportions.isChecked() else (axis,):
            self._factors[each] = factor
            for box, whole in (
                (self.sizes[each], self._extent.size[each]),
                (self.percents[each], 100),
            ):
                if box is not but:
                    with QSignalBlocker(box):
                        box.setValue(whole * factor)
        self._preview_timer.start()

    def _reshaped(self) -> tuple[Any, Parts]:
        level, parts, anchor = self._document.level, self._parts, self.anchor_picker.anchor
        if self._factors != [1, 1]:
            (width, height), (across, down) = self._extent.size, self._factors
            scaled = scale_to_size(
                self._edits,
                level,
                parts,
                (width * across, height * down),
                anchor,
                keep_proportions=across == down,
                scales_widths=self.scale_widths.isChecked(),
            )
            level, parts = scaled.level, scaled.parts
        if self.angle.value() % 360:
            return self._edits.turn(level, parts, self.angle.value(), self._extent.at(anchor))
        return level, parts

    def _preview(self) -> None:
        try:
            level, parts = self._reshaped()
        except Refused as error:
            self._show_refusal(str(error))
        else:
            self._show_refusal("")
            self._document.preview(level, self._document.selection and parts)

    def _show_refusal(self, text: str) -> None:
        self.refusal.setText(text)
        self.refusal.setVisible(bool(text))
