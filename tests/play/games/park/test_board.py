import csv
import math
import threading
from itertools import pairwise

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.text import format_duration
from model.files.levels import save_level
from model.games.park import rules
from model.games.park.state import TICKS_PER_MINUTE, AddNode, RemoveNode
from play.games.park.compare_dialog import CompareDialog
from play.games.park.motion import VisitorMotion
from play.match.page import new_match
from play.ui.theme import appearance
from tests.support.mouse_and_keys import RIGHT, Mouse, answering_dialogs, press_button, press_keys
from tests.support.park_levels import (
    NEW_RULES,
    box,
    large_park,
    park_of,
    pen,
    shipped_parks,
    small_park,
)

POND = box("pond", 18, 8, 22, 12)


@pytest.fixture
def begin(player):
    """Paused, some ticks in."""

    def begin(level=None, ticks=100):
        level = level or small_park(more=[POND])
        player.play(Match(game_of(level), level, [default_seat(0)], seed=1))
        press_keys("P", "O")
        page = player.page
        page.controller.restart()
        for _ in range(ticks // 100):
            page.controller.act(100, CLOCK)
        QApplication.processEvents()
        return page, page.board, Mouse(page.board.canvas)

    return begin


def test_pause_step_and_speed(qtbot, begin):
    page, board, _ = begin()
    qtbot.wait(150)
    press_keys(".", ".")
    assert board.run.tick == 102 and board.panel.clock.text() == "0:10"
    press_keys("7")
    qtbot.waitUntil(lambda: board.run.tick > 300)
    press_keys("P")
    assert (
        page.controller.speed == 64
        and not page.controller.is_clock_running
        and len(page.match.log) <= 3
    )
    assert board.run == rules.advance(rules.start(page.match.level, 1), board.run.tick)


def test_people_are_drawn_where_the_rules_have_them():
    run, walkers = rules.start(shipped_parks()[3], 1), VisitorMotion()
    for stride in (1, 1, 50, 3, 400, 1, 1, 17, 900, 2):
        run = rules.advance(run, stride)
        for tick in (run.tick + 0.6, run.tick):
            walkers.move_to(run, tick)
            places = [each.route_walked(tick)[-1] for each in run.visitors.values()]
            assert walkers.positions.ravel().tolist() == pytest.approx(
                [n for at in places for n in at]
            )


def test_a_visitor_and_what_they_own_can_be_seen(begin):
    _, board, mouse = begin(small_park(arrivals=0.1), ticks=0)
    spots = [(0, 10), (10, 15), (20, 15)]

    def pixels():
        image = board.canvas.viewport().grab().toImage()
        return [image.pixelColor(mouse.pixel(spot)) for spot in spots]

    before = pixels()
    press_keys(".")
    assert [a != b for a, b in zip(before, pixels(), strict=True)] == [True, True, False]


def test_a_click_on_a_visitor_tells_their_story(begin):
    page, board, mouse = begin(small_park(mode="tour", arrivals=0.1), ticks=200)
    mouse.click(board.run.visitors[0].route_walked(200)[-1])
    assert board.panel.selection_title.text() == "Visitor 1"
    assert board.panel.selection_details.text().startswith(
        "Going to B.\nHas seen 1 of 3: A.\nHas waited 0:00 of 0:19"
    )
    page.controller.act(600, CLOCK)
    assert "not in the park" in board.panel.selection_details.text()


def test_nodes_are_added_moved_and_removed_while_it_runs(qtbot, begin):
    _, board, mouse = begin()
    qtbot.waitUntil(lambda: board.panel.capacity.text().startswith("Holds 3"))
    press_keys("1", "N")
    mouse.click((35, 15))
    press_keys("T")
    mouse.click((25, 4))
    assert board.run.tour == [0, 1, 9, 2], "it joins the tour where the detour is least"
    qtbot.waitUntil(lambda: board.panel.capacity.text().startswith("Holds 4"))
    press_keys("P", "S")
    mouse.drag((30, 2), (25, 5), (20, 7))
    assert "skipped: C" in board.panel.warning.text()
    mouse.click((35, 15), button=RIGHT)
    mouse.click((40, 10))
    press_keys("Shift+Left")
    assert board.scene.level.exits == ((39, 10),) and len(board.scene.level.free_nodes) == 3
    press_keys("Del")
    assert "No exit" in board.panel.warning.text()
    press_keys("Backspace")
    assert board.scene.level.exits == ((39, 10),)


def test_the_keyboard_alone_places_a_node(begin):
    _, board, _ = begin()
    board.canvas.cursor_at = None
    press_keys(
        "N",
        "Left",
        "Left",
        "Down",
        "Down",
        "Down",
        "Down",
        "Down",
        "Down",
        "Down",
        "Down",
        "Return",
    )
    assert len(board.scene.level.free_nodes) == 4


def test_p11_another_mode_or_order_restarts_the_run_with_its_edits(player, begin):
    _, _, mouse = begin()
    press_keys("N")
    mouse.click((35, 15))
    press_keys("M")
    match = player.page.match
    assert (match.level.mode, len(match.level.free_nodes), match.seed) == ("growing", 4, 1)
    assert match.state.tick == 0 and player.page.controller.clock_stopped
    QApplication.processEvents()
    Mouse(player.page.board.canvas).click((10, 2))
    press_keys("]")
    assert [target.name for target in player.page.match.level.targets] == ["B", "A", "C"]


def test_the_charts_and_heat_maps_follow_the_run(begin):
    _, board, mouse = begin(ticks=3 * TICKS_PER_MINUTE)
    charts, run = board.charts.charts, board.run
    assert [curve.getData()[1][-1] for curve in charts["visitors"].curves] == [
        3,
        run.totals.queueing,
    ]
    assert charts["flow"].curves[0].getData()[1][-1] == run.totals.left / 3 > 0
    press_keys("T")
    mouse.click((35, 5))
    assert len(charts["usage"].bars[0].opts["height"]) == 4
    pictures = []
    for _ in range(4):
        pictures.append(board.canvas.grab().toImage())
        press_keys("H")
    assert pictures[0] == pictures[3] != pictures[1] != pictures[2]


def test_the_figures_are_exported(begin, tmp_path):
    _, board, _ = begin(ticks=TICKS_PER_MINUTE)
    with answering_dialogs(tmp_path / "figures.csv"):
        press_keys("Ctrl+E")
    with (tmp_path / "figures.csv").open(encoding="utf-8-sig") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["seconds"], int(last["queueing"])) == ("60.0", board.run.totals.queueing)


