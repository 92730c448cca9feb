import pytest

from model.files.levels import save_level
from model.files.packs import load_pack
from tests.support.corydoras_levels import shipped_puzzle
from tests.support.gilthead_levels import shipped_commissions
from tests.support.paper import printed, words
from tests.support.processes import run_in_fork


@pytest.mark.parametrize("ink", ["full", "sparing"])
def test_each_has_its_goal_on_a_page_and_its_answer_at_the_end(qapp, ink):
    levels = shipped_puzzle("Dry Dock"), shipped_commissions()[0]
    puzzle, commission, answers = map(words, printed(*levels, ink=ink))
    assert "Par: 3 swaps" in puzzle and "Clear the 3 ringed pieces, in 5 swaps at most" in puzzle
    assert "The order asks for Fire" in commission and "Swap 3" not in puzzle
    assert "Swap 3" in answers and "A win of" in answers
    assert len(printed(*levels, ink=ink, answers=False)) == 2


def test_a_pack_holds_them_whole_with_the_puzzle_s_par(tmp_path):
    levels = [shipped_puzzle("Dry Dock"), shipped_commissions()[0]]
    paths = [tmp_path / f"{n}.gwlevel" for n in range(2)]
    for level, path in zip(levels, paths, strict=True):
        save_level(level, path)
    run_in_fork("export", *paths, "-o", tmp_path / "both.gwpack")
    pack = load_pack(tmp_path / "both.gwpack")
    assert list(pack.levels) == levels and pack.claimed_pars == (3, None)
