"""Number fields that refuse what is out of range, and say so. Qt's would drop the last digit."""

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QToolTip

_Verdict = tuple[QValidator.State, str, int]


def _judged(box: QSpinBox | QDoubleSpinBox, verdict: _Verdict, text: str, at: int) -> _Verdict:
    if text and text == box.specialValueText():  # such as "None", which stands for the minimum
        return QValidator.State.Acceptable, text, at
    number, readable = box.locale().toDouble(text)
    if readable and not box.minimum() <= number <= box.maximum():
        return QValidator.State.Intermediate, text, at
    return verdict


def _refuse(box: QSpinBox | QDoubleSpinBox) -> None:
    why = f"It must be from {box.minimum():,.10g} to {box.maximum():,.10g}."
    QToolTip.showText(box.mapToGlobal(box.rect().bottomLeft()), why)


class WholeBox(QSpinBox):
    def validate(self, text: str, at: int) -> _Verdict:
        return _judged(self, super().validate(text, at), text, at)

    def fixup(self, text: str) -> str:
        _refuse(self)
        return text


class NumberBox(QDoubleSpinBox):
    def validate(self, text: str, at: int) -> _Verdict:
        return _judged(self, super().validate(text, at), text, at)

    def fixup(self, text: str) -> str:
        _refuse(self)
        return text
