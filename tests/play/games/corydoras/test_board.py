import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.state import swap_to_action
from play.ui.theme import appearance
from tests.support.mouse_and_keys import Mouse, press_keys
from tests.support.screen import pixel_bytes

# Swapping the third and fourth of the top row clears stone; the piece below the first is locked.
LEVEL = CorydorasLevel(rows=("sswsc?????", "R?????????", *["?" * 10] * 8), turns=2)
SWAP = ((0, 2), (0, 3))


@pytest.fixture
def begin(player):
    def begin(level=LEVEL, bots=(None, None, None, None)):
        seats = [default_seat(n, bot) for n, bot in enumerate(bots)]
        player.play(Match(game_of(level), level, seats, seed=1))
        QApplication.processEvents()
        return player.page, player.page.board, Mouse(player.page.board.canvas)

    return begin


@pytest.mark.parametrize("how", ["drag", "clicks", "keys"])
def test_three_ways_to_swap(begin, how):
    page, board, mouse = begin()
    if how == "drag":
        mouse.drag((2, 0), (2.3, 0), (3.4, 0.3))
    elif how == "clicks":
        mouse.click((0, 4), (3, 0), (2, 0))
    else:
        board.canvas.cursor_cell = None
        press_keys("Up", "Up", "Up", "Return", "Right")
    assert page.match.log == [(0, SWAP)] and board.panel.turn_label.text() == "Your turn, Owl"
    assert "1. +1 = 1 size" in board.panel.turn_log.toPlainText()


def test_a_refusal_says_why_and_costs_no_turn(begin):
    page, board, mouse = begin()
    for ends, why in (
        (((0, 0), (0, 1)), "locked"),
        (((4, 2), (5, 2)), "own quarter"),
        (((7, 7), (8, 7)), "own quarter"),
    ):
        mouse.drag(*ends)
        assert why in board.panel.advice_label.text()
    assert not page.match.log


def test_a_chain_is_shown_wave_by_wave_while_the_bots_wait_and_can_be_skipped(qtbot, begin):
    page, board, mouse = begin(CorydorasLevel(), (None, "casual", "casual", "casual"))
    state, game = page.match.state, page.match.game
    actions = map(swap_to_action, clearing_swaps(state.public.board, 0))
    action = max(actions, key=lambda each: len(game.apply(state, 0, each).public.last.waves))
    appearance().set_reduce_motion(False)
    page.controller.act(action)
    waves = page.match.state.public.last.waves
    qtbot.wait(350)
    assert len(waves) > 2 and len(page.match.log) == 1
    pictures = set()
    for time in range(0, round(board.chain_layer.duration) - 1, 130):
        board.animation.setCurrentTime(time)
        pictures.add(pixel_bytes(board.canvas.grab().toImage()))
        shown = board.panel.score_labels[0].text().replace(",\u200b", "")
        assert int(shown) == sum(wave.points for wave in waves[: board.chain_layer.waves_shown])
    assert len(pictures) > 2 * len(waves) and "× 2 chain" in board.panel.turn_log.toPlainText()
    mouse.click((5, 5))
    qtbot.waitUntil(lambda: len(page.match.log) == 2)


def test_a_huge_score_keeps_every_digit(begin):
    page, board, _ = begin()
    view = page.controller.view()
    board.show_view(
        replace(view, public=replace(view.public, points=(2**100, 0, 0, 0))), False, True
    )
    assert board.panel.score_labels[0].text().replace(",\u200b", "") == str(2**100)


def test_a_game_against_three_bots_by_hints(qtbot, begin):
    page, board, _ = begin(replace(LEVEL, gold=5, locks=5), (None, "strong", "casual", "random"))
    for _ in range(2):
        qtbot.waitUntil(lambda: page.controller.can_act)
        press_keys("H")
        qtbot.waitUntil(lambda: board.canvas.hinted_swap is not None)
        press_keys("Return")
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert (
        page.match.outcome.scores[0] > 0
        and "Practice, with a hint" in page.results_overlay.card.medal_label.text()
    )
