"""A Gilthead level: its blueprints, its river and its piRat (G4 to G8, G11, G12)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from model.core.level import Level, Value

LEGS, MAX_TARGETS, MAX_BLUEPRINTS, MAX_WEIGHT = 4, 3, 12, 10
TIERS = ("Greenie", "Middle", "Normal")
Top = Literal["thin", "medium", "thick"]
RatRule = Literal[  # how the piRat chooses a block to gnaw
    "random",
    "last placed",
    "tallest leg",
    "strongest leg",
    "most valuable leg",
    "leg without cedar",
    "strongest block",
]
_PASS_AND_PAR = {"thin": (2.0, 3), "medium": (2.5, 4), "thick": (3.0, 5)}  # strength per block

_Weight = Annotated[int, Meta(ge=0, le=MAX_WEIGHT)]
Target = tuple[  # a row counted from the top, a leg, and the size of block wanted there
    Annotated[int, Meta(ge=0, le=5)],
    Annotated[int, Meta(ge=0, lt=LEGS)],
    Annotated[int, Meta(ge=1, le=9)],
]


def _percent(title: str, description: str) -> Meta:
    return Meta(title=title, description=description, ge=0, le=100, extra={"unit": "%"})


class Blueprint(Value, frozen=True):
    """The plan of one table: the height of its legs, its top, and its targets."""

    height: Annotated[
        int,
        Meta(title="Leg height", description="In blocks", ge=3, le=6, extra={"unit": " blocks"}),
    ] = 6
    top: Annotated[Top, Meta(title="Top", description="A thicker one needs more strength")] = (
        "thick"
    )
    targets: Annotated[tuple[Target, ...], Meta(max_length=MAX_TARGETS)] = ()

    def __post_init__(self) -> None:
        places = {(row, leg) for row, leg, _ in self.targets if row < self.height}
        if len(places) < len(self.targets):
            raise ValueError("each target needs a place of its own on the blueprint")

    @property
    def block_count(self) -> int:
        return LEGS * self.height

    @property
    def pass_strength(self) -> int:
        """The strength below which the table collapses, and is rated Booched."""
        return int(_PASS_AND_PAR[self.top][0] * self.block_count)

    @property
    def par_strength(self) -> int:
        """The strength above which more strength multiplies the table's score."""
        return int(_PASS_AND_PAR[self.top][1] * self.block_count)


class GiltheadLevel(Level, frozen=True, kw_only=True):
    """A game of Gilthead: the tables to build, what the river brings, and how the piRat picks."""

    game: ClassVar[str] = "gilthead"
    schema_name: ClassVar[str] = "Workshop"

    river: Annotated[
        Literal["percentages", "set"],
        Meta(
            title="River drawn by", description="Chance, or a shuffled set with one of each block"
        ),
    ] = "percentages"
    seconds: Annotated[
        float,
        Meta(title="Seconds a block", description="The river's pace", ge=0.3, le=10),
        Meta(extra={"unit": " s"}),
    ] = 1.5
    knots: Annotated[
        int, _percent("Knots", "The percentage of ordinary blocks with a knothole")
    ] = 0
    cedar: Annotated[int, _percent("Cedar", "The percentage of all blocks that are cedar")] = 0
    fish: Annotated[
        int, _percent("Fish", "The percentage of all blocks that are fish; with cedar, 100 at most")
    ] = 0
    boxes: Annotated[int, _percent("Boxes", "The percentage of rafts that carry a box")] = 0
    box_kind: Annotated[
        Literal["random", "one shape", "one colour"],
        Meta(title="Boxes hold", description="What a box's two or three blocks have in common"),
    ] = "random"
    rat: Annotated[RatRule, Meta(title="piRat picks", description="The block to gnaw")] = "random"
    rat_then: Annotated[RatRule, Meta(title="In a tie", description="The piRat's second rule")] = (
        "random"
    )
    rat_last: Annotated[
        RatRule, Meta(title="In a second tie", description="The piRat's third rule")
    ] = "random"
    tier: Annotated[
        int,
        Meta(
            title="Tier",
            description="A game rated Good unlocks the next in the player's progress",
            ge=0,
            le=len(TIERS),
            extra={"least": "None"},
        ),
    ] = 0
    # How often each size and each colour comes, relative to the others.
    shapes: Annotated[tuple[_Weight, ...], Meta(min_length=9, max_length=9)] = (5,) * 9
    colours: Annotated[tuple[_Weight, ...], Meta(min_length=8, max_length=8)] = (5,) * 8
    blueprints: Annotated[tuple[Blueprint, ...], Meta(min_length=1, max_length=MAX_BLUEPRINTS)] = (
        Blueprint(),
    ) * 3

    @property
    def ordinary_percent(self) -> int:
        """The percentage of blocks that are neither cedar nor fish."""
        return max(0, 100 - self.cedar - self.fish)
