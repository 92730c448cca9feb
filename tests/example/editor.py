"""How a bar is edited. Its width and height are options, so the property form has them."""

from msgspec.structs import replace

from editor.tools.level_editor import LevelEditor
from editor.tools.tool import Tool
from play.ui.widgets import label
from tests.example.model import Bar


class RemoveTool(Tool):
    name, binding, icon = "Remove", "editor.eraser", "eraser"
    tip = "Click a square to remove it, or to put it back."

    def __init__(self, document, scene):
        self.document, self.scene = document, scene

    def press(self, pointer):
        bar, square = self.document.level, self.scene.scene_to_cell(pointer.position)
        if square in bar.grid():
            text = "Put a square back" if square in bar.removed else "Remove a square"
            self.document.commit(
                replace(bar, removed=tuple(sorted({*bar.removed} ^ {square}))), text
            )


class ChompEditor(LevelEditor[Bar]):
    panel_title = "Rules"
    can_trace = can_snap = False

    def __init__(self, level, path, is_saved):
        super().__init__(level, path, is_saved)
        self.panel = label("A bite takes all to its right and below. Whoever eats the × loses.")
        self.panel.setMargin(12)
        self.add_tools([tool := RemoveTool(self.document, self.scene)])
        self.use_tool(tool)
