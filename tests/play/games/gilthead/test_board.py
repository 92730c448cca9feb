from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.levels import save_level
from model.games.gilthead.blocks import COLOURS, SIZES
from model.games.gilthead.level import Blueprint, GiltheadLevel
from play.games.gilthead import progress
from play.games.gilthead.blocks import block_sprite
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_centre
from play.games.gilthead.pattern_book import PatternBookDialog
from play.games.gilthead.scale import PIVOT
from play.games.gilthead.workshop import RIVER_RECT, bench_slot_centre, raft_centre
from play.graphics.image_export import card_picture, to_svg
from play.ui.theme import LIGHT, appearance
from tests.support.gilthead_levels import legs_of, shipped_gilthead_levels
from tests.support.mouse_and_keys import (
    RIGHT,
    Mouse,
    activate,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    type_into,
)
from tests.support.screen import pixel_bytes

# Only thick, round, red blocks, so slowly that a test has time for them.
LEVEL = GiltheadLevel(
    shapes=(0,) * 8 + (5,), colours=(5,) + (0,) * 7, seconds=10, blueprints=(Blueprint(3),), tier=1
)


class Hands(Mouse):
    def __init__(self, page):
        super().__init__(page.board.canvas)
        self.page = page

    @property
    def shop(self):
        return self.page.match.state.shop

    def wait(self, ticks):
        self.page.controller.act(ticks, CLOCK)

    def raft(self):
        """Where the one furthest downstream is, once the river has filled."""
        self.wait(160 if len(self.shop.river) < 5 else 40)
        edges = self.canvas.shop_layer.raft_edges.values()
        return raft_centre(max(edge for edge in edges if edge < 250_000)).toTuple()

    def finish_table(self):
        for number in range(self.shop.blueprint.block_count):
            self.drag(self.raft(), (0, 0), slot_centre(number % 4, 2).toTuple())

    def colour_at(self, point):
        return self.canvas.viewport().grab().toImage().pixel(self.pixel(point.toTuple()))


@pytest.fixture
def begin(player):
    def begin(level=LEVEL):
        player.play(Match(game_of(level), level, [default_seat(0)], seed=1))
        QApplication.processEvents()
        return player.page, Hands(player.page)

    return begin


@pytest.mark.parametrize("how", ["drag", "clicks", "keys"])
def test_g7_three_ways_from_the_river_by_the_bench_to_a_leg(begin, how):
    _, hands = begin()
    bench, other, leg = (
        each.toTuple() for each in (bench_slot_centre(2), bench_slot_centre(4), slot_centre(1, 2))
    )
    for step in ((hands.raft(), bench, "1C"), (bench, other, "CB"), (other, leg, "BS")):
        assert not any(hands.shop.legs)
        {
            "drag": lambda start, end, _: hands.drag(start, end),
            "clicks": lambda start, end, _: hands.click(start, end),
            "keys": lambda _, __, pressed: press_keys(*pressed),
        }[how](*step)
    assert hands.shop.legs == ((), ("9r",), (), ()) and not any(hands.shop.bench)


def test_a_refused_block_stays_in_the_hand(begin):
    page, hands = begin()
    for _ in range(4):
        hands.click(hands.raft(), slot_centre(0, 0).toTuple())
    assert page.board.panel.advice_label.text() == "That leg is full."
    press_keys("F")
    assert [len(leg) for leg in hands.shop.legs] == [3, 0, 0, 1]


def test_g5_the_river_rushes_while_space_is_held(begin):
    _, hands = begin()
    QTest.keyPress(hands.canvas, Qt.Key_Space)
    assert hands.shop.rushing
    QTest.keyRelease(hands.canvas, Qt.Key_Space)
    assert not hands.shop.rushing


def test_a_pause_hides_the_river_and_losing_focus_pauses(qtbot, player, begin):
    page, hands = begin()
    x, _ = hands.raft()
    hands.click((0, -3))

    def is_wood():
        hull = QColor(hands.colour_at(QPointF(x + 0.9, RIVER_RECT.top() + 1.35)))
        return hull.red() > hull.blue()

    assert is_wood()
    press_keys("P")
    assert not is_wood() and not page.controller.is_clock_running
    press_keys("1", "A", "P")
    assert page.controller.is_clock_running and not any(hands.shop.legs)
    qtbot.addWidget(other := QWidget())
    other.show()
    activate(qtbot, other)
    assert page.board.pause_action.isChecked() and not page.controller.is_clock_running


def test_a_game_that_was_left_is_resumed_in_a_pause(player, begin, tmp_path):
    _, hands = begin()
    hands.click(hands.raft(), slot_centre(2, 0).toTuple())
    press_keys("P")
    shop = hands.shop
    press_keys("Esc")
    save_level(LEVEL, tmp_path / "mine.gwlevel")
    player.open_path(tmp_path / "mine.gwlevel")
    assert (
        player.page.match.state.shop == shop
        and player.page.board.canvas.shop_layer.river_cover_text
    )


