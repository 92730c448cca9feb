"""Picking blocks up and putting them down: by two clicks, by dragging, or with the keys."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from model.games.gilthead.level import BENCH_SLOTS, LEGS
from model.games.gilthead.state import Build, Hold, Keep, Next, Rush, ShopState
from play.games.gilthead.blocks import block_rect
from play.games.gilthead.drawing import BLUEPRINT_RECT, paint_cargo, slot_at, slot_centre
from play.games.gilthead.layers import ShopLayer, lifted_raft
from play.games.gilthead.notices import MATCH_COLOURS
from play.games.gilthead.scene import GiltheadScene
from play.games.gilthead.text import placement_caption
from play.games.gilthead.workshop import BENCH_RECT, RIVER_RECT, bench_slot_centre, raft_centre
from play.graphics.canvas import Canvas
from play.graphics.drawing import draw_fitted_text, draw_plate, pen
from play.ui.theme import with_alpha
from play.ui.widgets import add_canvas_key

# Where a block is taken from: a raft by its number, or a slot of the workbench.
BlockSource = tuple[Literal["river", "bench"], int]
_HAND_POSITION = QPointF(0, -5.95)  # where a block is shown that was taken with a key


class GiltheadCanvas(Canvas):
    """Turns the mouse and keys into the player's actions, and draws the block that is held."""

    action_chosen = Signal(object)  # the PlayerAction
    touched = Signal(bool)  # the player did something; true if with the key of a block or a place
    block_change_requested = Signal(int, QPoint)  # a raft's number, and a position on the screen

    def __init__(self, scene: GiltheadScene) -> None:
        super().__init__(scene)
        self.shop_layer = ShopLayer(scene)
        self.can_act = False  # whether a person may act now
        self.lifted: BlockSource | None = None
        self._cursor_position: QPointF | None = None
        self._press_position: QPointF | None = None
        self.captions: dict[int, tuple[str, int]] = {}  # what the held block would do, by leg
        self._captions_key: object = None
        self.setAccessibleName("The workshop")
        for name, count, use in (
            ("raft", 9, self._use_raft),
            ("leg", LEGS, self._use_leg),
            ("bench", BENCH_SLOTS, self._use_bench),
        ):
            for number in range(count):
                run = partial(self._on_key, use, number)
                add_canvas_key(self, f"gilthead.{name}-{number + 1}", run)

    @property
    def _shop(self) -> ShopState:
        assert self.shop_layer.shop
        return self.shop_layer.shop

    def lift(self, lifted: BlockSource | None) -> None:
        """Pick up a raft or a block of the workbench, or let go with None."""
        self.lifted = lifted
        self.shop_layer.lift(lifted)
        raft = lifted[1] if lifted and lifted[0] == "river" else None
        if (
            self.can_act
            and (raft is not None or self._shop.held)
            and self._shop.shown_since is None
        ):
            self.action_chosen.emit(Hold(raft))
        self.viewport().update()

    def mouse_pressed(self, event: QMouseEvent) -> None:
        at = self._cursor_position = self.to_scene(event.position())
        if not self.can_act:
            return
        self.touched.emit(False)
        if self._shop.shown_since is not None:
            self._skip_announcements()
        elif event.button() == Qt.MouseButton.RightButton:
            self.lift(None)
            if (found := self._source_at(at)) and found[0] == "river":
                self.block_change_requested.emit(found[1], event.globalPosition().toPoint())
        elif found := self._source_at(at):
            self._press_position = event.position()
            self.lift(None if found == self.lifted else found)
        else:
            self._drop_at(at)

    def mouse_moved(self, event: QMouseEvent) -> None:
        self._cursor_position = self.to_scene(event.position())
        if self.lifted:
            self.viewport().update()

    def mouse_released(self, event: QMouseEvent) -> None:
        pressed, self._press_position = self._press_position, None
        at = self.to_scene(event.position())
        dragged = pressed is not None and (event.position() - pressed).manhattanLength() > 12
        # A pointer that only followed a raft along the river has not put it down.
        if (
            dragged
            and self.can_act
            and not RIVER_RECT.contains(at)
            and self._source_at(at) != self.lifted
        ):
            self._drop_at(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.can_act or event.isAutoRepeat():
            return
        self._cursor_position = None
        if event.key() == Qt.Key.Key_Escape:
            self.lift(None)
        elif event.key() == Qt.Key.Key_Space:
            self.touched.emit(False)
            self.action_chosen.emit(Rush(on=True))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._shop.shown_since is None:
                self._drop_at(bench_slot_centre(0))
            else:
                self._skip_announcements()

    def _on_key(self, use: Callable[[int], None], number: int) -> None:
        if self.can_act and self._shop.shown_since is None:
            self._cursor_position = None
            self.touched.emit(True)
            use(number)

    def _use_raft(self, key: int) -> None:
        rafts = (number for number, own in self.shop_layer.raft_keys.items() if own == key + 1)
        self.lift(next((("river", number) for number in rafts), None))

    def _use_leg(self, leg: int) -> None:
        self._drop_at(slot_centre(leg, 0))

    def _use_bench(self, place: int) -> None:
        if self._shop.bench[place]:
            self.lift(("bench", place))
        else:
            self._drop_at(bench_slot_centre(place))

    def event(self, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and self.lifted and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Esc then lets go of the block, and does not leave the game
            return True
        return super().event(event)

    def _skip_announcements(self) -> None:
        # A click before the first bonus has been shown was meant for another block.
        if self.shop_layer.bonuses_announced > 1:
            self.action_chosen.emit(Next())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.stop_rushing()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.stop_rushing()
        super().focusOutEvent(event)

    def stop_rushing(self) -> None:
        if self.can_act and self._shop.rushing:
            self.action_chosen.emit(Rush(on=False))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not (self.can_act and (raft := lifted_raft(self._shop, self.lifted))):
            return
        shop = self._shop
        if (shop.legs, raft.blocks) != self._captions_key:  # they are too slow for every frame
            self._captions_key = shop.legs, raft.blocks
            self.captions = {
                leg: placement_caption(shop, leg, raft.blocks[0])
                for leg in range(LEGS)
                if len(raft.blocks) == 1 and len(shop.legs[leg]) < shop.blueprint.height
            }
        at = _HAND_POSITION if self._cursor_position is None else self._cursor_position
        paint_cargo(painter, raft.blocks, at)
        for leg, (caption, grade) in self.captions.items():
            box, colour = (
                block_rect(slot_centre(leg, len(shop.legs[leg])), 0.96),
                MATCH_COLOURS[grade],
            )
            draw_plate(painter, box, 0.08, with_alpha(colour, 0.16), pen(colour, 0.05))
            strip = QRectF(box.left(), box.top() + 0.03, box.width(), 0.28)
            draw_plate(painter, strip, 0.1, colour)
            draw_fitted_text(painter, strip.center(), caption, 0.21, "#14100a", strip.width() - 0.1)

    def _source_at(self, at: QPointF) -> BlockSource | None:
        """Return the raft or the workbench's block at a point of the scene, if there is one."""
        edges, bench = self.shop_layer.raft_edges, self._shop.bench
        if RIVER_RECT.contains(at) and edges:
            number = min(edges, key=lambda each: abs(raft_centre(edges[each]).x() - at.x()))
            near = abs(raft_centre(edges[number]).x() - at.x()) < 1.4
            return ("river", number) if near and self._shop.find_raft(number) else None
        places = (
            n
            for n in range(BENCH_SLOTS)
            if bench[n]
            and block_rect(bench_slot_centre(n), 1.25).adjusted(0, 0, 0, 0.3).contains(at)
        )
        return next((("bench", place) for place in places), None)

    def _drop_at(self, at: QPointF) -> None:
        """Put what is held on the leg or the workbench at a point, or let go if it is elsewhere."""
        if not (lifted := self.lifted):
            return
        shop = self._shop
        if BLUEPRINT_RECT.contains(at):
            self.action_chosen.emit(Build(*lifted, min(max(slot_at(at)[0], 0), LEGS - 1)))
        elif BENCH_RECT.contains(at):
            free = [place for place in range(BENCH_SLOTS) if not shop.bench[place]] or [0]
            free = list(range(BENCH_SLOTS)) if lifted[0] == "bench" else free
            self.action_chosen.emit(
                Keep(*lifted, min(free, key=lambda n: abs(bench_slot_centre(n).x() - at.x())))
            )
        else:
            self.lift(None)
        if self._shop is not shop:  # otherwise the move was refused, and the block stays held
            self.lift(None)
