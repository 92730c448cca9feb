"""The editor of duel maps."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QActionGroup, QPainter
from PySide6.QtWidgets import QComboBox, QSpinBox

from editor.games.duel import paint_tools
from editor.games.duel.field_kinds import FIELD_KINDS, field_icon
from editor.games.duel.lock_marks import draw_locks
from editor.games.duel.overlays import OVERLAY_NAMES as OVERLAYS
from editor.games.duel.overlays import Overlays
from editor.games.duel.panel import DuelAnalysisPanel
from editor.games.duel.resize_dialog import ResizeDialog
from editor.games.duel.select_tools import SelectTool, draw_selection
from editor.games.duel.sight_preview import SightPreview, preview_sight
from editor.games.duel.tool_options import MAX_BRUSH_SIZE, ToolOptions
from editor.lab.live_verdict import LiveVerdict
from editor.tools.level_editor import LevelEditor, PlaytestStart
from model.core.errors import Refused
from model.games.duel import symmetry
from model.games.duel.edits import DuelEdits, grow_map, paint_fields, repeat_by_symmetry, shrink_map
from model.games.duel.grid import GROUND, LIGHT, START_1, STARTS
from model.games.duel.hexes import field_at
from model.games.duel.level import DuelLevel
from model.games.duel.locks import toggle_locks
from play.app.application import bool_setting, settings
from play.games.duel.scene import DuelScene
from play.keys.shortcuts import set_hint, with_keys
from play.ui.widgets import add_action, labelled_widget_action


class DuelEditor(LevelEditor[DuelLevel]):
    """Joins the painting tools, their options, the map's commands and the analysis panel."""

    panel_title = "Fairness"
    can_snap = False
    edits: DuelEdits
    scene: DuelScene
    panel: DuelAnalysisPanel

    def __init__(self, level: DuelLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(self.document)
        self.overlays = Overlays(self.analysis_runner, self.scene)
        self.live_verdict = LiveVerdict(self)
        self.panel = DuelAnalysisPanel(self.analysis_runner, self.overlays, self.live_verdict)
        self.panel.verdict_strip.fairness_wanted.connect(self.fairness_wanted)
        self.sight_preview: SightPreview | None = None
        self.canvas.overlay = self._draw_overlay
        self.tool_after_paste = select = SelectTool(self.document, self.edits)
        self._brush_tool = paint_tools.BrushTool(options)
        self.add_tools(
            [
                select,
                self._brush_tool,
                paint_tools.EraserTool(options),
                paint_tools.FillTool(options),
                paint_tools.LineTool(options),
                paint_tools.RectangleTool(options),
                paint_tools.HexagonTool(options),
                paint_tools.SymmetryCentreTool(options),
            ]
        )
        self.use_tool(self._brush_tool)
        self.tool_bar_actions = [*self._field_kind_actions(), *self._brush_actions()]
        self.commands = self._create_commands()

        self.panel.sight_box.setChecked(bool_setting("duel/sight", True))
        self.panel.points_box.setValue(max(4, *level.points_at_start))
        self.panel.sight_box.toggled.connect(lambda on: settings().setValue("duel/sight", on))
        for changed in (
            *(self.panel.sight_box.toggled, self.panel.points_box.valueChanged),
            *(self.canvas.pointer_moved, self.canvas.gesture_changed, self.document.level_changed),
        ):
            changed.connect(self._update_sight_preview)
        self.document.level_changed.connect(self._follow_symmetry)
        self.analysis_runner.analysis_changed.connect(
            lambda: self.panel.show_sight_preview(self.sight_preview)
        )

    def playtest_start_at(self, position: tuple[float, float]) -> PlaytestStart:
        level, field = self.document.level, field_at(position, self.options.top)
        if level.grid.code_at(field) not in (GROUND, LIGHT, START_1):
            raise Refused("the cursor is not on a free field")
        return PlaytestStart(paint_fields(level, np.array([field]), START_1))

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
                f"editor.choice-{number}",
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
        set_hint(
            self.brush_size_box,
            "toolTip",
            "The size of the brush, the eraser and the line ({editor.smaller} and {editor.larger})",
        )
        self.brush_size_box.valueChanged.connect(self._set_brush_size)
        self.symmetry_box.setAccessibleName("Symmetry")
        set_hint(
            self.symmetry_box,
            "toolTip",
            "The symmetry that repeats every stroke ({duel-editor.symmetry})",
        )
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
        commands = (
            ("Next Symmetry", partial(_choose_next, self.symmetry_box), "duel-editor.symmetry"),
            ("Repeat Selection by Symmetry", self._repeat_by_symmetry, "duel-editor.repeat"),
            ("Grow the Map", self._grow, "duel-editor.grow"),
            ("Shrink the Map", self._shrink, "duel-editor.shrink"),
            ("Resize the Map…", self._resize, "duel-editor.resize"),
            (
                "Lock Fields for Make It Fair",
                partial(self.edit_selection, "Lock", toggle_locks),
                "duel-editor.lock",
            ),
            ("Smaller Brush", self.brush_size_box.stepDown, "editor.smaller"),
            ("Larger Brush", self.brush_size_box.stepUp, "editor.larger"),
            ("Next Overlay", self._next_overlay, "duel-editor.overlay"),
            ("Sight at the Cursor", self.panel.sight_box.toggle, "duel-editor.sight"),
            (
                "Less Range at the Cursor",
                partial(self._change_range, more=False),
                "duel-editor.less-range",
            ),
            (
                "More Range at the Cursor",
                partial(self._change_range, more=True),
                "duel-editor.more-range",
            ),
        )
        return [*self.transform_commands(), *(add_action(self, *each) for each in commands)]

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
        level, points = self.document.level, self.panel.points_box.value()
        fewer = points - 1 if level.range_growth == "linear" else points // 2
        self.panel.points_box.setValue(level.points_for_next_range(points) if more else fewer)

    def _repeat_by_symmetry(self) -> None:
        self.edit_selection("Repeat by symmetry", repeat_by_symmetry, self.options.symmetry)

    def _grow(self) -> None:
        self.edit("Grow", lambda: grow_map(self.document.level))

    def _shrink(self) -> None:
        self.edit("Shrink", lambda: shrink_map(self.document.level))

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
            self.panel.points_box.value(),
        )
        field, old = pointer and field_at(pointer.position, level.top), self.sight_preview
        wanted = self.panel.sight_box.isChecked() and not self.canvas.gesture
        if not (wanted and field and level.grid.code_at(field) in (GROUND, LIGHT, *STARTS)):
            self.sight_preview = None
        elif not (old and old.level is level and (old.field, old.points) == (field, points)):
            self.sight_preview = preview_sight(level, field, points, self.canvas.zoom)
        if self.sight_preview is not old:
            self.panel.show_sight_preview(self.sight_preview)
            self.canvas.redraw()

    def _draw_overlay(self, painter: QPainter, zoom: float) -> None:
        level, visible = self.document.shown, self.canvas.visible_rect()
        if self.sight_preview:
            self.sight_preview.draw(painter)
        self.overlays.draw(painter, zoom, visible)
        draw_locks(painter, level)
        draw_selection(painter, self.document.shown_selection, level.top)
        self.options.draw_guides(painter, zoom, visible.width() + 600)
        if not level.fields and not self.canvas.gesture:
            self.canvas.paint_notice(
                painter, with_keys("Press {editor.choice-1} and paint some ground")
            )


def _choose_next(box: QComboBox) -> None:
    box.setCurrentIndex((box.currentIndex() + 1) % box.count())
