"""What all of a track's tools work with."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.document import Document
from editor.racetrack.edits import tidy
from editor.tool import Pointer, Tool
from model.racetrack.chords import nearest_point
from model.racetrack.level import Spot, Track


@dataclass
class Nib:
    """The document, and the tool options."""

    document: Document[Track]
    say: Callable[[str], None]
    width: float = 6.0
    cut: bool = False


class TrackTool(Tool):
    def __init__(self, nib: Nib) -> None:
        self.nib = nib
        self.document = nib.document


def snapped(pointer: Pointer, spot: Spot | None = None) -> Spot:
    spot = spot or pointer.at
    return tidy(nearest_point(spot) if pointer.snapping else spot)
