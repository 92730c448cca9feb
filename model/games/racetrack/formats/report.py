"""What a track importer tells the user: notes on its choices, and a picture of the source."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from model.files.importing import ImportResult, SourceMark
from model.games.racetrack.level import RacetrackLevel
from model.geometry.splines import FloatArray

_MAX_POINTS_SHOWN = 40_000


@dataclass
class ImportReport:
    """The title, notes and source marks that are collected while a file is read.

    Marks are in the file's units, with y pointing down.
    """

    title: str
    in_metres: bool = False
    notes: list[str] = field(default_factory=list)
    _marks: list[tuple[FloatArray, bool, bool]] = field(default_factory=list)

    @staticmethod
    def for_file(path: Path) -> "ImportReport":
        """Return an empty report, titled after the file."""
        return ImportReport(path.stem.encode(errors="replace").decode()[:200])

    def mark(self, points: FloatArray, used: bool = True, dots: bool = False) -> None:
        """Add a line or dots to the picture of the source, as used or as left out."""
        if len(points):
            self._marks.append((points[:, :2], used, dots))

    def to_result(
        self, level: RacetrackLevel, onto_sheet: Callable[[FloatArray], FloatArray]
    ) -> ImportResult:
        """Return the import's result. `onto_sheet` maps the file's coordinates to the level's."""
        stride = 1 + sum(len(points) for points, _, _ in self._marks) // _MAX_POINTS_SHOWN
        source = []
        for points, used, dots in self._marks:
            shown = onto_sheet(points[[*range(0, len(points) - 1, stride), -1]])
            source.append(SourceMark([(x, y) for x, y in shown.tolist()], used, dots))
        return ImportResult(level, tuple(self.notes), tuple(source))
