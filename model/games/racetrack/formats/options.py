"""What the user may choose when importing a track. Each becomes a flag and a field of a form."""

from typing import Annotated, Literal

from msgspec import Meta

from model.core.errors import Refused
from model.core.level import Value
from model.games.racetrack.level import MAX_WIDTH

MAX_LOOPS = 20
MAX_PAR = 300


class FitOptions(Value, frozen=True):
    """How a track is fitted to a sheet."""

    par: Annotated[
        int,
        Meta(
            title="Par",
            description="Redraw the track so that its best lap takes about this many turns",
            ge=0,
            le=MAX_PAR,
            extra={"unit": " turns", "least": "Any"},
        ),
    ] = 0
    page: Annotated[
        Literal["any", "a4", "letter", "a3"],
        Meta(
            title="Page",
            description="Redraw the track to fit one page of this paper, even if its par is then "
            "lower",
            extra={"metavar": "a4|letter|a3", "any_case": True},
        ),
    ] = "any"
    size: Annotated[
        str,
        Meta(
            title="Sheet",
            description="In squares, such as 200x150. If left out, one on which neighbouring "
            "stretches stay apart",
            pattern=r"^\s*([0-9]{1,9}\s*[xX×]\s*[0-9]{1,9})?\s*$",
            extra={"expects": "WIDTHxHEIGHT, such as 200x150", "metavar": "WxH", "empty": "to fit"},
        ),
    ] = ""
    width: Annotated[
        float,
        Meta(title="Track width", description="The mean width, in squares", ge=1, le=MAX_WIDTH),
        Meta(extra={"unit": " squares", "also_sets": {"narrow": False}}),
    ] = 6.0
    narrow: Annotated[
        bool,
        Meta(
            title="Narrow the road to fit",
            description="Let a redrawn road be as narrow as 4 squares, to fit a page or to keep "
            "the track's shape. Giving a width turns this off",
            extra={"metavar": "true|false"},
        ),
    ] = True


class TableOptions(FitOptions, frozen=True):
    """The options for a table of points."""

    columns: Annotated[
        str,
        Meta(
            title="Columns",
            description="What each column holds, in order: x, y, lat, lon, width, left, right, "
            "x2 and y2 (the other border), cone, or - to pass it over",
            max_length=500,
            extra={"metavar": "A,B,…", "empty": "as the file suggests"},
        ),
    ] = ""


class ShapeOptions(FitOptions, frozen=True):
    """The options for a file of lines and areas."""

    take: Annotated[
        Literal["either", "line", "outline"],
        Meta(
            title="Take its",
            description="A centre line, a filled outline, or either that it has",
            extra={"metavar": "line|outline"},
        ),
    ] = "either"
    loop: Annotated[
        int,
        Meta(
            title="Loop",
            description="Which loop to take, where the lines form several",
            ge=1,
            le=MAX_LOOPS,
        ),
    ] = 1


def check_loop(wanted: int, count: int) -> None:
    """Raise `Refused` if the wanted loop, counted from 1, is beyond the `count` that were found."""
    if wanted > count:
        has = "only one way to read it" if count == 1 else f"{count} loops to choose from"
        raise Refused(f"there is no loop {wanted}: Gridwright finds {has}")
