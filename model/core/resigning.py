"""How a match goes on, and how it is ranked, after a seat has resigned."""

from collections.abc import Sequence
from typing import Any

from model.core.game import AnyGame, Outcome


def state_without(game: AnyGame, state: Any, resigned: Sequence[int], seats: int) -> Any:
    """Return the state once the resigned seats are out of the way. Doing it twice is harmless.

    The match ends if fewer than two seats remain. Otherwise their turns are skipped.
    """
    if not resigned or game.outcome(state):
        return state
    resigning = game.network.resigning if game.network else None
    assert resigning
    if seats - len(resigned) < 2:
        return resigning.stop(state, resigned)
    assert resigning.skip
    while True:
        for seat in resigned:
            state = resigning.skip(state, seat)
        if not any(seat in resigned for seat in game.to_act(state)):
            return state


def outcome_without(outcome: Outcome, resigned: Sequence[int]) -> Outcome:
    """Return the outcome with the resigned seats last, and the first to resign last of all."""
    seats = len(outcome.places)
    stayed = [seat for seat in range(seats) if seat not in resigned]
    places = tuple(
        seats - resigned.index(seat)
        if seat in resigned
        else 1 + sum(outcome.places[other] < own for other in stayed)
        for seat, own in enumerate(outcome.places)
    )
    is_draw = not outcome.winners and len(stayed) > 1
    winners = () if is_draw else tuple(seat for seat in stayed if places[seat] == 1)
    return Outcome(winners, places, outcome.scores)