def test_the_three_modes_are_compared_on_one_seed(qtbot, player, begin):
    _, board, _ = begin(small_park(closing=2, arrivals=20))
    press_keys("C")
    dialog = board.findChild(CompareDialog)
    qtbot.waitUntil(lambda: dialog.cells[2][0].text() != "…", timeout=30_000)
    through, turned_away = ([int(cells[row].text()) for cells in dialog.cells] for row in (1, 3))
    assert len({a + b for a, b in zip(through, turned_away, strict=True)}) == 1
    assert turned_away[2] == 0 < turned_away[0]
    press_button(dialog, "Close")


def test_a_goal_is_a_small_game_with_a_personal_best(qtbot, player, tmp_path):
    save_level(small_park(free=(), goal=2, goal_minutes=3, budget=2), tmp_path / "goal.gwlevel")
    player.open_path(tmp_path / "goal.gwlevel")
    assert player.page.controller.clock_stopped
    QApplication.processEvents()
    page, panel, mouse = player.page, player.page.board.panel, Mouse(player.page.board.canvas)
    mouse.click((15, 9), (25, 9), (35, 15))
    assert (
        panel.budget.text().startswith("0 of 2") and "budget is spent" in panel.advice_label.text()
    )
    press_keys("T", "M", "K")
    assert player.page is page and page.board.canvas.role_to_place == "free"
    while not page.match.outcome:
        page.controller.act(100, CLOCK)
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert (
        page.results_overlay.card.headline.text() == "Goal reached!" and panel.goal_bar.value() == 2
    )
    assert (
        page.results_overlay.card.best_label.text()
        == f"New personal best: {format_duration(page.match.outcome.scores[0])}"
    )


def test_a_replay_runs_by_ticks_and_cannot_be_edited(begin):
    page, board, mouse = begin(ticks=700)
    mouse.click((30, 15), button=RIGHT)
    page.controller.act(50, CLOCK)
    press_keys("R")
    page.replay_bar.set_playing(False)
    page.replay_bar.slider.setValue(699)
    mouse.click((20, 15), button=RIGHT)
    assert (board.run.tick, len(board.scene.level.free_nodes)) == (699, 3)
    press_keys("M")
    page.replay_bar.slider.setFocus()
    press_keys("Right")
    assert len(board.scene.level.free_nodes) == 2 and page.replay_bar.slider.maximum() == 750


def test_nodes_and_claims_are_off_in_the_player_until_they_are_asked_for(player):
    player.play(Match(game_of(level := small_park()), level, [default_seat(0)], seed=1))
    board = player.page.board
    assert not (board.scene.shows_nodes or board.canvas.crowd.shows_claims)
    press_keys("O")
    assert board.scene.shows_nodes and board.canvas.crowd.shows_claims


