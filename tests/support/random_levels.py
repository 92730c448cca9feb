"""Small random tracks and maps with every option, on which the rules meet their rare cases."""

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import MedalLimits
from model.core.registry import game_of
from model.games.duel.hexes import hexagon
from model.games.racetrack.level import Ellipse, Gate, Polygon, RacetrackLevel
from tests.support.duel_levels import map_of
from tests.support.racetrack_levels import box, loop

TITLES = ("Oval", 'A "quoted" \\ title\n\t', "Ünï 🏁" * 12, "</script><b>\x7f\u2028")


def playable(make, rng):
    """Return the first level from `make` on which a match can start."""
    while True:
        level = replace(make(rng), title=rng.choice(TITLES))
        try:
            game_of(level).start(level, game_of(level).default_seat_count(level), 0)
        except Refused:
            continue
        return level


def random_track(rng):
    level = rng.choice([_ring, _ring, _sprint, _sprint, lambda rng: loop()])(rng)
    extras = [_random_shape(rng, level) for _ in range(rng.randrange(6))]
    return replace(
        level,
        shapes=(*level.shapes, *extras),
        auto_gates=False,
        seats=rng.choice([1, 2, 2, 3, 4, 8]),
        laps=rng.choice([1, 1, 2]),
        cutting=rng.choice(["forbidden", "forbidden", "allowed"]),
        crashes=rng.choice(["leave", "leave", "stop"]),
        order=rng.choice(["fixed", "rotating"]),
        round_limit=rng.choice([6, 25, 40]),
        medals=rng.choice([MedalLimits(), MedalLimits(30, 20, 9)]),
    )


def _ring(rng):
    """Its sides may be the sheet's edges, or so near that a car can jump between them."""
    width, height, edge = rng.randint(12, 20), rng.randint(10, 14), rng.choice([0, 0, 1, 2.5])
    inset, middle = edge + rng.choice([1, 2, 2.25]), width // 2
    return RacetrackLevel(
        width=width,
        height=height,
        shapes=(
            box(edge, edge, width - edge, height - edge),
            box(inset, inset, width - inset, height - inset, cut=True),
        ),
        start_line=Gate((middle, edge), (middle, inset)),
        checkpoints=(
            Gate((width, height / 2), (width - inset, height / 2 + rng.random())),
            Gate((middle, height), (middle + rng.random(), height - inset)),
        )[: rng.randrange(3)],
    )


def _sprint(rng):
    width, height, end = rng.randint(14, 24), rng.randint(8, 10), rng.choice([0, 2, 2.5])
    goal = width - 3 + rng.choice([0, 0.5, 1])
    return RacetrackLevel(
        kind="sprint",
        width=width,
        height=height,
        shapes=(box(0, rng.choice([0, 2]), width - end, 6),),
        starts=((1, 3), (1, 4), (2, 5))[: rng.randint(1, 3)],
        finishes=tuple((width - 4, y) for y in range(2, 7)),
        finish_line=rng.choice([None, Gate((goal, 0), (goal - rng.choice([0, 1.3]), 7))]),
    )


def _random_shape(rng, level):
    """Its corners are often on grid points, so that moves graze them and borders touch."""
    step = rng.choice([1, 1, 0.5, 0.013])
    x, y = rng.randint(0, level.width), rng.randint(0, level.height)
    corners = tuple(
        (x + round(rng.uniform(-3, 3) / step) * step, y + round(rng.uniform(-3, 3) / step) * step)
        for _ in range(3)
    )
    surface = rng.choice(["track", "track", "oil", "sand"])
    cut = rng.random() < (0.6 if surface == "track" else 0.1)
    if rng.random() < 0.2:
        return Ellipse(((x - 2.0, y - 1.5), (x + 2.0, y + 1.5)), cut, surface)
    return Polygon(corners, cut, surface)


def random_duel_map(rng):
    rocks, lights = rng.choice([0, 0.15, 0.3]), rng.choice([0, 0.1, 0.3])
    q, r = rng.randint(-9, 9), rng.randint(-9, 9)
    places = [(q + dq, r + dr) for dq, dr in hexagon(rng.randint(2, 7)).tolist()]
    places = [place for place in places if rng.random() < 0.95]
    fields = {place: rng.choices(".#*", [1 - rocks - lights, rocks, lights])[0] for place in places}
    fields |= zip(rng.sample(places, 2), "12", strict=True)
    return map_of(
        fields,
        top=rng.choice(["pointy", "flat"]),
        starting_points=rng.choice([1, 2, 4, 9]),
        head_start_1=rng.choice([0, 0, 2]),
        head_start_2=rng.choice([0, 0, 3]),
        range_growth=rng.choice(["doubling", "linear"]),
        damage=rng.choice(["one", "half"]),
        steps_with_shot=rng.choice([1, 2]),
        sight_limit=rng.choice([0, 0, 1, 3, 5]),
        round_limit=rng.choice([4, 20, 30]),
        medals=rng.choice([MedalLimits(), MedalLimits(20, 8, 5)]),
    )
