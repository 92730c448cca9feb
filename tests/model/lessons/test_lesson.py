import pytest

from model.core.errors import Refused
from model.core.registry import GAMES, game_of, has_lesson
from model.games.duel.state import GLOWS
from model.games.racetrack.forecast import option_outlooks
from model.lessons.attempt import Attempt
from model.lessons.lesson import load_lesson, parse_lesson

READ = '[[steps]]\ntitle = "A"\ntext = "B"\n'


def match_at(game, title):
    """Return a lesson's match at the start of the step with this title."""
    attempt = Attempt(load_lesson(game))
    while not attempt.step.title.startswith(title):
        for move in attempt.step.moves:
            attempt.match.act(0, move)
            if attempt.is_opponents_turn:
                attempt.match.act(1, attempt.take_reply())
        attempt.advance()
    return attempt.match


def test_only_a_game_that_names_a_guide_has_a_lesson(toy_games):
    assert {game for game in GAMES if not has_lesson(game)} == {"pennies", "moles"}


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_s_level_is_sound_and_quick(game):
    level = load_lesson(game).level
    assert not [each for each in game_of(level).check(level) if each.severity == "error"]
    assert not game_of(level).has_slow_steps(level), "the lesson's controller counts on that"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("steps = [", "Invalid"),
        ("steps = []", "length >= 1"),
        (READ + "colour = 1", "unknown field `colour`"),
        (READ + "moves = [[1, 2]]", "needs `otherwise`"),
        (READ + "free = true", "needs `until`"),
        (READ + 'moves = [[1, 2]]\nuntil = "over"', "not both"),
        (READ + 'moves = [7]\notherwise = "C"\n' + READ, "got `int`"),
        (READ + 'until = "over"\nfree = true', "last step"),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refused, match=reason):
        parse_lesson(text, load_lesson("racetrack").level)


def test_the_race_is_as_the_lesson_says():
    race = match_at("racetrack", "Too fast").state
    assert option_outlooks(race, 0)[27, 17] == "crash ahead"
    assert match_at("racetrack", "Pass the gates").state.cars[0].passed == 1


def test_the_duel_is_as_the_lesson_says():
    assert not match_at("duel", "More points").view(0).flag_mask(GLOWS[1]).any()
    view = match_at("duel", "A red glow").view(0)
    assert view.flag_mask(GLOWS[1]).any() and not view.figures[1]
    view = match_at("duel", "Hit!").view(0)
    assert view.me.report.was_hit and not view.figures[1]
    match = match_at("duel", "Step aside")
    assert match.view(0).figures[1] and match.state.players[1].points == 1
    view = match_at("duel", "A knockout").view(0)
    assert view.outcome.scores == (2, 0) and not view.me.report.was_hit


def test_the_scores_in_corydoras_are_as_the_lesson_says():
    titles = ("Reach across", "The whole line", "A chain: 113 points")
    assert [match_at("corydoras", each).state.public.points[0] for each in titles] == [1, 4, 117]
