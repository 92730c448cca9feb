"""What Reign of Darkness adds so that it can be hosted."""

from msgspec.structs import replace

from model.core.network_play import NetworkPlay
from model.games.duel.grid import MAX_SIDE
from model.games.duel.hexes import distance
from model.games.duel.level import MAX_COORDINATE, DuelLevel
from model.games.duel.state import DuelView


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
    return replace(level, notes="", fields=())


NETWORK_PLAY = NetworkPlay(DuelView, validate_view, public_level, uses_seed=False)
