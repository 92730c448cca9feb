"""Animations that keep up with a match, however fast its moves come."""

from PySide6.QtCore import QElapsedTimer


class AnimationPacer:
    """Shortens the animations of a series, so that each ends before the next one is due."""

    def __init__(self) -> None:
        self._since_last = QElapsedTimer()

    def next_duration(self, usual_ms: int) -> int:
        """Return the usual duration, or the time since the last animation began if that is less."""
        gap = self._since_last.elapsed() if self._since_last.isValid() else usual_ms
        self._since_last.start()
        return min(usual_ms, gap)
