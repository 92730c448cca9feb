"""The editor for Gilthead levels."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.document import Manners, Selection
from editor.gilthead import tools
from editor.gilthead.prospects import Prospects
from editor.gilthead.tools import with_blueprint, with_blueprints, with_height
from editor.tool import Spot
from editor.workbench import Workbench
from model.gilthead.blocks import SIZES, shape_name
from model.gilthead.level import Blueprint, Workshop
from model.level import Value
from model.options import with_option
from play.gilthead.blocks import sprite
from play.gilthead.book import PatternBook
from play.gilthead.scene import origin_of
from play.gilthead.sheet import SHEET
from play.look import look
from play.strokes import pen
from play.widgets import command, open_dialog


class ShopWorkbench(Workbench[Workshop]):
    """Puts together the Gilthead tools, commands, clipboard edits and analysis panel."""

    panel_title = "The river's mix"
    snaps = traces = False
    manners = Manners(
        existing=lambda level, chosen: chosen & frozenset(range(len(level.blueprints)))
    )

    def __init__(self, level: Workshop, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.panel = self.prospects = Prospects(self.document, self.analyst)
        self.prospects.mix.changed.connect(self._set_mix)
        self.canvas.overlay = self._paint_selection
        select, self._targets = tools.Select(self.document), tools.Targets(self.document)
        self.add_tools([select, self._targets])
        self.use(select)
        shapes = QActionGroup(self)
        for size in SIZES:
            name, choose = shape_name(size).capitalize(), partial(self._choose, size)
            action = shapes.addAction(command(self, name, choose, str(size), checked=size == 5))
            action.setIcon(QIcon(sprite(f"{size}o", 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
        self.tool_options = [
            command(self, "Add a Blueprint", self._add, "N", "new"),
            *shapes.actions(),
        ]
        self.commands = [
            command(self, "The Pattern Book…", lambda: open_dialog(PatternBook(self)), "K")
        ]

    def everything(self) -> Selection:
        return frozenset(range(len(self.document.level.blueprints)))

    def without_selection(self) -> Workshop:
        level, chosen = self.document.level, self.document.selection
        return with_blueprints(
            level, [b for n, b in enumerate(level.blueprints) if n not in chosen]
        )

    def moved(self, dx: int, dy: int) -> tuple[Workshop, Selection]:
        """Return the level with the selected blueprints earlier or later, and their new indices."""
        level, chosen = self.document.level, self.document.selection
        direction = (dx + dy > 0) - (dx + dy < 0)
        order = sorted(
            self.everything(), key=lambda n: n + (len(chosen) + 0.5) * direction * (n in chosen)
        )
        moved = frozenset(place for place, number in enumerate(order) if number in chosen)
        return with_blueprints(level, [level.blueprints[number] for number in order]), moved

    def fragment(self) -> Workshop | None:
        chosen = tuple(self.document.level.blueprints[n] for n in sorted(self.document.selection))
        return Workshop(blueprints=chosen) if chosen else None

    def pasted(self, fragment: Workshop, at: Spot | None) -> tuple[Workshop, Selection]:
        """Return the level with the blueprints added after the selection, or else at the end."""
        old, new = self.document.level.blueprints, fragment.blueprints
        index = max(self.document.selection, default=len(old) - 1) + 1
        level = with_blueprints(self.document.level, [*old[:index], *new, *old[index:]])
        return level, frozenset(range(index, index + len(new)))

    def inspected(self) -> tuple[str, Value] | None:
        if len(self.document.selection) != 1:
            return None
        (number,) = self.document.selection
        return f"Blueprint {number + 1}", self.document.level.blueprints[number]

    def with_inspected(self, name: str, value: Any) -> Workshop:
        level, (number,) = self.document.level, self.document.selection
        old = level.blueprints[number]
        new = with_height(old, value) if name == "height" else with_option(old, name, value)
        return with_blueprint(level, number, new)

    def _add(self) -> None:
        self.edit("Add a blueprint", lambda: self.pasted(Workshop(blueprints=(Blueprint(),)), None))

    def _choose(self, size: int) -> None:
        self._targets.size = size
        self.use(self._targets)

    def _set_mix(self, level: Workshop, final: bool) -> None:
        if final:
            self.edit("Change the mix", lambda: level)
        else:
            self.document.preview(level, self.document.selection)

    def _paint_selection(self, painter: QPainter, zoom: float) -> None:
        painter.setPen(pen(look().theme.warning, 4 / zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for number in self.document.shown_selection:
            painter.drawRoundedRect(SHEET.translated(origin_of(number)), 0.12, 0.12)
