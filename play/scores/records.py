"""Judging a match, and keeping the medals, personal bests and best runs that it has earned."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.championship.entries import describe_aids
from model.core.errors import Refused
from model.core.level import Level
from model.core.match import Match
from model.core.medals import Benchmark, Medal, rank_of
from model.core.registry import medals_for
from model.files import matches
from model.files.bests import PersonalBest, PersonalBests, level_key
from model.files.medals import StoredMedals
from play.app.application import data_path
from play.scores.progress import record_progress


class Award(NamedTuple):
    """What a match has earned the person who did best in it."""

    seat: int
    medal: Medal | None  # None in practice
    practice: str  # the help that the seat had, in words; empty if none
    requirements: dict[Medal, str]  # what each of the level's medals takes
    shortfalls: dict[Medal, str]  # what the seat lacked for each; empty for one that it reached


class Kept(NamedTuple):
    """What was new when a match's scores were kept."""

    is_new_best: bool = False
    error: str = ""


class Rival(NamedTuple):
    """An earlier run of a level, whose ghost a board may show."""

    match: Match
    seat: int
    name: str

    @property
    def is_help(self) -> bool:
        """Whether it may be the best lap in disguise: a bot drove it, or someone with hints."""
        return bool(self.match.seats[self.seat].bot or self.match.aids_of(self.seat))


def personal_bests() -> PersonalBests:
    return PersonalBests(data_path("bests.json"))


def stored_medals() -> StoredMedals:
    return StoredMedals(data_path("medals.json"))


def judge(match: Match, benchmark: Benchmark) -> Award | None:
    """Return what a finished match has earned, or None if no person played it fairly."""
    rules = medals_for(match.level)
    if not match.human_seats or rules.is_altered(match):
        return None

    def medal_of(seat: int) -> Medal | None:
        return None if match.aids_of(seat) else rules.medal_earned(match, seat, benchmark)

    seat = max(match.human_seats, key=lambda n: (rank_of(medal_of(n)), rules.merit(match, n) or ()))
    requirements = rules.requirements(match.level, benchmark)
    shortfalls = {m: rules.shortfall(match, seat, m, benchmark) for m in requirements}
    practice = describe_aids(match, seat) if match.aids_of(seat) else ""
    return Award(seat, medal_of(seat), practice, requirements, shortfalls)


def keep_scores(match: Match, benchmark: Benchmark | None) -> Kept:
    """Store the progress, medals, bests and best run of the people who had no help.

    Without a benchmark no medal is stored. It does no harm to call this again.
    """
    level, rules, is_new_best = match.level, medals_for(match.level), False
    record_progress(match)
    try:
        for seat in match.human_seats:
            if match.aids_of(seat) or seat in match.resigned:
                continue
            if (score := match.game.personal_best(match.state, seat)) is not None:
                best = PersonalBest(score, match.seats[seat].name)
                is_new_best |= personal_bests().save_if_better(level, best)
            if benchmark is not None and (medal := rules.medal_earned(match, seat, benchmark)):
                stored_medals().save_if_better(level, medal)
        if rules.has_ghosts:
            _keep_if_best_run(match)
    except Refused as error:
        return Kept(is_new_best, f"The result could not be kept. {error}")
    return Kept(is_new_best)


def best_run(level: Level) -> Rival | None:
    """Return the best run without help that has been played here, if the game has ghosts."""
    if medals_for(level).has_ghosts and (path := _best_run_path(level)).exists():
        with suppress(Refused):  # a ghost that cannot be read is no reason to stop a race
            match = matches.load_match(path)
            if (seat := _best_unaided_seat(match)) is not None:
                return Rival(match, seat, "My Best")
    return None


def _best_run_path(level: Level) -> Path:
    return data_path("best runs", level_key(level) + matches.SUFFIX)


def _best_unaided_seat(match: Match) -> int | None:
    rules = medals_for(match.level)
    merits = {
        n: m for n in match.human_seats if not match.aids_of(n) and (m := rules.merit(match, n))
    }
    return None if rules.is_altered(match) else max(merits, key=merits.__getitem__, default=None)


def _keep_if_best_run(match: Match) -> None:
    """The run is compared with the stored run, since an old personal best may have none."""
    if (seat := _best_unaided_seat(match)) is None:
        return
    merit, earlier = medals_for(match.level).merit, best_run(match.level)
    if not earlier or (merit(match, seat) or ()) > (merit(earlier.match, earlier.seat) or ()):
        matches.save_match(match, _best_run_path(match.level))
