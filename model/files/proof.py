"""A designer's own run, kept in a level as proof that it can be won."""

from typing import NamedTuple

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import MAX_PROOF_LENGTH, L, Level, MedalLimits, Problem
from model.core.match import Match
from model.core.medals import Benchmark, Medal, rank_of
from model.core.progress import Progress, no_progress
from model.core.registry import medals_for
from model.files import result_line


class Proof(NamedTuple):
    """A match in which a person won a medal without help."""

    match: Match
    seat: int
    medal: Medal

    def describe(self) -> str:
        """Return such as "silver (31 turns)"."""
        result = medals_for(self.match.level).describe_result(self.match, self.seat)
        return f"{self.medal} ({result})"


def as_proof(match: Match, benchmark: Benchmark) -> Proof:
    """Return what a finished match proves, or raise `Refused` if it proves nothing."""
    rules = medals_for(match.level)
    proofs = [
        Proof(match, seat, medal)
        for seat in match.human_seats
        if not match.aids_of(seat) and (medal := rules.medal_earned(match, seat, benchmark))
    ]
    if not proofs:
        raise Refused("no person wins a medal in it without help")
    return max(proofs, key=lambda proof: rank_of(proof.medal))


def with_proof(level: L, match: Match) -> L:
    """Return the level with a finished match of it as its proof."""
    line = result_line.to_line(result_line.result_of(match))
    if len(line) > MAX_PROOF_LENGTH:
        raise Refused("That run is too long to be kept in the level.")
    return replace(level, proof=line)


def replay_proof(level: Level, progress: Progress = no_progress) -> Match:
    """Play the proof's actions on the level as it is now, since many edits leave them winning."""
    return result_line.from_line(level.proof).replay_on(level, progress)


def limit_problems(level: Level, benchmark: Benchmark) -> list[Problem]:
    """Return warnings about the limits that the designer has set for the medals."""
    rules, problems = medals_for(level), []
    if not rules.are_in_order(level, benchmark):
        message = "A better medal is easier to win than a lesser one."
        problems.append(Problem("warning", "medal-order", message))
    if why := rules.why_hopeless(level, benchmark):
        problems.append(Problem("warning", "hopeless-medal", why))
    return problems


def medal_problems(level: Level, progress: Progress = no_progress) -> list[Problem]:
    """Return warnings about the designer's limits and proof. This may be slow if it has either."""
    has_limits = level.medals != MedalLimits()
    if not (has_limits or level.proof):
        return []
    benchmark = medals_for(level).find_benchmark(level, progress)
    problems = limit_problems(level, benchmark) if has_limits else []
    try:
        if level.proof:
            as_proof(replay_proof(level, progress), benchmark)
    except Refused as error:
        message = f"The proof no longer holds: {error}."
        problems.append(Problem("warning", "failed-proof", message))
    return problems
