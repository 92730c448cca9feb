"""The table of a championship: each player's best result on each level, and their points."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from model.championship.entries import Entry
from model.championship.points import points_for_place
from model.core.errors import one_line
from model.core.level import Level
from model.core.seats import Seat
from model.files.bests import level_key


class Placing(NamedTuple):
    """A player's best result on one level. Who did not finish has no place and no points."""

    entry: Entry
    place: int | None
    points: int


class Row(NamedTuple):
    """One player's line in the table."""

    place: int
    player: Seat
    points: int
    placings: tuple[Placing | None, ...]  # by level; None where they have no result

    @property
    def name(self) -> str:
        name = one_line(self.player.name).strip()
        return f"{name} ({self.player.bot} bot)" if self.player.bot else name


class Standings(NamedTuple):
    levels: tuple[Level, ...]
    rows: tuple[Row, ...]  # the leader first


def distinct_levels(levels: Iterable[Level]) -> tuple[Level, ...]:
    """Return the levels without repeats, which a result could not tell apart."""
    by_key: dict[str, Level] = {}
    for level in levels:
        by_key.setdefault(level_key(level), level)
    return tuple(by_key.values())


def player_key(seat: Seat) -> tuple[str, str | None]:
    """Return what makes two seats the same player. Capitals and spaces do not matter."""
    return " ".join(unicodedata.normalize("NFKC", seat.name).casefold().split()), seat.bot


def rank_players(levels: Iterable[Level], entries: Sequence[Entry]) -> Standings:
    """Rank by points, and then by levels won. Players who are level in both share a place."""
    levels = distinct_levels(levels)
    by_level = [
        _placings([e for e in entries if e.level_key == key]) for key in map(level_key, levels)
    ]
    players: dict[object, Seat] = {}
    for entry in entries:
        if any(player_key(entry.player) in each for each in by_level):
            players.setdefault(player_key(entry.player), entry.player)
    placings = {key: tuple(each.get(key) for each in by_level) for key in players}
    totals = {
        key: (sum(p.points for p in own if p), sum(p.place == 1 for p in own if p))
        for key, own in placings.items()
    }
    rows = [
        Row(1 + sum(t > totals[key] for t in totals.values()), seat, totals[key][0], placings[key])
        for key, seat in players.items()
    ]
    return Standings(levels, tuple(sorted(rows, key=lambda row: (row.place, row.name.casefold()))))


def _placings(entries: Sequence[Entry]) -> dict[object, Placing]:
    """Return each player's best entry of one level, with its place. Equal results share one."""
    best: dict[object, Entry] = {}
    for entry in entries:
        earlier = best.setdefault(key := player_key(entry.player), entry)
        if (entry.merit or ()) > (earlier.merit or ()):
            best[key] = entry

    def placing(entry: Entry) -> Placing:
        if entry.merit is None:
            return Placing(entry, None, 0)
        place = 1 + sum((other.merit or ()) > entry.merit for other in best.values())
        return Placing(entry, place, points_for_place(place))

    return {key: placing(entry) for key, entry in best.items()}
