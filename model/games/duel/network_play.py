"""What Reign of Darkness adds so that it can be hosted."""

from collections.abc import Sequence

from msgspec.structs import replace

from model.core.game import Outcome
from model.core.network_play import Handicap, NetworkPlay, Resigning
from model.games.duel.grid import MAX_SIDE
from model.games.duel.hexes import distance
from model.games.duel.level import MAX_COORDINATE, MAX_POINTS, DuelLevel
from model.games.duel.state import DuelState, DuelView


def validate_view(view: DuelView, level: DuelLevel, seats: int) -> bool:
    """Say whether a view from a host fits the level and the seats, so that it can be drawn."""
    box, figures = view.box, list(filter(None, view.figures))
    reports = [each.report for each in figures if each.report]
    fields = [each.at for each in figures] + [
        field for r in reports for field in (*r.path, *r.collected, *filter(None, [r.shot]))
    ]
    own = view.figures[view.seat : view.seat + 1] if view.seat is not None else ()
    return (
        min(box.width, box.height) > 0
        and max(abs(box.q), abs(box.r)) <= MAX_COORDINATE
        and len(view.chart) == box.shape[0] * box.shape[1] < 2 * (MAX_SIDE + 8) ** 2
        and len(view.figures) == seats
        and all(each and each.points is not None for each in own)
        and all(0 <= (each.points or 0) <= view.total < 10**6 for each in figures)
        and all(0 < len(each.path) <= 3 for each in reports)
        and all(distance(r.bounce or r.path[-1], r.path[-1]) <= 1 for r in reports)
        and all(map(box.contains, fields))
        and 0 <= view.round <= level.round_limit
    )


def public_level(level: DuelLevel) -> DuelLevel:
    """Return the options alone. The map is a secret, and the notes may give it away."""
    return replace(level, notes="", fields=(), locked=())


def _stop(duel: DuelState, resigned: Sequence[int]) -> DuelState:
    first, second = (replace(player, order=None) for player in duel.players)
    places = (2, 1) if 0 in resigned else (1, 2)
    outcome = Outcome((places.index(1),), places, (first.points, second.points))
    return replace(duel, players=(first, second), outcome=outcome)


def _with_head_starts(level: DuelLevel, points: Sequence[int]) -> DuelLevel:
    """Return the level with people's head starts added to those that its designer gave."""
    return replace(
        level,
        head_start_1=min(level.head_start_1 + points[0], MAX_POINTS),
        head_start_2=min(level.head_start_2 + points[1], MAX_POINTS),
    )


NETWORK_PLAY = NetworkPlay(
    DuelView,
    validate_view,
    public_level,
    uses_seed=False,
    resigning=Resigning(_stop),
    handicap=Handicap(
        "A handicap is a head start: points added to those that a player begins with.",
        " points",
        range(21),
        0,
        _with_head_starts,
    ),
)
