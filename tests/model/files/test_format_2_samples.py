import pytest
from msgspec.structs import replace

from model.championship.entries import verify_file, verify_text
from model.championship.file import load_championship
from model.championship.series import heats_of
from model.core.game import Outcome
from model.core.registry import game_of
from model.files.bests import PersonalBest, PersonalBests
from model.files.level_line import from_line
from model.files.levels import encode_level, load_level
from model.files.matches import load_match
from model.files.medals import StoredMedals
from model.files.packs import load_pack
from model.files.proof import as_proof, replay_proof
from tests.support.paths import SAMPLES_2

LEVELS = sorted(SAMPLES_2.glob("*.gwlevel"))
PACKED_LEVELS = [path for path in LEVELS if path.stem not in ("zoo", "puzzle", "commission")]


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.stem)
def test_a_level_opens_whole(path):
    assert b'"format": 2' in path.read_bytes()
    assert encode_level(load_level(path)) == path.read_bytes()


def test_the_pack_and_the_lines_open_whole():
    levels = list(map(load_level, PACKED_LEVELS))
    assert list(load_pack(SAMPLES_2 / "four.gwpack").levels) == levels and len(levels) == 4
    assert list(map(from_line, (SAMPLES_2 / "lines.txt").read_text().splitlines())) == levels


def test_the_race_over_oil_and_sand_replays_with_its_stopped_cars():
    match = load_match(SAMPLES_2 / "circuit.gwmatch")
    assert match.outcome == Outcome(winners=(0,), places=(1, 2, 3), scores=(29, 38, 70))
    assert "stopped" in {step.kind for step in match.state.cars[1].trail}
    assert game_of(match.level).solver.solve(match.level).turns == 29


def test_the_sprint_replays_to_a_close_finish_that_its_line_settles():
    match = load_match(SAMPLES_2 / "sprint.gwmatch")
    assert match.outcome == Outcome(winners=(1,), places=(2, 1), scores=(19, 19))


def test_the_duel_replays_from_its_head_starts():
    match = load_match(SAMPLES_2 / "duel.gwmatch")
    assert (match.level.head_start_1, match.level.head_start_2) == (1, 3)
    assert match.outcome == Outcome(winners=(1,), places=(2, 1), scores=(0, 5))


def test_a_best_still_belongs_to_its_level_whatever_its_ground_and_labels():
    bests = PersonalBests(SAMPLES_2 / "bests.json")
    level = load_level(SAMPLES_2 / "circuit.gwlevel")
    assert bests.get(level) == PersonalBest(41, "Zoë")
    assert bests.get(replace(level, ground="snow", labels=())) == PersonalBest(41, "Zoë")
    assert bests.get(replace(level, crashes="leave")) is None


def test_the_zoo_replays_with_its_live_edits_under_all_the_new_rules():
    match = load_match(SAMPLES_2 / "zoo.gwmatch")
    assert match.level == load_level(SAMPLES_2 / "zoo.gwlevel") and match.outcome.winners == (0,)
    assert match.state.totals.give_ups and match.state.edit_count == 6


def test_the_zoo_replays_as_a_goal_with_its_purchases():
    match = load_match(SAMPLES_2 / "zoo-goal.gwmatch")
    assert match.outcome.winners == (0,) and not match.state.on_offer


def test_medals_a_proof_a_result_and_a_championship():
    folder = SAMPLES_2 / "championship"
    level = load_level(folder / "proved.gwlevel")
    assert as_proof(replay_proof(level), (22,)).describe() == "gold (23 turns)"
    assert StoredMedals(folder / "medals.json").get(level) == "silver"
    assert load_match(folder / "practice.gwmatch").aids_of(0) == ["hint", "take back"]
    (entry,) = verify_file(folder / "result.txt", [level]).entries
    assert (entry.player.name, entry.text) == ("Zoë", "25 turns")
    stored = load_championship(folder / "championship.json")
    assert stored.results[0].heat == heats_of([level], stored.seats)[0].key
    entries = verify_text(" ".join(each.line for each in stored.results), [level], "").entries
    assert [entry.text for entry in entries] == ["27 turns", "25 turns"]


def test_the_puzzle_keeps_its_solution_and_the_salted_swap_its_pieces():
    match = load_match(SAMPLES_2 / "puzzle.gwmatch")
    assert match.level == load_level(SAMPLES_2 / "puzzle.gwlevel") and match.outcome.winners == (0,)
    assert load_match(SAMPLES_2 / "salted.gwmatch").log[0][1].salt == 12345


def test_the_commission_keeps_its_win_and_its_proof():
    match = load_match(SAMPLES_2 / "commission.gwmatch")
    assert match.level == load_level(SAMPLES_2 / "commission.gwlevel")
    assert match.game.rules_version == 2 and match.outcome.winners == (0,)
    assert as_proof(replay_proof(match.level), ()).medal == "gold"
