"""The base classes of the editor's tools, and of the gestures that tools start."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter


@dataclass(frozen=True)
class Pointer:
    """The state of the mouse and the modifier keys at one event."""

    position: tuple[float, float]  # in the scene's coordinates
    zoom: float  # screen pixels per scene unit
    snapping: bool = False  # whether the tool should snap; `position` itself is not snapped
    shift: bool = False
    right_button: bool = False
    double_click: bool = False

    def is_near(self, target: tuple[float, float], pixels: float = 8) -> bool:
        """Return whether `target` is within that many screen pixels of the pointer."""
        dx, dy = target[0] - self.position[0], target[1] - self.position[1]
        return (dx * dx + dy * dy) * self.zoom**2 <= pixels**2


class Gesture:
    """One use of a tool, from the first press to its end: a drag, or a series of clicks.

    A gesture shows a draft with `Document.preview` as it goes, and commits once, in `finish`. The
    canvas cancels a gesture by dropping it and restoring the document, so one that changes anything
    else must put that back in `cancel`. Raising `Refused` from `move`, `press`, `release` or
    `finish` cancels it and shows the reason.
    """

    # Set this if all that a move changes on the canvas is the draft: the gesture paints nothing of
    # its own. Then a scene that `reports_changes` is repainted only where the draft changed.
    only_previews = False

    def move(self, pointer: Pointer) -> None:
        """Follow the mouse, whether or not a button is held. The default does nothing."""

    def press(self, pointer: Pointer) -> bool:
        """Handle a further press. Return True to finish the gesture; the default goes on."""
        return False

    def release(self, pointer: Pointer) -> bool:
        """Handle a button's release. Return True to finish the gesture, as the default does."""
        return True

    def undo_click(self) -> bool:
        """Take back the last click, on Undo or Delete.

        Return False if there is none to take back, as the default does. That cancels the gesture.
        """
        return False

    def finish(self) -> None:
        """Commit the result to the document. The default commits nothing.

        It is called once: when `press` or `release` returns True, or on Enter.
        """

    def cancel(self) -> None:
        """Put back what the gesture has changed outside the document. The default does nothing."""

    def paint(self, painter: QPainter, zoom: float) -> None:
        """Paint feedback over the level, in scene coordinates. The default paints nothing."""


class Tool(ABC):
    """A way of editing with the mouse, which has a button in the tool bar.

    A subclass sets the four attributes and implements `press`.
    """

    name: str  # in the Tools menu and the tool tip
    binding: str  # the name of its keys in `resources/keys/`
    icon: str  # the name of its icon
    tip: str  # how it is used, for the status bar; a hint, which may name keys in braces

    @abstractmethod
    def press(self, pointer: Pointer) -> Gesture | None:
        """Handle a press while there is no gesture, and return the gesture that it starts, if any.

        Raise `Refused` to tell the user why nothing can be done there.
        """

    def cursor(self, pointer: Pointer) -> Qt.CursorShape | None:
        """Return the mouse cursor for this place. The default is None, for the usual one."""
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:  # noqa: B027
        """Paint the tool's handles and, given a pointer, what a click there would do.

        It is called at each repaint while the tool is in use, in scene coordinates. `pointer` is
        None during a gesture and while the mouse is outside. The default paints nothing.
        """
