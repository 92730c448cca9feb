"""The options of the selection and of the level."""

from typing import Any

from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from editor.workbench import Workbench
from model.options import with_option
from play.form import Form
from play.widgets import label


class Properties(QScrollArea):
    def __init__(self, bench: Workbench[Any]) -> None:
        super().__init__(widgetResizable=True)
        self._bench = bench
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
        bench.document.selected.connect(self._refresh)
        self._refresh()

    def flush(self) -> None:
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
        bench, repeats = self._bench, (name, self._bench.document.selection)
        bench.edit(_text(self.part, name), lambda: bench.with_inspected(name, value), repeats)
        self._refresh()

    def _set_on_level(self, name: str, value: Any) -> None:
        bench = self._bench
        spun = type(value) in (int, float)
        bench.edit(
            _text(self.level, name),
            lambda: with_option(bench.document.level, name, value),
            name if spun else None,
        )
        self._refresh()


def _text(form: Form, name: str) -> str:
    return f"Change {form.fields[name].accessibleName().lower()}"
