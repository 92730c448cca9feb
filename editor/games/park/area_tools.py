"""What the shared drawing tools need to add areas, paths and fences to a park."""

from collections.abc import Sequence

import shapely

from editor.games.park.tool_options import ToolOptions
from editor.tools.shapes.band_tool import BandNode, BandTool
from model.games.park.level import Area, Surface
from model.geometry.corners import Corners

_FENCE_WIDTH = 0.3  # metres


def _preview_area(options: ToolOptions, area: Area | None) -> None:
    level = options.document.level
    options.document.preview(options.edits.with_area(level, area) if area else None)


def _add_area(options: ToolOptions, area: Area, noun: str, name: str) -> None:
    draft = options.edits.draw_area(options.document.level, area, noun)
    options.document.commit(draft, f"Draw {name}", frozenset())


class AreaBuilder:
    """The `ShapeBuilder` for areas. Only the polygon tool's `may_smooth` them."""

    def __init__(self, options: ToolOptions, may_smooth: bool = False) -> None:
        self._options, self._may_smooth = options, may_smooth

    def preview(self, corners: Corners | None, oval: bool) -> None:
        _preview_area(self._options, self._area(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        _add_area(self._options, self._area(corners, oval), noun, self._options.surface)
        if not oval and not shapely.LinearRing(corners).is_simple:
            self._options.show_message(
                "The outline crossed itself. It was repaired by filling all that it encloses."
            )

    def _area(self, corners: Corners, oval: bool) -> Area:
        surface = self._options.surface
        smooth = self._may_smooth and self._options.smooth.get(surface, False)
        return Area(surface, corners, oval, smooth=smooth)


class _BandBuilder:
    """The `BandBuilder` for paths, or for fences."""

    cuts = False

    def __init__(self, options: ToolOptions, surface: Surface, noun: str) -> None:
        self._options, self._surface, self.noun = options, surface, noun

    @property
    def width(self) -> float:
        return _FENCE_WIDTH if self._surface == "fence" else self._options.width

    def preview(self, nodes: Sequence[BandNode] | None, closed: bool) -> None:
        _preview_area(self._options, self._area(nodes, closed) if nodes else None)

    def add(self, nodes: Sequence[BandNode], closed: bool) -> None:
        _add_area(self._options, self._area(nodes, closed), self.noun, self.noun)

    def _area(self, nodes: Sequence[BandNode], closed: bool) -> Area:
        corners, widths = tuple((x, y) for x, y, _ in nodes), tuple(node[2] for node in nodes)
        smooth = self._surface != "fence" or self._options.smooth.get("fence", False)
        return Area(self._surface, corners, smooth=smooth, widths=widths, closed=closed)


class PathTool(BandTool):
    name, binding, icon = "Path", "park-editor.path", "path"

    def __init__(self, options: ToolOptions) -> None:
        super().__init__(_BandBuilder(options, "paving", "path"))


class FenceTool(BandTool):
    name, binding, icon = "Fence", "park-editor.fence", "fence"

    def __init__(self, options: ToolOptions) -> None:
        super().__init__(_BandBuilder(options, "fence", "fence"))
