"""A user's hands: real mouse and key events, and answers to whatever dialog comes up."""

from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton
NONE, SHIFT, CTRL = Qt.NoModifier, Qt.ShiftModifier, Qt.ControlModifier
SOLVED = 60_000  # ms to wait for the solver, which a new machine has yet to compile


def show(qtbot, window):
    window.resize(1280, 800)
    window.show()
    activate(qtbot, window)
    return window


def activate(qtbot, window):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)


def keys(*sequences):
    for sequence in sequences:
        combination = QKeySequence(sequence)[0]
        target = QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


def type_into(field, text, then="Return"):
    field.setFocus()
    keys("Ctrl+A")
    QTest.keyClicks(field, text)
    if then:
        keys(then)


def click(widget, at=None):
    QTest.mouseClick(widget, LEFT, NONE, at or widget.rect().center())


def click_row(view, row):
    view.scrollTo(view.model().index(row, 0))
    click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())


def press_button(parent, text):
    buttons = parent.findChildren(QAbstractButton)
    click(next(b for b in buttons if b.isVisible() and b.text().replace("&", "").strip() == text))


def drop_file(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(300, 300), Qt.CopyAction, data, LEFT, NONE))


class Mouse:
    """On a canvas, in the level's coordinates."""

    def __init__(self, canvas):
        self.canvas = canvas

    def pixel(self, spot):
        return self.canvas.mapFromScene(QPointF(*spot))

    def move(self, *spots, held=NONE):
        for spot in spots:
            self._send(QTest.MouseMove, Qt.NoButton, held, spot)

    def press(self, spot, button=LEFT, held=NONE):
        self.move(spot, held=held)
        self._send(QTest.MousePress, button, held, spot)

    def release(self, spot, button=LEFT, held=NONE):
        self._send(QTest.MouseRelease, button, held, spot)

    def click(self, *spots, button=LEFT, held=NONE):
        for spot in spots:
            self.press(spot, button, held)
            self.release(spot, button, held)

    def double_click(self, spot):
        self.move(spot)
        self._send(QTest.MouseDClick, LEFT, NONE, spot)

    def drag(self, *spots, button=LEFT, held=NONE):
        self.press(spots[0], button, held)
        self.move(*spots[1:], held=held)
        self.release(spots[-1], button, held)

    def wheel(self, spot, notches, held=NONE):
        at = QPointF(self.pixel(spot))
        event = QWheelEvent(
            at, at, QPoint(), QPoint(0, 120 * notches), Qt.NoButton, held, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas.viewport(), event)

    def _send(self, action, button, held, spot):
        # Through the window, so that Qt routes it and keeps track of buttons as it really does.
        window = self.canvas.window()
        at = self.canvas.viewport().mapTo(window, self.pixel(spot))
        QTest.mouseEvent(action, window.windowHandle(), button, held, at)


@contextmanager
def answering(*answers):
    """For each dialog: a button's text, a path to type, or a function. Yields their texts."""
    pending, asked, window = list(answers), [], QApplication.activeWindow()
    surprises, seen = [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in seen:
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
        except Exception as error:  # or the dialog would block the test for ever
            surprises.append((asked[-1], error))
            dialog.done(0)

    timer = QTimer(interval=5)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield asked
        for _ in range(100):
            if pending:
                QTest.qWait(10)
    finally:
        timer.stop()
    assert not surprises
    assert not pending, f"only these dialogs came: {asked}"
    if window and window.isVisible():
        # There is no window manager to hand the focus back.
        QApplication.processEvents()
        window.windowHandle().requestActivate()
        assert QTest.qWaitForWindowActive(window)


class HexMouse(Mouse):
    """On a hex map, by fields."""

    def pixel(self, field):
        return self.canvas.mapFromScene(self.canvas.level_scene.point_of(field))
