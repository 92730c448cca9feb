"""The options that the painting tools share."""

from dataclasses import dataclass

from editor.document.document import Document
from model.games.corydoras.edits import ALL_CELLS, Cell, cell_in_all_quarters
from model.games.corydoras.level import CorydorasLevel


@dataclass
class ToolOptions:
    """The document, the piece that the brush paints, and whether strokes repeat for each seat."""

    document: Document[CorydorasLevel]
    piece: str = "s"
    in_all_quarters: bool = False

    def symmetric_cells(self, cell: Cell) -> frozenset[Cell]:
        """Return the cells that painting `cell` changes."""
        return ALL_CELLS & (cell_in_all_quarters(cell) if self.in_all_quarters else {cell})
