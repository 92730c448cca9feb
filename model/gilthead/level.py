"""A game's blueprints, its river and its piRat (G4 to G8, G11, G12)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from model.level import Level, Value

LEGS, MAX_TARGETS, MAX_BLUEPRINTS, MAX_WEIGHT = 4, 3, 12, 10
TIERS = ("Greenie", "Middle", "Normal")
Top = Literal["thin", "medium", "thick"]
Policy = Literal[
    "random",
    "last placed",
    "tallest leg",
    "strongest leg",
    "most valuable leg",
    "leg without cedar",
    "strongest block",
]
_NEEDED = {"thin": (2.0, 3), "medium": (2.5, 4), "thick": (3.0, 5)}  # for each block

_Weight = Annotated[int, Meta(ge=0, le=MAX_WEIGHT)]
Outline = tuple[  # its row from the top, its leg, and the size wanted there
    Annotated[int, Meta(ge=0, le=5)],
    Annotated[int, Meta(ge=0, lt=LEGS)],
    Annotated[int, Meta(ge=1, le=9)],
]


def _percent(title: str, description: str) -> Meta:
    return Meta(title=f"{title}, %", description=description, ge=0, le=100)


class Blueprint(Value, frozen=True):
    height: Annotated[int, Meta(title="Leg height", description="In blocks", ge=3, le=6)] = 6
    top: Annotated[Top, Meta(title="Top", description="A thicker one needs more strength")] = (
        "thick"
    )
    targets: Annotated[tuple[Outline, ...], Meta(max_length=MAX_TARGETS)] = ()

    def __post_init__(self) -> None:
        places = {(row, leg) for row, leg, _ in self.targets if row < self.height}
        if len(places) < len(self.targets):
            raise ValueError("each target needs a place of its own on the blueprint")

    @property
    def blocks(self) -> int:
        return LEGS * self.height

    @property
    def passing(self) -> int:
        return int(_NEEDED[self.top][0] * self.blocks)

    @property
    def par(self) -> int:
        return int(_NEEDED[self.top][1] * self.blocks)


class Workshop(Level, frozen=True, kw_only=True):
    game: ClassVar[str] = "gilthead"

    river: Annotated[
        Literal["percentages", "set"],
        Meta(title="River by", description="Chance; or a shuffled bag with one of each block"),
    ] = "percentages"
    seconds: Annotated[
        float, Meta(title="Seconds a block", description="The river's pace", ge=0.3, le=10)
    ] = 1.5
    knots: Annotated[int, _percent("Knots", "Of the ordinary blocks")] = 0
    cedar: Annotated[int, _percent("Cedar", "Of all blocks")] = 0
    fish: Annotated[int, _percent("Fish", "Of all blocks; with the cedar, 100 at the most")] = 0
    boxes: Annotated[int, _percent("Boxes", "Of the places in the river")] = 0
    box_kind: Annotated[
        Literal["random", "one shape", "one colour"],
        Meta(title="Boxes hold", description="Two or three"),
    ] = "random"
    rat: Annotated[Policy, Meta(title="piRat picks", description="The block to gnaw")] = "random"
    rat_then: Annotated[Policy, Meta(title="in a tie", description="The piRat's second rule")] = (
        "random"
    )
    rat_last: Annotated[Policy, Meta(title="and then", description="The piRat's third rule")] = (
        "random"
    )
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
    shapes: Annotated[tuple[_Weight, ...], Meta(min_length=9, max_length=9)] = (5,) * 9
    colours: Annotated[tuple[_Weight, ...], Meta(min_length=8, max_length=8)] = (5,) * 8
    blueprints: Annotated[tuple[Blueprint, ...], Meta(min_length=1, max_length=MAX_BLUEPRINTS)] = (
        Blueprint(),
    ) * 3

    @property
    def ordinary(self) -> int:
        """The percentage of blocks that are neither cedar nor fish."""
        return max(0, 100 - self.cedar - self.fish)
