"""The points that each place on one level is worth in a championship."""

POINTS = (10, 7, 5, 4, 3, 2, 1)


def points_for_place(place: int) -> int:
    """Return the points for a place, counted from 1. Whoever finishes gets at least one."""
    return POINTS[min(place, len(POINTS)) - 1]
