"""What a game adds so that its matches can be hosted over the network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from model.core.level import L

View = TypeVar("View")


@dataclass(frozen=True)
class Resigning:
    """What a game's rules do when a seat resigns. The match itself ranks that seat last.

    - `stop(state, resigned)` ends the game at once, because fewer than two seats remain.
    - `skip(state, seat)` passes the seat's turn, if it is to act. It is called after every action
      while others play on, so a game of two seats needs none.
    """

    stop: Callable[[Any, Sequence[int]], Any]
    skip: Callable[[Any, int], Any] | None = None


@dataclass(frozen=True)
class Handicap(Generic[L]):
    """A number that a host may give each person, to even out a match."""

    description: str  # a sentence that says what the number does
    unit: str  # such as " points"
    values: range  # its step is that of the field's arrows
    neutral: int  # the value that changes nothing
    apply: Callable[[L, Sequence[int]], L]  # returns the level with these values, by seat


@dataclass(frozen=True)
class NetworkPlay(Generic[L, View]):
    """A game's optional ability to be hosted.

    - `view_type` is what guests decode views as. It is a msgspec type with a field `seat`.
    - `validate_view(view, level, seat_count)` says whether a view is safe to draw. A guest does
      not trust its host, and msgspec checks only types, so check every index and size here.
    - `public_level(level)` returns as much of the level as guests may know.
    - `uses_seed` is false if the rules never draw on the seed. Guests then get the finished match
      to replay. A seed is never sent.
    - `resigning` lets a seat resign, and `handicap` lets the host give handicaps.
    - `has_finished(state, seat)` is for a game with a finish that some may reach before the end
      and others never. A seat that has reached it cannot resign, and one that has not gets no
      points.
    """

    view_type: type[View]
    validate_view: Callable[[View, L, int], bool]
    public_level: Callable[[L], L] = lambda level: level
    uses_seed: bool = True
    resigning: Resigning | None = None
    handicap: Handicap[L] | None = None
    has_finished: Callable[[Any, int], bool] | None = None
