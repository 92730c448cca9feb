"""The board on which a park is played."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer
from PySide6.QtGui import QAction, QActionGroup

from model.errors import Refused, as_sentence
from model.files.disk import write_atomically
from model.park.editing import edited_level
from model.park.estimate import Estimate, estimate
from model.park.figures import to_csv
from model.park.level import MODES, Park, Role
from model.park.state import Close, Edit, Run, View
from play.art import icon
from play.background import Background
from play.board import Board, Presentation
from play.look import look
from play.park import words
from play.park.compare import Comparison
from play.park.hands import ParkCanvas
from play.park.heat import HeatMap
from play.park.panel import HEATS, Panel
from play.park.paper import plates_of
from play.park.scene import ParkScene
from play.table import Table
from play.widgets import command, complain, file_to_write, open_dialog

SPEEDS = (1, 2, 4, 8, 16, 32, 64)
# Each tool's role to place, name, key, icon and tip.
_TOOLS: tuple[tuple[Role | None, str, str, str, str], ...] = (
    (
        None,
        "Pick and Move",
        "S",
        "select",
        "Click a visitor to follow them. Drag a node to move it.",
    ),
    ("free", "Add Free Nodes", "N", "node", "Click to add a free node; drag one to move it."),
    ("target", "Add Targets", "T", "target", "Click to add a target."),
    ("entrance", "Add Entrances", "I", "entrance", "Click to add an entrance."),
    ("exit", "Add Exits", "U", "exit", "Click to add an exit."),
)
_WORDS_MS, _HEAT_MS = 200, 700  # while the park runs


class ParkBoard(Board):
    """Shows a running park with its panel and charts, and submits the player's edits."""

    def __init__(self, table: Table) -> None:
        from play.park.charts import Charts

        super().__init__(table)
        self.run: Run = table.view().run
        self._layout: Park | None = None
        self._edits = -1
        self._told, self._heated = QElapsedTimer(), QElapsedTimer()
        self.scene = ParkScene(look().theme)
        self.canvas, self.heat, self.charts = ParkCanvas(self.scene), HeatMap(self.scene), Charts()
        self.heat.hide()
        self.pause = command(self, "Pause", self._toggle_pause, "P", "pause", checked=False)
        step = command(self, "Step", self._step, ".", "step")
        self.commands = [
            self.pause,
            step,
            command(self, "Fit", self.canvas.fit, ("Ctrl+/", "Z"), "fit"),
        ]
        self._close = command(self, "Close Gates", lambda: self._edit(Close()), "K")
        others = [
            command(self, "Compare…", self._compare, "C"),
            command(self, "Export CSV…", self._export, "Ctrl+E"),
            *([] if self.run.level.goal else [self._close]),
        ]
        reorder = [
            command(self, f"{name} in the Tour", partial(self._reorder, by), key)
            for name, by, key in (("Earlier", -1, "["), ("Later", 1, "]"))
        ]
        self.tools, self.speeds = self._tools(), self._speeds()
        self.panel = Panel(self.run.level, self.speeds, self.tools, reorder, others)
        self.arrange(self.canvas, self.panel, self.charts)
        command(self, "Remove", self.canvas.remove, "Del")
        command(self, "Next Heat Map", self._next_heat, "H")
        command(
            self, "Next Mode", lambda: self._set_mode(MODES.index(self.run.level.mode) + 1), "M"
        )

        self._estimator = Background(self)
        self._estimator.done.connect(self._show_estimate)
        self.canvas.edited.connect(self._edit)
        self.canvas.picked.connect(self._show_picked)
        self.panel.heat.currentIndexChanged.connect(self._show_heat)
        self.panel.mode.activated.connect(self._set_mode)
        table.refused.connect(self._explain)
        table.drifted.connect(self._drift)
        self.tools[1 if self.run.level.goal else 0].trigger()  # a goal starts with Add Free Nodes

    def show_view(self, view: View, animate: bool, live: bool) -> None:
        before, run = self.run, view.run
        self.run = run
        if live and not animate and (run.level.goal or run.edits < before.edits):
            self._halt()  # so that the player can think, or see the moment that they went back to
        self.canvas.editable = live and not run.outcome
        self.canvas.crowd.show_run(run, self.table.drift if live else 0)
        edited = run.edits != self._edits or not animate
        if edited:
            self._show_layout(run)
        at_once = edited or bool(run.outcome) or (live and self.table.halted)
        jumped = bool(run.outcome) or (live and not animate)
        self.charts.show_run(run, jumped or (at_once and live and not self.table.running))
        if at_once or self._told.hasExpired(_WORDS_MS):
            self._told.start()
            self.panel.show_run(run)
            self._close.setEnabled(self.canvas.editable and not run.closed)
            self._show_picked()
        if at_once or self._heated.hasExpired(_HEAT_MS):
            self._show_heat()

    def level_to_restart(self) -> Park | None:
        layout = edited_level(self.table.view().run)
        return None if layout.goal or layout == self.run.level else layout

    def take_over(self, earlier: Board) -> None:
        if isinstance(earlier, ParkBoard):
            self.speeds[SPEEDS.index(earlier.table.speed)].trigger()
            self.panel.heat.setCurrentIndex(earlier.panel.heat.currentIndex())
            if earlier.table.halted:
                self._halt()

    def headline(self, view: View) -> str:
        return words.headline(view.run)

    def verdict(self, view: View, seat: int) -> str:
        return words.verdict(view.run)

    def time_of(self, step: int) -> str:
        return words.clock(step)

    def shut(self) -> None:
        self._estimator.cancel()

    def _speeds(self) -> list[QAction]:
        group = QActionGroup(self)
        for key, speed in enumerate(SPEEDS, 1):
            set_speed = partial(self._set_speed, speed)
            group.addAction(command(self, f"{speed}×", set_speed, str(key), checked=speed == 1))
        return group.actions()

    def _tools(self) -> list[QAction]:
        group = QActionGroup(self)
        for role, name, key, icon_name, tip in _TOOLS[: 2 if self.run.level.goal else None]:
            group.addAction(
                command(self, name, partial(self._use, role, tip), key, icon_name, checked=False)
            )
        return group.actions()

    def _use(self, role: Role | None, tip: str) -> None:
        self.canvas.placing = role
        if self.run.level.goal:
            self._tip = f"{tip} P starts and pauses the clock."
        else:
            self._tip = f"{tip} A right click removes a node."
        self.panel.advice.setText(self._tip)

    def _set_speed(self, speed: int) -> None:
        self.pause.setChecked(False)
        self.table.set_speed(speed)
        self._toggle_pause()

    def _toggle_pause(self) -> None:
        """Pause or resume the clock to match the Pause action's checked state."""
        halted = self.pause.isChecked()
        self.pause.setIcon(icon("play" if halted else "pause"))
        self.pause.setText("Paused" if halted else "Pause")
        self.table.halt(halted)
        self.panel.show_run(self.run)
        self._show_picked()

    def _halt(self) -> None:
        self.pause.setChecked(True)
        self._toggle_pause()

    def _step(self) -> None:
        self._halt()
        self.table.step()

    def _drift(self) -> None:
        if not look().calm:
            self.canvas.crowd.show_run(self.run, self.table.drift)

    def _edit(self, edit: Edit) -> None:
        self.panel.advice.setText(self._tip)
        self.table.act(edit, 0)

    def _explain(self, why: str) -> None:
        self.panel.advice.setText(as_sentence(why))

    def _show_layout(self, run: Run) -> None:
        """Redraw the level and estimate its capacity again, if edits have changed it."""
        self._edits, layout = run.edits, edited_level(run)
        self.panel.show_layout(run)
        if self.canvas.node not in run.nodes:
            self.canvas.node = None
        if layout != self._layout:
            first, self._layout = self._layout is None, layout
            self.scene.show_level(layout)
            self.canvas.fitted &= first  # the view must not shift while the player edits
            self.canvas.adapt()
            self._estimator.run(layout, partial(estimate, layout, run.ways))

    def _show_estimate(self, layout: Park, findings: Estimate) -> None:
        self.panel.capacity.setText(
            f"{words.holds(layout, findings)}. {words.bottleneck(layout, findings)}"
        )

    def _show_picked(self) -> None:
        node, visitor, run = self.canvas.node, self.canvas.crowd.followed, self.run
        title, details = "", ""
        if node is not None:
            title, details = words.about_node(run, node)
        elif visitor is not None:
            title, details = words.about_visitor(run, visitor)
        self.panel.who.setText(title)
        self.panel.what.setText(details)
        self.panel.reorder.setVisible(node in run.tour and not run.level.goal)

    def _next_heat(self) -> None:
        self.panel.heat.setCurrentIndex((self.panel.heat.currentIndex() + 1) % len(HEATS))

    def _show_heat(self) -> None:
        self._heated.start()
        self.heat.setVisible((chosen := self.panel.heat.currentIndex()) > 0)
        if chosen:
            self.heat.show_heat(self.run, waiting=chosen == 2)

    def _set_mode(self, number: int) -> None:
        self._restart_as(replace(edited_level(self.run), mode=MODES[number % len(MODES)]))

    def _reorder(self, offset: int) -> None:
        if self.canvas.node in self.run.tour:
            layout, index = edited_level(self.run), self.run.tour.index(self.canvas.node)
            targets = list(layout.targets)
            targets.insert(max(0, index + offset), targets.pop(index))
            self._restart_as(replace(layout, targets=tuple(targets)))

    def _restart_as(self, layout: Park) -> None:
        """Restart the run with another mode or tour order (P11), or say why that is refused."""
        if self.run.level.goal:
            self._explain("for a goal you may only add free nodes, and move those")
        elif self.table.paused:
            self._explain("a replay cannot be changed")
        elif layout != edited_level(self.run):
            self.relevelled.emit(layout)
        self.panel.mode.setCurrentIndex(MODES.index(self.run.level.mode))

    def _compare(self) -> None:
        open_dialog(Comparison(self, edited_level(self.run), self.run.seed))

    def _export(self) -> None:
        run = self.run
        if path := file_to_write(self, "Export the figures", {"CSV": [".csv"]}, run.level.title):
            try:
                write_atomically(path, to_csv(run))
            except Refused as error:
                complain(self, error)


PARK = Presentation(ParkScene, ParkBoard, words.describe, plates_of)
