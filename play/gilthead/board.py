"""The widget on which a game of Gilthead is played."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QMenu, QVBoxLayout

from model.errors import as_sentence
from model.gilthead.blocks import CEDAR, COLOUR_NAMES, COLOURS, FISH, SIZES, is_ordinary, shape_name
from model.gilthead.level import TIERS, Workshop
from model.gilthead.river import TICK
from model.gilthead.scoring import RATINGS, game_rating
from model.gilthead.state import LANDING, PER_BONUS, Change, Shop, View
from play.art import icon
from play.board import Board, Presentation
from play.gilthead import progress
from play.gilthead.blocks import sprite
from play.gilthead.book import PatternBook
from play.gilthead.custom import CustomGame
from play.gilthead.hand import ShopCanvas
from play.gilthead.paper import plates_of
from play.gilthead.scene import ShopScene
from play.gilthead.stage import ROOM, WALL, Backdrop
from play.look import look
from play.sound import play_sound
from play.table import Table
from play.widgets import command, label, open_dialog

_HOW = (
    "Click a block and then a leg or the workbench, or drag it; or press their keys. "
    "One colour up a leg, one shape along a row. Hold Space for a faster river."
)


def describe(level: Workshop) -> str:
    """Return a line about the level, for the library."""
    tables = f"{len(level.blueprints)} table{'s' if len(level.blueprints) > 1 else ''}"
    if not level.tier:
        return tables
    return (
        f"Tier {level.tier} · {tables if level.tier <= progress.unlocked() else 'not yet earned'}"
    )


class ShopBoard(Board):
    """The workshop's canvas and commands. It also plays sounds and saves the player's progress."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.shop: Shop = table.view().shop
        self._live, self._recorded = True, (len(self.shop.verdicts), self.shop.over)
        self.scene = ShopScene(look().theme)
        self.scene.area = ROOM
        self.scene.setBackgroundBrush(QColor(WALL))
        self.canvas, self._backdrop = ShopCanvas(self.scene), Backdrop(self.scene)
        self.advice = label(_HOW, faint=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.advice.setMinimumSize(1, self.fontMetrics().height() + 10)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.advice)
        self.setFocusProxy(self.canvas)
        self.pause = command(
            self, "Pause", lambda: self.halt(self.pause.isChecked()), "P", "pause", checked=False
        )
        self.commands = [
            self.pause,
            command(self, "Patterns", self._open_book, "K", "book"),
            command(self, "Custom Game…", self._customise, "Ctrl+U", "dice"),
        ]
        command(self, "Fit", self.canvas.fit, "Ctrl+/")
        self.canvas.did.connect(self._do)
        self.canvas.asked_to_change.connect(self._offer_blocks)
        table.refused.connect(self._explain)
        table.drifted.connect(self._drift)
        if table.match.log and not self.shop.over:  # a resumed game begins paused
            self.halt(True)

    def show_view(self, view: View, animate: bool, live: bool) -> None:
        shop, self._live = view.shop, live
        if animate:
            _sound_of(self.shop, shop)
        self.shop = shop
        if shop.blueprint != self._backdrop.blueprint:
            self._backdrop.blueprint = shop.blueprint
            self._backdrop.update()
        self._offer()
        self.canvas.stage.show_shop(shop, self.table.drift if live else 1)
        if not animate:
            self.canvas.lifted = self.canvas.stage.lifted = None
        if live and self.table.match.people and (len(shop.verdicts), shop.over) != self._recorded:
            self._recorded = len(shop.verdicts), shop.over
            progress.record(shop)

    def halt(self, paused: bool) -> None:
        """Pause or resume. A pause hides the river, and drops the block that is held."""
        if paused:
            self.canvas.stop_rushing()
            self.canvas.lift(None)
        self.pause.setChecked(paused)
        self.pause.setIcon(icon("play" if paused else "pause"))
        self.table.halt(paused)
        self._offer()
        self.canvas.stage.update()

    def headline(self, view: View) -> str:
        rating = game_rating(view.shop.verdicts)
        return f"{rating}!" if RATINGS.index(rating) >= RATINGS.index("Good") else rating

    def verdict(self, view: View, seat: int) -> str:
        shop = view.shop
        earned = self.table.match.people and progress.earns_next_tier(shop)
        return f"{shop.score:,} points" + (
            f" · {TIERS[shop.level.tier]} is unlocked" if earned else ""
        )

    def time_of(self, step: int) -> str:
        return "{}:{:02}".format(*divmod(int(step * TICK), 60))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate and self.canvas.working:
            self.halt(True)
        return super().event(event)

    def _offer(self) -> None:
        """Update whether the canvas takes input, and whether the river is hidden."""
        table = self.table
        self.canvas.working = self._live and table.person_to_act and not table.halted
        # A replay of an unfinished game would give the river away too, in its last 200 ticks.
        waiting = (
            table.halted if self._live else bool(table.match.people) and not table.match.outcome
        )
        hidden = waiting and self.shop.tick >= table.match.state.shop.tick - 200
        cover_text = (
            "Paused. Press P to go on" if self._live else "Hidden while you replay. R goes back"
        )
        self.canvas.stage.hidden = cover_text if hidden else ""

    def _drift(self) -> None:
        self.canvas.stage.show_shop(self.shop, self.table.drift)

    def _do(self, action: object) -> None:
        self.advice.setText(_HOW)
        self.table.act(action)

    def _explain(self, reason: str) -> None:
        self.advice.setText(as_sentence(reason))

    def _open_book(self) -> None:
        self.halt(not self.shop.over)
        open_dialog(PatternBook(self))

    def _customise(self) -> None:
        self.halt(not self.shop.over)
        dialog = CustomGame(self, self.shop.level)
        if dialog.exec():
            self.relevelled.emit(dialog.level())
        dialog.deleteLater()

    def _offer_blocks(self, raft_number: int, at: QPoint) -> None:
        """In a playtest, open a menu of blocks to put on a raft. The river waits meanwhile."""
        if not (self.table.designing and (raft := self.shop.raft(raft_number))):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def add_choice(parent: QMenu, name: str, block: str) -> None:
            action = parent.addAction(QIcon(sprite(block, 48)), name)
            action.triggered.connect(lambda: self._do(Change(raft_number, block)))

        for size in SIZES:
            shapes = menu.addMenu(QIcon(sprite(f"{size}o", 48)), shape_name(size).capitalize())
            for colour, name in zip(COLOURS, COLOUR_NAMES, strict=True):
                add_choice(shapes, name.title(), f"{size}{colour}")
        add_choice(menu, "Cedar", CEDAR)
        add_choice(menu, "Iron fish", FISH)
        if is_ordinary(block := raft.blocks[0]):
            add_choice(menu, "Knothole in or out", block + "k" if len(block) == 2 else block[:2])
        self.table.halt(True)
        menu.aboutToHide.connect(lambda: self.table.halt(self.pause.isChecked()))
        menu.popup(at)


def _sound_of(previous: Shop, shop: Shop) -> None:
    """Play the sound, if any, for what happened between two states of the workshop."""
    if shop.gnaws > previous.gnaws or shop.warnings > previous.warnings:
        play_sound("gnaw" if shop.gnaws > previous.gnaws else "squeak")
    elif (shop.placed, shop.bench) != (previous.placed, previous.bench):
        play_sound("tap")
    elif shop.shown_since is not None:
        verdict = shop.verdicts[-1]
        before, now = (
            (each.tick - shop.shown_since - LANDING) // PER_BONUS for each in (previous, shop)
        )
        if before < now == 0 and verdict.rating == "Booched":
            play_sound("crash")
        elif before < now and 0 <= now < len(verdict.bonuses):
            play_sound("chime", min(now, 20))


GILTHEAD = Presentation(ShopScene, ShopBoard, describe, plates_of)
