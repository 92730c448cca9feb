"""The options that all of a track's tools share, and those tools' base class."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.document.document import Document
from editor.tools.shapes.selection_frame import SelectionFrame
from editor.tools.tool import Tool
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.level import RacetrackLevel, Surface


@dataclass
class ToolOptions:
    """What the tools work on and with, and the settings for new shapes."""

    document: Document[RacetrackLevel]
    edits: RacetrackEdits
    frame: SelectionFrame
    show_message: Callable[[str], None]
    width: float = 6.0  # of new roads and of the eraser, in squares
    surface: Surface = "track"  # of new shapes, and what the eraser removes
    cut: bool = False  # new shapes are cut out of that surface


class TrackTool(Tool):
    """The base of a track's tools, which gives them the options, the document and its edits."""

    def __init__(self, options: ToolOptions) -> None:
        self.options = options
        self.document, self.edits = options.document, options.edits
