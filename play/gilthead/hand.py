"""Picking blocks up and putting them down: by two clicks, by dragging, or with the keys."""

from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from model.gilthead.level import LEGS
from model.gilthead.state import BENCH, Build, Hold, Keep, Next, Rush, Shop
from play.canvas import Canvas
from play.gilthead.blocks import room_at
from play.gilthead.scene import ShopScene
from play.gilthead.sheet import SHEET, paint_raft, slot, slot_at
from play.gilthead.stage import (
    BENCH_KEYS,
    LEG_KEYS,
    WATER,
    WORKBENCH,
    Stage,
    afloat_at,
    bench_place,
    lifted_raft,
)
from play.strokes import pen

Lifted = tuple[Literal["river", "bench"], int]  # with a raft's number, or a slot of the workbench


class ShopCanvas(Canvas):
    """Turns the mouse and keys into the player's actions, and draws the block that is held."""

    did = Signal(object)  # the PlayerAction
    asked_to_change = Signal(int, QPoint)  # a raft's number, and a position on the screen

    def __init__(self, scene: ShopScene) -> None:
        super().__init__(scene)
        self.stage = Stage(scene)
        self.working = False  # whether a person may act now
        self.lifted: Lifted | None = None
        self._cursor: QPointF | None = None
        self._pressed: QPointF | None = None
        self.setAccessibleName("The workshop")

    @property
    def _shop(self) -> Shop:
        assert self.stage.shop
        return self.stage.shop

    def lift(self, lifted: Lifted | None) -> None:
        """Pick up a raft or a block of the workbench, or let go with None."""
        self.lifted = self.stage.lifted = lifted
        raft = lifted[1] if lifted and lifted[0] == "river" else None
        if (
            self.working
            and (raft is not None or self._shop.held)
            and self._shop.shown_since is None
        ):
            self.did.emit(Hold(raft))
        self.viewport().update()

    def press(self, event: QMouseEvent) -> None:
        at = self._cursor = self.at(event.position())
        if not self.working:
            return
        if self._shop.shown_since is not None:
            self._go_on()
        elif event.button() == Qt.MouseButton.RightButton:
            self.lift(None)
            if (found := self._source_at(at)) and found[0] == "river":
                self.asked_to_change.emit(found[1], event.globalPosition().toPoint())
        elif found := self._source_at(at):
            self._pressed = event.position()
            self.lift(None if found == self.lifted else found)
        else:
            self._put_at(at)

    def point(self, event: QMouseEvent) -> None:
        self._cursor = self.at(event.position())
        if self.lifted:
            self.viewport().update()

    def release(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        at = self.at(event.position())
        dragged = pressed is not None and (event.position() - pressed).manhattanLength() > 12
        # A pointer that only followed a raft along the river has not put it down.
        if (
            dragged
            and self.working
            and not WATER.contains(at)
            and self._source_at(at) != self.lifted
        ):
            self._put_at(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = chr(event.key()) if event.key() < 128 else ""
        if (
            not self.working
            or event.isAutoRepeat()
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            return
        entered, shop = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter), self._shop
        self._cursor = None
        if event.key() == Qt.Key.Key_Escape:
            self.lift(None)
        elif key == " ":
            self.did.emit(Rush(on=True))
        elif shop.shown_since is not None:
            if entered:
                self._go_on()
        elif key.isdigit():
            rafts = (number for number, digit in self.stage.keys.items() if str(digit) == key)
            self.lift(next((("river", number) for number in rafts), None))
        elif key and key in LEG_KEYS:
            self._put_at(slot(LEG_KEYS.index(key), 0))
        elif key and key in BENCH_KEYS and shop.bench[BENCH_KEYS.index(key)]:
            self.lift(("bench", BENCH_KEYS.index(key)))
        elif entered or (key and key in BENCH_KEYS):
            self._put_at(bench_place(max(0, BENCH_KEYS.find(key))))

    def event(self, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and self.lifted and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Esc then lets go of the block, and does not leave the game
            return True
        return super().event(event)

    def _go_on(self) -> None:
        if self.stage.announced > 1:  # an earlier click was only meant for another block
            self.did.emit(Next())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.stop_rushing()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.stop_rushing()
        super().focusOutEvent(event)

    def stop_rushing(self) -> None:
        if self.working and self._shop.rushing:
            self.did.emit(Rush(on=False))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not (self.working and (raft := lifted_raft(self._shop, self.lifted))):
            return
        painter.setPen(pen("#8dffb0", 0.05))
        for leg, blocks in enumerate(self._shop.legs if len(raft.blocks) == 1 else ()):
            if len(blocks) < self._shop.blueprint.height:
                painter.drawRoundedRect(room_at(slot(leg, len(blocks)), 0.96), 0.08, 0.08)
        paint_raft(
            painter,
            raft,
            QPointF(-6.55, 1.25) if self._cursor is None else self._cursor,
            boat=False,
        )

    def _source_at(self, at: QPointF) -> Lifted | None:
        """Return the raft or the workbench's block at a point of the scene, if there is one."""
        edges, bench = self.stage.edges, self._shop.bench
        if WATER.contains(at) and edges:
            number = min(edges, key=lambda each: abs(afloat_at(edges[each]).x() - at.x()))
            near = abs(afloat_at(edges[number]).x() - at.x()) < 1.2
            return ("river", number) if near and self._shop.raft(number) else None
        places = (
            n for n in range(BENCH) if bench[n] and room_at(bench_place(n), 1.25).contains(at)
        )
        return next((("bench", place) for place in places), None)

    def _put_at(self, at: QPointF) -> None:
        """Put what is held on the leg or the workbench at a point, or let go if it is elsewhere."""
        if not (lifted := self.lifted):
            return
        shop = self._shop
        if SHEET.contains(at):
            self.did.emit(Build(*lifted, min(max(slot_at(at)[0], 0), LEGS - 1)))
        elif WORKBENCH.contains(at):
            free = [place for place in range(BENCH) if not shop.bench[place]] or [0]
            free = list(range(BENCH)) if lifted[0] == "bench" else free
            self.did.emit(Keep(*lifted, min(free, key=lambda n: abs(bench_place(n).x() - at.x()))))
        else:
            self.lift(None)
        if self._shop is not shop:  # otherwise the move was refused, and the block stays held
            self.lift(None)
