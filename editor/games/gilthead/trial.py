"""Lets the strong bot try a commission in the background, to show whether it can be won."""

from PySide6.QtCore import QObject, Signal

from editor.document.document import Document
from model.core.bots import STRONG
from model.core.errors import Refused
from model.core.match import Match
from model.core.progress import Progress
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.text import list_in_words
from model.games.gilthead.goal import goal_parts_lacking
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.scoring import game_rating
from play.app.background import BackgroundWorker
from play.games.gilthead.text import format_ticks

_TRIES = 3


class CommissionTrial(QObject):
    reported = Signal(str)  # a sentence on how the bot did

    def __init__(self, document: Document[GiltheadLevel]) -> None:
        super().__init__(document)
        self._document, self._worker = document, BackgroundWorker(self)
        self._worker.finished.connect(lambda _, report: self.reported.emit(report))
        document.level_changed.connect(self.start)

    def start(self) -> None:
        level = self._document.level
        self.stop()
        self.reported.emit("The strong bot is trying it…" if level.has_goal else "")
        if level.has_goal:
            self._worker.run(None, lambda progress: _try(level, progress))

    def stop(self) -> None:
        self._worker.cancel()


def _try(level: GiltheadLevel, progress: Progress) -> str:
    for seed in range(_TRIES):
        try:
            match = Match(game_of(level), level, [default_seat(0, STRONG)], seed)
            for done, _ in enumerate(match.play_steps()):
                progress(done)
        except Refused:
            return "The strong bot cannot finish it."
        shop = match.state.shop
        if not (lacking := goal_parts_lacking(shop)):
            result = f"{game_rating(shop.verdicts)}, {shop.score:,} points"
            return f"The strong bot wins it in {format_ticks(shop.tick)}: {result}."
    return f"The strong bot fails in {_TRIES} tries. The last lacked {list_in_words(lacking)}."
