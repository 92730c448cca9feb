"""The options that all of a park's tools share, and those tools' base class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from editor.document.document import Document
from editor.tools.shapes.selection_frame import SelectionFrame
from editor.tools.tool import Tool
from model.games.park.edits import ParkEdits
from model.games.park.level import TARGET_KINDS, ParkLevel, SceneryKind, Surface, TargetKind

_SMOOTH_AT_FIRST = ("pond", "flowers", "trees")


@dataclass
class ToolOptions:
    """What the tools work on and with, and the settings for new things."""

    document: Document[ParkLevel]
    edits: ParkEdits
    frame: SelectionFrame
    show_message: Callable[[str], None]
    surface: Surface = "pond"  # of new areas
    target_kinds: Sequence[TargetKind] = TARGET_KINDS  # new targets take each in turn
    scenery_kind: SceneryKind = "tree"
    width: float = 4.0  # of new paths, in metres
    # Whether new outlines are curves: by an area's surface, and for a "footprint".
    smooth: dict[str, bool] = field(default_factory=lambda: dict.fromkeys(_SMOOTH_AT_FIRST, True))
    spacing: float = 3.0  # of scattered free nodes, in metres


class ParkTool(Tool):
    """The base of a park's tools, which gives them the options, the document and its edits."""

    def __init__(self, options: ToolOptions) -> None:
        self.options = options
        self.document, self.edits = options.document, options.edits
