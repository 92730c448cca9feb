"""The board on which a park is played."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer
from PySide6.QtGui import QAction, QActionGroup

from model.files.disk import write_atomically
from model.games.park.estimate import CapacityEstimate, estimate_capacity
from model.games.park.goals import purchases, roles_for_sale, what_is_allowed
from model.games.park.level import MODES, ParkLevel
from model.games.park.live_edits import edited_level
from model.games.park.state import CloseGates, LiveEdit, ParkState, ParkView
from model.games.park.stats import to_csv
from play.app.background import BackgroundWorker
from play.games.park import text
from play.games.park.compare_dialog import CompareDialog
from play.games.park.heat_layer import HeatLayer
from play.games.park.input import ParkCanvas, PlacedRole
from play.games.park.panel import HEAT_MAP_NAMES, ParkPanel
from play.games.park.scene import ParkScene
from play.keys.shortcuts import set_tip
from play.match.board import Board
from play.match.controller import MatchController
from play.ui.icons import icon
from play.ui.theme import appearance
from play.ui.widgets import add_action, ask_save_path, open_dialog, showing_errors

SPEEDS = (1, 2, 4, 8, 16, 32, 64)
# Each tool's role to place, name, binding, icon and tip.
_TOOLS: tuple[tuple[PlacedRole | None, str, str, str, str], ...] = (
    (
        None,
        "Pick and Move",
        "park.pick",
        "select",
        "Click a visitor to follow them. Drag a node to move it.",
    ),
    (
        "free",
        "Add Free Nodes",
        "park.free",
        "node",
        "Click to add a free node; drag one to move it.",
    ),
    (
        "spot",
        "Add Viewing Spots",
        "park.spot",
        "spot",
        "Click an attraction, or beside it, to add a spot.",
    ),
    ("target", "Add Targets", "park.target", "target", "Click to add a target."),
    ("entrance", "Add Entrances", "park.entrance", "entrance", "Click to add an entrance."),
    ("exit", "Add Exits", "park.exit", "exit", "Click to add an exit."),
)
_PANEL_REFRESH_MS, _HEAT_REFRESH_MS = 200, 700  # while the park runs


class ParkBoard(Board):
    """Shows a running park with its panel and charts, and submits the player's edits."""

    controller: MatchController  # the game cannot be hosted
    scene: ParkScene
    panel: ParkPanel
    shows_ranking = False

    def __init__(self, controller: MatchController) -> None:
        from play.games.park.charts import ChartStrip

        super().__init__(controller)
        self.run: ParkState = controller.view().run
        self._shown_level: ParkLevel | None = None
        self._shown_edit_count = -1
        self._since_panel_refresh, self._since_heat_refresh = QElapsedTimer(), QElapsedTimer()
        self.canvas, self.heat_layer = ParkCanvas(self.scene), HeatLayer(self.scene)
        self.charts = ChartStrip(controller.match.game.has_slow_steps(self.run.level))
        self.heat_layer.hide()
        self.pause_action = add_action(
            self, "Pause", self._apply_pause, "park.pause", "pause", checked=False
        )
        step = add_action(self, "Step", self._step, "park.step", "step")
        self.overlay_action = add_action(
            self,
            "Nodes",
            self._apply_overlay,
            "park.nodes",
            "overlay",
            checked=controller.designing,
        )
        set_tip(self.overlay_action, "Show the nodes, and who has claimed them")
        self.toolbar_actions = [
            self.pause_action,
            step,
            self.overlay_action,
            add_action(self, "Fit", self.canvas.fit, "match.fit", "fit"),
        ]
        self._close_gates_action = add_action(
            self, "Close Gates", lambda: self._submit_edit(CloseGates()), "park.close-gates"
        )
        others = [
            add_action(self, "Compare…", self._compare_modes, "park.compare"),
            add_action(self, "Export CSV…", self._export_csv, "program.export"),
            *([] if self.run.level.goal else [self._close_gates_action]),
        ]
        reorder = [
            add_action(self, f"{name} in the Tour", partial(self._move_in_tour, by), binding)
            for name, by, binding in (("Earlier", -1, "park.earlier"), ("Later", 1, "park.later"))
        ]
        self.tool_actions = self._create_tool_actions()
        self.speed_actions = self._create_speed_actions()
        self.panel = ParkPanel(
            self.run.level, self.speed_actions, self.tool_actions, reorder, others
        )
        self.lay_out(self.canvas, self.panel, self.charts)
        add_action(self, "Remove", self.canvas.remove_selected, "park.remove")
        add_action(self, "Next Heat Map", self._next_heat_map, "park.heat")
        add_action(
            self,
            "Next Mode",
            lambda: self._set_mode(MODES.index(self.run.level.mode) + 1),
            "park.mode",
        )

        self._estimator = BackgroundWorker(self)
        self._estimator.finished.connect(self._show_estimate)
        self.canvas.edit_requested.connect(self._submit_edit)
        self.canvas.selection_changed.connect(self._show_selection)
        self.panel.heat_box.currentIndexChanged.connect(self._show_heat)
        self.panel.mode_box.activated.connect(self._set_mode)
        controller.frame_due.connect(self._animate_between_ticks)
        # A level with a goal starts with the first tool that buys something.
        self.tool_actions[1 if self.run.level.goal else 0].trigger()

    def show_view(self, view: ParkView, animate: bool, live: bool) -> None:
        before, run = self.run, view.run
        self.run = run
        if live and not animate and (run.level.goal or run.edit_count < before.edit_count):
            self._pause()  # so that the player can think, or see the moment that they went back to
        self.canvas.is_editable = live and not run.outcome
        self.canvas.crowd.show_run(run, self.controller.tick_fraction if live else 0)
        edited = run.edit_count != self._shown_edit_count or not animate
        if edited:
            self._show_layout(run)
        at_once = edited or bool(run.outcome) or (live and self.controller.clock_stopped)
        jumped = bool(run.outcome) or (live and not animate)
        self.charts.show_run(
            run, jumped or (at_once and live and not self.controller.is_clock_running)
        )
        if at_once or self._since_panel_refresh.hasExpired(_PANEL_REFRESH_MS):
            self._since_panel_refresh.start()
            self.panel.show_run(run)
            self._close_gates_action.setEnabled(self.canvas.is_editable and not run.closed)
            self._show_selection()
        if at_once or self._since_heat_refresh.hasExpired(_HEAT_REFRESH_MS):
            self._show_heat()

    def level_to_restart(self) -> ParkLevel | None:
        layout = edited_level(self.controller.view().run)
        return None if layout.goal or layout == self.run.level else layout

    def actions_kept_on_restart(self) -> list[LiveEdit]:
        run = self.controller.view().run
        return purchases(run) if run.level.goal else []

    def copy_settings_from(self, earlier: Board) -> None:
        if isinstance(earlier, ParkBoard):
            self.speed_actions[SPEEDS.index(earlier.controller.speed)].trigger()
            self.panel.heat_box.setCurrentIndex(earlier.panel.heat_box.currentIndex())
            self.overlay_action.setChecked(earlier.overlay_action.isChecked())
            self._apply_overlay()
            if earlier.controller.clock_stopped:
                self._pause()

    def headline(self, view: ParkView) -> str:
        return text.headline(view.run)

    def verdict(self, view: ParkView, seat: int) -> str:
        return text.verdict(view.run)

    def step_label(self, step: int) -> str:
        return text.format_ticks(step)

    def _create_speed_actions(self) -> list[QAction]:
        group = QActionGroup(self)
        for number, speed in enumerate(SPEEDS, 1):
            set_speed = partial(self._set_speed, speed)
            group.addAction(
                add_action(self, f"{speed}×", set_speed, f"park.speed-{number}", checked=speed == 1)
            )
        return group.actions()

    def _create_tool_actions(self) -> list[QAction]:
        group = QActionGroup(self)
        level = self.run.level
        for role, name, binding, icon_name, tip in _TOOLS:
            if level.goal and role and role not in roles_for_sale(level):
                continue
            group.addAction(
                add_action(
                    self,
                    name,
                    partial(self._select_tool, role, tip),
                    binding,
                    icon_name,
                    checked=False,
                )
            )
        return group.actions()

    def _select_tool(self, role: PlacedRole | None, tip: str) -> None:
        self.canvas.role_to_place = role
        if self.run.level.goal:
            self._tip = (
                f"{tip} Before the start, a right click sells. P starts and pauses the clock."
            )
        else:
            self._tip = f"{tip} A right click removes a node."
        self.panel.advice_label.setText(self._tip)
        self._apply_overlay()

    def _apply_overlay(self) -> None:
        """Show the nodes with the overlay, and also while the player is placing more."""
        is_on = self.canvas.crowd.shows_claims = self.overlay_action.isChecked()
        is_watching = self.run.level.goal and not self.pause_action.isChecked()
        self.scene.show_nodes(is_on or bool(self.canvas.role_to_place and not is_watching))
        self.canvas.crowd.update()

    def _set_speed(self, speed: int) -> None:
        self.pause_action.setChecked(False)
        self.controller.set_speed(speed)
        self._apply_pause()

    def _apply_pause(self) -> None:
        """Pause or resume the clock to match the Pause action's checked state."""
        paused = self.pause_action.isChecked()
        self.pause_action.setIcon(icon("play" if paused else "pause"))
        self.pause_action.setText("Paused" if paused else "Pause")
        self.controller.set_clock_stopped(paused)
        self._apply_overlay()
        self.panel.show_run(self.run)
        self._show_selection()

    def _pause(self) -> None:
        self.pause_action.setChecked(True)
        self._apply_pause()

    def _step(self) -> None:
        self._pause()
        self.controller.tick_once()

    def _animate_between_ticks(self) -> None:
        if not appearance().reduce_motion:
            self.canvas.crowd.show_run(self.run, self.controller.tick_fraction)

    def _submit_edit(self, edit: LiveEdit) -> None:
        self.panel.advice_label.setText(self._tip)
        self.controller.act(edit, 0)

    def _show_layout(self, run: ParkState) -> None:
        """Redraw the level and estimate its capacity again, if edits have changed it."""
        self._shown_edit_count, layout = run.edit_count, edited_level(run)
        self.panel.show_layout(run)
        if self.canvas.selected_node not in run.nodes:
            self.canvas.selected_node = None
        if layout != self._shown_level:
            first, self._shown_level = self._shown_level is None, layout
            self.scene.show_level(layout)
            self.canvas.is_fitted &= first  # the view must not shift while the player edits
            self.canvas.adapt_to_size()
            self._estimator.run(layout, partial(estimate_capacity, layout, run.router))

    def _show_estimate(self, layout: ParkLevel, estimate: CapacityEstimate) -> None:
        self.panel.capacity.setText(
            f"{text.describe_capacity(layout, estimate)}. "
            f"{text.describe_bottleneck(layout, estimate)}"
        )

    def _show_selection(self) -> None:
        node, visitor, run = self.canvas.selected_node, self.canvas.crowd.followed_visitor, self.run
        title, details = "", ""
        if node is not None:
            title, details = text.describe_node(run, node)
        elif visitor is not None:
            title, details = text.describe_visitor(run, visitor)
        self.panel.selection_title.setText(title)
        self.panel.selection_details.setText(details)
        self.panel.reorder_buttons.setVisible(node in run.tour and not run.level.goal)

    def _next_heat_map(self) -> None:
        self.panel.heat_box.setCurrentIndex(
            (self.panel.heat_box.currentIndex() + 1) % len(HEAT_MAP_NAMES)
        )

    def _show_heat(self) -> None:
        self._since_heat_refresh.start()
        self.heat_layer.setVisible((chosen := self.panel.heat_box.currentIndex()) > 0)
        if chosen:
            self.heat_layer.show_heat(self.run, waiting=chosen == 2)

    def _set_mode(self, number: int) -> None:
        self._restart_with(replace(edited_level(self.run), mode=MODES[number % len(MODES)]))

    def _move_in_tour(self, offset: int) -> None:
        if self.canvas.selected_node in self.run.tour:
            layout, index = edited_level(self.run), self.run.tour.index(self.canvas.selected_node)
            targets = list(layout.targets)
            targets.insert(max(0, index + offset), targets.pop(index))
            self._restart_with(replace(layout, targets=tuple(targets)))

    def _restart_with(self, layout: ParkLevel) -> None:
        """Restart the run with another mode or tour order (P11), or say why that is refused."""
        if self.run.level.goal:
            self.show_refusal(what_is_allowed(self.run.level))
        elif self.controller.paused:
            self.show_refusal("a replay cannot be changed")
        elif layout != edited_level(self.run):
            self.level_chosen.emit(layout)
        self.panel.mode_box.setCurrentIndex(MODES.index(self.run.level.mode))

    def _compare_modes(self) -> None:
        open_dialog(CompareDialog(self, edited_level(self.run), self.run.seed))

    def _export_csv(self) -> None:
        run = self.run
        if path := ask_save_path(self, "Export the figures", {"CSV": [".csv"]}, run.level.title):
            with showing_errors(self):
                write_atomically(path, to_csv(run))
