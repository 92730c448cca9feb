"""Turning what players hand in into entries for the standings. Every result is replayed."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.match import Match
from model.core.medals import Merit
from model.core.progress import Progress, no_progress
from model.core.registry import medals_for
from model.core.seats import Seat
from model.core.text import list_in_words, quoted
from model.files import matches, result_line
from model.files.disk import read_bytes
from model.files.encoding import decode_text
from model.files.result_line import Result

RESIGNED = "resigned"  # what the table says of a player who resigned
AID_NAMES = {
    "hint": "a hint",
    "ghost": "the ghost of the best lap",
    "take back": "a take back",
    "whole map": "a look at the whole map",
    "saved position": "a start from a saved position",
    "stand-in": "a bot to stand in",
}


class Entry(NamedTuple):
    """How one player did on one level, as a replay has shown."""

    level_key: str
    player: Seat
    merit: Merit | None  # None if they did not finish
    text: str  # such as "31 turns"
    result: Result
    seat: int


class Rejection(NamedTuple):
    """Something that was handed in and does not count."""

    source: str  # such as "chat.txt, result 2"
    reason: str

    def __str__(self) -> str:
        return one_line(f"{self.source}: {self.reason}")


class Verified(NamedTuple):
    """What came of some results."""

    entries: list[Entry]
    rejections: list[Rejection]

    def extend(self, other: "Verified") -> None:
        self.entries.extend(other.entries)
        self.rejections.extend(other.rejections)


def describe_aids(match: Match, seat: int) -> str:
    """Return the help that a seat had, such as "a hint and a take back". It must have had some."""
    return list_in_words([AID_NAMES[aid] for aid in match.aids_of(seat)])


def verify_result(
    result: Result,
    levels: Sequence[Level],
    source: str,
    with_bots: bool = False,
    progress: Progress = no_progress,
) -> Verified:
    """Replay a result on its level among these. Raises `Refused` if none of it counts."""
    if not (level := result.level_among(levels)):
        is_edited = any(each.title.startswith(result.title) for each in levels if result.title)
        where = "another version of" if is_edited else "a level that is not in the pack,"
        raise Refused(f"it was played on {where} {quoted(result.title)}")
    return _entries_in(result.replay(level, progress), result, source, with_bots)


def verify_text(
    text: str, levels: Sequence[Level], source: str, progress: Progress = no_progress
) -> Verified:
    """Verify each result's line in a text, such as a whole chat."""
    verified, lines = Verified([], []), list(result_line.result_lines(text))
    for number, line in enumerate(lines, 1):
        name = f"{source}, result {number}" if len(lines) > 1 else source
        try:
            result = result_line.read_result(line)
            if names := [seat.name for seat in result.seats if not seat.bot][:1]:
                name += f" ({names[0]})"
            verified.extend(verify_result(result, levels, name, progress=progress))
        except Refused as error:
            verified.rejections.append(Rejection(name, str(error)))
    if not lines:
        reason = "it holds no result: a result's line begins with gwr1"
        verified.rejections.append(Rejection(source, reason))
    return verified


def verify_file(
    path: Path, levels: Sequence[Level], progress: Progress = no_progress, source: str = ""
) -> Verified:
    """Verify a match's file, or a text file of lines. Raises `Refused` if it cannot be read.

    Rejections name it as `source`, or else by its path.
    """
    data, source = read_bytes(path), source or str(path)
    try:
        if not matches.is_match(path):
            return verify_text(decode_text(data), levels, source, progress)
        match = matches.decode_match(data, progress)
        if match.outcome is None:
            raise Refused("the match is not finished")
        return verify_result(result_line.result_of(match), levels, source, progress=progress)
    except Refused as error:
        return Verified([], [Rejection(source, str(error))])


def _entries_in(match: Match, result: Result, source: str, with_bots: bool) -> Verified:
    """Without `with_bots`, bots are ranked only where no person played: they were opponents."""
    rules, verified = medals_for(match.level), Verified([], [])
    if rules.is_altered(match):
        raise Refused("it was played with a designer's tools")
    if (seed := match.game.fixed_seed(match.level)) and match.human_seats and seed != match.seed:
        raise Refused("it was not played with the seed that everyone gets on this level")
    for number, seat in enumerate(match.seats):
        if seat.bot and match.human_seats and not with_bots:
            continue
        if match.aids_of(number):
            reason = f"it is practice, since {seat.name} had {describe_aids(match, number)}"
            verified.rejections.append(Rejection(source, reason))
        elif number in match.resigned:
            verified.entries.append(Entry(result.level_key, seat, None, RESIGNED, result, number))
        else:
            merit, text = rules.merit(match, number), rules.describe_result(match, number)
            if merit is None and match.is_walkover:
                merit, text = (-math.inf,), "the others resigned"  # after anyone who finished
            verified.entries.append(Entry(result.level_key, seat, merit, text, result, number))
    return verified
