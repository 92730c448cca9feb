"""The editor of duel maps."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QActionGroup, QPainter
from PySide6.QtWidgets import QComboBox, QSpinBox

from editor.document.document import EditHooks, Selection
from editor.games.duel import edits, paint_tools
from editor.games.duel.field_kinds import FIELD_KINDS, field_icon
from editor.games.duel.overlays import OVERLAY_NAMES as OVERLAYS
from editor.games.duel.overlays import Overlays
from editor.games.duel.panel import DuelAnalysisPanel
from editor.games.duel.resize_dialog import ResizeDialog
from editor.games.duel.select_tools import (
    FloatingSelection,
    SelectionMover,
    SelectTool,
    draw_selection,
    fields_of,
    fields_on_map,
    floating_over,
    selection_of,
)
from editor.games.duel.sight_preview import SightPreview, preview_sight
from editor.games.duel.tool_options import MAX_BRUSH_SIZE, ToolOptions
from editor.tools.level_editor import LevelEditor, PlaytestStart
from editor.tools.tool import Position
from model.core.errors import Refused
from model.games.duel import symmetry
from model.games.duel.grid import GROUND, LIGHT, START_1, STARTS
from model.games.duel.hexes import Fields, axial_to_offset, field_at, offset_to_axial
from model.games.duel.level import DuelLevel
from play.app.application import bool_setting, settings
from play.games.duel.scene import DuelScene
from play.ui.widgets import add_action, labelled_widget_action

_MAX_LIVE_FIELDS = 8000  # the largest box that is analysed during a drag: about 64 columns and rows


class DuelEditor(LevelEditor[DuelLevel]):
    """Joins the painting tools, their options, the map's commands and the analysis panel."""

    panel_title = "Fairness"
    can_snap = False
    hooks = EditHooks(
        diff=edits.diff,
        analyse_while_dragging=lambda level: level.grid.codes.size <= _MAX_LIVE_FIELDS,
    )

    def __init__(self, level: DuelLevel, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        assert isinstance(self.scene, DuelScene)
        self.options, self._mover = ToolOptions(self.document), SelectionMover(self.document)
        self.overlays = Overlays(self.analysis_runner, self.scene)
        self.panel = self.fairness = DuelAnalysisPanel(self.analysis_runner, self.overlays)
        self.sight_preview: SightPreview | None = None
        self.canvas.overlay = self._draw_overlay
        self._select_tool, self._brush_tool = (
            SelectTool(self._mover),
            paint_tools.BrushTool(self.options),
        )
        others = (
            paint_tools.EraserTool,
            paint_tools.FillTool,
            paint_tools.LineTool,
            paint_tools.RectangleTool,
            paint_tools.HexagonTool,
        )
        self.add_tools(
            [
                self._select_tool,
                self._brush_tool,
                *(kind(self.options) for kind in (*others, paint_tools.SymmetryCentreTool)),
            ]
        )
        self.use_tool(self._brush_tool)
        self.tool_options = [*self._field_kind_actions(), *self._brush_actions()]
        self.commands = self._create_commands()

        self.fairness.sight_box.setChecked(bool_setting("duel/sight", True))
        self.fairness.points_box.setValue(max(4, level.starting_points))
        self.fairness.sight_box.toggled.connect(lambda on: settings().setValue("duel/sight", on))
        for changed in (
            *(self.fairness.sight_box.toggled, self.fairness.points_box.valueChanged),
            *(self.canvas.pointer_moved, self.canvas.gesture_changed, self.document.level_changed),
        ):
            changed.connect(self._update_sight_preview)
        self.document.level_changed.connect(self._follow_symmetry)
        self.analysis_runner.analysis_changed.connect(
            lambda: self.fairness.show_sight_preview(self.sight_preview)
        )

    def everything(self) -> Selection:
        return selection_of(self.document.level.grid.fields())

    def without_selection(self) -> DuelLevel:
        # What a pasted part covered comes back.
        floating = self.document.selection and self._mover.lift()
        return floating.background if floating else self.document.level

    def moved(self, dx: int, dy: int) -> tuple[DuelLevel, Selection]:
        floating, top = self._lift_selection(), self.options.top
        pivot = np.array(floating.pivot)
        return self._mover.drop(
            floating.moved(
                offset_to_axial(np.add(axial_to_offset(pivot, top), (dx, dy)), top) - pivot
            )
        )

    def fragment(self) -> DuelLevel | None:
        fields = self._selected_fields()
        return edits.extract_fields(self.document.level, fields) if len(fields) else None

    def pasted(self, fragment: DuelLevel, at: Position | None) -> tuple[DuelLevel, Selection]:
        if not fragment.fields:
            raise Refused("The clipboard holds no fields.")
        floating = floating_over(self.document.level, fragment, fragment.grid.fields())
        by = np.subtract(field_at(at, self.options.top), floating.pivot) if at else np.array([1, 1])
        self.use_tool(self._select_tool)
        return self._mover.drop(floating.moved(by))

    def playtest_start_at(self, spot: Position) -> PlaytestStart:
        level, field = self.document.level, field_at(spot, self.options.top)
        if level.grid.code_at(field) not in (GROUND, LIGHT, START_1):
            raise Refused("the cursor is not on a free field")
        return PlaytestStart(edits.paint_fields(level, np.array([field]), START_1))

    def shut_down(self) -> None:
        super().shut_down()
        self.overlays.stop()

    def _field_kind_actions(self) -> list[QAction]:
        group = QActionGroup(self)
        for number, (code, name) in enumerate(FIELD_KINDS.items(), 1):
            action = add_action(
                self,
                name,
                partial(self._set_field_kind, code),
                str(number),
                checked=code == self.options.code,
            )
            action.setIcon(field_icon(code))
            group.addAction(action)
        return group.actions()

    def _brush_actions(self) -> list[QAction]:
        self.brush_size_box, self.symmetry_box = (
            QSpinBox(minimum=1, maximum=MAX_BRUSH_SIZE),
            QComboBox(),
        )
        self.brush_size_box.setAccessibleName("Brush size")
        self.brush_size_box.setToolTip("The size of the brush, the eraser and the line ([ and ])")
        self.brush_size_box.valueChanged.connect(self._set_brush_size)
        self.symmetry_box.setAccessibleName("Symmetry")
        self.symmetry_box.setToolTip("The symmetry that repeats every stroke (M)")
        for kind, name in symmetry.SYMMETRY_NAMES.items():
            self.symmetry_box.addItem(name, kind)
        self.symmetry_box.setCurrentIndex(self.symmetry_box.findData(self.options.symmetry.kind))
        self.symmetry_box.currentIndexChanged.connect(self._set_symmetry)
        self.brush_size_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.symmetry_box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return [
            labelled_widget_action(self, "Size", self.brush_size_box),
            labelled_widget_action(self, "", self.symmetry_box),
        ]

    def _create_commands(self) -> list[QAction]:
        document, fairness = self.document, self.fairness
        return [
            add_action(self, text, run, keys)
            for text, run, keys in (
                ("Flip Left to Right", partial(self._flip, left_right=True), "X"),
                ("Flip Top to Bottom", partial(self._flip, left_right=False), "Y"),
                ("Rotate Right", partial(self._transform, "Rotate", symmetry.rotation(1)), "Z"),
                (
                    "Rotate Left",
                    partial(self._transform, "Rotate", symmetry.rotation(-1)),
                    "Shift+Z",
                ),
                ("Next Symmetry", partial(_choose_next, self.symmetry_box), "M"),
                ("Repeat Selection by Symmetry", self._repeat_by_symmetry, "Shift+M"),
                (
                    "Grow the Map",
                    lambda: self.edit("Grow", lambda: edits.grow_map(document.level)),
                    "G",
                ),
                (
                    "Shrink the Map",
                    lambda: self.edit("Shrink", lambda: edits.shrink_map(document.level)),
                    "Shift+G",
                ),
                ("Resize the Map…", self._resize, "Ctrl+R"),
                ("Smaller Brush", self.brush_size_box.stepDown, "["),
                ("Larger Brush", self.brush_size_box.stepUp, "]"),
                ("Next Overlay", self._next_overlay, "O"),
                ("Sight at the Cursor", fairness.sight_box.toggle, "V"),
                ("Less Range at the Cursor", partial(self._change_range, more=False), ","),
                ("More Range at the Cursor", partial(self._change_range, more=True), "."),
            )
        ]

    def _set_field_kind(self, code: int) -> None:
        """Choose the kind of field to paint, and take the brush if the tool cannot paint it."""
        self.options.code = code
        if not isinstance(self.canvas.tool, paint_tools.FIELD_KIND_TOOLS):
            self.use_tool(self._brush_tool)
        self.canvas.redraw()

    def _set_brush_size(self, size: int) -> None:
        self.options.brush_size = size
        self.canvas.redraw()

    def _set_symmetry(self) -> None:
        self.canvas.cancel_gesture()
        self.options.set_symmetry_kind(self.symmetry_box.currentData())
        self.canvas.redraw()

    def _follow_symmetry(self) -> None:
        if self.options.update_symmetry():
            with QSignalBlocker(self.symmetry_box):
                self.symmetry_box.setCurrentIndex(
                    self.symmetry_box.findData(self.options.symmetry.kind)
                )
            self.message_posted.emit(
                f"The map has turned. It is now painted with: {self.symmetry_box.currentText()}."
            )

    def _next_overlay(self) -> None:
        kinds = list(OVERLAYS)
        self.overlays.set_kind(kinds[(kinds.index(self.overlays.kind) + 1) % len(kinds)])

    def _change_range(self, more: bool) -> None:
        """Change the sight preview's points by enough to add or remove one step of range."""
        level, points = self.document.level, self.fairness.points_box.value()
        fewer = points - 1 if level.range_growth == "linear" else points // 2
        self.fairness.points_box.setValue(level.points_for_next_range(points) if more else fewer)

    def _selected_fields(self) -> Fields:
        return fields_on_map(self.document.level, fields_of(self.document.selection))

    def _lift_selection(self) -> FloatingSelection:
        if floating := self._mover.lift():
            return floating
        raise Refused("There are no fields there.")

    def _flip(self, left_right: bool) -> None:
        self._transform("Flip", symmetry.reflection(self.options.top, left_right))

    def _transform(self, text: str, matrix: symmetry.Matrix) -> None:
        """Flip or rotate the selection, or else the whole map, as an undo step named `text`."""

        def change() -> tuple[DuelLevel, Selection]:
            level, selection = self._mover.drop(self._lift_selection().transformed(matrix))
            return level, self.document.selection and selection

        self.edit(text, change)

    def _repeat_by_symmetry(self) -> None:
        """Copy the selected fields onto their images under the current symmetry."""

        def change() -> DuelLevel:
            level, fields = self.document.level, self._selected_fields()
            if not len(fields) or self.options.symmetry.kind == "none":
                raise Refused("Choose a symmetry and select the part to repeat first.")
            codes = level.grid.codes_at(fields)
            plain = np.where(np.isin(codes, STARTS), np.uint8(GROUND), codes)
            for image in self.options.symmetry.images(fields)[
                ::-1
            ]:  # the original last, so it stays
                level = edits.paint_fields(level, image, plain)
            for start in STARTS[::-1]:
                if start in codes:
                    level = self.options.paint_symmetrically(level, fields[codes == start], start)
            return level

        self.edit("Repeat by symmetry", change)

    def _resize(self) -> None:
        self.canvas.cancel_gesture()
        dialog = ResizeDialog(self, self.document.level)
        if dialog.exec():
            self.edit("Resize", dialog.resized_level)
            self.canvas.fit()
        dialog.deleteLater()

    def _update_sight_preview(self) -> None:
        level, pointer, points = (
            self.document.level,
            self.canvas.pointer,
            self.fairness.points_box.value(),
        )
        field, old = pointer and field_at(pointer.position, level.top), self.sight_preview
        wanted = self.fairness.sight_box.isChecked() and not self.canvas.gesture
        if not (wanted and field and level.grid.code_at(field) in (GROUND, LIGHT, *STARTS)):
            self.sight_preview = None
        elif not (old and old.level is level and (old.field, old.points) == (field, points)):
            self.sight_preview = preview_sight(level, field, points, self.canvas.zoom)
        if self.sight_preview is not old:
            self.fairness.show_sight_preview(self.sight_preview)
            self.canvas.redraw()

    def _draw_overlay(self, painter: QPainter, zoom: float) -> None:
        level, visible = self.document.shown, self.canvas.visible_rect()
        if self.sight_preview:
            self.sight_preview.draw(painter)
        self.overlays.draw(painter, zoom, visible)
        draw_selection(painter, self.document.shown_selection, level.top)
        self.options.draw_guides(painter, zoom, visible.width() + 600)
        if not level.fields and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Press 1 and paint some ground")


def _choose_next(box: QComboBox) -> None:
    box.setCurrentIndex((box.currentIndex() + 1) % box.count())
