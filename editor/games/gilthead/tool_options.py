"""The options of Gilthead's tools."""

from dataclasses import dataclass

from editor.document.document import Document
from model.games.gilthead.blocks import CEDAR, FISH, Block
from model.games.gilthead.level import GiltheadLevel
from play.games.gilthead.scene import GiltheadScene


@dataclass
class ToolOptions:
    """The document and its scene, and the block that is placed. A target has its size."""

    document: Document[GiltheadLevel]
    scene: GiltheadScene
    size: int = 5
    material: str = "r"  # a colour's letter, `CEDAR` or `FISH`
    has_knothole: bool = False

    @property
    def block(self) -> Block:
        if self.material in (CEDAR, FISH):
            return self.material
        return f"{self.size}{self.material}{'k' if self.has_knothole else ''}"