def test_a_node_that_is_hidden_cannot_be_removed_and_a_tool_that_places_shows_it(begin):
    _, board, mouse = begin()
    press_keys("O")
    mouse.click((30, 15), button=RIGHT)
    assert len(board.scene.level.free_nodes) == 3
    press_keys("N")
    mouse.click((30, 15), button=RIGHT)
    assert len(board.scene.level.free_nodes) == 2


def test_a_spot_is_dragged_alone_and_an_attraction_takes_its_spots_along(begin):
    _, board, mouse = begin(park_of(pen("Lions", 10, 1, 20, 6, (15, 7)), solid=True), ticks=0)
    press_keys("V")
    mouse.click((21, 4))
    press_keys("S")
    mouse.drag((15, 7), (9, 4))
    mouse.drag((15, 3), (17, 3))
    (lions,) = board.scene.level.targets
    assert [*lions.footprint[0], *lions.at, *lions.more_spots[0]] == pytest.approx(
        [12, 1, 11, 4, 23, 4], abs=0.1
    )


def test_p21_a_plot_and_a_spot_are_bought_and_a_restart_keeps_them(qtbot, begin):
    built, plot = pen("A", 8, 1, 14, 5, (11, 6)), pen("B", 26, 1, 32, 5, (29, 6), price=4)
    goal = {
        "goal": 2,
        "budget": 7,
        "spot_price": 2,
        "gold": 30,
        "silver": 500,
        "goal_satisfaction": 90,
    }
    page, board, mouse = begin(park_of(built, plot, solid=True, **goal), ticks=0)
    mouse.click((29, 3), (5, 15))
    press_keys("V")
    mouse.click((11, 3))
    assert board.panel.budget.text().startswith("0 of 7 coins left")
    mouse.click((5, 15), button=RIGHT)
    bought = board.scene.level
    while not page.match.outcome:
        page.controller.act(100, CLOCK)
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert page.results_overlay.card.medal_label.text().startswith("Silver medal! Gold needs 0:")
    assert board.verdict(page.controller.view(), 0).endswith("Satisfaction 100%")
    press_keys("Ctrl+R")
    assert (board.run.tick, board.run.budget_left, board.scene.level) == (0, 1, bought)
    assert page.controller.clock_stopped
    press_keys("Backspace")
    assert page.match.outcome, "the first Take Back undoes the restart"


def test_every_attempt_at_a_goal_gets_the_same_visitors_but_a_sandbox_does_not():
    seeds = [
        {new_match(small_park(goal=goal), [default_seat(0)]).seed for _ in range(3)}
        for goal in (5, 0)
    ]
    assert list(map(len, seeds)) == [1, 3]


def test_a_right_click_on_a_first_spot_removes_only_that(begin):
    _, board, mouse = begin(park_of(pen("Lions", 10, 1, 20, 6, (12, 7), (18, 7))))
    mouse.click((12, 7), button=RIGHT)
    (lions,) = board.scene.level.targets
    assert (lions.spots, lions.footprint[0]) == (((18, 7),), (10, 1))
    mouse.click((15, 3), button=RIGHT)
    assert not board.scene.level.targets


def test_people_turn_a_little_at_a_time_and_face_what_they_look_at():
    level = park_of(pen("Lions", 18, 2, 22, 8, (20, 10), look=9), mode="tour", arrivals=0.1)
    run, motion, headings = rules.advance(rules.start(level, 1), 1), VisitorMotion(), []
    for _ in range(280):
        motion.move_to(run := rules.advance(run, 1), run.tick)
        headings.append(float(motion.headings[0]))
    assert headings[100] == 0 and headings[-1] == pytest.approx(-math.pi / 2, abs=0.21)
    assert max(abs(b - a) for a, b in pairwise(headings)) == pytest.approx(0.4)


def test_people_show_when_they_are_pleased_and_when_they_are_fed_up():
    level = small_park([(4, 10)], [(1, 9), (1, 11)], look=100, patience=50)
    run, motion, shown = rules.start(level, 1), VisitorMotion(), set()
    for _ in range(110):
        motion.move_to(run := rules.advance(run, 10), run.tick)
        for mood, mask in zip(("pleased", "fed up"), motion.moods(), strict=True):
            shown |= {(number, mood, run.tick > 300) for number in motion.numbers[mask].tolist()}
    assert {each for each in shown if each[0] < 2} == {(0, "pleased", True), (1, "fed up", True)}


