"""Asks a bot for its action off the window's thread, for a table, a host or a guest alike."""

import time
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Signal

from model.core.bot_loop import Hurried, SeatBot
from model.core.game import Progress
from play.app.background import BackgroundWorker
from play.app.crash_handler import log_error


@dataclass
class BotRequest:
    """One request to a bot, and how far the bot has got with it."""

    bot: SeatBot
    seat_name: str  # the name of the bot's seat
    tag: Any  # whatever the asker needs to know with the answer
    started_at: float = field(default_factory=time.monotonic)
    work: int = 0  # as the bot counts it
    hurried: bool = False  # set it to make the bot answer at once


class BotRunner(QObject):
    action_chosen = Signal(object, object)  # the question, and the action
    failed = Signal(str)  # for people to read. The bot has been replaced, so ask again
    changed = Signal()  # a question was asked, answered or withdrawn

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.request: BotRequest | None = None
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._on_answer)

    def ask(self, bot: SeatBot, view: Any, player: str, tag: Any) -> None:
        question = self.request = BotRequest(bot, player, tag)

        def think(progress: Progress) -> tuple[Any, Exception | None]:
            def report(done: int) -> None:
                progress(done)
                question.work = done
                if question.hurried:
                    raise Hurried

            try:
                return bot.choose(view, report), None
            except Exception as error:
                return None, error

        self._worker.run(question, think)
        self.changed.emit()

    def cancel(self) -> None:
        """Stop the bot. Its answer will not be reported."""
        self._worker.cancel()
        if self.request:
            self.request = None
            self.changed.emit()

    def replace_bot(self, question: BotRequest, error: Exception) -> None:
        """Replace the question's bot, as its answer cannot be used."""
        log_error(error)
        self.failed.emit(question.bot.replace(error, question.seat_name))

    def _on_answer(self, question: BotRequest, answer: tuple[Any, Exception | None]) -> None:
        if question is not self.request:
            return
        self.request, (action, error) = None, answer
        self.changed.emit()
        if error:
            self.replace_bot(question, error)
        else:
            self.action_chosen.emit(question, action)
