"""Labels, actions and dialogs that every window uses. None takes users' text for markup."""

import html
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QFont,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QSizePolicy,
    QWidget,
    QWidgetAction,
)

from model.core.errors import Refused
from model.core.progress import Progress
from model.files.disk import safe_file_stem
from model.files.outputs import check_outputs
from play.app.application import APP_NAME, settings
from play.audio.playback import is_muted, set_muted
from play.keys.keymap import keymap
from play.keys.shortcuts import bind
from play.ui.icons import icon
from play.ui.theme import THEMES, appearance

Answer = QMessageBox.StandardButton


def label(
    text: str = "", size: float = 1.0, bold: bool = False, faint: bool = False, wrap: bool = False
) -> QLabel:
    """Return a plain-text label. `size` scales the font; `faint` is for secondary text."""
    result = QLabel(text)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    result.setFont(scaled_font(result.font(), size, bold))
    if faint:
        result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return result


class ElidedLabel(QLabel):
    """One line of plain text, which ends in "…" when it is short of room."""

    def __init__(
        self, text: str = "", size: float = 1.0, bold: bool = False, faint: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(scaled_font(self.font(), size, bold))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if faint:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def scaled_font(font: QFont, size: float = 1.0, bold: bool = False) -> QFont:
    """Return a copy of a font, scaled by `size` and with the given weight."""
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(bold)
    return font


def escape_tooltip(text: str) -> str:
    """Escape text for a tool tip, which has no plain-text mode."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def escape_mnemonics(text: str) -> str:
    """Escape text for a tab, button or menu entry, where & would mark a key."""
    return text.replace("&", "&&")


def add_action(
    owner: QWidget,
    text: str,
    run: Callable[[], object],
    binding: str = "",
    icon_name: str = "",
    checked: bool | None = None,
) -> QAction:
    """Add an action to `owner` and return it. Giving `checked` makes it checkable.

    `binding` names a command in `resources/keys/`. Its keys work while the owner is on show.
    """
    action = QAction(text, owner)
    # Or macOS would guess from the text, and take a tool called Exit for Quit.
    action.setMenuRole(QAction.MenuRole.NoRole)
    if binding:
        bind(action, binding)
    if icon_name:
        action.setIcon(icon(icon_name))
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def add_canvas_key(canvas: QWidget, binding: str, run: Callable[[], object]) -> QAction:
    """Add a move's key, which works while a canvas has the focus and does not repeat when held.

    Unlike a key event, an action also finds its key on a keyboard without Latin letters.
    """
    action = add_action(canvas, keymap().bindings[binding].title, run, binding)
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.setAutoRepeat(False)
    return action


def labelled_widget_action(owner: QWidget, text: str, widget: QWidget) -> QWidgetAction:
    """Return an action that puts a widget, after a label, on a tool bar."""
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(4, 0, 8, 0)
    if text:
        row.addWidget(label(text))
    row.addWidget(widget)
    action = QWidgetAction(owner)
    action.setDefaultWidget(holder)
    return action


def add_appearance_actions(menu: QMenu) -> None:
    """Add the Theme submenu and Reduce Motion to a menu."""
    themes = menu.addMenu("&Theme")
    group = QActionGroup(menu)
    for theme in THEMES:
        action = group.addAction(theme.title())
        action.setCheckable(True)
        action.setChecked(theme == appearance().theme_name)
        action.triggered.connect(lambda _=False, theme=theme: appearance().set_theme(theme))
    themes.addActions(group.actions())
    reduce_motion = menu.addAction("Reduce &Motion")
    reduce_motion.setMenuRole(QAction.MenuRole.NoRole)
    reduce_motion.setCheckable(True)
    reduce_motion.setChecked(appearance().reduce_motion)
    reduce_motion.toggled.connect(appearance().set_reduce_motion)


def add_mute_action(owner: QWidget) -> QAction:
    def show() -> None:
        set_muted(action.isChecked())
        action.setIcon(icon("mute" if is_muted() else "sound"))

    action = add_action(
        owner, "Mute", show, "match.mute", "mute" if is_muted() else "sound", is_muted()
    )
    action.setPriority(QAction.Priority.LowPriority)  # no caption: the icon is enough
    return action


def dialog_buttons(dialog: QDialog, accept: str, reject: str = "Cancel") -> QDialogButtonBox:
    """Return buttons with these texts, connected to the dialog. Enter presses `accept`.

    An empty `reject` leaves that button out.
    """
    # The box needs its parent from the start, or the dialog never learns its default button.
    buttons, role = QDialogButtonBox(dialog), QDialogButtonBox.ButtonRole
    buttons.addButton(accept, role.AcceptRole).setDefault(True)
    if reject:
        buttons.addButton(reject, role.RejectRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def max_window_size(window: QWidget) -> QSize:
    """Return the largest size at which a window fits its screen, with its frame and title bar."""
    return window.screen().availableSize() - QSize(8, 30)


def open_dialog(dialog: QDialog) -> None:
    """Open a dialog at the size that it asks for, or smaller if the screen is."""
    was_resized = dialog.testAttribute(Qt.WidgetAttribute.WA_Resized)
    dialog.resize(
        (dialog.size() if was_resized else dialog.sizeHint()).boundedTo(max_window_size(dialog))
    )
    dialog.open()


def _message_box(parent: QWidget | None, text: str, kind: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(kind, APP_NAME, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def show_error(parent: QWidget, error: Exception | str) -> None:
    """Open a warning box, and return without waiting for it to be closed."""
    show_message(parent, str(error), QMessageBox.Icon.Warning)


def show_error_and_wait(text: str) -> None:
    """Show a warning box that belongs to no window, until it is closed."""
    _message_box(None, text, QMessageBox.Icon.Warning).exec()


@contextmanager
def showing_errors(parent: QWidget) -> Iterator[None]:
    """Show a `Refused` that the block raises in a warning box."""
    try:
        yield
    except Refused as error:
        show_error(parent, error)


def show_message(
    parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Information
) -> None:
    """Open a box with the text, and return without waiting for it to be closed."""
    box = _message_box(parent, text, icon)
    box.addButton("OK", QMessageBox.ButtonRole.RejectRole)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def confirm(parent: QWidget, question: str, yes: str) -> bool:
    """Ask whether to go ahead, with a button that reads `yes` and with Cancel."""
    return ask_question(parent, question, yes) == Answer.Yes


def ask_question(
    parent: QWidget, question: str, yes: str, no: str = "", cancel: str = "Cancel"
) -> Answer:
    """Ask a question with buttons of these captions. Return `Answer.Yes`, `No` or `Cancel`.

    Enter gives Yes, and Esc gives Cancel. An empty `no` leaves that button out.
    """
    box, role = _message_box(parent, question, QMessageBox.Icon.Question), QMessageBox.ButtonRole
    # These roles, unlike those of Qt's Yes and No, order the buttons like Save, Discard and Cancel.
    yes_button = box.addButton(yes, role.AcceptRole)
    no_button = box.addButton(no, role.DestructiveRole) if no else None
    box.setDefaultButton(yes_button)
    box.setEscapeButton(box.addButton(cancel, role.RejectRole))
    box.exec()
    box.deleteLater()
    if box.clickedButton() is yes_button:
        return Answer.Yes
    return Answer.No if no_button and box.clickedButton() is no_button else Answer.Cancel


def ask_choice(
    parent: QWidget, question: str, answers: Sequence[str], is_irreversible: bool = False
) -> int | None:
    """Ask for one of several equal answers. Return its index, or None for Cancel.

    Enter gives the first answer, or Cancel if the choice `is_irreversible`.
    """
    box, role = _message_box(parent, question, QMessageBox.Icon.Question), QMessageBox.ButtonRole
    buttons = [box.addButton(escape_mnemonics(answer), role.ActionRole) for answer in answers]
    cancel = box.addButton("Cancel", role.RejectRole)
    box.setDefaultButton(cancel if is_irreversible else buttons[0])
    box.setEscapeButton(cancel)
    box.exec()
    box.deleteLater()
    return next((n for n, button in enumerate(buttons) if button is box.clickedButton()), None)


class _Cancelled(Exception):
    pass


@contextmanager
def progress_dialog(parent: QWidget, text: str, steps: int) -> Iterator[Progress]:
    """Show a progress dialog for slow work that must stay on the window's thread, like painting.

    The block calls what is yielded with the number of steps done. Cancel skips the rest of it.
    """
    dialog = QProgressDialog(text, "Cancel", 0, steps + 1, parent, minimumDuration=400)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)

    def progress(done: int) -> None:
        dialog.setValue(min(done, steps))
        if dialog.wasCanceled():
            raise _Cancelled

    try:
        with suppress(_Cancelled):
            yield progress
    finally:
        dialog.reset()
        dialog.deleteLater()


def _file_dialog(parent: QWidget, title: str, kinds: dict[str, Sequence[str]]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(settings().value("files/folder", "")))
    dialog.setNameFilters(
        [f"{name} ({' '.join('*' + end for end in ends)})" for name, ends in kinds.items()]
    )
    return dialog


def _run_file_dialog(dialog: QFileDialog) -> list[Path]:
    """Run a file dialog, remember its folder, and return the chosen paths."""
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings().setValue("files/folder", str(paths[0].parent))
    return paths


def ask_open_paths(parent: QWidget, title: str, kinds: dict[str, Sequence[str]]) -> list[Path]:
    """Ask for existing files. `kinds` maps the name of each filter to its suffixes."""
    dialog = _file_dialog(parent, title, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _run_file_dialog(dialog)


def ask_save_path(
    parent: QWidget, title: str, kinds: dict[str, Sequence[str]], name: str, file_kind: str = ""
) -> Path | None:
    """Ask where to save. Return a writable path with a suffix from `kinds`, or None.

    `kinds` maps the name of each filter to its suffixes. `name` is any text, from which a file name
    is suggested. `file_kind` is for `check_outputs`, where the suffix does not tell the kind.
    """
    dialog = _file_dialog(parent, title, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffixes = [ends[0] for ends in kinds.values()]
    by_filter = dict(zip(dialog.nameFilters(), suffixes, strict=True))
    dialog.setDefaultSuffix(suffixes[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(by_filter[chosen]))
    dialog.selectFile(safe_file_stem(name))
    path = next(iter(_run_file_dialog(dialog)), None)
    # A dot in the name is not an extension.
    if path and all(suffixes) and path.suffix.lower() not in suffixes:
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        question = f"{path.name} exists already. Replace it?"
        if path.exists() and not confirm(parent, question, "Replace"):
            return None
    try:
        check_outputs([(path, file_kind or path.suffix.lower())] if path and all(suffixes) else [])
    except Refused as error:
        show_error(parent, error)
        return None
    return path