def test_g9_the_scale_changes_at_pass_and_at_par_and_follows_the_pace(begin):
    page, hands = begin()
    press_keys("P")

    def scale(*blocks):
        legs = tuple(blocks[leg::4] for leg in range(4))
        shop = replace(hands.shop, legs=legs, placed=(0,) * len(blocks))
        page.board.canvas.shop_layer.show_shop(shop, 0)
        places = (0.35, -0.02), (0, 0.13), (-2.3, -0.6)
        return [QColor(hands.colour_at(PIVOT + QPointF(*each))) for each in places]

    weak, passing, par = scale(*["2r"] * 11, "1r"), scale(*["2r"] * 12), scale(*["5r"] * 12)
    assert weak[0].lightness() < passing[0].lightness() < par[0].lightness(), "the beam"
    assert [each[1].saturation() > 200 for each in (weak, passing, par)] == [False, False, True]
    red, blue, green = (each[2].hue() for each in (weak, passing, par))
    assert red > 340 and 200 < blue < 230 and 120 < green < 150, "the ground"
    assert [round(scale(b)[2].hue(), -1) for b in ("1r", "5r")] == [round(red, -1), round(blue, -1)]


def test_g2_any_two_blocks_differ_in_a_tenth_of_their_pixels_in_greyscale(qapp):
    def grey(block):
        image = block_sprite(block, 64).toImage().convertToFormat(QImage.Format_Grayscale8)
        return np.array(image.constBits(), float)

    for blocks in ([f"{size}y" for size in SIZES], [f"2{colour}" for colour in COLOURS]):
        for one, other in combinations(map(grey, blocks), 2):
            assert (abs(one - other) > 60).sum() > 0.1 * (one > 0).sum()


def test_g11_a_good_game_by_mouse_earns_the_next_tier_and_its_patterns(qtbot, begin):
    page, hands = begin()
    hands.finish_table()
    hands.click((0, -3))
    assert not hands.shop.is_over, "a stray click skips nothing"
    pictures = set()
    for _ in (bonuses := hands.shop.verdicts[0].bonuses):
        hands.wait(16)
        pictures.add(pixel_bytes(hands.canvas.grab().toImage()))
    assert len(pictures) == len(bonuses) > 10
    hands.click((0, -3))
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert progress.unlocked_tier() == 2 and progress.patterns_made() == {
        "Brilliant Color",
        "Pure Form",
    }
    press_keys("K")
    pages = page.findChild(PatternBookDialog).pattern_list
    made = [pages.item(n).text() for n in range(pages.count()) if "made" in pages.item(n).text()]
    assert pages.count() == 21 and len(made) == 2 and made[0].startswith("Brilliant Color!!!")


def test_g11_only_a_designer_changes_a_block_and_earns_nothing_by_it(qtbot, player, begin):
    page, hands = begin()
    hands.click(hands.raft(), button=RIGHT)
    assert QApplication.activePopupWidget() is None
    page.controller.designing = True
    hands.click(hands.raft(), button=RIGHT)
    menu = page.board.findChild(QMenu)
    cedar = next(action for action in menu.actions() if action.text() == "Cedar")
    click(menu, menu.actionGeometry(cedar).center())
    assert ("C",) in [raft.blocks for _, raft in hands.shop.river]
    activate(qtbot, player)
    page.board.set_paused(False)
    hands.finish_table()
    hands.wait(60)
    press_keys("Return")
    assert page.match.outcome and progress.unlocked_tier() == 1 and not progress.patterns_made()


def test_g11_a_custom_game_has_every_setting(player, begin):
    begin()

    def fill_in(dialog):
        type_into(dialog.tables_form.fields["height"], "5", then="Tab")
        type_into(dialog.tables_form.fields["targets"], "2", then="Tab")
        type_into(dialog.options_form.fields["fish"], "30", then="Tab")
        click(dialog.mix_chart, dialog.mix_chart.bar_rect(0).center().toPoint())
        press_button(dialog, "Play")

    with answering_dialogs(fill_in):
        press_keys("Ctrl+U")
    level = player.page.match.level
    assert (level.fish, level.tier, level.shapes[0]) == (30, 0, 5)
    assert level.blueprints[0].height == 5 and len(level.blueprints[0].targets) == 2


def test_an_svg_clips_no_block_since_other_viewers_would_then_lose_the_rest(qapp):
    assert to_svg(GiltheadLevel()).count(b"<clipPath") == to_svg(GiltheadLevel(fish=100)).count(
        b"<clipPath"
    )


def test_esc_lets_go_of_a_block_and_two_on_the_bench_change_places(player, begin):
    page, hands = begin(replace(LEVEL, colours=(5,) * 8))
    for place in (0, 1):
        hands.drag(hands.raft(), bench_slot_centre(place).toTuple())
    one, two, *_ = hands.shop.bench
    hands.drag(bench_slot_centre(0).toTuple(), bench_slot_centre(1).toTuple())
    assert hands.shop.bench[:3] == (two, one, None) and one != two
    press_keys("Z", "Esc")
    assert player.page is page and hands.canvas.lifted is None


