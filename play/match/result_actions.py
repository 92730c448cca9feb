"""The commands on the results card of a match that is played at this screen."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QToolTip, QWidget

from model.core.bots import BOT_NAMES
from model.core.match import Match
from model.core.medals import MEDALS, rank_of
from model.core.registry import medals_for
from model.core.seats import Seat
from play.keys.shortcuts import set_hint, set_tip
from play.match.scorekeeper import Scorekeeper
from play.match.sharing import copy_result
from play.scores.records import Award
from play.ui.widgets import add_action


class ResultActions:
    """Chooses and orders a results card's commands. The page's window may add some of its own."""

    def __init__(
        self,
        page: QWidget,
        match: Match,
        scores: Scorekeeper,
        restart: QAction,
        replay: QAction,
        play_with: Callable[[Sequence[Seat]], None],
    ) -> None:
        self._page, self._match, self._scores = page, match, scores
        self._restart, self._replay, self._play_with = restart, replay, play_with
        # The window's own, such as Next Level. They are given the award, and return the actions.
        self.from_window: Callable[[Award | None], list[QAction]] = lambda award: []
        self.make_extra: Callable[[], QWidget | None] = lambda: None  # such as a series' table
        self._try_again = add_action(page, "Try Again", restart.trigger, "", "restart")
        set_hint(self._try_again, "toolTip", "Play this level again ({match.restart})")
        self._watch = add_action(page, "Watch Replay", replay.trigger, "", "replay")
        self.copy = add_action(page, "Copy Result", self._copy, "program.copy-text", "copy")
        set_tip(self.copy, "Copy this match as a line of text, to send to a friend")
        self.copy.setEnabled(False)
        self._other_bot = add_action(page, "", self._play_other_bot, "", "seats")
        self._bot = ""

    def for_card(self, award: Award | None) -> list[QAction]:
        """Return the actions, the main one first. Without a medal, that is Try Again."""
        match = self._match
        can_restart = self._restart.isVisible() and self._scores.was_played_here
        own, again = self.from_window(award), [self._try_again] if can_restart else []
        first = [*own[:1], *again] if not award or award.medal else [*again, *own[:1]]
        self._bot = _bot_to_try(match, award) if award and can_restart else ""
        is_easier = bool(award and not award.medal)
        self._other_bot.setText("Easier Bot" if is_easier else f"{self._bot.title()} Bot")
        self._other_bot.setToolTip(f"Play this level against the {self._bot} bot")
        self.copy.setText("Copy Result")
        return [
            *first,
            *([self._watch] if self._replay.isEnabled() else []),
            *([self._other_bot] if self._bot else []),
            *([self.copy] if self.copy.isEnabled() else []),
            *own[1:],
        ]

    def follow_match(self) -> None:
        match = self._match
        self.copy.setEnabled(bool(match.outcome) and not medals_for(match.level).is_altered(match))

    def _copy(self) -> None:
        if copy_result(self._page, self._match, may_rename=self._scores.was_played_here):
            self.copy.setText("Copied")
            advice = "Paste it into a chat. Your friend pastes it into Gridwright, to watch it."
            QToolTip.showText(QCursor.pos(), advice, self._page)

    def _play_other_bot(self) -> None:
        seats = self._match.seats
        self._play_with([replace(seat, bot=self._bot) if seat.bot else seat for seat in seats])


def _bot_to_try(match: Match, award: Award) -> str:
    """Return the bot for the next medal after a win, a weaker one after no medal, or else ""."""
    rules, bots = medals_for(match.level), [seat.bot for seat in match.seats if seat.bot]
    if not bots or award.practice or not rules.opponent_for(match.level, "gold"):
        return ""
    strongest = max(map(BOT_NAMES.index, bots))
    assert match.outcome
    if award.seat not in match.outcome.winners:
        return BOT_NAMES[strongest - 1] if strongest and not award.medal else ""
    wanted = [rules.opponent_for(match.level, each) for each in MEDALS[rank_of(award.medal) :]][:1]
    return next((bot for bot in wanted if bot and BOT_NAMES.index(bot) > strongest), "")
