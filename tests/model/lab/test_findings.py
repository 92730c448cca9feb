import pytest
from msgspec.structs import replace

from model.core.registry import game_of
from model.core.timeline import Timeline
from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.corydoras.level import CorydorasLevel
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.lab.estimates import estimate_rate
from model.lab.skill import SkillMatchup, skill_findings
from model.lab.study import Study, plan_of, playtest
from model.lab.trials import RunPlan
from tests.support.duel_levels import fort, quick_unfair_map, shipped_maps, unfair_map
from tests.support.park_levels import small_park
from tests.support.racetrack_levels import ring

TWO = ("casual", "casual")
FIRST_LEVELS = [path for path in shipped_levels() if path.name.startswith("01")]


def codes(report):
    return {finding.code: finding for finding in report.findings}


def finished(study):
    for _ in study.play(None):
        pass
    return study.report()


def shown(report, name):
    """The state at the first hot spot's moment, and its place."""
    spot = next(heat for heat in report.heat_maps if heat.spec.name == name).hot_spots[0]
    return Timeline(spot.example.replay()).state_at(spot.example.step), spot.point


@pytest.mark.parametrize("seat", [0, 1])
def test_a_planted_bias_is_found_with_its_side_and_its_cause(seat):
    report = playtest(unfair_map(shipped_maps()[0], seat), TWO, 100, 1)
    finding = codes(report)["unfair"]
    assert (
        finding.text.startswith(f"Seat {seat + 1} wins") and "collects more lights" in finding.text
    )
    assert finding.example.replay().outcome.winners == (seat,)


def test_the_bots_favour_no_side_of_an_even_map():
    report = playtest(shipped_maps()[0], TWO, 300, 1)
    assert "even" in codes(report)
    state, place = shown(report, "hit")
    assert any(player.at == place and player.report.was_hit for player in state.players)
    unused, trodden = report.heat_maps[-1].weights, report.heat_maps[-2].weights
    assert all(trodden.get(place, 0) < 0.02 for place in unused)


def test_a_small_sample_calls_nothing_and_other_bots_are_no_bias():
    assert "too-few" in codes(playtest(unfair_map(shipped_maps()[0], 0), TWO, 6, 1))
    found = codes(
        playtest(CorydorasLevel(seats=2, turns=4, chain_cap=0), ("random", "casual"), 40, 1)
    )
    assert "unfair" not in found and found["ahead"].text.startswith("Seat 2 (casual) wins")


def test_a_race_is_measured_against_par_and_a_crash_can_be_watched():
    report = playtest(ring(), TWO, 40, 1)
    par, turns = game_of(ring()).solver.solve(ring()).turns, report.summary["mean_winners_turns"]
    assert report.summary["mean_over_par"] == pytest.approx(turns / par - 1)
    race, place = shown(report, "crashes")
    assert ("crash", place) in [(step.kind, step.to) for _, step in race.events]
    # With two cars, to overtake is to take the lead.
    assert 0 < report.summary["mean_overtakes"] <= report.summary["mean_lead_changes"]
    assert "all-alike" in codes(playtest(ring(), ("strong", "strong"), 6, 1))


def test_a_slow_target_is_named_as_the_bottleneck():
    level = small_park(closing=5, arrivals=10)
    slow = replace(level.targets[1], name="Maze", shortest=60, longest=70)
    found = codes(playtest(replace(level, targets=(level.targets[0], slow)), ["casual"], 12, 1))
    assert "The bottleneck is target 2 Maze" in found["bottleneck"].text and "turned-away" in found


def test_a_table_that_collapses_is_named_and_can_be_watched():
    tables = (Blueprint(3, "thin"), Blueprint(3, "thick"))
    level = GiltheadLevel(shapes=(5,) + (0,) * 8, blueprints=tables)
    with pytest.raises(KeyError):
        codes(playtest(replace(level, blueprints=tables[:1]), ["casual"], 12, 1))["booched"]
    finding = codes(playtest(level, ["casual"], 12, 1))["booched"]
    shop = Timeline(finding.example.replay()).state_at(finding.example.step).shop
    assert "Table 2" in finding.text and shop.verdicts[-1].rating == "Booched"


def test_a_chain_cap_changes_more_than_noise_and_a_title_does_not():
    plan = RunPlan(CorydorasLevel(seats=2, turns=6, chain_cap=0), TWO, 80, 1)
    studies = Study(plan), Study(plan)
    studies[0].compare_with_level(replace(plan.level, chain_cap=-1))
    studies[1].compare_with_level(replace(plan.level, title="Other"))
    changed, same = map(finished, studies)
    one_move, waves = changed.rows["one_move"].change, changed.rows["waves"].change
    assert (
        one_move.is_significant
        and one_move.after.value < one_move.before.value
        and not waves.is_significant
    )
    assert "changed" in codes(changed) and "unchanged" in codes(same)


