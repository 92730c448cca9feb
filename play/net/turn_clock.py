"""The limit on the time for a turn of a hosted match."""

import math

from PySide6.QtCore import QObject, QTimer

from model.net.room import Room


class TurnClock(QTimer):
    """Emits `timeout` when the present turn's time is up."""

    def __init__(self, room: Room, parent: QObject) -> None:
        super().__init__(parent, singleShot=True)
        self._room = room
        self._timed_turn: object = None  # identifies the turn that is being timed

    def seconds_left(self) -> int | None:
        return math.ceil(self.remainingTime() / 1000) if self.isActive() else None

    def follow_match(self) -> None:
        """Start anew if a new turn has begun, and stop if no turn is to be timed."""
        room, match, seconds = self._room, self._room.match, self._room.state.clock
        if not (match and room.is_playing and seconds):
            self._timed_turn = None
            self.stop()
            return
        # A resignation passes the turn on within a step. Secret orders share one time limit.
        mover = None if match.game.actions_per_step > 1 else match.to_act
        if (turn := (room.state.matches, match.step, mover, seconds)) != self._timed_turn:
            self._timed_turn = turn
            self.start(1000 * seconds)
