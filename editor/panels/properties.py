"""The Properties panel."""

from typing import Any

from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from editor.workbench import Workbench
from model.options import with_option
from play.form import Form
from play.widgets import label


class Properties(QScrollArea):
    """Forms for the options of the selection and of the level. A change is an undo step."""

    def __init__(self, level_editor: Workbench[Any]) -> None:
        super().__init__(widgetResizable=True)
        self._bench = level_editor
        self.heading, self.part, self.level = label(bold=True), Form(), Form()
        inside = QWidget()
        layout = QVBoxLayout(inside)
        layout.setContentsMargins(10, 6, 10, 6)
        for widget in (self.heading, self.part, label("Level", bold=True), self.level):
            layout.addWidget(widget)
        layout.addStretch()
        self.setWidget(inside)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.part.edited.connect(self._set_on_selection)
        self.level.edited.connect(self._set_on_level)
        level_editor.document.selected.connect(self._refresh)
        self._refresh()

    def flush(self) -> None:
        """Apply what is still being typed in either form."""
        self.part.flush()
        self.level.flush()

    def _refresh(self) -> None:
        heading, part = self._bench.inspected() or ("", None)
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        self.part.setVisible(part is not None)
        self.part.show_value(part)
        self.level.show_value(self._bench.document.level)

    def _set_on_selection(self, name: str, value: Any) -> None:
        level_editor, merge_key = self._bench, (name, self._bench.document.selection)
        level_editor.edit(
            _text(self.part, name), lambda: level_editor.with_inspected(name, value), merge_key
        )
        self._refresh()

    def _set_on_level(self, name: str, value: Any) -> None:
        level_editor = self._bench
        is_number = type(value) in (int, float)
        level_editor.edit(
            _text(self.level, name),
            lambda: with_option(level_editor.document.level, name, value),
            name if is_number else None,  # a spin box's quick steps merge into one undo step
        )
        self._refresh()


def _text(form: Form, name: str) -> str:
    """Return the name of the undo step that changes this field."""
    return f"Change {form.fields[name].accessibleName().lower()}"