@pytest.mark.parametrize("seats", [1, 2])
def test_skill_pays(seats):
    study = Study(RunPlan(ring(round_limit=50), ("casual",) * seats, 1, 1))
    study.plan_skill_runs(12)
    report = finished(study)
    assert (
        "skill" in codes(report)
        and [matchup.skill_pays for matchup in report.matchups] == [True] * 3
    )
    assert {study.skill_runs[0].plan.bots_of(n).index("strong") for n in range(2)} == set(
        range(seats)
    )


@pytest.mark.parametrize("path", FIRST_LEVELS, ids=lambda path: path.parent.name)
def test_each_game_notes_what_it_declares_and_its_examples_are_the_games_measured(path):
    level = load_level(path)
    study = Study(RunPlan(level, ("casual",) * game_of(level).default_seat_count(level), 4, 1))
    report = finished(study)
    assert not report.failures and all(row.estimate.count for row in report.rows.values())
    assert report.charts and any(heat.hot_spots for heat in report.heat_maps)
    example = study.main_run.peak_example("score_1")
    assert example.replay().outcome.scores[0] == study.main_run.sample("score_1").max()


def test_the_unfair_fort_is_found_out_and_told_from_the_even_one():
    unfair = finished(Study(plan_of(fort("unfair"), TWO, 0, 0)))
    assert (unfair.verdict.kind, unfair.verdict.seat) == ("unfair", 0) and unfair.games < 500
    assert unfair.verdict.share.low < 0.76 < unfair.verdict.share.high
    assert playtest(fort("even"), TWO, 250, 0).verdict.share.high < unfair.verdict.share.low


def test_a_lead_in_lights_is_only_noted_if_the_seat_hardly_ever_loses():
    text = codes(playtest(quick_unfair_map(head_start_1=9), TWO, 60, 1))["unfair"].text
    assert text.endswith("but loses too seldom to show whether that is why.")


def test_each_seats_points_and_hits_are_followed_to_their_final_means():
    report = playtest(quick_unfair_map(round_limit=6, head_start_2=2), TWO, 40, 1)
    points, hits = report.timelines
    assert [own[0].value for own in points.seats] == [1, 3] and points.times == [*range(7)]
    assert [own[-1].value for own in points.seats] == [seat.mean_score for seat in report.seats]
    assert [own[-1].value for own in hits.seats] == [report.summary[f"mean_hits_{n}"] for n in "12"]
    assert str(points.seats[0][-1]) == str(report.rows["score_1"].estimate)


def test_a_fifth_of_games_drawn_is_a_finding_with_its_cause():
    report = playtest(replace(shipped_maps()[0], round_limit=35), TWO, 150, 1)
    assert 0.15 < report.rows["draws"].estimate.value < 1 / 3
    assert "reach the limit of 35 rounds" in codes(report)["draws"].text


@pytest.mark.parametrize(("goal", "is_easy"), [(2, True), (500, False)])
def test_a_goal_that_random_reaches_is_a_finding(goal, is_easy):
    level = small_park(goal=goal, goal_minutes=3, closing=1, arrivals=4)
    assert ("easy-goal" in codes(finished(Study(plan_of(level, ("casual",), 0, 1))))) == is_easy


def test_a_level_on_which_skill_does_not_pay_is_a_finding():
    study = Study(RunPlan(CorydorasLevel(seats=2, turns=1, kinds=6, handicap_2=10_000), TWO, 1, 1))
    study.plan_skill_runs(120)
    assert codes(finished(study))["no-skill"].text.startswith("Skill does not pay: strong beats")


@pytest.mark.parametrize(
    ("wins", "draws", "code"), [(45, 25, "little-skill"), (45, 0, "no-skill"), (3, 96, "no-skill")]
)
def test_draws_do_not_count_as_losses_against_skill(wins, draws, code):
    rates = estimate_rate(wins, 100), estimate_rate(draws, 100)
    pairs = ("strong", "casual"), ("casual", "random")
    (found,) = skill_findings([SkillMatchup(*pair, *rates, 0.5, False, None) for pair in pairs])
    assert found.code == code and (f"{draws}% drawn" in found.text) == bool(draws)


def test_handicaps_are_the_reason_only_if_the_games_bear_that_out():
    level = CorydorasLevel(seats=2, turns=3, kinds=6, chain_cap=0, handicap_2=300)
    assert "the handicaps favour it" in codes(playtest(level, TWO, 100, 1))["unfair"].text
    locked = ("!!!!!?????",) * 5 + ("?" * 10,) * 5
    text = codes(playtest(replace(level, handicap_2=101, rows=locked), TWO, 100, 1))["unfair"].text
    assert text.startswith("Seat 2 wins") and ":" not in text
