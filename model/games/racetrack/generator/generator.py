"""Makes a track to order: sketches it, draws it, and sizes it until the solver finds its par."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.errors import Refused, SearchAbandoned
from model.core.progress import Progress
from model.core.registry import game_named
from model.design.generator import Facts, Generator, LevelOrder, Wanted
from model.design.recipe import Recipe
from model.games.racetrack.course import course_of
from model.games.racetrack.forks import forks_of
from model.games.racetrack.gates import with_finish_line_placed, with_gates
from model.games.racetrack.generator.drawing import draw_branch, draw_oil, draw_road
from model.games.racetrack.generator.names import track_name
from model.games.racetrack.generator.sketch import Sketch, first_loop, with_bends, with_branch
from model.games.racetrack.generator.wishes import MIN_PAR, TrackWishes, Twistiness
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import MAX_SHEET_SIZE, Ground, Node, RacetrackLevel, Road, Shape
from model.games.racetrack.page_sizes import MIN_SQUARE, sheet_for_page
from model.games.racetrack.solver.search import solve

_MARGIN = 3  # squares of grass round the track
_PATIENT_ATTEMPTS = 25  # after these, chance adds nothing that makes the order harder to meet
_NARROW_ROAD = 3.5
_MAX_SOLVES = 9  # of one sketch
_PAR_EXPONENT = 0.6  # par grows about as this power of the size
_MIN_SCALE = 0.9  # a sketch that is shrunk further has no grass between its stretches
_MAX_SCALE = 1.2  # one that must be enlarged further is too empty; later attempts are less choosy
_MIN_EIGHT_PAR, _MIN_FORK_PAR, _MIN_BOTH_PAR = 34, 28, 44  # of a lap with a crossing or a fork
_GROUNDS: tuple[Ground, ...] = ("grass", "grass", "grass", "desert", "snow", "town")


class _Style(NamedTuple):
    """What makes a track gentle or twisty."""

    turning: float  # radians for each turn of its par
    area_a_turn: float  # squares of the sheet
    widths: tuple[float, ...]


_STYLES: dict[Twistiness, _Style] = {
    "gentle": _Style(0.14, 78, (5, 5.5, 6)),
    "medium": _Style(0.28, 54, (4.5, 5, 5.5)),
    "twisty": _Style(0.43, 36, (4, 4, 4.5)),
}


@dataclass(frozen=True)
class _Brief:
    """An order, with chance's answers to the wishes that it leaves open."""

    order: LevelOrder[TrackWishes]
    base: RacetrackLevel  # has the options, and no shapes
    par: int
    twistiness: Twistiness
    sheet: tuple[int, int]  # the largest that is allowed
    fork: bool
    crossing: bool
    oil: bool

    @property
    def lap_par(self) -> float:
        """The par that the sketch of one whole lap should have."""
        if self.base.kind == "sprint":
            return self.par + 2
        return (self.par - 2) / self.base.laps + 0.5

    def turning(self, twistiness: Twistiness) -> float:
        """Return by how many radians, left and right together, such a lap turns."""
        # A crossing and a fork each take up some straight road.
        bends = _STYLES[twistiness].turning * max(
            0, self.lap_par - 20 - 14 * self.crossing - 8 * self.fork
        )
        return math.tau * (1 + 0.6 * self.crossing) + bends


class RacetrackGenerator(Generator[RacetrackLevel, TrackWishes]):
    wishes_type = TrackWishes
    noun = "track"
    max_attempts = 150  # most fail as sketches, in a few milliseconds

    def check_order(self, order: LevelOrder[TrackWishes]) -> None:
        base, wishes = order.with_options(RacetrackLevel()), order.wishes
        if 0 < wishes.par < (least := MIN_PAR * (base.laps if base.kind == "circuit" else 1)):
            raise Refused(
                f"par must be {least} or more, since a lap takes {MIN_PAR} turns at least"
            )
        also, lap = (" and a fork", _MIN_BOTH_PAR) if wishes.fork == "yes" else ("", _MIN_EIGHT_PAR)
        if wishes.crossing == "yes" and 0 < wishes.par < (least := lap * base.laps):
            raise Refused(f"a track with a crossing{also} needs a par of {least} or more")
        if base.kind == "sprint" and wishes.crossing == "yes":
            raise Refused("a sprint cannot have a crossing, where its cars would take a short cut")
        if not base.auto_gates:
            raise Refused("a generated track has automatic gates; turn them off in the editor")

    def attempt(
        self, order: LevelOrder[TrackWishes], recipe: Recipe, progress: Progress
    ) -> tuple[RacetrackLevel, Facts] | None:
        brief = _brief(order, recipe)
        if not (sketch := _sketch(brief, recipe)):
            return None
        if not (found := _sized_to_par(brief, sketch, recipe, progress)):
            return None
        level, par = found
        if len(forks_of(course_of(level))) != brief.fork:
            return None
        return level, {
            "par": par,
            "twistiness": _twistiness_of(brief, sketch),
            "turning": round(math.degrees(sketch.turns.sum())),
            "width": level.width,
            "height": level.height,
            "fork": brief.fork,
            "crossing": brief.crossing,
            "oil": brief.oil,
        }

    def describe(self, got: Facts) -> str:
        features = [name for name in ("fork", "crossing", "oil") if got[name]]
        size = f"{got['width']}×{got['height']}"
        return ", ".join([f"par {got['par']}", str(got["twistiness"]), size, *features])

    def features(self, level: RacetrackLevel) -> frozenset[Hashable]:
        across, down = np.mgrid[:32, :22].reshape(2, -1)
        points = np.column_stack([(across + 0.5) / 32, (down + 0.5) / 22])
        covered = surface_of(level).contains_each(points * (level.width, level.height))
        return frozenset(np.flatnonzero(covered).tolist())


