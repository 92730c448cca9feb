"""The tiles of a file that is being imported, for the user to choose among."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Swatch:
    """A numbered tile of a foreign file, for the user to pick."""

    number: int
    count: int
    fixed: bool = False  # the file itself has picked it
    image: Path | None = None
    part: tuple[int, int, int, int] | None = None  # of the image: left, top, width and height


@dataclass(frozen=True)
class Picking:
    """An option that lists tiles by number, and how to find the tiles of a file."""

    option: str
    question: str
    swatches: Callable[[Path], Sequence[Swatch]]
