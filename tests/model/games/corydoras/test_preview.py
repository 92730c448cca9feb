import pytest
from msgspec.structs import replace

from model.games.corydoras import rules
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.preview import Stretch, preview_swap, sliding_stretches
from model.games.corydoras.solver import solve
from model.games.corydoras.state import swap_to_action
from tests.support.corydoras_levels import shipped_puzzle


def test_it_shows_the_slide_and_where_the_next_wave_s_pieces_come_from():
    level = shipped_puzzle("The Row Slides")
    preview = preview_swap(rules.start(level, 1, 0).public, 0, solve(level).solutions[0][0])
    assert sliding_stretches(preview.waves[0]) == [Stretch(entry=20, end=24, step=1)]
    assert preview.cleared[1] == {13: 13, 23: 20, 33: 33}
    assert (preview.points, preview.marks_cleared) == (3, 3)


def test_it_never_uses_the_pieces_to_come_even_where_they_are_listed():
    level = shipped_puzzle("What Comes Next")
    first, last = solve(level).solutions[0]
    state = rules.apply(rules.start(level, 1, 0), 0, swap_to_action(first))
    assert len(rules.apply(state, 0, swap_to_action(last)).public.last.waves) == 2
    preview = preview_swap(state.public, 0, last)
    assert len(preview.waves) == 1 and preview.marks_cleared == 0
    assert preview == preview_swap(replace(state.public, entered=5), 0, last)


@pytest.mark.parametrize("seed", range(8))
def test_its_first_wave_is_certain_and_so_are_the_pieces_of_its_second(seed):
    state = rules.start(CorydorasLevel(gold=3, locks=5), 4, seed)
    for swap in clearing_swaps(state.public.board, 0):
        shown = preview_swap(state.public, 0, swap)
        real = rules.apply(state, 0, swap_to_action(swap)).public.last.waves
        assert shown.waves[0].clears == real[0].clears
        assert sliding_stretches(shown.waves[0]) == sliding_stretches(real[0])
        for cleared in shown.cleared[1:2]:
            assert cleared.keys() <= {cell for clear in real[1].clears for cell in clear.cells}
            assert all(real[1].board[cell] == shown.board[old] for cell, old in cleared.items())
