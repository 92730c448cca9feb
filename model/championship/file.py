"""A championship as it is stored: its results as lines, and the series that is under way."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from model.core.level import Value
from model.core.seats import Seat
from model.files.data_files import read_data_file, write_data_file

FORMAT = 1


class StoredResult(Value, frozen=True, omit_defaults=True):
    """A result's line. It is replayed again whenever the standings are worked out."""

    line: str
    heat: str = ""  # the key of the series' heat that it settled, if any
    with_bots: bool = False  # its bots are competitors, as in a series or a hosted match
    resigned: bool = False  # its only player left it unfinished, so there is nothing to replay


class Championship(Value, frozen=True):
    """All that is kept for one pack."""

    seats: Annotated[tuple[Seat, ...], Meta(max_length=8)] = ()  # none until a series is begun
    results: tuple[StoredResult, ...] = ()

    def with_results(self, *results: StoredResult) -> "Championship":
        """Return it with more results. A line that is there already is not added again."""
        return replace(self, results=tuple(dict.fromkeys((*self.results, *results))))


def load_championship(path: Path) -> Championship:
    """Return the championship in a file, or an empty one if there is no file."""
    return read_data_file(path, Championship, "championship", FORMAT) or Championship()


def save_championship(championship: Championship, path: Path) -> None:
    write_data_file(path, championship, FORMAT)
