"""The dialog for a target's custom properties, which exports hand on to a game engine."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableWidget,
    QVBoxLayout,
    QWidget,
)

from model.core.errors import Refused, as_sentence, one_line
from model.games.park.level import MAX_PROPERTIES, Property, PropertyValue, Target
from play.ui.widgets import dialog_buttons, label

_TYPES: dict[str, type] = {"Text": str, "Whole number": int, "Number": float, "True or false": bool}
_MAX_WHOLE_NUMBER = 2**31 - 1  # what Tiled and most engines hold


def parse_value(name: str, kind: type, text: str) -> PropertyValue:
    """Return what was typed for a property as its type, or refuse it."""
    if kind is str:
        return text
    if kind is bool:
        if (word := text.strip().lower()) not in ("true", "false"):
            raise Refused(f"“{name}” must be true or false")
        return word == "true"
    try:
        number: float = kind(text)
    except ValueError:
        number = math.nan
    if kind is int and abs(number) > _MAX_WHOLE_NUMBER:
        raise Refused(f"“{name}” can be {_MAX_WHOLE_NUMBER:,} at most, either way from zero")
    if not math.isfinite(number):
        example = "a whole number, such as 3" if kind is int else "a number, such as 2.5"
        raise Refused(f"“{name}” must be {example}")
    return number


class CustomPropertiesDialog(QDialog):
    """Edits a list of names, types and values. Once it is accepted, `properties` has them."""

    def __init__(self, parent: QWidget, target: Target) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Custom properties of {one_line(target.name)}")
        self._target, self.properties = target, target.properties
        self.rows: list[tuple[QLineEdit, QComboBox, QLineEdit]] = []
        self._table = QTableWidget(0, 3)
        self._table.setTabKeyNavigation(False)
        self._table.setHorizontalHeaderLabels(["Name", "Type", "Value"])
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.verticalHeader().hide()
        self._table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._add_button = QPushButton("Add a Property", autoDefault=False)
        self._add_button.clicked.connect(lambda: self._add_row(("", "")))
        self.note = label("Exports for an engine have them. Clear a name to remove one.", wrap=True)
        buttons = QHBoxLayout()
        buttons.addWidget(self._add_button)
        buttons.addWidget(dialog_buttons(self, "OK"), 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self._table, 1)
        layout.addWidget(self.note)
        layout.addLayout(buttons)
        self.resize(520, 320)
        for each in target.properties or [("", "")]:
            self._add_row(each)

    def _add_row(self, row: Property) -> None:
        name, kind, value = QLineEdit(row[0], maxLength=60), QComboBox(), QLineEdit(maxLength=1000)
        kind.addItems(list(_TYPES))
        kind.setCurrentIndex(list(_TYPES.values()).index(type(row[1])))
        value.setText(row[1] if isinstance(row[1], str) else str(row[1]).lower())
        self._table.insertRow(len(self.rows))
        for column, (title, widget) in enumerate(
            {"Name": name, "Type": kind, "Value": value}.items()
        ):
            widget.setAccessibleName(title)
            self._table.setCellWidget(len(self.rows), column, widget)
        self.rows.append((name, kind, value))
        self._add_button.setEnabled(len(self.rows) < MAX_PROPERTIES)
        self._table.scrollToBottom()
        name.setFocus()

    def accept(self) -> None:
        try:
            self.properties = tuple(
                (title, parse_value(title, _TYPES[kind.currentText()], value.text()))
                for name, kind, value in self.rows
                if (title := name.text().strip())
            )
            replace(self._target, properties=self.properties)  # which checks the names
        except (Refused, ValueError) as error:
            self.note.setText(as_sentence(str(error)))
            return
        super().accept()
