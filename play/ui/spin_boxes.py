"""Spin boxes that refuse a number out of range, and say so. Qt's would drop the last digit."""

import re
from typing import Any

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QToolTip

MIXED_TEXT = "Mixed"  # what a field shows if it stands for several values
_MULTIPLIER = re.compile(r"\s*[×x*]?\s*(2\^)?([0-9]{1,9})\s*")
_FIRST_POWER_SHOWN = 17  # from here on, the digits would make the field wide
_Validation = tuple[QValidator.State, str, int]


class _Extras:
    """What the two spin boxes add to Qt's. `self` is one of those."""

    # While the box shows "Mixed": the value that its arrows step from, its true minimum, and the
    # text that stands for that minimum.
    _before_mixed: tuple[float, float, str] | None = None

    _unit = ""

    def set_unit(self: Any, unit: str) -> None:
        """Show a suffix such as " m" or " squares". A plural loses its ending after 1."""
        self._unit = unit
        self.valueChanged.connect(self.update_unit)
        self.update_unit()

    def update_unit(self: Any) -> None:
        """Suit the suffix to the value. Call it after setting one with the signals blocked."""
        is_singular = self.value() == 1 and re.fullmatch(r" [a-z]{3,}s", self._unit)
        if (suffix := self._unit[:-1] if is_singular else self._unit) != self.suffix():
            self.setSuffix(suffix)

    def show_mixed(self: Any) -> None:
        """Show "Mixed" until a number is entered, or stepped to from the present one."""
        # Qt shows a text only in place of the minimum, so the range gains one step for it.
        if not self._before_mixed:
            self._before_mixed = self.value(), self.minimum(), self.specialValueText()
            self.setMinimum(self.minimum() - (1 if isinstance(self, QSpinBox) else 0.01))
            self.setSpecialValueText(MIXED_TEXT)
            self.setValue(self.minimum())

    def end_mixed(self: Any) -> None:
        if self._before_mixed:
            (_, minimum, text), self._before_mixed = self._before_mixed, None
            self.setSpecialValueText(text)
            self.setMinimum(minimum)

    def stepEnabled(self: Any) -> Any:
        if self._before_mixed:
            return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled
        return super().stepEnabled()  # type: ignore[misc]

    def stepBy(self: Any, steps: int) -> None:
        if self._before_mixed:
            start, minimum, _ = self._before_mixed
            self.setValue(max(start + steps * self.singleStep(), minimum))
        else:
            super().stepBy(steps)  # type: ignore[misc]

    def validate(self: Any, text: str, at: int) -> _Validation:
        """Return Qt's result, except that a number out of range may be typed, but not entered."""
        if text and text == self.specialValueText():  # such as "None", which stands for the minimum
            return QValidator.State.Acceptable, text, at
        number, readable = self.locale().toDouble(text.removesuffix(self.suffix()))
        if readable and not self._true_minimum() <= number <= self.maximum():
            return QValidator.State.Intermediate, text, at
        result: _Validation = super().validate(text, at)  # type: ignore[misc]
        return result

    def fixup(self: Any, text: str) -> str:
        why = f"It must be from {self._true_minimum():,.10g} to {self.maximum():,.10g}."
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), why)
        return text

    def _true_minimum(self: Any) -> float:
        return float(self._before_mixed[1] if self._before_mixed else self.minimum())


class IntSpinBox(_Extras, QSpinBox):
    """A `QSpinBox` that shows its range in a tool tip when a number is refused."""


class FloatSpinBox(_Extras, QDoubleSpinBox):
    """A `QDoubleSpinBox` that shows its range in a tool tip when a number is refused."""


class DoublingsSpinBox(QSpinBox):
    """Holds a number of doublings, and shows and reads it as a multiplier, such as "× 8" for 3."""

    def textFromValue(self, value: int) -> str:
        return f"× {2**value}" if value < _FIRST_POWER_SHOWN else f"× 2^{value}"

    def valueFromText(self, text: str) -> int:
        """A multiplier between two powers of 2 stands for the lower one."""
        if not (found := _MULTIPLIER.fullmatch(text)):
            return self.minimum() if self._is_minimum(text) else self.value()
        return int(found[2]) if found[1] else int(found[2]).bit_length() - 1

    def validate(self, text: str, at: int) -> _Validation:
        is_whole = _MULTIPLIER.fullmatch(text) or self._is_minimum(text)
        is_valid = is_whole and self.valueFromText(text) <= self.maximum()
        return QValidator.State.Acceptable if is_valid else QValidator.State.Intermediate, text, at

    def _is_minimum(self, text: str) -> bool:
        return text in (self.specialValueText(), str(self.minimum()))
