"""Numbers by grid point, for sheets on which a dict would take hundreds of megabytes."""

from array import array

from model.games.racetrack.level import GridPoint

UNKNOWN = -1.0
_BLANK_TILE = array("f", [UNKNOWN]) * 1024


class PointMap:
    """A map from grid points to numbers, at four bytes a point.

    Memory is taken in tiles of 32 by 32 points, when they are first written to. Multiples of a
    quarter are stored exactly, up to four million.
    """

    def __init__(self) -> None:
        self._tiles: dict[GridPoint, array[float]] = {}

    @property
    def size_in_bytes(self) -> int:
        return len(self._tiles) * len(_BLANK_TILE) * _BLANK_TILE.itemsize

    def get(self, point: GridPoint) -> float:
        """Return the point's number, or `UNKNOWN` if none was set."""
        x, y = point
        return self._tiles.get((x >> 5, y >> 5), _BLANK_TILE)[(y & 31) << 5 | x & 31]

    def set(self, point: GridPoint, number: float) -> None:
        x, y = point
        if (key := (x >> 5, y >> 5)) not in self._tiles:
            self._tiles[key] = _BLANK_TILE[:]
        self._tiles[key][(y & 31) << 5 | x & 31] = number
