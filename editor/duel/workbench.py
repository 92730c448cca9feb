"""The editor of duel maps."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QActionGroup, QPainter
from PySide6.QtWidgets import QComboBox, QSpinBox

from editor.document import Manners, Selection
from editor.duel import edits, painting
from editor.duel.fairness import Fairness
from editor.duel.inks import INKS, ink_icon
from editor.duel.lookout import Lookout, look_from
from editor.duel.overlays import NAMES as OVERLAYS
from editor.duel.overlays import Overlays
from editor.duel.pot import MOST_SIZE, Pot
from editor.duel.resizing import ResizeDialog
from editor.duel.selecting import (
    Floating,
    Hand,
    Select,
    draw_selection,
    fields_of,
    floating_over,
    on_map,
    selection_of,
)
from editor.tool import Spot
from editor.workbench import Trial, Workbench
from model.duel import symmetry
from model.duel.grid import FIRST, GROUND, LIGHT, STARTS
from model.duel.hexes import Fields, field_at, from_rows, to_rows
from model.duel.level import HexMap
from model.errors import Refused
from play.app import flag, settings
from play.duel.scene import MapScene
from play.widgets import command, labelled

_MOST_LIVE = 8000  # the largest box that is analysed during a drag: about 64 columns and rows


class MapWorkbench(Workbench[HexMap]):
    """Joins the painting tools, their options, the map's commands and the analysis panel."""

    panel_title = "Fairness"
    snaps = False
    manners = Manners(
        way=edits.way,
        keeps_up=lambda level: level.grid.codes.size <= _MOST_LIVE,
    )

    def __init__(self, level: HexMap, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        assert isinstance(self.scene, MapScene)
        self.pot, self._hand = Pot(self.document), Hand(self.document)
        self.overlays = Overlays(self.analyst, self.scene)
        self.panel = self.fairness = Fairness(self.analyst, self.overlays)
        self.lookout: Lookout | None = None
        self.canvas.overlay = self._draw_overlay
        self._select, self._brush = Select(self._hand), painting.Brush(self.pot)
        others = (
            painting.Eraser,
            painting.Fill,
            painting.Line,
            painting.Rectangle,
            painting.Hexagon,
        )
        self.add_tools(
            [self._select, self._brush, *(kind(self.pot) for kind in (*others, painting.Centre))]
        )
        self.use(self._brush)
        self.tool_options = [*self._ink_options(), *self._brush_options()]
        self.commands = self._commands()

        self.fairness.sight.setChecked(flag("duel/sight", True))
        self.fairness.points.setValue(max(4, level.starting_points))
        self.fairness.sight.toggled.connect(lambda on: settings().setValue("duel/sight", on))
        for changed in (
            *(self.fairness.sight.toggled, self.fairness.points.valueChanged),
            *(self.canvas.pointed, self.canvas.engaged, self.document.edited),
        ):
            changed.connect(self._look_out)
        self.document.edited.connect(self._follow_symmetry)
        self.analyst.updated.connect(lambda: self.fairness.tell_of(self.lookout))

    def everything(self) -> Selection:
        return selection_of(self.document.level.grid.fields())

    def without_selection(self) -> HexMap:
        # What a pasted part covered comes back.
        floating = self.document.selection and self._hand.lift()
        return floating.under if floating else self.document.level

    def moved(self, dx: int, dy: int) -> tuple[HexMap, Selection]:
        floating, top = self._lifted(), self.pot.top
        pivot = np.array(floating.pivot)
        return self._hand.lay(
            floating.moved(from_rows(np.add(to_rows(pivot, top), (dx, dy)), top) - pivot)
        )

    def fragment(self) -> HexMap | None:
        fields = self._selected()
        return edits.part_of(self.document.level, fields) if len(fields) else None

    def pasted(self, fragment: HexMap, at: Spot | None) -> tuple[HexMap, Selection]:
        if not fragment.fields:
            raise Refused("The clipboard holds no fields.")
        floating = floating_over(self.document.level, fragment, fragment.grid.fields())
        by = np.subtract(field_at(at, self.pot.top), floating.pivot) if at else np.array([1, 1])
        self.use(self._select)
        return self._hand.lay(floating.moved(by))

    def trial_at(self, spot: Spot) -> Trial:
        level, field = self.document.level, field_at(spot, self.pot.top)
        if level.grid.code(field) not in (GROUND, LIGHT, FIRST):
            raise Refused("the cursor is not on a free field")
        return Trial(edits.painted(level, np.array([field]), FIRST))

    def shut(self) -> None:
        super().shut()
        self.overlays.stop()

    def _ink_options(self) -> list[QAction]:
        group = QActionGroup(self)
        for number, (code, name) in enumerate(INKS.items(), 1):
            action = command(
                self, name, partial(self._dip, code), str(number), checked=code == self.pot.ink
            )
            action.setIcon(ink_icon(code))
            group.addAction(action)
        return group.actions()

    def _brush_options(self) -> list[QAction]:
        self.brush_size, self.symmetry = QSpinBox(minimum=1, maximum=MOST_SIZE), QComboBox()
        self.brush_size.setAccessibleName("Brush size")
        self.brush_size.setToolTip("The size of the brush, the eraser and the line ([ and ])")
        self.brush_size.valueChanged.connect(self._set_size)
        self.symmetry.setAccessibleName("Symmetry")
        self.symmetry.setToolTip("The symmetry that repeats every stroke (M)")
        for kind, name in symmetry.NAMES.items():
            self.symmetry.addItem(name, kind)
        self.symmetry.setCurrentIndex(self.symmetry.findData(self.pot.symmetry.kind))
        self.symmetry.currentIndexChanged.connect(self._set_symmetry)
        self.brush_size.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.symmetry.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return [labelled(self, "Size", self.brush_size), labelled(self, "", self.symmetry)]

    def _commands(self) -> list[QAction]:
        document, fairness = self.document, self.fairness
        return [
            command(self, text, run, keys)
            for text, run, keys in (
                ("Flip Left to Right", partial(self._flip, left_right=True), "X"),
                ("Flip Top to Bottom", partial(self._flip, left_right=False), "Y"),
                ("Rotate Right", partial(self._turn, "Rotate", symmetry.turn(1)), "Z"),
                ("Rotate Left", partial(self._turn, "Rotate", symmetry.turn(-1)), "Shift+Z"),
                ("Next Symmetry", partial(_choose_next, self.symmetry), "M"),
                ("Repeat Selection by Symmetry", self._repeat, "Shift+M"),
                (
                    "Grow the Map",
                    lambda: self.edit("Grow", lambda: edits.grown(document.level)),
                    "G",
                ),
                (
                    "Shrink the Map",
                    lambda: self.edit("Shrink", lambda: edits.shrunk(document.level)),
                    "Shift+G",
                ),
                ("Resize the Map…", self._resize, "Ctrl+R"),
                ("Smaller Brush", self.brush_size.stepDown, "["),
                ("Larger Brush", self.brush_size.stepUp, "]"),
                ("Next Overlay", self._next_overlay, "O"),
                ("Sight at the Cursor", fairness.sight.toggle, "V"),
                ("Less Range at the Cursor", partial(self._change_range, more=False), ","),
                ("More Range at the Cursor", partial(self._change_range, more=True), "."),
            )
        ]

    def _dip(self, code: int) -> None:
        """Choose the kind of field to paint, and take the brush if the tool cannot paint it."""
        self.pot.ink = code
        if not isinstance(self.canvas.tool, painting.INKED):
            self.use(self._brush)
        self.canvas.redraw()

    def _set_size(self, size: int) -> None:
        self.pot.size = size
        self.canvas.redraw()

    def _set_symmetry(self) -> None:
        self.canvas.cancel()
        self.pot.mirror_by(self.symmetry.currentData())
        self.canvas.redraw()

    def _follow_symmetry(self) -> None:
        if self.pot.follow():
            with QSignalBlocker(self.symmetry):
                self.symmetry.setCurrentIndex(self.symmetry.findData(self.pot.symmetry.kind))
            self.said.emit(
                f"The map has turned. It is now painted with: {self.symmetry.currentText()}."
            )

    def _next_overlay(self) -> None:
        kinds = list(OVERLAYS)
        self.overlays.show_kind(kinds[(kinds.index(self.overlays.kind) + 1) % len(kinds)])

    def _change_range(self, more: bool) -> None:
        """Change the sight preview's points by enough to add or remove one step of range."""
        level, points = self.document.level, self.fairness.points.value()
        fewer = points - 1 if level.range_growth == "linear" else points // 2
        self.fairness.points.setValue(level.next_range_at(points) if more else fewer)

    def _selected(self) -> Fields:
        return on_map(self.document.level, fields_of(self.document.selection))

    def _lifted(self) -> Floating:
        if floating := self._hand.lift():
            return floating
        raise Refused("There are no fields there.")

    def _flip(self, left_right: bool) -> None:
        self._turn("Flip", symmetry.mirror(self.pot.top, left_right))

    def _turn(self, text: str, matrix: symmetry.Matrix) -> None:
        """Flip or rotate the selection, or else the whole map, as an undo step named `text`."""

        def change() -> tuple[HexMap, Selection]:
            level, selection = self._hand.lay(self._lifted().turned(matrix))
            return level, self.document.selection and selection

        self.edit(text, change)

    def _repeat(self) -> None:
        """Copy the selected fields onto their images under the current symmetry."""

        def change() -> HexMap:
            level, fields = self.document.level, self._selected()
            if not len(fields) or self.pot.symmetry.kind == "none":
                raise Refused("Choose a symmetry and select the part to repeat first.")
            codes = level.grid.at(fields)
            plain = np.where(np.isin(codes, STARTS), np.uint8(GROUND), codes)
            for image in self.pot.symmetry.images(fields)[::-1]:  # the original last, so it stays
                level = edits.painted(level, image, plain)
            for start in STARTS[::-1]:
                if start in codes:
                    level = self.pot.paint(level, fields[codes == start], start)
            return level

        self.edit("Repeat by symmetry", change)

    def _resize(self) -> None:
        self.canvas.cancel()
        dialog = ResizeDialog(self, self.document.level)
        if dialog.exec():
            self.edit("Resize", dialog.resized)
            self.canvas.fit()
        dialog.deleteLater()

    def _look_out(self) -> None:
        level, pointer, points = (
            self.document.level,
            self.canvas.pointer,
            self.fairness.points.value(),
        )
        field, old = pointer and field_at(pointer.at, level.top), self.lookout
        wanted = self.fairness.sight.isChecked() and not self.canvas.gesture
        if not (wanted and field and level.grid.code(field) in (GROUND, LIGHT, *STARTS)):
            self.lookout = None
        elif not (old and old.level is level and (old.field, old.points) == (field, points)):
            self.lookout = look_from(level, field, points, self.canvas.zoom)
        if self.lookout is not old:
            self.fairness.tell_of(self.lookout)
            self.canvas.redraw()

    def _draw_overlay(self, painter: QPainter, zoom: float) -> None:
        level, visible = self.document.shown, self.canvas.visible()
        if self.lookout:
            self.lookout.draw(painter)
        self.overlays.draw(painter, zoom, visible)
        draw_selection(painter, self.document.shown_selection, level.top)
        self.pot.draw_guides(painter, zoom, visible.width() + 600)
        if not level.fields and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Press 1 and paint some ground")


def _choose_next(box: QComboBox) -> None:
    box.setCurrentIndex((box.currentIndex() + 1) % box.count())