def _brief(order: LevelOrder[TrackWishes], recipe: Recipe) -> _Brief:
    wishes, ground = order.wishes, recipe.style("ground", _GROUNDS)
    base = order.with_options(replace(game_named("racetrack").new_level(), ground=ground))
    page = (
        (MAX_SHEET_SIZE,) * 2 if wishes.page == "any" else sheet_for_page(wishes.page, MIN_SQUARE)
    )
    sheet = order.options.get("width", page[0]), order.options.get("height", page[1])
    laps = base.laps if base.kind == "circuit" else 1
    is_patient = recipe.attempt < _PATIENT_ATTEMPTS
    most = min(76, int(0.8 * math.sqrt(sheet[0] * sheet[1])))
    least = _MIN_BOTH_PAR + 2 if wishes.crossing == "yes" else 34
    par = wishes.par or laps * recipe.style("par", range(min(least, most - 6), most))
    twistiness = wishes.twistiness
    if twistiness == "any":
        is_cramped = par / laps > 0.85 * math.sqrt(sheet[0] * sheet[1])
        twistiness = "twisty" if is_cramped else recipe.style("twists", get_args(Twistiness))

    def has(name: str, wanted: Wanted, chance: float, least_par: int = 0) -> bool:
        by_chance = recipe.style(name, range(100)) < 100 * chance and is_patient
        return wanted == "yes" or (wanted == "any" and by_chance and par / laps >= least_par)

    least = _MIN_BOTH_PAR if wishes.fork == "yes" else _MIN_EIGHT_PAR
    crossing = has("crossing", wishes.crossing, 0.16 if base.kind == "circuit" else 0, least)
    fork = has("fork", wishes.fork, 0.3, _MIN_BOTH_PAR if crossing else _MIN_FORK_PAR)
    return _Brief(order, base, par, twistiness, sheet, fork, crossing, has("oil", wishes.oil, 0.25))


def _sketch(brief: _Brief, recipe: Recipe) -> Sketch | None:
    """Return a sound sketch, in a box that suits the wanted par."""
    style, par = _STYLES[brief.twistiness], brief.lap_par
    width, aspect = recipe.choice("width", style.widths), recipe.number("aspect", 1.25, 1.9)
    if recipe.attempt >= _PATIENT_ATTEMPTS and brief.twistiness == "twisty":
        width = _NARROW_ROAD  # so that a high par still fits on its page
    # The shortest laps are small, even if they are gentle.
    area_a_turn = min(style.area_a_turn, 3 * (par - 17 * brief.crossing))
    area = recipe.number("area", 0.85, 1.25) * (par - 10) * area_a_turn * width / 5
    area *= 1 + 0.2 * brief.fork
    room = np.subtract(brief.sheet, width + 2 * _MARGIN + 2)
    box = np.minimum(np.sqrt(np.array([area * aspect, area / aspect])), room)
    box = np.minimum(area / box[::-1], room)  # what one side lacks, the other makes up
    if box.min() < width + 3:
        return None
    loop = first_loop(recipe, (box[0], box[1]), width, brief.crossing, par)
    sketch = with_branch(loop, recipe) if brief.fork and loop.is_sound() else loop
    if not (sketch and sketch.is_sound()):
        return None
    turning = brief.turning(brief.twistiness)
    is_cramped = not (room > 1.15 * box).all()
    sketch = with_bends(sketch, recipe, math.inf if is_cramped else turning, par, room)
    is_free = brief.order.wishes.twistiness == "any" and (is_cramped or recipe.attempt > 5)
    return sketch if is_free or _twistiness_of(brief, sketch) == brief.twistiness else None


