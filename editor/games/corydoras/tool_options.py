"""The options that the painting tools share."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF

from editor.document.document import Document
from model.games.corydoras.edits import ALL_CELLS, Cell, cell_in_all_quarters
from model.games.corydoras.level import CorydorasLevel
from play.games.corydoras.scene import CorydorasScene


@dataclass
class ToolOptions:
    """The document, the piece that the brush paints, and whether strokes repeat for each seat."""

    document: Document[CorydorasLevel]
    scene: CorydorasScene
    piece: str = "s"
    in_all_quarters: bool = False

    def symmetric_cells(self, cell: Cell) -> frozenset[Cell]:
        """Return the cells that painting `cell` changes."""
        return ALL_CELLS & (cell_in_all_quarters(cell) if self.in_all_quarters else {cell})

    def tray_slot_at(self, position: tuple[float, float]) -> int | None:
        return tray.slot_at(QPointF(*position)) if (tray := self.scene.tray) else None
