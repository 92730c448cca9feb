"""A hex map that is being imported: its cells, the starts and lights to put on them, and notes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from model.core.errors import Refused, one_line
from model.core.text import list_first_few, pluralise
from model.files.importing import ImportResult, SourceMark
from model.files.tile_mapping import TileMeaning
from model.games.duel.formats import meanings
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, OUTSIDE, STARTS, Codes, grid_from_fields
from model.games.duel.hexes import Fields, Top, as_field, offset_to_axial, round_to_fields
from model.games.duel.level import DuelLevel

Cell = tuple[int, int]  # a column and a row, as the other program counts them

_MAX_DOTS = 2000


@dataclass(frozen=True, eq=False)
class Marker:
    """Something that the file puts in one place, such as a start or a light."""

    name: str  # as a note calls it
    cell: Cell
    meaning: TileMeaning | None = None  # for a start, START_1 whatever its number
    number: int | None = None  # the player whose start it is, if the file says
    is_user_choice: bool = False  # the user gave it its meaning
    position: tuple[float, float] | None = None  # in axial coordinates, if not its cell's centre

    def __str__(self) -> str:
        return f"{self.name} at ({self.cell[0]}, {self.cell[1]})"


def marker_for(
    name: str,
    cell: Cell,
    meaning: TileMeaning,
    chosen: bool,
    place: tuple[float, float] | None = None,
) -> Marker:
    """Return a marker for any meaning, including the two that name a player."""
    number = meanings.START_NUMBERS.get(meaning)
    return Marker(name, cell, meanings.START_1 if number else meaning, number, chosen, place)


class MapBuilder:
    """Collects an imported map's cells, markers and notes, and builds the level from them."""

    def __init__(self, codes: Codes, corner: Cell, top: Top, even: bool) -> None:
        """`codes` runs by column and row from `corner`. `even` is as for `offset_to_axial`."""
        self.codes, self.corner, self.top, self.even = codes, corner, top, even
        self.notes: list[str] = []
        self._skipped: list[Marker] = []

    def skip(self, markers: Sequence[Marker], noun: str, why: str, advice: str = "") -> None:
        """Leave these markers out of the level, and add a note that says why."""
        if markers:
            was = "was" if len(markers) == 1 else "were"
            self._skipped += markers
            listed = list_first_few(markers)
            note = f"{pluralise(len(markers), noun)} {why} {was} passed over: {listed}."
            self.notes.append(f"{note} {advice}".strip())

    def place_markers(self, markers: Iterable[Marker]) -> None:
        """Give the cells of these markers their meanings, once all terrain is in `codes`."""
        by_meaning = defaultdict[TileMeaning | None, list[Marker]](list)
        for marker in markers:
            by_meaning[marker.meaning].append(marker)
        for meaning in (meanings.GROUND, meanings.OBSTACLE, meanings.OFF_MAP):
            for marker in self._skip_off_map(by_meaning[meaning], "location"):
                self.codes[self._index(marker)] = meanings.CODES[meaning]
        self._place_starts(self._skip_off_map(by_meaning[meanings.START_1], "start"))
        self._place_lights(self._skip_off_map(by_meaning[meanings.LIGHT], "light"))

    def build(self, path: Path, origin: tuple[int, int] | None = None) -> ImportResult:
        """Return the level with its notes. Without an `origin`, the map is centred on (0, 0)."""
        on_map = self.codes != OUTSIDE
        if not on_map.any():
            raise Refused("no field is left: all of its tiles are off the map or ignored")
        fields = self._fields(np.argwhere(on_map) + self.corner)
        middle = fields.mean(axis=0)
        shift = -round_to_fields(middle) if origin is None else np.array(origin)
        try:
            runs = tuple(grid_from_fields(fields + shift, self.codes[on_map]).runs())
            level = DuelLevel(title=one_line(path.stem)[:200], top=self.top, fields=runs)
        except ValueError as error:
            raise Refused(str(error)) from None
        positions = [
            each.position or as_field(self._fields(np.array(each.cell)))
            for each in self._skipped[:_MAX_DOTS]
        ]
        # A dot far from the map would shrink a picture that is fitted round both.
        reach = 2 * max(self.codes.shape) + 5
        dots = [(q, r) for q, r in ((p + shift).tolist() for p in np.array(positions, float))]
        dots = [dot for dot in dots if abs(dot - middle - shift).max() <= reach]
        source = [SourceMark(dots, is_used=False, as_dots=True)] if dots else []
        return ImportResult(level, tuple(self.notes), source)

    def _fields(self, cells: Fields) -> Fields:
        return offset_to_axial(cells, self.top, self.even)

    def _index(self, marker: Marker) -> Cell:
        return marker.cell[0] - self.corner[0], marker.cell[1] - self.corner[1]

    def _code(self, marker: Marker) -> int:
        (column, row), (columns, rows) = self._index(marker), self.codes.shape
        inside = 0 <= column < columns and 0 <= row < rows
        return int(self.codes[column, row]) if inside else OUTSIDE

    def _skip_off_map(self, markers: list[Marker], noun: str) -> list[Marker]:
        self.skip([m for m in markers if self._code(m) == OUTSIDE], noun, "off the map")
        return [each for each in markers if self._code(each) != OUTSIDE]

    def _place_starts(self, markers: list[Marker]) -> None:
        taken = _assign_starts(markers)
        for seat, marker in sorted(taken.items()):
            # Our own exports mark their starts with tiles, and there is nothing to say of those.
            if marker.position or marker.number != seat + 1 or len(markers) > len(STARTS):
                self.notes.append(f"Start {seat + 1} is {marker}.")
            if self._code(marker) == OBSTACLE:
                self.notes.append(f"The obstacle under start {seat + 1} was cleared.")
            self.codes[self._index(marker)] = STARTS[seat]
        cells = {each.cell: each.number for each in taken.values()}
        surplus = [
            each
            for each in markers
            if each not in taken.values()
            and not (each.cell in cells and each.number in (None, cells[each.cell]))
        ]
        self.skip(surplus, "surplus start", "for a game of two")

    def _place_lights(self, markers: list[Marker]) -> None:
        blocked, doubled, placed = list[Marker](), list[Marker](), list[Marker]()
        for marker in markers:
            if (code := self._code(marker)) == GROUND:
                self.codes[self._index(marker)] = LIGHT
                placed.append(marker)
            else:
                (doubled if code == LIGHT else blocked).append(marker)
        if placed:
            self.notes.append(
                f"The map got {pluralise(len(placed), 'light')}: {list_first_few(placed)}."
            )
        self.skip(blocked, "light", "on an obstacle or a start")
        self.skip(doubled, "light", "on a field that has one already")


def _assign_starts(markers: list[Marker]) -> dict[int, Marker]:
    """Return the markers that become the starts, by seat. No two share a cell."""
    markers = sorted(markers, key=lambda each: not each.is_user_choice)
    first_number = 0 if any(each.number == 0 for each in markers) else 1
    taken: dict[int, Marker] = {}

    def seat_of(marker: Marker) -> int | None:
        if marker.number is None:
            return None
        return marker.number - (1 if marker.is_user_choice else first_number)

    def offer(seat: int, candidates: Iterable[Marker]) -> None:
        used = {each.cell for each in taken.values()}
        if found := next((each for each in candidates if each.cell not in used), None):
            taken.setdefault(seat, found)

    for seat in (0, 1):
        offer(seat, (each for each in markers if seat_of(each) == seat))
    spare = [each for each in markers if seat_of(each) not in (0, 1)]
    spare.sort(key=lambda each: each.number or 0)
    # One kind of start in exactly two cells is meant for both players.
    if len({each.cell for each in markers}) == len(STARTS):
        spare += markers
    for seat in (0, 1):
        offer(seat, spare)
    return taken
