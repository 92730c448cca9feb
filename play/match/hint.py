"""The Hint command, which asks a game's strong bot what it would do."""

from collections.abc import Callable
from typing import Any

from model.core.bots import STRONG
from model.core.progress import Progress
from play.app.background import BackgroundWorker
from play.keys.shortcuts import set_tip
from play.match.board import Board
from play.ui.widgets import add_action


class Hint:
    """A board's Hint command, on the key H. The bot thinks on another thread.

    The board puts `action` in its `toolbar_actions`, and calls `offer_for` with each new view.
    """

    def __init__(
        self,
        board: Board,
        show: Callable[[Any], None],
        ask: Callable[[Any, Progress], Any] | None = None,
    ) -> None:
        """`show` is called with the bot's action, or with what `ask` answers for the view."""
        make_bot = board.controller.match.game.bots[STRONG]
        self._ask = ask or (lambda view, progress: make_bot(0).choose(view, progress))
        self._view: object | None = None
        self._worker = BackgroundWorker(board)
        self._worker.finished.connect(lambda tag, action: board.controller.use_aid("hint"))
        self._worker.finished.connect(lambda tag, action: show(action))
        self.action = add_action(board, "Hint", self._ask_bot, "match.hint", "hint")
        set_tip(self.action, "Show the strong bot's move. The match then counts as practice")
        self.action.setVisible(board.controller.allows_aids)

    def offer_for(self, view: object | None) -> None:
        """Offer a hint for this view, or none with None. A search for another view is dropped."""
        if view != self._view:
            self._worker.cancel()
        self._view = view
        self.action.setEnabled(view is not None)

    def _ask_bot(self) -> None:
        ask, view = self._ask, self._view
        if view is not None:  # behind the first curtain, the board has shown nothing yet
            self._worker.run(None, lambda progress: ask(view, progress))
