"""Tools, and the gestures that they start."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from PySide6.QtGui import QPainter

Spot = tuple[float, float]


@dataclass(frozen=True)
class Pointer:
    """The mouse, in the level's coordinates."""

    at: Spot
    zoom: float  # pixels to one unit
    snapping: bool = False
    shift: bool = False
    right: bool = False
    double: bool = False

    def is_near(self, spot: Spot, pixels: float = 8) -> bool:
        dx, dy = spot[0] - self.at[0], spot[1] - self.at[1]
        return (dx * dx + dy * dy) * self.zoom**2 <= pixels**2


class Gesture:
    """From a press to its end. It previews as it goes and commits once, in `finish`.

    The canvas cancels one by dropping it and restoring the document, so it changes nothing else.
    """

    def move(self, pointer: Pointer) -> None:
        pass

    def press(self, pointer: Pointer) -> bool:
        """A further click. True ends the gesture."""
        return False

    def release(self, pointer: Pointer) -> bool:
        """True ends the gesture."""
        return True

    def step_back(self) -> bool:
        """Take back its last click. False if there is none left, which cancels it."""
        return False

    def finish(self) -> None:
        pass

    def paint(self, painter: QPainter, zoom: float) -> None:
        pass


class Tool(ABC):
    name: str
    key: str
    icon: str
    tip: str  # how it is used, for the status bar

    @abstractmethod
    def press(self, pointer: Pointer) -> Gesture | None:
        """Answer a click, and return the gesture that it starts, if any."""

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:  # noqa: B027
        """Its handles and, given a pointer, what a click there would do."""
