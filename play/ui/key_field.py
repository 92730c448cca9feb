"""A field that shows one key combination, and takes the next that is pressed in it."""

from PySide6.QtCore import QEvent, QKeyCombination, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from play.keys.layouts import without
from play.keys.shortcuts import native_name

_KEY, _MODIFIER = Qt.Key, Qt.KeyboardModifier
_HELD_KEYS = {_KEY.Key_Shift, _KEY.Key_Control, _KEY.Key_Alt, _KEY.Key_Meta, _KEY.Key_AltGr}
_NO_KEYS = {*_HELD_KEYS, _KEY.Key_CapsLock, _KEY.Key_NumLock, _KEY.Key_unknown, 0}
_FIRST_SPECIAL_KEY = _KEY.Key_Escape  # the keys before it are characters


class KeyField(QLineEdit):
    """Qt's `QKeySequenceEdit` would forget its key when Shift alone is pressed."""

    key_pressed = Signal(str)  # as portable text. The field changes only by `show_key`

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(name)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._key = ""

    def show_key(self, key: str) -> None:
        self._key, is_waiting = key, self.hasFocus()
        self.setText("" if is_waiting else native_name(key))
        self.setPlaceholderText("Press a key…" if is_waiting else "none")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.show_key(self._key)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_key(self._key)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # so that the key is taken, and its command is not run
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        if key in _NO_KEYS or event.isAutoRepeat():
            return
        held = without(held, _MODIFIER.KeypadModifier | _MODIFIER.GroupSwitchModifier)
        if _KEY.Key_Space < key < _FIRST_SPECIAL_KEY and not chr(key).isalpha():
            held = without(held, _MODIFIER.ShiftModifier)  # it made the character, as ? from /
        self.key_pressed.emit(QKeySequence(QKeyCombination(held, _KEY(key))).toString())
