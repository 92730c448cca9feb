"""A Gilthead level: its blueprints, river, piRat and goal (G4 to G8, G11, G12, G18)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from model.core.file_format import since_format
from model.core.level import Level, Value
from model.games.gilthead.blocks import Block, strength_of
from model.games.gilthead.patterns import PATTERN_MARKS, Legs

LEGS, MAX_TARGETS, MAX_BLUEPRINTS, MAX_WEIGHT = 4, 3, 12, 10
BENCH_SLOTS, MAX_RIVER_LIST, MAX_STRENGTH = 6, 120, 240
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


_RIVER, _RAT, _GOAL = "The river", "The piRat", "The goal"  # headings of the form
_RAT_LABELS = {
    "random": "Any, by chance",
    "last placed": "The last one placed",
    "tallest leg": "In the tallest leg",
    "strongest leg": "In the strongest leg",
    "most valuable leg": "In the dearest leg",
    "leg without cedar": "In a leg with no cedar",
    "strongest block": "The strongest one",
}
Pattern = Annotated[str, Meta(pattern=rf"^({'|'.join(PATTERN_MARKS)})\Z")]


def _percent(title: str, description: str) -> Meta:
    extra = {"unit": "%", "group": _RIVER}
    return Meta(title=title, description=description, ge=0, le=100, extra=extra)


def _rat_rule(title: str, description: str) -> Meta:
    return Meta(title=title, description=description, extra={"labels": _RAT_LABELS, "group": _RAT})


def _rat_delay(title: str, description: str, unit: str = " s later") -> Meta:
    extra = {"unit": unit, "group": _RAT}
    return Meta(title=title, description=description, ge=1, le=120, extra=extra)


def _strength(title: str, description: str) -> Meta:
    extra = {"least": "As the top asks", "unit": " strength"}
    return Meta(title=title, description=description, ge=0, le=MAX_STRENGTH, extra=extra)


class Blueprint(Value, frozen=True):
    """The plan of one table: the height of its legs, its top, its targets, and any blocks on it."""

    height: Annotated[
        int,
        Meta(title="Leg height", description="How many blocks each leg takes", ge=3, le=6),
        Meta(extra={"unit": " blocks"}),
    ] = 6
    top: Annotated[Top, Meta(title="Top", description="A thicker one needs more strength")] = (
        "thick"
    )
    targets: Annotated[tuple[Target, ...], Meta(max_length=MAX_TARGETS)] = ()
    pass_at: Annotated[
        int,
        _strength("Pass mark", "A table with less strength than this collapses"),
        since_format(2),
    ] = 0
    par_at: Annotated[
        int, _strength("Par", "Strength above this multiplies the score"), since_format(2)
    ] = 0
    # What stands on each leg beforehand, from the bottom. It is empty, or has all four legs.
    blocks: Annotated[tuple[tuple[Block, ...], ...], Meta(max_length=LEGS), since_format(2)] = ()

    def __post_init__(self) -> None:
        places = {(row, leg) for row, leg, _ in self.targets if row < self.height}
        if len(places) < len(self.targets):
            raise ValueError("each target needs a place of its own on the blueprint")
        if len(self.legs) != LEGS or max(map(len, self.legs)) > self.height:
            raise ValueError(f"`blocks` must list {LEGS} legs, none taller than the blueprint's")
        if not self.free_count:
            raise ValueError("a blueprint must leave a place free")

    @property
    def legs(self) -> Legs:
        """The legs as they are when work begins."""
        return self.blocks or ((),) * LEGS

    @property
    def strength(self) -> int:
        """The strength of the blocks that are on it beforehand."""
        return sum(strength_of(block) for leg in self.blocks for block in leg)

    @property
    def free_count(self) -> int:
        return self.block_count - sum(map(len, self.blocks))

    @property
    def block_count(self) -> int:
        return LEGS * self.height

    @property
    def pass_strength(self) -> int:
        """The strength below which the table collapses, and is rated Booched."""
        return self.pass_at or int(_PASS_AND_PAR[self.top][0] * self.block_count)

    @property
    def par_strength(self) -> int:
        """The strength above which more strength multiplies the score. It is never below pass."""
        par = self.par_at or int(_PASS_AND_PAR[self.top][1] * self.block_count)
        return max(par, self.pass_strength)

    def pass_and_par_for(self, height: int) -> tuple[int, int]:
        """Return `pass_at` and `par_at` for another height, with the same strength a block."""
        own = self.pass_at, self.par_at
        pass_at, par_at = (min(MAX_STRENGTH, round(n * height / self.height)) for n in own)
        return pass_at, par_at


class GiltheadLevel(Level, frozen=True, kw_only=True):
    """A game of Gilthead: the tables to build, what the river brings, and how the piRat picks."""

    game: ClassVar[str] = "gilthead"
    schema_name: ClassVar[str] = "Workshop"

    river: Annotated[
        Literal["percentages", "set"],
        Meta(title="Blocks come", description="A set has one of each block, and is shuffled"),
        Meta(extra={"labels": {"percentages": "By chance", "set": "From a set"}, "group": _RIVER}),
    ] = "percentages"
    seconds: Annotated[
        float,
        Meta(title="A block every", description="The river's pace", ge=0.3, le=10),
        Meta(extra={"unit": " s", "group": _RIVER}),
    ] = 1.5
    knots: Annotated[
        int, _percent("Knotholes", "The share of ordinary blocks whose strength counts against you")
    ] = 0
    cedar: Annotated[int, _percent("Cedar", "The share of blocks that are weak, but match all")] = 0
    fish: Annotated[
        int, _percent("Iron fish", "The share of blocks that are very strong, but spoil matches")
    ] = 0
    boxes: Annotated[
        int, _percent("Boxes", "The share of rafts with two or three blocks for the workbench")
    ] = 0
    box_kind: Annotated[
        Literal["random", "one shape", "one colour"],
        Meta(title="A box holds", description="What a box's two or three blocks have in common"),
        Meta(extra={"labels": {"random": "Any blocks"}, "group": _RIVER}),
    ] = "random"
    rat: Annotated[RatRule, _rat_rule("Picks a block", "Which block gets the knothole")] = "random"
    rat_then: Annotated[
        RatRule, _rat_rule("If several fit", "Chooses among blocks that fit the first rule alike")
    ] = "random"
    rat_last: Annotated[
        RatRule, _rat_rule("If still several", "Chooses among blocks that fit both rules alike")
    ] = "random"
    tier: Annotated[
        int,
        Meta(
            title="Tier",
            description="1 to 3 is Greenie to Normal. A game rated Good earns the next tier",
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
    # The river's blocks in order, over and over. If there are any, the mix is not used.
    river_list: Annotated[tuple[Block, ...], Meta(max_length=MAX_RIVER_LIST), since_format(2)] = ()
    bench: Annotated[tuple[Block, ...], Meta(max_length=BENCH_SLOTS), since_format(2)] = ()
    rat_warning: Annotated[
        int,
        _rat_delay("Warns after", "The time without a move until it stirs", " s"),
        since_format(2),
    ] = 13
    rat_threat: Annotated[
        int,
        _rat_delay("Warns again", "The time from its first warning to its second"),
        since_format(2),
    ] = 7
    rat_gnaw: Annotated[
        int,
        _rat_delay("Gnaws", "The time from its second warning to its bite"),
        since_format(2),
    ] = 5
    goal_rating: Annotated[
        Literal["none", "Fine", "Good", "Excellent", "Incredible"],
        Meta(title="Least rating", description="With no goal at all, a game is won from Fine"),
        Meta(extra={"group": _GOAL}),
        since_format(2),
    ] = "none"
    goal_score: Annotated[
        int,
        Meta(title="Least score", description="Of all the tables together", ge=0, le=10**9),
        Meta(extra={"unit": " points", "least": "None", "group": _GOAL}),
        since_format(2),
    ] = 0
    # Each must be made by one of the tables.
    goal_patterns: Annotated[
        tuple[Pattern, ...], Meta(max_length=len(PATTERN_MARKS)), since_format(2)
    ] = ()

    @property
    def has_goal(self) -> bool:
        return bool(self.goal_rating != "none" or self.goal_score or self.goal_patterns)

    @property
    def is_dry(self) -> bool:
        """Whether the river can bring nothing, as its mix has no shape or no colour."""
        needs_mix = self.ordinary_percent and not self.river_list
        return bool(needs_mix and not (any(self.shapes) and any(self.colours)))

    @property
    def ordinary_percent(self) -> int:
        """The percentage of blocks that are neither cedar nor fish."""
        return max(0, 100 - self.cedar - self.fish)
