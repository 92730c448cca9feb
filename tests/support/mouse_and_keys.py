"""Drives windows as a user does: real mouse and key events, and answers to dialogs."""

from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox
from shiboken6 import isValid

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton
NONE, SHIFT, CTRL = Qt.NoModifier, Qt.ShiftModifier, Qt.ControlModifier
SOLVER_TIMEOUT_MS = 60_000  # ms to wait for the solver, which a new machine has yet to compile


def show_window(qtbot, window):
    """Show the window at 1280 by 800, wait until it is active, and return it."""
    window.resize(1280, 800)
    window.show()
    activate(qtbot, window)
    return window


def activate(qtbot, window):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)


def press_keys(*sequences):
    """Press each key combination, such as "Ctrl+Z", on the widget that has the focus."""
    for sequence in sequences:
        combination = QKeySequence(sequence)[0]
        target = QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


def type_into(field, text, then="Return"):
    """Replace a field's text by typing, and press the key `then` unless it is None."""
    field.setFocus()
    press_keys("Ctrl+A")
    QTest.keyClicks(field, text)
    if then:
        press_keys(then)


def click(widget, at=None):
    QTest.mouseClick(widget, LEFT, NONE, at or widget.rect().center())


def click_row(view, row):
    view.scrollTo(view.model().index(row, 0))
    click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())


def press_button(parent, text):
    """Click the visible button that has this text."""
    buttons = parent.findChildren(QAbstractButton)
    click(next(b for b in buttons if b.isVisible() and b.text().replace("&", "").strip() == text))


def drop_file(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(300, 300), Qt.CopyAction, data, LEFT, NONE))


class Mouse:
    """Sends mouse events to a canvas, at scene coordinates. `held` is the modifier keys."""

    def __init__(self, canvas):
        self.canvas = canvas

    def pixel(self, position):
        """Return the pixel of the canvas's viewport that shows a position."""
        return self.canvas.mapFromScene(QPointF(*position))

    def move(self, *positions, held=NONE):
        for position in positions:
            self._send(QTest.MouseMove, Qt.NoButton, held, position)

    def press(self, position, button=LEFT, held=NONE):
        self.move(position, held=held)
        self._send(QTest.MousePress, button, held, position)

    def release(self, position, button=LEFT, held=NONE):
        self._send(QTest.MouseRelease, button, held, position)

    def click(self, *positions, button=LEFT, held=NONE):
        for position in positions:
            self.press(position, button, held)
            self.release(position, button, held)

    def double_click(self, position):
        self.move(position)
        self._send(QTest.MouseDClick, LEFT, NONE, position)

    def drag(self, *positions, button=LEFT, held=NONE):
        self.press(positions[0], button, held)
        self.move(*positions[1:], held=held)
        self.release(positions[-1], button, held)

    def wheel(self, position, notches, held=NONE):
        at = QPointF(self.pixel(position))
        event = QWheelEvent(
            at, at, QPoint(), QPoint(0, 120 * notches), Qt.NoButton, held, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas.viewport(), event)

    def _send(self, action, button, held, position):
        # Through the window, so that Qt routes it and keeps track of buttons as it really does.
        window = self.canvas.window()
        at = self.canvas.viewport().mapTo(window, self.pixel(position))
        QTest.mouseEvent(action, window.windowHandle(), button, held, at)


@contextmanager
def answering_dialogs(*answers, ignoring=()):
    """Answer the modal dialogs that open within the block, in order, and yield a list of their
    texts.

    An answer is a button's text, a path to type into a file dialog, or a function that is given the
    dialog. It fails if more or fewer dialogs open than there are answers. Those of the classes in
    `ignoring` are left to close by themselves.
    """
    pending, asked, window = list(answers), [], QApplication.activeWindow()
    errors, seen = [], []

    def answer_dialog():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in seen or isinstance(dialog, ignoring):
            return
        if not dialog.isActiveWindow():
            dialog.activateWindow()
            return
        seen.append(dialog)
        asked.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        try:
            answer = pending.pop(0)
            if callable(answer):
                answer(dialog)
            elif isinstance(dialog, QFileDialog) and not isinstance(answer, str):
                field = dialog.findChild(QLineEdit, "fileNameEdit")
                field.setText(str(answer))
                QTest.keyClick(field, Qt.Key_Return)
            else:
                press_button(dialog, answer)
        except Exception as error:  # the dialog must close, or it would block the test for ever
            errors.append((asked[-1], error))
            dialog.done(0)

    timer = QTimer(interval=5)
    timer.timeout.connect(answer_dialog)
    timer.start()
    try:
        yield asked
        for _ in range(100):
            if pending:
                QTest.qWait(10)
    finally:
        timer.stop()
    assert not errors
    assert not pending, f"only these dialogs came: {asked}"
    if window and isValid(window) and window.isVisible():
        # There is no window manager to hand the focus back.
        QApplication.processEvents()
        window.windowHandle().requestActivate()
        assert QTest.qWaitForWindowActive(window)


class HexMouse(Mouse):
    """A mouse on a hex map, whose positions are fields (q, r)."""

    def pixel(self, field):
        return self.canvas.mapFromScene(self.canvas.level_scene.level_to_scene(field))
