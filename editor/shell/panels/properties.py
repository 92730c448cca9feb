"""The Properties panel."""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from editor.tools.level_editor import LevelEditor
from play.ui.form import OptionsForm
from play.ui.widgets import label, scaled_font

_DRAG_REFRESH_MS = 100  # the form follows a drag this often, to spare the drag's frames
_MOST_FOLLOWED_PARTS = 500  # with more selected, it waits for the end of the drag


class _CommandButton(QPushButton):
    """A button for a command, which is there only while the command is enabled."""

    def __init__(self, command: QAction) -> None:
        super().__init__(command.text())
        self.setToolTip(command.toolTip())
        self.clicked.connect(command.trigger)
        command.enabledChanged.connect(self.setVisible)
        if not command.isEnabled():
            self.hide()


class _HelpLine(QLabel):
    """Says what the option under the mouse does. Its height is fixed, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__("Point at an option to read what it does.", wordWrap=True)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(scaled_font(self.font(), 0.9))
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.setContentsMargins(10, 0, 6, 0)
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)


class PropertiesPanel(QWidget):
    """Forms for the options of the selection and of the level. A change is an undo step."""

    def __init__(self, level_editor: LevelEditor[Any]) -> None:
        super().__init__()
        self._level_editor = level_editor
        self.heading = label(bold=True)
        self.selection_form = OptionsForm()
        self.level_form = OptionsForm()
        inside = QWidget()
        layout = QVBoxLayout(inside)
        layout.setContentsMargins(10, 6, 10, 6)
        for widget in (
            self.heading,
            self.selection_form,
            *map(_CommandButton, level_editor.selection_commands),
            label("Level", bold=True),
            self.level_form,
        ):
            layout.addWidget(widget)
        layout.addStretch()
        self.scroll_area, self.help_label = QScrollArea(widgetResizable=True), _HelpLine()
        self.scroll_area.setWidget(inside)
        self.scroll_area.setFrameShape(QFrame.Shape.NoFrame)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addWidget(self.scroll_area, 1)
        outer.addWidget(self.help_label)
        for form in (self.selection_form, self.level_form):
            form.help_wanted.connect(self.help_label.setText)
        self.selection_form.edited.connect(self._set_on_selection)
        self.level_form.edited.connect(self._set_on_level)
        self._drag_timer = QTimer(self, singleShot=True, interval=_DRAG_REFRESH_MS)
        self._drag_timer.timeout.connect(self._catch_up)
        level_editor.document.shown_changed.connect(self._follow_drag)
        level_editor.canvas.gesture_changed.connect(self._on_gesture_changed)
        level_editor.document.selection_changed.connect(self._refresh)
        self._refresh()

    def flush(self) -> None:
        """Apply what is still being typed in either form."""
        self.selection_form.commit_typing()
        self.level_form.commit_typing()

    def _refresh(self) -> None:
        if self._level_editor.canvas.gesture:  # as when a box is dragged round more and more
            self._follow_drag()
        else:
            self._show_selection()
        document = self._level_editor.document
        self.level_form.show_value(document.level)
        self.level_form.hide_fields(document.edits.unused_options(document.level))

    def _follow_drag(self) -> None:
        if not self._drag_timer.isActive():
            self._drag_timer.start()

    def _catch_up(self) -> None:
        level_editor = self._level_editor
        if (
            level_editor.canvas.gesture
            and len(level_editor.document.selection) > _MOST_FOLLOWED_PARTS
        ):
            self._drag_timer.start()
        else:
            self._show_selection()

    def _on_gesture_changed(self) -> None:
        if self._drag_timer.isActive() and not self._level_editor.canvas.gesture:
            self._show_selection()

    def _show_selection(self) -> None:
        self._drag_timer.stop()
        document = self._level_editor.document
        level, selection, edits = document.shown, document.shown_selection, document.edits
        heading, part = edits.properties(level, selection) or ("", None)
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        self.selection_form.setVisible(part is not None)
        self.selection_form.show_value(part, edits.mixed_properties(level, selection))

    def _set_on_selection(self, name: str, value: Any) -> None:
        level_editor = self._level_editor
        level_editor.edit_selection(
            _undo_text(self.selection_form, name),
            level_editor.edits.set_property,
            name,
            value,
            merge_key=(name, level_editor.document.selection),
        )
        self._refresh()

    def _set_on_level(self, name: str, value: Any) -> None:
        self._level_editor.set_level_option(name, value, _undo_text(self.level_form, name))
        self._refresh()


def _undo_text(form: OptionsForm, name: str) -> str:
    """Return the name of the undo step that changes this field."""
    return f"Change {form.fields[name].accessibleName().lower()}"
