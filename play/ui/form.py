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
from play.ui.spin_boxes import MIXED_TEXT, DoublingsSpinBox, FloatSpinBox, IntSpinBox
from play.ui.widgets import label

_TYPING_PAUSE_MS = 2000
_BY_MINIMUM_LENGTH = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
_USUAL_PLACEHOLDER = "usualPlaceholder"  # a Qt property that keeps it while a line says "Mixed"


class OptionsForm(QWidget):
    """Shows a field for each option of a `Value`, and reports edits without applying them.

    An option's `extra` may hold:
    - `in_form`: False leaves the option out.
    - `unit`: a number's suffix, such as "%" or " squares".
    - `least`: the text that stands for a whole number's minimum, such as "None".
    - `as_doublings`: True shows a whole number as the multiplier that so many doublings make.
    - `labels`: the words for each of the choices, where their own will not do.
    - `group`: a heading, under which the form gathers all the options that name it.
    - `lines`: the height of a text of several lines.
    - `empty`: the placeholder of a line of text.

    The command line also reads `metavar`, a flag's placeholder, and `expects`, which describes a
    valid text in a refusal.
    """

    edited = Signal(str, object)  # a field's name and its new value
    help_wanted = Signal(str)  # a line about the field that the mouse or the focus has come to

    def __init__(self, leave_out: Container[str] = ()) -> None:
        super().__init__()
        self._leave_out = leave_out
        self.fields: dict[str, QWidget] = {}
        self._groups: dict[QWidget, list[str]] = {}  # each heading, with its fields' names
        self._help_lines: dict[QObject, str] = {}  # by field, and by its label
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

    def hide_fields(self, names: Container[str]) -> None:
        """Hide these fields and show all others. A heading goes with the last of its fields."""
        for name, field in self.fields.items():
            self._rows.setRowVisible(field, name not in names)
        for heading, members in self._groups.items():
            self._rows.setRowVisible(heading, any(name not in names for name in members))

    def commit_typing(self) -> None:
        """Report what is being typed, as if Enter had been pressed."""
        for name, field in list(self.fields.items()):
            if isinstance(field, QSpinBox | QDoubleSpinBox):
                field.interpretText()
            self._emit_if_edited(name)

    def _build(self, options: tuple[Option, ...]) -> None:
        self.fields, self._shown, self._groups, self._help_lines = {}, {}, {}, {}
        while self._rows.rowCount():
            row = self._rows.takeRow(0)
            for item in (row.labelItem, row.fieldItem):
                # Deleted later, since this may be running inside the field's own signal.
                if item and (widget := item.widget()):
                    widget.hide()
                    widget.deleteLater()
        groups: dict[str, list[Option]] = {"": []}
        for option in options:
            if option.name not in self._leave_out and option.extra.get("in_form", True):
                groups.setdefault(option.extra.get("group", ""), []).append(option)
        for title, members in groups.items():
            if title:
                self._rows.addRow(heading := label(title, bold=True))
                heading.setContentsMargins(0, 6, 0, 0)
                self._groups[heading] = [option.name for option in members]
            for option in members:
                self._add_row(option)

    def _add_row(self, option: Option) -> None:
        field = self.fields[option.name] = self._make_field(option)
        field.setObjectName(option.name)
        field.setAccessibleName(option.title)
        is_ranged = isinstance(field, IntSpinBox | FloatSpinBox)
        tips = [
            option.description,
            option.describe_valid_values().capitalize() if is_ranged else "",
        ]
        field.setToolTip(". ".join(filter(None, tips)))
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if isinstance(field, QAbstractSpinBox):
            field.setKeyboardTracking(False)  # 120 is one edit, not 1, 12 and 120
        if isinstance(field, QCheckBox):
            self._rows.addRow(field)
        else:
            self._rows.addRow(option.title, field)
        for widget in filter(None, (field, self._rows.labelForField(field))):
            widget.installEventFilter(self)
            self._help_lines[widget] = option.description and f"{option.description}."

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
                if "labels" in option.extra:  # a long one must not widen the form
                    choice.setSizeAdjustPolicy(_BY_MINIMUM_LENGTH)
                    choice.setMinimumContentsLength(10)
                for each in values:
                    choice.addItem(
                        option.extra.get("labels", {}).get(each, str(each).capitalize()), each
                    )
                choice.currentIndexChanged.connect(report)
                return choice
            case inspect.IntType():
                whole = number_box(option)
                whole.valueChanged.connect(report)
                return whole
            case inspect.FloatType(ge=least, le=most) if least is not None and most is not None:
                number = FloatSpinBox(minimum=least, maximum=most)
                number.set_unit(option.extra.get("unit", ""))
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
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.help_wanted.emit(self._help_lines.get(field, ""))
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


def number_box(option: Option) -> QSpinBox:
    """Return a spin box for a whole-number option."""
    assert isinstance(option.type, inspect.IntType)
    low, high = option.type.ge, option.type.le
    assert low is not None and high is not None
    box = (DoublingsSpinBox if option.extra.get("as_doublings") else IntSpinBox)()
    box.setRange(low, high)
    box.setMinimumWidth(7 * box.fontMetrics().height())  # a huge maximum must not widen a form
    box.setSpecialValueText(option.extra.get("least", ""))
    if isinstance(box, IntSpinBox):
        box.set_unit(option.extra.get("unit", ""))
    return box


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
