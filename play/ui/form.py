"""A form made from the typed fields of a value."""

from collections.abc import Container
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from model.core.level import Value
from model.core.options import Option, options_of
from play.ui.spin_boxes import MIXED_TEXT, FloatSpinBox, IntSpinBox

_TYPING_PAUSE_MS = 2000
_USUAL_PLACEHOLDER = "usualPlaceholder"  # a Qt property that keeps it while a line says "Mixed"


class OptionsForm(QWidget):
    """Shows a field for each option of a `Value`, and reports edits without applying them.

    An option's `extra` may hold:
    - `in_form`: False leaves the option out.
    - `unit`: a number's suffix, such as "%" or " squares".
    - `least`: the text that stands for a whole number's minimum, such as "None".
    - `lines`: the height of a text of several lines.
    - `empty`: the placeholder of a line of text.

    The command line also reads `metavar`, a flag's placeholder, and `expects`, which describes a
    valid text in a refusal.
    """

    edited = Signal(str, object)  # a field's name and its new value

    def __init__(self, leave_out: Container[str] = ()) -> None:
        super().__init__()
        self._leave_out = leave_out
        self.fields: dict[str, QWidget] = {}
        self._value: Value | None = None
        self._shown: dict[str, Any] = {}  # what each field read just after it was filled
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(4)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def show_value(self, value: Value | None, mixed: Container[str] = ()) -> None:
        """Fill in the fields, without emitting `edited`. A value of another type rebuilds them.

        The fields named in `mixed` stand for several values, and say so until they are edited.
        """
        if type(value) is not type(self._value):
            self._build(options_of(type(value)) if value else ())
        self._value = value
        for name, field in self.fields.items():
            with QSignalBlocker(field):
                _end_mixed(field)
                if _field_value(field) != getattr(value, name):
                    _set_field_value(field, getattr(value, name))
                if name in mixed:
                    _show_mixed(field)
                if isinstance(field, IntSpinBox | FloatSpinBox):
                    field.update_unit()
            self._shown[name] = _field_value(field)

    def commit_typing(self) -> None:
        """Report what is being typed, as if Enter had been pressed."""
        for name, field in list(self.fields.items()):
            if isinstance(field, QSpinBox | QDoubleSpinBox):
                field.interpretText()
            self._emit_if_edited(name)

    def _build(self, options: tuple[Option, ...]) -> None:
        self.fields, self._shown = {}, {}
        while self._rows.rowCount():
            row = self._rows.takeRow(0)
            for item in (row.labelItem, row.fieldItem):
                # Deleted later, since this may be running inside the field's own signal.
                if item and (widget := item.widget()):
                    widget.hide()
                    widget.deleteLater()
        for option in options:
            if option.name in self._leave_out or not option.extra.get("in_form", True):
                continue
            field = self.fields[option.name] = self._make_field(option)
            field.setObjectName(option.name)
            field.setAccessibleName(option.title)
            ranged = isinstance(field, QSpinBox | QDoubleSpinBox)
            tips = [
                option.description,
                option.describe_valid_values().capitalize() if ranged else "",
            ]
            field.setToolTip(". ".join(filter(None, tips)))
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)
            if isinstance(field, IntSpinBox | FloatSpinBox):
                field.setKeyboardTracking(False)  # 120 is one edit, not 1, 12 and 120
                field.set_unit(option.extra.get("unit", ""))
            if isinstance(field, QCheckBox):
                self._rows.addRow(field)
            else:
                self._rows.addRow(option.title, field)

    def _make_field(self, option: Option) -> QWidget:
        def report(*_: object) -> None:
            self._emit_if_edited(option.name)

        match option.type:
            case inspect.BoolType():
                check = QCheckBox(option.title)
                check.checkStateChanged.connect(report)
                return check
            case inspect.LiteralType(values=values):
                choice = QComboBox()
                for each in values:
                    choice.addItem(str(each).capitalize(), each)
                choice.currentIndexChanged.connect(report)
                return choice
            case inspect.IntType(ge=int(low), le=int(high)):
                whole = IntSpinBox(minimum=low, maximum=high)
                whole.setSpecialValueText(option.extra.get("least", ""))
                whole.valueChanged.connect(report)
                return whole
            case inspect.FloatType(ge=least, le=most) if least is not None and most is not None:
                number = FloatSpinBox(minimum=least, maximum=most)
                number.valueChanged.connect(report)
                return number
            case inspect.StrType() if "lines" in option.extra:
                text = QPlainTextEdit(tabChangesFocus=True)
                text.setFixedHeight(option.extra["lines"] * text.fontMetrics().height() + 12)
                # Long text is reported at each pause in typing, so that autosave has it too.
                pause = QTimer(text, singleShot=True, interval=_TYPING_PAUSE_MS)
                pause.timeout.connect(report)
                text.textChanged.connect(pause.start)
                return text
            case inspect.StrType(max_length=longest):
                line = QLineEdit(placeholderText=option.extra.get("empty", ""))
                line.setMaxLength(longest or line.maxLength())
                line.editingFinished.connect(report)
                return line
        raise TypeError(f"{option.name} cannot be shown in a form")

    def _emit_if_edited(self, name: str) -> None:
        if name in self._shown and (value := _field_value(self.fields[name])) != self._shown[name]:
            self._shown[name] = value
            if line := self.fields[name].findChild(QLineEdit):
                line.setModified(False)
            self.edited.emit(name, value)

    def _is_for_the_window(self, field: QObject, event: QEvent) -> bool:
        """Return whether a key is Undo or Redo, in a number that has no typing to take back."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(field, QAbstractSpinBox):
            return False
        assert isinstance(event, QKeyEvent)
        keys = QKeySequence.StandardKey
        line = field.findChild(QLineEdit)
        is_typing = line is not None and line.isModified()
        return (event.matches(keys.Undo) or event.matches(keys.Redo)) and not is_typing

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and isinstance(field, QPlainTextEdit):
            self._emit_if_edited(field.objectName())
        if self._is_for_the_window(field, event):
            event.ignore()
            return True
        if (
            event.type() == QEvent.Type.Wheel
            and isinstance(field, QWidget)
            and not field.hasFocus()
        ):
            event.ignore()  # scrolling the panel must not change what passes under the mouse
            return True
        return False


def _show_mixed(field: QWidget) -> None:
    match field:
        case IntSpinBox() | FloatSpinBox():
            field.show_mixed()
        case QCheckBox():
            field.setCheckState(Qt.CheckState.PartiallyChecked)
        case QComboBox():
            field.setPlaceholderText(MIXED_TEXT)
            field.setCurrentIndex(-1)
        case QLineEdit():
            field.setProperty(_USUAL_PLACEHOLDER, field.placeholderText())
            field.setPlaceholderText(MIXED_TEXT)
            field.clear()


def _end_mixed(field: QWidget) -> None:
    match field:
        case IntSpinBox() | FloatSpinBox():
            field.end_mixed()
        case QCheckBox() if field.isTristate():
            field.setCheckState(Qt.CheckState.Unchecked)
            field.setTristate(False)
        case QLineEdit() if field.placeholderText() == MIXED_TEXT:
            field.setPlaceholderText(field.property(_USUAL_PLACEHOLDER))


def _field_value(field: QWidget) -> Any:
    if isinstance(field, QCheckBox) and field.checkState() == Qt.CheckState.PartiallyChecked:
        return None
    return (
        field.currentData()
        if isinstance(field, QComboBox)
        else field.property(_user_property(field))
    )


def _set_field_value(field: QWidget, value: Any) -> None:
    if isinstance(field, QComboBox):
        field.setCurrentIndex(field.findData(value))
    else:
        field.setProperty(_user_property(field), value)
    if isinstance(field, QLineEdit):
        field.setCursorPosition(0)


def _user_property(field: QWidget) -> str:
    """Return the name of the Qt property that holds what the user enters."""
    return str(field.metaObject().userProperty().name())
