"""Making and changing one target, for the editor and for a running park alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from model.games.park.level import ANIMAL_KINDS, TARGET_KINDS, ParkLevel, Target, TargetKind
from model.games.park.pathfinding import distance
from model.geometry.corners import Corners
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.reshaping import CENTRE, Box

SPOT_GAP = 0.8  # metres from a footprint to a spot that places itself
_ROUND_KINDS = ("carousel", "fountain", "bandstand", "teacups", "swings")
_SIZES = {  # in metres
    **dict.fromkeys(("stall", "statue", "ice cream", "balloons"), (4, 4)),
    **dict.fromkeys(("wheel", "dodgems", "maze"), (8, 8)),
    "coaster": (10, 10),
}


def shifted(position: Position, dx: float, dy: float) -> Position:
    return round_and_clamp((position[0] + dx, position[1] + dy))


def moved_target(target: Target, to: Position) -> Target:
    """Return the target with its first spot at `to`, and everything else moved as far."""
    dx, dy = to[0] - target.x, to[1] - target.y
    return replace(
        target,
        x=to[0],
        y=to[1],
        footprint=tuple(shifted(corner, dx, dy) for corner in target.footprint),
        more_spots=tuple(shifted(spot, dx, dy) for spot in target.more_spots),
    )


def with_spots(target: Target, spots: Sequence[Position]) -> Target:
    """Return the target with these viewing spots, and its attraction where it was."""
    if spots[0] != target.at:
        target = with_own_footprint(target)
    return replace(target, x=spots[0][0], y=spots[0][1], more_spots=tuple(spots[1:]))


def with_own_footprint(target: Target) -> Target:
    """Return the target with its footprint stored, so that it no longer follows the first spot."""
    return replace(target, footprint=tuple(map(round_and_clamp, target.corners)))


def with_target(level: ParkLevel, number: int, target: Target) -> ParkLevel:
    """Return the level with this target in place of the one at that index of the tour."""
    return replace(level, targets=(*level.targets[:number], target, *level.targets[number + 1 :]))


def new_target(
    targets: tuple[Target, ...], footprint: Corners, smooth: bool, kind: TargetKind
) -> Target:
    """Return a target with a unique name, whose one spot is below its footprint for now."""
    box = Box.around(footprint)
    x, y = round_and_clamp((box.at(CENTRE)[0], box.bottom + SPOT_GAP))
    return Target(
        _new_name(targets, kind), x, y, kind, footprint=footprint, smooth=smooth, auto_spots=True
    )


def kind_in_turn(targets: tuple[Target, ...], kinds: Sequence[TargetKind]) -> TargetKind:
    """Return the first of the kinds that the park has fewest of."""
    counts = Counter(target.kind for target in targets)
    return min(kinds, key=counts.__getitem__)


def footprint_in(box: Box, kind: TargetKind) -> tuple[Corners, bool]:
    """Return the corners of the footprint that a kind has in a box, and whether it is smooth."""
    if kind in _ROUND_KINDS:
        anchors = (0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)
    else:
        anchors = (0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)
    return tuple(round_and_clamp(box.at(each)) for each in anchors), kind in _ROUND_KINDS


def usual_box(centre: Position, kind: TargetKind) -> Box:
    """Return the box that a kind of attraction takes unless it is sized."""
    (x, y), (width, depth) = centre, (10, 8) if kind in ANIMAL_KINDS else _SIZES.get(kind, (6, 6))
    return Box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)


def unique_name(targets: Iterable[Target], name: str) -> str:
    """Return `name`, or a numbered variant if one of the targets already has it."""
    taken, stem = {target.name for target in targets}, name.rstrip("0123456789 ")[:54]
    return next(
        each for each in chain([name], (f"{stem} {n}" for n in count(2))) if each not in taken
    )


def best_tour_index(targets: tuple[Target, ...], position: Position) -> int:
    """Return the tour index at which a new target makes the smallest detour."""
    stops = [target.at for target in targets]

    def detour(index: int) -> float:
        neighbours = stops[max(0, index - 1) : index + 1]
        return sum(distance(each, position) for each in neighbours) - (
            distance(*neighbours) if len(neighbours) > 1 else 0
        )

    return min(range(len(stops), -1, -1), key=detour)


def target_at(
    targets: tuple[Target, ...], spot: Position, kind: TargetKind | None = None
) -> Target:
    """Return a target of the usual size beside its spot: of this kind, or else the next in turn."""
    kind = kind or kind_in_turn(targets, TARGET_KINDS)
    return Target(_new_name(targets, kind), *spot, kind)


def _new_name(targets: tuple[Target, ...], kind: TargetKind) -> str:
    return unique_name(targets, "Sheep" if kind == "enclosure" else kind.capitalize())
