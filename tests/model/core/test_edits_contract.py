"""What every game's `Edits` must do. A game joins by being on the list and shipping a level."""

import json
import random
from contextlib import suppress

import pytest

from model.core.edits import Edits, Transform
from model.core.errors import Refused
from model.core.options import options_of
from model.core.registry import edits_for
from model.files.levels import decode_level, encode_level, finish_edit, load_level
from model.files.shipped import shipped_levels
from tests.support.toy_games import PenniesLevel

LEVELS = list(map(load_level, shipped_levels()))
every_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)


def test_transforms_are_as_they_look_on_a_page_whose_y_runs_down():
    assert {each.name: each.apply((13, 21), origin=(10, 20)) for each in Transform} == {
        "FLIP_LEFT_RIGHT": (7, 21),
        "FLIP_TOP_BOTTOM": (13, 19),
        "ROTATE_RIGHT": (9, 23),
        "ROTATE_LEFT": (11, 17),
    }


def test_a_game_without_edits_of_its_own_selects_nothing_and_changes_nothing(toy_games):
    level = PenniesLevel()
    edits = edits_for(level)
    nothing = edits.select_all(level)
    assert type(edits) is Edits and nothing == frozenset()
    assert edits.move(level, nothing, 1, 0) == (level, nothing)
    assert edits.delete(level, nothing) == finish_edit(edits, level, level) == level
    assert edits.copy(level, nothing) is edits.properties(level, nothing) is None
    with pytest.raises(Refused, match="Nothing can be pasted"):
        edits.paste(level, nothing, level, None)


def test_a_draft_that_no_file_could_hold_is_refused(toy_games):
    with pytest.raises(Refused, match=r"^That edit goes beyond a level's limits: .*title"):
        finish_edit(Edits(), PenniesLevel(), PenniesLevel(title="x" * 201))


@every_level
def test_an_empty_selection_is_neither_deleted_nor_copied(level):
    edits = edits_for(level)
    assert edits.delete(level, frozenset()) == level
    assert edits.copy(level, frozenset()) is edits.properties(level, frozenset()) is None


@every_level
def test_a_step_there_and_back_or_two_flips_give_the_level_back(level):
    edits = edits_for(level)
    everything = edits.select_all(level)
    assert everything and edits.existing(level, everything) == everything
    results = [edits.move(*edits.move(level, everything, 2, 0), -2, 0)]
    for flip in (Transform.FLIP_LEFT_RIGHT, Transform.FLIP_TOP_BOTTOM):
        results.append(edits.transform(*edits.transform(level, everything, flip), flip))
    for result, selection in results:
        assert (rounded(result), selection) == (rounded(level), everything)


@every_level
def test_a_copy_is_pasted_as_parts_that_exist_and_can_be_undone(level):
    edits = edits_for(level)
    if fragment := edits.copy(level, edits.select_all(level)):
        fragment = decode_level(encode_level(fragment))
        pasted, added = edits.paste(level, frozenset(), fragment, None)
        assert added and edits.existing(pasted, added) == added
        assert edits.copy(pasted, added) is not None
        assert edits.diff(level, pasted)(level) == pasted
        assert edits.diff(pasted, level)(pasted) == level
    else:  # a board on which every piece is dealt
        assert edits.delete(level, edits.select_all(level)) == level


@every_level
def test_any_edit_of_any_parts_is_refused_or_passes_the_checks_of_a_file(level):
    edits, rng = edits_for(level), random.Random(level.title)
    for _ in range(6):
        parts = sorted(edits.select_all(level))
        chosen = frozenset(rng.sample(parts, min(len(parts), rng.randint(1, 3))))
        drafts = []
        with suppress(Refused):
            drafts.append(edits.move(level, chosen, rng.randint(-5, 5), rng.randint(-5, 5))[0])
            drafts.append(edits.delete(level, chosen))
            drafts.append(edits.transform(level, chosen, rng.choice(list(Transform)))[0])
        assert drafts
        for draft in drafts:
            assert decode_level(encode_level(draft)) == draft
        if properties := edits.properties(level, chosen):
            name = rng.choice(options_of(type(properties[1]))).name
            same = edits.set_property(level, chosen, name, getattr(properties[1], name))
            assert edits.properties(same, chosen) == properties


def rounded(level):
    """Return the level as plain values, without the rounding errors that moving leaves."""
    return json.loads(encode_level(level), parse_float=lambda text: round(float(text), 6))