def _twistiness_of(brief: _Brief, sketch: Sketch) -> Twistiness:
    """Return the twistiness that is nearest to the sketch's. A near miss is forgiven."""
    misses = {name: abs(brief.turning(name) - sketch.turns.sum()) for name in _STYLES}
    return min(misses, key=lambda name: misses[name] - 1.5 * (name == brief.twistiness))


def _sized_to_par(
    brief: _Brief, sketch: Sketch, recipe: Recipe, progress: Progress
) -> tuple[RacetrackLevel, int] | None:
    """Close in on the size at which the track has the par. Any will do if none was wished for."""
    largest = min(np.subtract(brief.sheet, sketch.width + 2 * _MARGIN + 1) / sketch.box)
    scale = (brief.lap_par / sketch.estimate_par()) ** (1 / _PAR_EXPONENT)
    low, high = 0.0, math.inf  # scales that are known to be too small and too large
    if not 0.9 * _MIN_SCALE < scale < min(1.2 * largest, _MAX_SCALE + recipe.attempt / 60):
        return None
    for _ in range(_MAX_SOLVES):
        scale = min(max(scale, _MIN_SCALE), largest)
        if scale in (low, high) or not (level := _draw(brief, sketch.scaled(scale), recipe)):
            return None
        try:
            par = solve(level, progress).turns
        except SearchAbandoned:
            return None
        if not par:
            return None
        if par == brief.par or not brief.order.wishes.par:
            return level, par
        low, high = (scale, high) if par < brief.par else (low, scale)
        scale *= (brief.par / par) ** (1 / _PAR_EXPONENT)
        if not low < scale < high:
            scale = (low + high) / 2
    return None


def _draw(brief: _Brief, sketch: Sketch, recipe: Recipe) -> RacetrackLevel | None:
    """Return the sketch as a level, or None if its stretches run into each other."""
    is_sprint = brief.base.kind == "sprint"
    road = draw_road(sketch, recipe, is_sprint)
    shapes: list[Shape] = [road, draw_branch(sketch, road)] if brief.fork else [road]
    slicks = draw_oil(sketch, road, recipe) if brief.oil else []
    if brief.oil and not slicks:
        return None
    title = track_name(recipe, brief.base.ground, brief.crossing, is_sprint)
    level = _on_its_sheet(brief, [*shapes, *slicks], recipe)
    level = brief.order.with_options(replace(level, title=title))
    if level.width > brief.sheet[0] or level.height > brief.sheet[1]:
        return None
    parts = shapely.get_parts(surface_of(level).area.buffer(0.6, quad_segs=2))
    islands = [ring for part in parts for ring in part.interiors]
    if len(islands) != (not is_sprint) + brief.fork + brief.crossing:
        return None
    if len(surface_of(level).rings) != len(islands) + 1:
        return None
    level = with_gates(with_finish_line_placed(level))
    start = level.start_line
    return None if not is_sprint and start and start.forward[1] else level  # not on its straight


def _on_its_sheet(brief: _Brief, shapes: list[Shape], recipe: Recipe) -> RacetrackLevel:
    """Return a level with the shapes, perhaps flipped or driven backwards, in its middle."""
    nodes = [node for shape in shapes if isinstance(shape, Road) for node in shape.nodes]
    table = np.array([(node.x, node.y, node.width / 2) for node in nodes])
    low, high = (table[:, :2] - table[:, 2:]).min(axis=0), (table[:, :2] + table[:, 2:]).max(axis=0)
    least = np.ceil(high - low + 2 * _MARGIN - 0.5).astype(int).tolist()
    width, height = (
        brief.order.options.get(*pair) for pair in zip(("width", "height"), least, strict=True)
    )
    signs = np.array([recipe.choice(name, (1, -1)) for name in ("flip across", "flip down")])
    shift = np.round(np.array([width, height]) / 2 - signs * (low + high) / 2)

    def placed(x: float, y: float) -> tuple[float, float]:
        return float(x * signs[0] + shift[0]), float(y * signs[1] + shift[1])

    def moved(shape: Shape) -> Shape:
        if not isinstance(shape, Road):
            return replace(shape, corners=tuple(placed(*corner) for corner in shape.corners))
        points = [Node(*placed(node.x, node.y), float(node.width)) for node in shape.nodes]
        return replace(shape, nodes=tuple(points))

    return replace(brief.base, width=width, height=height, shapes=tuple(map(moved, shapes)))
