"""What a game adds so that its matches can be hosted over the network."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from model.core.level import L

View = TypeVar("View")


@dataclass(frozen=True)
class NetworkPlay(Generic[L, View]):
    """A game's optional ability to be hosted.

    - `view_type` is what guests decode views as. It is a msgspec type with a field `seat`.
    - `validate_view(view, level, seat_count)` says whether a view is safe to draw. A guest does
      not trust its host, and msgspec checks only types, so check every index and size here.
    - `public_level(level)` returns as much of the level as guests may know.
    - `uses_seed` is false if the rules never draw on the seed. Guests then get the finished match
      to replay. A seed is never sent.
    """

    view_type: type[View]
    validate_view: Callable[[View, L, int], bool]
    public_level: Callable[[L], L] = lambda level: level
    uses_seed: bool = True