def test_a_restart_asks_and_brings_another_river_and_ends_the_old_game(player, begin):
    page, hands = begin()
    hands.click(hands.raft(), slot_centre(0, 0).toTuple())
    with answering_dialogs("Cancel"):
        press_keys("Ctrl+R")
    assert player.page is page
    with answering_dialogs("Restart"):
        press_keys("Ctrl+R")
    assert player.page.match.seed != 1
    press_keys("Esc")
    assert player.browser.home.resumables.cards == []


@pytest.mark.parametrize("touch", ["a click", "Space", "A"])
def test_the_river_fills_and_then_waits_for_the_first_touch(qtbot, begin, touch):
    page, hands = begin(replace(LEVEL, seconds=0.3))
    qtbot.waitUntil(lambda: hands.canvas.shop_layer.is_waiting)
    assert len(hands.shop.river) >= 5 and not page.controller.is_clock_running
    press_keys("P", "P")
    assert not page.controller.is_clock_running and not hands.canvas.shop_layer.river_cover_text
    hands.click((0, -3)) if touch == "a click" else press_keys(touch)
    assert page.controller.is_clock_running and not hands.canvas.shop_layer.is_waiting
    assert hands.canvas.shop_layer.shows_keys == (touch == "A")


def test_keys_that_were_turned_off_stay_off(begin):
    _, hands = begin()
    press_keys("A", "Ctrl+K", "A")
    assert not hands.canvas.shop_layer.shows_keys and not begin()[1].canvas.shop_layer.shows_keys


COMMISSION = replace(
    LEVEL,
    blueprints=(Blueprint(3, blocks=legs_of("5r - - -", "8r 8o 8y -")),),
    bench=("8y", "9b"),
    goal_patterns=("Fire",),
)


def test_a_held_block_says_what_it_would_spoil_and_the_wall_follows_the_move(begin):
    _, hands = begin(COMMISSION)
    layer = hands.canvas.shop_layer

    def captions(place):
        hands.click(bench_slot_centre(place).toTuple())
        hands.canvas.grab()
        return [caption for caption, _ in hands.canvas.captions.values()]

    assert captions(0) == ["spoils leg", "spoils leg", "½ row", "fits order"]
    assert captions(1) == ["spoils order"] * 4
    assert (
        layer.order.shown[0].lines == ("○ Fire, on course",)
        and layer.slate.shown[1][1] == "Incredible"
    )
    hands.click(slot_centre(0, 2).toTuple())
    assert layer.order.shown[0].lines == ("✗ Fire, spoilt",)
    assert layer.matches.shown[0].legs == (0, 2, 2, None) and layer.slate.shown[1][1] == "failure"


def test_the_scale_swings_past_its_rest_and_the_pirat_creeps_into_the_blueprint_and_flees(begin):
    page, hands = begin(COMMISSION)
    page.controller.set_speed(0)
    appearance().set_reduce_motion(False)
    layer, places, tilts = hands.canvas.shop_layer, [], []
    for _ in range(49):
        hands.wait(10)
        places += [layer.rat.centre.x()] if layer.rat else []
    assert len(places) == 24 and places == sorted(places, reverse=True)
    assert places[0] > 7 and BLUEPRINT_RECT.contains(layer.rat.centre)
    press_keys("Z", "F")
    assert layer.rat.is_fleeing
    for _ in range(30):
        hands.wait(2)
        tilts.append(layer.tilt)
    assert min(tilts) < tilts[-1] < max(tilts) and layer.rat is None


def test_no_two_shipped_levels_have_pictures_that_look_alike(qapp):
    def small(level):
        image = card_picture(level, 1.0, LIGHT, True).scaled(24, 16, mode=Qt.SmoothTransformation)
        return np.array(image.constBits(), float)

    for one, other in combinations(map(small, shipped_gilthead_levels()), 2):
        assert abs(one - other).mean() > 4


def test_a_flag_s_order_pictures_the_river_s_own_colours_and_does_not_mind_its_legs(begin):
    level = replace(LEVEL, blueprints=(Blueprint(),), goal_patterns=("Rainbow Flag",))
    _, hands = begin(
        replace(level, river_list=tuple(f"5{c}" for c in "ygcbpm"), bench=("5y", "5g"))
    )
    layer = hands.canvas.shop_layer
    assert {row[0][1] for row in layer.order.shown[0].picture} == set("ygcbpm")
    press_keys("Z", "A", "X")
    hands.canvas.grab()
    assert "".join(row[0][1] for row in layer.order.shown[0].picture) == "mpbcgy"
    assert [hands.canvas.captions[leg][0] for leg in (0, 1)] == ["fits order", "spoils order"]
