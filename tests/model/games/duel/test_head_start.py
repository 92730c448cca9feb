"""A seat's head start: in the rules, in files, on the wire and in the lab."""

import json

from model.core.level import fingerprint
from model.core.options import sweep_values
from model.core.progress import no_progress
from model.files.levels import decode_level, encode_level
from model.games.duel.game import DuelGame
from model.games.duel.level import DuelLevel
from model.games.duel.metrics import DuelMetrics
from model.games.duel.state import Order
from model.lab.metrics import Recorder
from model.net.messages import raw_json
from tests.support.duel_levels import arena

GAME = DuelGame()
EVEN = arena(rocks=[(0, 0)], lights=[(0, 3), (0, -3)], starting_points=2, round_limit=1)
UNEVEN = arena(lights=[(0, 3), (0, -3)], starting_points=2, head_start_2=3, round_limit=1)


def test_it_adds_to_a_seats_points_and_the_total():
    duel = GAME.start(UNEVEN, 2, 0)
    assert [player.points for player in duel.players] == [2, 5] and duel.total == 9
    assert GAME.view(duel, 0).options.points_at_start == (2, 5)


def test_only_a_level_that_has_one_needs_the_newer_format():
    even, uneven = (json.loads(encode_level(level)) for level in (EVEN, UNEVEN))
    assert even["format"] == 1 and "head_start_2" not in even
    assert uneven["format"] == 2 and "head_start_1" not in uneven
    assert decode_level(encode_level(UNEVEN)) == UNEVEN
    assert fingerprint(arena(head_start_1=1)) != fingerprint(arena())


def test_only_a_view_of_a_level_that_has_one_names_it():
    even, uneven = (
        bytes(raw_json(GAME.view(GAME.start(level, 2, 0), 0))) for level in (EVEN, UNEVEN)
    )
    assert b"head_start" not in even and b'"head_start_2":3' in uneven


def test_the_lab_counts_it_and_names_it_as_an_advantage():
    metrics, recorder = DuelMetrics(UNEVEN, 2, no_progress), Recorder()
    start = GAME.start(UNEVEN, 2, 0)
    end = GAME.apply(GAME.apply(start, 0, Order(shot=(3, 0))), 1, Order())
    metrics.record_game(iter([start, end]), recorder)
    assert recorder.measures["points_shot_away"][0] == 1
    assert metrics.explain_advantage(None, 1) == "it starts with 5 points, the other with 2"


def test_a_sweep_tries_head_starts_a_point_apart():
    assert sweep_values(DuelLevel(), "head_start_2", "") == ["0", "1", "2", "3", "4"]
