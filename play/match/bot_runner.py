"""Drives the bot loop from Qt's event loop, with the bots thinking on another thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from model.core.bot_loop import AskAgain, BotLoop, BotTurn
from model.core.bots import Hurried
from model.core.progress import Progress
from model.core.seat_bot import SeatBot
from play.app.background import BackgroundWorker
from play.app.crash_handler import log_error


@dataclass
class BotRequest:
    """One request to a bot, and how far the bot has got with it."""

    bot: SeatBot
    turn: BotTurn
    started_at: float = field(default_factory=time.monotonic)
    work: int = 0  # the positions that the bot has looked at
    hurried: bool = False  # set this to make the bot answer at once


class BotRunner(QObject):
    """Asks one bot at a time, submits its answer, and replaces a bot that fails.

    Its owner gives it a loop with `set_loop`, and calls `advance` whenever the match has changed.
    """

    acted = Signal()  # a bot's action was submitted
    failed = Signal(str)  # a bot was replaced; the text is for people to read
    changed = Signal()  # `request` changed

    def __init__(self, parent: QObject, delay_ms: Callable[[], int | None] = lambda: 0) -> None:
        """`delay_ms` returns the pause before a bot is asked, or None while none may be."""
        super().__init__(parent)
        self.loop: BotLoop | None = None
        self.request: BotRequest | None = None  # while a bot is thinking
        self._delay_ms = delay_ms
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._on_answer)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask_next_bot)

    def set_loop(self, loop: BotLoop | None) -> None:
        """Stop the present bots, and use this loop's from the next `advance` on."""
        self.cancel()
        self.loop = loop

    def advance(self) -> None:
        """Stop a bot whose answer is no longer wanted, and see that the next one gets asked."""
        if not self.loop:
            return
        if self.request and not self.loop.is_wanted(self.request.turn):
            self.cancel()
        if (delay_ms := self._delay_ms()) is None:
            self._timer.stop()
        elif not (self.request or self._timer.isActive()) and self.loop.waiting():
            self._timer.start(delay_ms)

    def cancel(self) -> None:
        """Stop the bot that is thinking, and ask no other until `advance` is called."""
        self._timer.stop()
        self._worker.cancel()
        if self.request:
            self.request = None
            self.changed.emit()

    def reject(self, bot: SeatBot, turn: BotTurn, error: Exception) -> None:
        """Deal with an answer that was not taken. Unless it is `AskAgain`, the bot is replaced."""
        if isinstance(error, AskAgain):
            self._timer.start(error.delay_ms)
        else:
            log_error(error)
            self.failed.emit(bot.replace(error, turn.seat_name))
        self.advance()

    def _ask_next_bot(self) -> None:
        if self.request or not (self.loop and (due := self.loop.next_turn())):
            return
        request = self.request = BotRequest(*due)

        def think(progress: Progress) -> tuple[Any, Exception | None]:
            def report(done: int) -> None:
                progress(done)
                request.work = done
                if request.hurried:
                    raise Hurried

            try:
                return request.bot.choose(request.turn.view, report), None
            except Exception as error:
                return None, error

        self._worker.run(request, think)
        self.changed.emit()

    def _on_answer(self, request: BotRequest, answer: tuple[Any, Exception | None]) -> None:
        if request is not self.request or not self.loop:
            return
        self.request, (action, error) = None, answer
        self.changed.emit()
        if error:
            self.reject(request.bot, request.turn, error)
        elif not self.loop.is_wanted(request.turn):
            self.advance()
        elif action is not None:  # otherwise it lets the clock run, and is asked at the next tick
            try:
                self.loop.submit(request.turn, action)
            except Exception as failure:
                self.reject(request.bot, request.turn, failure)
                return
            self.acted.emit()
            self.advance()
