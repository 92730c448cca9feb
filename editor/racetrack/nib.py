"""What all of a track's tools work with."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.document import Document
from editor.tool import Tool
from model.racetrack.level import Track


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
