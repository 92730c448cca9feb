"""The widget on which a game of Gilthead is played."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QMenu, QVBoxLayout

from model.games.gilthead.blocks import (
    CEDAR,
    COLOUR_NAMES,
    COLOURS,
    FISH,
    SIZES,
    is_ordinary,
    shape_name,
)
from model.games.gilthead.river import is_full
from model.games.gilthead.state import BONUS_TICKS, LANDING_TICKS, Change, GiltheadView, ShopState
from play.app.application import bool_setting, settings
from play.audio.playback import play_sound
from play.games.gilthead import progress, text
from play.games.gilthead.blocks import block_sprite
from play.games.gilthead.custom_game import CustomGameDialog
from play.games.gilthead.input import GiltheadCanvas
from play.games.gilthead.panel import GiltheadPanel
from play.games.gilthead.pattern_book import PatternBookDialog
from play.games.gilthead.scene import GiltheadScene
from play.games.gilthead.workshop import SHOP_RECT, WALL_COLOUR, BackdropLayer
from play.keys.shortcuts import set_tip, with_keys
from play.match.board import Board
from play.match.controller import MatchController
from play.ui.icons import icon
from play.ui.widgets import add_action, open_dialog

_KEYS_SETTING = "gilthead/show-keys"


class GiltheadBoard(Board):
    """The workshop's canvas and commands. It also plays sounds and saves the player's progress."""

    controller: MatchController  # the game cannot be hosted
    scene: GiltheadScene
    panel: GiltheadPanel
    shows_ranking = False

    def __init__(self, controller: MatchController) -> None:
        super().__init__(controller)
        self.shop: ShopState = controller.view().shop
        self._is_live, self._recorded_progress = True, (len(self.shop.verdicts), self.shop.is_over)
        match = controller.match
        self._is_untouched = bool(match.human_seats) and not match.has_person_acted
        self._is_menu_open = False
        self.scene.area = SHOP_RECT
        self.scene.setBackgroundBrush(QColor(WALL_COLOUR))
        self.canvas, self._backdrop = GiltheadCanvas(self.scene), BackdropLayer(self.scene)
        self.panel = self.covered_by_results = GiltheadPanel(self.shop.level)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.panel)
        self.setFocusProxy(self.canvas)
        self.pause_action = add_action(
            self,
            "Pause",
            lambda: self.set_paused(self.pause_action.isChecked()),
            "gilthead.pause",
            "pause",
            checked=False,
        )
        self.keys_action = add_action(
            self, "Keys", self._remember_keys, "gilthead.keys", "keys", checked=False
        )
        set_tip(self.keys_action, "Show the key of each block and place")
        self.toolbar_actions = [
            self.pause_action,
            self.keys_action,
            add_action(self, "Patterns", self._open_pattern_book, "gilthead.patterns", "book"),
            add_action(self, "Custom Game…", self._open_custom_game, "gilthead.custom", "dice"),
        ]
        self.toolbar_actions[-1].setVisible(controller.allows_aids)
        add_action(self, "Fit", self.canvas.fit, "gilthead.fit")
        self.canvas.action_chosen.connect(self._submit_action)
        self.canvas.block_change_requested.connect(self._show_block_menu)
        controller.frame_due.connect(self._show_between_ticks)
        self.canvas.touched.connect(self._note_touch)
        self.show_keys(bool_setting(_KEYS_SETTING, False))
        if match.log and not (self.shop.is_over or self._is_untouched):  # it has been resumed
            self.set_paused(True)

    def show_view(self, view: GiltheadView, animate: bool, live: bool) -> None:
        shop, self._is_live = view.shop, live
        if animate:
            _play_sound_for_change(self.shop, shop)
        self.shop = shop
        if shop.blueprint != self._backdrop.blueprint:
            self._backdrop.blueprint = shop.blueprint
            self._backdrop.update()
        self._update_controls()
        if not animate:
            self.canvas.lifted = self.canvas.shop_layer.lifted = None
        self.canvas.shop_layer.show_shop(shop, self.controller.tick_fraction if live else 1)
        if (
            live
            and self.controller.keeps_records
            and self.controller.match.human_seats
            and (len(shop.verdicts), shop.is_over) != self._recorded_progress
        ):
            self._recorded_progress = len(shop.verdicts), shop.is_over
            progress.save_progress(shop)

    def set_paused(self, paused: bool) -> None:
        """Pause or resume. A pause hides the river, and drops the block that is held."""
        if paused:
            self.canvas.stop_rushing()
            self.canvas.lift(None)
        self.pause_action.setChecked(paused)
        self.pause_action.setIcon(icon("play" if paused else "pause"))
        self.pause_action.setText("Paused" if paused else "Pause")
        self._update_controls()
        self.canvas.shop_layer.update()

    def show_keys(self, shown: bool) -> None:
        self.keys_action.setChecked(shown)
        self._backdrop.shows_keys = self.canvas.shop_layer.shows_keys = shown
        self._backdrop.update()

    def headline(self, view: GiltheadView) -> str:
        return text.headline(view.shop)

    def verdict(self, view: GiltheadView, seat: int) -> str:
        return text.verdict(view.shop, by_person=bool(self.controller.match.human_seats))

    def result_figures(self, view: GiltheadView, seat: int) -> list[tuple[str, str]]:
        tables = enumerate(view.shop.verdicts, 1)
        return [(table.rating, f"Table {number} · {table.score:,}") for number, table in tables]

    def step_label(self, step: int) -> str:
        return text.format_ticks(step)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate and self.canvas.can_act:
            self.set_paused(not self._is_untouched)
        elif event.type() == QEvent.Type.WindowActivate:
            self._backdrop.update()  # it shows keys, which a dialog may have changed
            self._update_controls()
        return super().event(event)

    def _remember_keys(self) -> None:
        settings().setValue(_KEYS_SETTING, self.keys_action.isChecked())
        self.show_keys(self.keys_action.isChecked())

    def _note_touch(self, by_key: bool) -> None:
        """Let the river run. The keys show once one is used, unless they were turned off."""
        self._is_untouched = False
        self._update_controls()
        if by_key and not settings().contains(_KEYS_SETTING):
            self.keys_action.trigger()

    def _update_controls(self) -> None:
        """Update whether the clock runs and the canvas takes input, and what the river shows."""
        controller, is_paused = self.controller, self.pause_action.isChecked()
        is_waiting = self._is_live and self._is_untouched and is_full(self.shop.river)
        if controller.clock_stopped != (stopped := is_paused or is_waiting or self._is_menu_open):
            controller.set_clock_stopped(stopped)
        self.canvas.can_act = self._is_live and controller.can_act and not is_paused
        self.canvas.shop_layer.is_waiting = is_waiting and controller.keeps_records
        # A replay of an unfinished game would give the river away too, in its last 200 ticks.
        is_unfinished = bool(controller.match.human_seats) and not controller.match.outcome
        waiting = is_paused if self._is_live else is_unfinished
        hidden = waiting and self.shop.tick >= controller.match.state.shop.tick - 200
        cover_text = text.RIVER_PAUSED if self._is_live else text.RIVER_HIDDEN_IN_REPLAY
        self.canvas.shop_layer.river_cover_text = with_keys(cover_text) if hidden else ""

    def _show_between_ticks(self) -> None:
        self.canvas.shop_layer.show_shop(self.shop, self.controller.tick_fraction)

    def _submit_action(self, action: object) -> None:
        self.panel.show_usual_advice()
        self.controller.act(action)

    def _open_pattern_book(self) -> None:
        self.set_paused(not self.shop.is_over)
        open_dialog(PatternBookDialog(self))

    def _open_custom_game(self) -> None:
        self.set_paused(not self.shop.is_over)
        dialog = CustomGameDialog(self, self.shop.level)
        if dialog.exec():
            self.level_chosen.emit(dialog.level())
        dialog.deleteLater()

    def _show_block_menu(self, raft_number: int, at: QPoint) -> None:
        """In a playtest, open a menu of blocks to put on a raft. The river waits meanwhile."""
        if not (self.controller.designing and (raft := self.shop.find_raft(raft_number))):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def add_choice(parent: QMenu, name: str, block: str) -> None:
            action = parent.addAction(QIcon(block_sprite(block, 48)), name)
            action.triggered.connect(lambda: self._submit_action(Change(raft_number, block)))

        for size in SIZES:
            shapes = menu.addMenu(
                QIcon(block_sprite(f"{size}o", 48)), shape_name(size).capitalize()
            )
            for colour, name in zip(COLOURS, COLOUR_NAMES, strict=True):
                add_choice(shapes, name.title(), f"{size}{colour}")
        add_choice(menu, "Cedar", CEDAR)
        add_choice(menu, "Iron fish", FISH)
        if is_ordinary(block := raft.blocks[0]):
            add_choice(menu, "Knothole in or out", block + "k" if len(block) == 2 else block[:2])
        self._set_menu_open(True)
        menu.aboutToHide.connect(lambda: self._set_menu_open(False))
        menu.popup(at)

    def _set_menu_open(self, is_open: bool) -> None:
        self._is_menu_open = is_open
        self._update_controls()


def _play_sound_for_change(previous: ShopState, shop: ShopState) -> None:
    """Play the sound, if any, for what happened between two states of the workshop."""
    if shop.gnaws > previous.gnaws or shop.rat_warnings > previous.rat_warnings:
        play_sound("gnaw" if shop.gnaws > previous.gnaws else "squeak")
    elif (shop.placed, shop.bench) != (previous.placed, previous.bench):
        play_sound("tap")
    elif shop.shown_since is not None:
        verdict = shop.verdicts[-1]
        before, now = (
            (each.tick - shop.shown_since - LANDING_TICKS) // BONUS_TICKS
            for each in (previous, shop)
        )
        if before < now == 0 and verdict.rating == "Booched":
            play_sound("crash")
        elif before < now and 0 <= now < len(verdict.bonuses):
            play_sound("chime", min(now, 20))
