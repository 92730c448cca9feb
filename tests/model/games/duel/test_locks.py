import json

import numpy as np
import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.core.level import fingerprint
from model.core.registry import game_of
from model.files.levels import decode_level, encode_level
from model.games.duel.edits import DuelEdits
from model.games.duel.locks import locked_mask, toggle_locks
from model.games.duel.selection import selection_of
from tests.support.duel_levels import arena, fields_with

LEVEL = arena(lights=[(1, 2), (2, 2)], rocks=[(0, 0)])
LIGHTS = selection_of(np.array([(1, 2), (2, 2)]))
LOCKED = toggle_locks(LEVEL, LIGHTS)


def locked_fields(level):
    return set(map(tuple, level.grid.box.fields_where(locked_mask(level)).tolist()))


def test_a_selection_is_locked_and_unlocked_again():
    assert LOCKED.locked == ((1, 2, 2),) and toggle_locks(LOCKED, LIGHTS) == LEVEL
    with pytest.raises(Refused, match="Select"):
        toggle_locks(LEVEL, frozenset())


def test_locks_go_along_with_their_fields():
    turned, _ = DuelEdits().transform(LOCKED, frozenset(), Transform.ROTATE_RIGHT)
    moved, _ = DuelEdits().move(LOCKED, LIGHTS, -3, 0)
    for level in (turned, moved):
        assert locked_fields(level) == fields_with(level, "*") != fields_with(LEVEL, "*")


def test_locks_are_saved_but_change_no_play_and_reach_no_guest():
    assert decode_level(encode_level(LOCKED)) == LOCKED and fingerprint(LOCKED) == fingerprint(
        LEVEL
    )
    assert [json.loads(encode_level(each))["format"] for each in (LEVEL, LOCKED)] == [1, 2]
    game = game_of(LEVEL)
    assert game.view(game.start(LOCKED, 2, 0), 0) == game.view(game.start(LEVEL, 2, 0), 0)
    assert game.network.public_level(LOCKED) == game.network.public_level(LEVEL)
