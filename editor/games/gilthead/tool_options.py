"""The options of Gilthead's tools."""

from dataclasses import dataclass

from editor.document.document import Document
from model.games.gilthead.level import GiltheadLevel


@dataclass
class ToolOptions:
    """The document, and the size of block that new targets ask for."""

    document: Document[GiltheadLevel]
    target_size: int = 5
