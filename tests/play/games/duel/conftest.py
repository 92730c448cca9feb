import pytest
from PySide6.QtWidgets import QApplication

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from tests.support.mouse_and_keys import HexMouse


@pytest.fixture
def begin_duel(player):
    """A function that starts a duel in the player, and returns its page, board and mouse."""

    def begin(level, bots=(None, "random"), bots_move=True):
        seats = [default_seat(n, bot) for n, bot in enumerate(bots)]
        player.play(Match(game_of(level), level, seats, seed=1))
        if not bots_move:  # before any event, or a quick bot would have moved
            player.page.controller.bot_runner.set_loop(None)
        QApplication.processEvents()
        return player.page, player.page.board, HexMouse(player.page.board.canvas)

    return begin
