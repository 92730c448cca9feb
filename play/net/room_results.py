"""What a room's window offers once a match is over."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from model.net.messages import Ready
from play.match.board import Board
from play.match.results import ResultsOverlay
from play.match.results_card import ResultsCard
from play.net.client import Client
from play.net.text import series_text
from play.ui.icons import icon
from play.ui.widgets import add_action


class RoomResults(QObject):
    """Keeps a finished match's results card true to the evening, which goes on behind it."""

    lobby_requested = Signal()
    level_requested = Signal()  # the host wants to choose the next level

    def __init__(
        self, page: QWidget, client: Client, is_host: bool, last_actions: list[QAction]
    ) -> None:
        """`last_actions` are the window's own, which the card offers after those for going on."""
        super().__init__(page)
        self._page, self._client, self._is_host = page, client, is_host
        self._board: Board | None = None
        self._choice_of_board = 0  # the evening's `choice` when the board's match was played
        self._card_facts: object = None  # what the card was made from
        self.overlay = ResultsOverlay(page, self._make_card)
        self._rematch = add_action(page, "Rematch", self._ask_for_rematch, "", "restart")
        self._next = add_action(page, "Next Level", self._go_to_next_match, "", "next")
        self._last_actions = last_actions

    def set_board(self, board: Board | None) -> None:
        self.overlay.hide()
        self._board = board
        self._choice_of_board = self._client.evening.choice if self._client.evening else 0

    def schedule(self) -> None:
        """Show the card soon, if the board's match is over."""
        if self._board:
            self.overlay.schedule(self._board)

    def refresh(self) -> None:
        """Make the card again if the score or what can be done next has changed."""
        if self._asks_for_level:
            text, icon_name = "Choose Level…", "next"
        elif self._client.is_connected and self._is_new_level_chosen:
            text, icon_name = "Next Level", "next"
        else:
            text, icon_name = "Series Score", "table"
        self._next.setText(text)
        self._next.setIcon(icon(icon_name))
        if (facts := (self._actions(), series_text(self._client.evening))) != self._card_facts:
            self._card_facts = facts
            self.overlay.refresh()

    @property
    def _is_new_level_chosen(self) -> bool:
        evening = self._client.evening
        return evening is not None and evening.choice != self._choice_of_board

    @property
    def _is_pack_over(self) -> bool:
        evening = self._client.evening
        return bool(evening and evening.pack and evening.pack.is_over)

    @property
    def _asks_for_level(self) -> bool:
        """Whether going on means choosing a level. After a pack, its final score comes first."""
        return self._is_host and not (self._is_new_level_chosen or self._is_pack_over)

    def _actions(self) -> list[QAction]:
        """Return the card's actions, the main one first."""
        client, evening = self._client, self._client.evening
        is_seated = client.is_connected and bool(client.lobby and client.lobby.yours is not None)
        actions = [self._rematch] if is_seated and not self._is_new_level_chosen else []
        if evening:
            actions.insert(0 if self._is_pack_over else len(actions), self._next)
        return [*actions, *(each for each in self._last_actions if each.isEnabled())]

    def _make_card(self) -> ResultsCard | None:
        board = self._board
        # A board is disabled while the lobby is shown in its place.
        if not (board and board.controller.match.outcome and board.isEnabled()):
            return None
        series = series_text(self._client.evening)
        return ResultsCard(self._page, board, self._actions(), best_text=series)

    def _ask_for_rematch(self) -> None:
        self._client.send(Ready(True))
        self.lobby_requested.emit()

    def _go_to_next_match(self) -> None:
        self.lobby_requested.emit()
        if self._asks_for_level:
            self.level_requested.emit()
