import csv

import pytest
from PySide6.QtWidgets import QApplication

from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.levels import save_level
from model.games.park import rules
from model.games.park.state import TICKS_PER_MINUTE
from play.games.park.compare_dialog import CompareDialog
from play.games.park.motion import VisitorMotion
from tests.support.mouse_and_keys import RIGHT, Mouse, answering_dialogs, press_button, press_keys
from tests.support.park_levels import box, shipped_parks, small_park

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
    run, walkers = rules.start(shipped_parks()[2], 1), VisitorMotion()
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
    charts, run = board.charts, board.run
    assert [curve.getData()[1][-1] for curve in charts.visitors.curves] == [3, run.totals.queueing]
    assert charts.flow.curves[0].getData()[1][-1] == run.totals.left / 3 > 0
    press_keys("T")
    mouse.click((35, 5))
    assert len(charts.usage.bars[0].opts["height"]) == 4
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
        == f"New personal best: {page.match.outcome.scores[0]} seconds"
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