def test_the_queue_winds_back_from_the_gate_within_the_view(begin):
    page, board, mouse = begin(small_park(look=600), ticks=0)
    places = [(-2.6, 5), (-4.6, 5), (-6.6, 5)]
    assert board.scene.extent().contains(*places[2])

    def rows_in_use():
        image = board.canvas.viewport().grab().toImage()
        backdrop = image.pixelColor(1, 1)
        rows = ([mouse.pixel((x, y - step / 5)) for step in range(10)] for x, y in places)
        return [any(image.pixelColor(at) != backdrop for at in row) for row in rows]

    assert rows_in_use() == [False] * 3
    while board.run.totals.queueing < 9:
        page.controller.act(1, CLOCK)
    assert rows_in_use() == [True, False, False]
    page.controller.act(600, CLOCK)
    assert rows_in_use() == [True] * 3


def test_a_large_park_is_started_stepped_and_painted_off_the_windows_thread(
    qtbot, player, tmp_path, monkeypatch
):
    threads, apply = set(), rules.apply

    def noting_thread(*arguments):
        threads.add(threading.current_thread())
        return apply(*arguments)

    monkeypatch.setattr(rules, "apply", noting_thread)
    save_level(large_park(20, 30, arrivals=100), tmp_path / "large.gwlevel")
    player.open_path(tmp_path / "large.gwlevel")
    page, board = player.page, player.page.board
    press_keys("7")
    qtbot.waitUntil(lambda: board.run.tick > 100, timeout=30_000)
    press_keys("P")
    page.controller.act(AddNode("free", (1, 1)), 0)
    page.controller.act(RemoveNode(99_999), 0)
    qtbot.waitUntil(lambda: "no such node" in board.panel.advice_label.text(), timeout=30_000)
    assert len(board.scene.level.free_nodes) == 31
    press_keys("Backspace")
    qtbot.waitUntil(lambda: len(board.scene.level.free_nodes) == 30, timeout=30_000)
    for x in (2, 3, 4):
        page.controller.act(AddNode("free", (x, 1)), 0)
    page.controller.take_back()
    page.controller.take_back()
    qtbot.waitUntil(lambda: not page.controller.steps.is_busy, timeout=30_000)
    assert board.scene.level.free_nodes[30:] == ((2, 1),), "quick steps are all taken, in order"
    press_keys("Backspace")
    qtbot.waitUntil(lambda: not page.controller.steps.is_busy, timeout=30_000)
    assert threads and threading.main_thread() not in threads
    assert board.run == rules.advance(
        rules.start(page.match.level, page.match.seed), board.run.tick
    )

    def lawn_is_painted():
        lawn = (
            board.canvas.viewport().grab().toImage().pixelColor(Mouse(board.canvas).pixel((3, 148)))
        )
        return lawn.green() > lawn.blue() + 50

    qtbot.waitUntil(lawn_is_painted, timeout=30_000)
    press_keys("R")
    page.replay_bar.set_playing(False)
    page.replay_bar.slider.setValue(42)
    qtbot.waitUntil(lambda: board.run.tick == 42, timeout=30_000)


def test_a_target_that_is_added_or_moved_in_a_run_has_its_spot_by_the_path(begin):
    level = park_of(more=[box("paving", 0, 8, 40, 12)], free=[(2, 10)], **NEW_RULES)
    _, board, mouse = begin(level, ticks=0)
    press_keys("T")
    mouse.click((20, 16))
    assert board.scene.level.targets[0].y == pytest.approx(12.2, abs=0.1)
    press_keys("S")
    mouse.drag((20, 16), (30, 4))
    assert board.scene.level.targets[0].at == pytest.approx((30, 7.8), abs=0.5)


def test_the_animals_move_while_the_park_runs(begin):
    appearance().set_reduce_motion(False)
    page, board, mouse = begin(park_of(pen("Lions", 5, 1, 17, 8, (30, 9), kind="lions")), ticks=0)

    def pen_pixels():
        return (
            board.canvas.viewport().grab(QRect(mouse.pixel((5, 1)), mouse.pixel((17, 8)))).toImage()
        )

    before = pen_pixels()
    assert pen_pixels() == before
    page.controller.act(40, CLOCK)
    assert pen_pixels() != before


def test_a_park_that_cannot_open_does_not_end_the_match_under_way(player, begin, tmp_path):
    page, _, _ = begin()
    save_level(small_park(exits=()), tmp_path / "shut.gwlevel")
    player.open_path(tmp_path / "shut.gwlevel")
    assert player.page is page
