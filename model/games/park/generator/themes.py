"""What each theme has in it: its attractions, their names and sizes, its plants and its titles."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

from model.design.recipe import Recipe
from model.games.park.generator.wishes import ThemeName
from model.games.park.level import ANIMAL_KINDS, SceneryKind, TargetKind


@dataclass(frozen=True)
class Attraction:
    """An attraction that has no place yet."""

    kind: TargetKind
    name: str
    width: float  # metres along the path
    look: int  # seconds, at the shortest
    is_main: bool  # people come for it, and only call in at the others

    @property
    def is_pen(self) -> bool:
        return self.kind in ANIMAL_KINDS

    @property
    def depth(self) -> float:
        return round(3 + 0.45 * self.width) if self.is_pen else self.width


@dataclass(frozen=True)
class Theme:
    """The stock from which a park is furnished."""

    main_kinds: tuple[TargetKind, ...]
    side_kinds: tuple[TargetKind, ...]
    side_every: int  # one attraction in so many is of a side kind
    tree_mixes: tuple[tuple[SceneryKind, SceneryKind], ...]
    beds_per_attraction: float
    path_width: float
    title_endings: tuple[str, ...]


THEMES: dict[ThemeName, Theme] = {
    "zoo": Theme(
        ANIMAL_KINDS,
        ("ice cream", "cafe", "gifts", "fountain", "balloons"),
        5,
        (("palm", "tree"), ("tree", "pine"), ("tree", "palm"), ("pine", "tree")),
        0.15,
        3.5,
        ("Zoo", "Wildlife Park", "Safari Park", "Menagerie", "Animal Park"),
    ),
    "fair": Theme(
        ("coaster", "wheel", "dodgems", "carousel", "teacups", "swings"),
        ("ice cream", "balloons", "stall", "cafe", "gifts", "maze", "fountain", "bandstand"),
        3,
        (("tree", "blossom"), ("palm", "blossom"), ("tree", "pine")),
        0.25,
        4.0,
        ("Fair", "Funfair", "Pleasure Park", "Carnival", "Amusements"),
    ),
    "gardens": Theme(
        ("fountain", "maze", "bandstand", "statue", "flamingos", "carousel", "enclosure"),
        ("cafe", "statue", "ice cream", "gifts", "stall", "swings"),
        3,
        (("blossom", "tree"), ("tree", "blossom"), ("pine", "blossom")),
        0.6,
        3.0,
        ("Gardens", "Park", "Botanic Garden", "Manor Gardens", "Green"),
    ),
}

# Each kind's usual width, its shortest look, and its names, of which the first is the plainest.
_KINDS: dict[TargetKind, tuple[int, int, str]] = {
    "lions": (14, 8, "Lions, Lion Rock, Lion Cubs"),
    "giraffes": (14, 6, "Giraffes, Giraffe House, Tall Trees"),
    "elephants": (16, 8, "Elephants, Elephant Bath, Jumbo's Yard"),
    "zebras": (13, 4, "Zebras, Zebra Plain, Savannah"),
    "monkeys": (11, 6, "Monkeys, Monkey Grove, Treetops"),
    "penguins": (12, 8, "Penguins, Penguin Cove, South Pole"),
    "flamingos": (10, 4, "Flamingos, Pink Lagoon, Flamingo Pool, Wading Birds"),
    "bears": (13, 6, "Bears, Bear Wood, Bear Creek"),
    "seals": (12, 6, "Seals, Seal Bay, Sea Lions"),
    "crocodiles": (12, 4, "Crocodiles, Alligators, The Swamp"),
    "pandas": (12, 8, "Pandas, Bamboo Grove, Panda Cubs"),
    "enclosure": (11, 4, "Sheep, Lambs, Home Farm, The Paddock"),
    "coaster": (11, 8, "Big Dipper, Cyclone, Wild Mouse, Comet, Thunderbolt"),
    "wheel": (9, 8, "Big Wheel, Sky Wheel, High Flyer, Star Wheel, Lookout"),
    "dodgems": (8, 6, "Dodgems, Bumper Cars, Speedway, Traffic Jam, Crash Alley"),
    "carousel": (8, 6, "Carousel, Gallopers, Roundabout, Golden Horses, Whirligig"),
    "teacups": (7, 4, "Teacups, Tea Party, Waltzer, Spinning Cups, Twister"),
    "swings": (7, 4, "Swings, Flying Chairs, Sky Dancer, Swallows, Whirlwind"),
    "maze": (9, 8, "Maze, Yew Maze, Labyrinth, Knot Garden"),
    "bandstand": (7, 6, "Bandstand, Pavilion, Rotunda, Gazebo"),
    "fountain": (5, 4, "Fountain, Wishing Well, Cascade, Silver Spring"),
    "statue": (4, 3, "Old King, The Poet, The Admiral, Diana, The Founder, Apollo, Flora"),
    "cafe": (7, 6, "Cafe, Tea Room, Coffee House"),
    "ice cream": (4, 3, "Ice Cream, Gelato, Sorbets"),
    "gifts": (6, 4, "Gifts, Souvenirs, Postcards"),
    "balloons": (4, 3, "Balloons, Kites, Windmills"),
    "stall": (4, 3, "Lemonade, Toffee Apples, Popcorn"),
}
_PLACE_STARTS = (
    "Alder", "Amber", "Ash", "Bramble", "Briar", "Clover", "Elder", "Fern", "Fox", "Hazel",
    "Heron", "Holly", "Honey", "Kings", "Lark", "Linden", "Maple", "Oak", "Rose", "Rowan",
    "Silver", "Willow",
)  # fmt: skip
_DRY_ENDS = ("field", "wood", " Hill", "dale", "bury", " Heath", "gate", "croft")
_WET_ENDS = ("mere", " Lake", "water", "pool", "bank", "wood", "dale")


def choose_attractions(theme: Theme, count: int, recipe: Recipe) -> list[Attraction]:
    """Return attractions with distinct names. No kind repeats until its list is used up."""
    rng, side_count = recipe.details("attractions"), count // theme.side_every
    kinds: list[tuple[TargetKind, bool]] = []
    for stock, wanted, is_main in (
        (theme.main_kinds, count - side_count, True),
        (theme.side_kinds, side_count, False),
    ):
        # The ranks drift, so a variation trades a few kinds and keeps the rest.
        ranked = sorted(stock, key=lambda kind: recipe.number(f"rank of {kind}"))
        kinds += [(kind, is_main) for kind in islice(cycle(ranked), wanted)]
    seen, attractions = Counter[TargetKind](), []
    for kind, is_main in kinds:
        width, look, listed = _KINDS[kind]
        names = listed.split(", ")
        first = 0 if kind in ANIMAL_KINDS else recipe.choice(f"name of {kind}", (0, 0, 1, 2))
        name = names[(first + seen[kind]) % len(names)]
        seen[kind] += 1
        width += rng.choice((-1, 0, 1, 2) if kind in ANIMAL_KINDS else (0, 0, 1))
        attractions.append(Attraction(kind, name, width, look, is_main))
    return attractions


def choose_title(theme: Theme, has_lake: bool, recipe: Recipe) -> str:
    rng = recipe.details("title")
    place = rng.choice(_PLACE_STARTS) + rng.choice(_WET_ENDS if has_lake else _DRY_ENDS)
    return f"{place} {rng.choice(theme.title_endings)}"
