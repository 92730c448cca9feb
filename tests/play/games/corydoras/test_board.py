import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.matches import decode_match, encode_match
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.solver import solve
from model.games.corydoras.state import swap_to_action
from play.ui.theme import appearance
from tests.support.corydoras_levels import shipped_puzzle
from tests.support.mouse_and_keys import (
    Mouse,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    type_into,
)
from tests.support.player import results_card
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
        press_keys("Up", "Up", "Up", "Return", "Right", "Return")
    assert page.match.log == [(0, SWAP)] and board.panel.turn_label.text() == "Your turn, Owl"
    assert "+1 = 1 for size" in board.panel.turn_log.toPlainText()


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
        shown = board.panel.cards[0].details()[0].split()[0].replace(",", "")
        assert board.multiplier_layer.waves == waves[: board.chain_layer.waves_shown]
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
    assert board.panel.cards[0].details()[0] == "1.3e30 points"
    assert f"Fox has {2**100}" in board.panel.turn_log.toPlainText().replace(",\u200b", "")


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


@pytest.mark.parametrize("how", ["drag", "hover", "keys"])
def test_a_held_swap_is_shown_and_not_made_and_esc_lets_go(player, begin, how):
    page, board, mouse = begin()
    if how == "keys":
        board.canvas.cursor_cell = 2
        press_keys("Return", "Right")
    else:
        (mouse.press if how == "drag" else mouse.click)((2, 0))
        mouse.move((3, 0))
    assert board.chain_layer.preview.waves[0].clears[0].cells == (0, 1, 2)
    assert board.panel.advice_label.text().startswith("1 clear") and board.multiplier_layer.waves
    press_keys("Esc")
    mouse.release((3, 0))
    assert player.page is page and not page.match.log and board.chain_layer.preview is None


def test_a_piece_that_is_dragged_back_makes_no_swap(begin):
    page, board, mouse = begin()
    mouse.drag((2, 0), (3, 0), (2, 0))
    assert not page.match.log and board.chain_layer.preview is None


def test_a_swap_without_a_clear_warns_and_takes_one_more_click(begin):
    page, board, mouse = begin()
    mouse.drag((0, 0), (1, 0))
    assert not page.match.log and "would cost your turn" in board.panel.advice_label.text()
    mouse.click((4, 4))
    assert not page.match.log and board.chain_layer.preview is None
    mouse.drag((0, 0), (1, 0))
    mouse.click((1, 0))
    assert page.match.log == [(0, ((0, 0), (0, 1)))]


def test_points_rise_from_their_clear_and_a_bot_s_turn_is_brisk(begin):
    page, board, _ = begin()
    page.controller.act(SWAP)
    layer, public = board.chain_layer, page.match.state.public
    layer.load_turn(public, animate=True)
    layer.seek(400)
    ((origin, caption, progress),) = layer.rising_points()
    assert (origin.toTuple(), caption) == ((1, 0), "+1") and 0 < progress < 1
    layer.load_turn(
        replace(public, last=replace(public.last, waves=public.last.waves * 30)), True, True
    )
    assert layer.duration == pytest.approx(1800)


def test_the_sums_are_a_detail_that_stays_open_once_it_is_opened(begin):
    _, board, _ = begin()
    assert not board.panel.turn_log.isVisible()
    click(board.panel.details_button)
    assert board.panel.turn_log.isVisible() and begin()[1].panel.turn_log.isVisible()


def test_fewer_quarters_are_shown_larger(begin):
    solo, two, four = (begin(bots=[None] * count)[1].canvas.zoom for count in (1, 2, 4))
    assert solo > 1.6 * four and two > 1.1 * four


def test_after_a_take_back_the_same_swap_brings_other_pieces_and_the_match_still_saves(begin):
    page, _, mouse = begin()
    boards = set()
    for _ in range(8):
        mouse.drag((2, 0), (3, 0))
        boards.add(page.match.state.public.board)
        assert decode_match(encode_match(page.match)).state == page.match.state
        press_keys("Ctrl+Z")
    assert len(boards) > 3 and page.match.aids_of(0) == ["take back"]


def swap_by_mouse(mouse, swap):
    mouse.drag(*((cell % 10, cell // 10) for cell in swap))


def test_a_puzzle_s_take_back_and_restart_are_free_and_par_wins_gold(qtbot, player, begin):
    level = shipped_puzzle("Bring It Home")
    page, board, mouse = begin(level, [None])
    qtbot.waitUntil(lambda: board.panel.round_label.text() == "Swap 1 of 4 · par 2")
    first, last = solve(level).solutions[0]
    for key in ("Ctrl+Z", "Ctrl+R"):
        swap_by_mouse(mouse, first)
        assert board.next_layer.pieces.startswith(level.entering[3:])
        press_keys(key)
        assert player.page is page and not page.match.log
    for swap in (first, last):
        swap_by_mouse(mouse, swap)
    card = results_card(qtbot, player)
    assert (card.headline.text(), card.medal_label.text()) == ("Solved!", "Gold medal!")


def test_a_hint_says_when_a_puzzle_can_no_longer_be_solved(qtbot, begin):
    page, board, _ = begin(replace(shipped_puzzle("Bring It Home"), turns=2), [None])
    page.controller.act(swap_to_action(min(board.canvas.idle_swaps)))
    press_keys("H")
    qtbot.waitUntil(lambda: "out of reach" in board.panel.advice_label.text())
    assert board.canvas.hinted_swap is None


def test_handicaps_are_set_with_the_seats_and_remembered_but_a_puzzle_has_one_seat(player, begin):
    begin()

    def set_handicap(text):
        def fill_in(dialog):
            type_into(dialog.handicap_boxes["handicap_2"], text, then="Tab")
            press_button(dialog, "Play")

        with answering_dialogs(fill_in):
            press_keys("Ctrl+L")

    set_handicap("250")
    assert player.page.match.level.handicaps == (100, 250, 100, 100)
    assert player.page.board.panel.cards[1].details()[1] == "handicap 250%"
    player.lessons.offer_once = lambda game, start: start()
    player.play_level(puzzle := shipped_puzzle("Dead Heat"))
    assert player.page.match.level == puzzle and len(player.page.match.seats) == 1
    player.play_level(other := CorydorasLevel(kinds=5))
    assert player.page.match.level == replace(other, handicap_2=250)
    set_handicap("100")
    assert player.page.match.level == other
