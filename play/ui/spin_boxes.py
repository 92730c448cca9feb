"""Spin boxes that refuse a number out of range, and say so. Qt's would drop the last digit."""

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QToolTip

_Validation = tuple[QValidator.State, str, int]


def _validate(
    box: QSpinBox | QDoubleSpinBox, qt_result: _Validation, text: str, position: int
) -> _Validation:
    """Return Qt's result, except that a number out of range may be typed, but not entered."""
    if text and text == box.specialValueText():  # such as "None", which stands for the minimum
        return QValidator.State.Acceptable, text, position
    number, readable = box.locale().toDouble(text.removesuffix(box.suffix()))
    if readable and not box.minimum() <= number <= box.maximum():
        return QValidator.State.Intermediate, text, position
    return qt_result


def _show_range_tip(box: QSpinBox | QDoubleSpinBox) -> None:
    why = f"It must be from {box.minimum():,.10g} to {box.maximum():,.10g}."
    QToolTip.showText(box.mapToGlobal(box.rect().bottomLeft()), why)


class IntSpinBox(QSpinBox):
    """A `QSpinBox` that shows its range in a tool tip when a number is refused."""

    def validate(self, text: str, at: int) -> _Validation:
        return _validate(self, super().validate(text, at), text, at)

    def fixup(self, text: str) -> str:
        _show_range_tip(self)
        return text


class FloatSpinBox(QDoubleSpinBox):
    """A `QDoubleSpinBox` that shows its range in a tool tip when a number is refused."""

    def validate(self, text: str, at: int) -> _Validation:
        return _validate(self, super().validate(text, at), text, at)

    def fixup(self, text: str) -> str:
        _show_range_tip(self)
        return text
