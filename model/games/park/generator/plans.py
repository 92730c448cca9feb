"""The plans of a park's paths. Each is drawn round the origin, with its entrance to the west."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from model.design.recipe import Recipe
from model.games.park.generator.sketching import (
    band,
    box_corners,
    corners_of,
    heading,
    oval,
    patch,
    stretched,
    unit,
)
from model.games.park.generator.wishes import PathPlan
from model.games.park.level import Area

_POINTS_OF_RING = 10
DRIVE_WIDTH = 5.0  # metres, which is enough for an entrance beside an exit


@dataclass(frozen=True)
class Brief:
    """What a plan has to hold."""

    recipe: Recipe
    count: int  # of attractions
    radius: float  # metres; about half the way across the paths
    aspect: float  # the length from west to east, over the breadth
    path_width: float
    has_lake: bool

    @property
    def radii(self) -> complex:
        return self.radius * complex(self.aspect**0.5, self.aspect**-0.5)


@dataclass(frozen=True)
class Gate:
    """The place where a straight drive leaves the paths, and the way that it runs to the edge."""

    at: complex
    outward: complex
    width: float = DRIVE_WIDTH


@dataclass
class Plan:
    """A park's paving, with places that are meant for a lake and for attractions."""

    walks: list[Area] = field(default_factory=list)  # a lake keeps clear of these
    crossings: list[Area] = field(default_factory=list)  # and these may bridge it
    plazas: list[Area] = field(default_factory=list)
    gates: list[Gate] = field(default_factory=list)  # the first is the way in, the last the way out
    vistas: list[complex] = field(default_factory=list)  # beyond dead ends, which need a reason
    lake_centre: complex = 0j
    lake_radii: complex = 0j
    basins: list[Area] = field(default_factory=list)  # a formal park has these for a lake
    is_formal: bool = False  # the two sides of the x axis mirror each other
    is_one_way: bool = False  # the first walk leads past everything

    @property
    def paths(self) -> list[Area]:
        return [*self.walks, *self.crossings]

    def add_plaza(self, name: str, centre: complex, radius: float) -> None:
        centre = complex(round(centre.real), round(centre.imag))
        self.plazas.append(oval("paving", name, centre, radius * (1 + 1j)))

    def add_gates(self, recipe: Recipe) -> None:
        """Lead one drive or two from the outermost points of the walks."""
        points = [point for walk in self.walks for point in corners_of(walk)]
        for outward in recipe.choice("gates", ((-1,), (-1,), (-1, 1), (-1, 1), (-1, 1j))):
            at = max(points, key=lambda point: (point / outward).real)
            if all(abs(at - gate.at) > 15 for gate in self.gates):
                self.gates.append(Gate(at, outward))


def _bowed(start: complex, end: complex, first: float, second: float) -> list[complex]:
    """Return a line whose two inner points lie aside by these shares of its length."""
    way = end - start
    return [start, start + way * (1 / 3 + 1j * first), start + way * (2 / 3 + 1j * second), end]


def _ring(brief: Brief) -> Plan:
    """Return a walk round the middle. A larger park has a path across it and loops outside it."""
    recipe, plan, width = brief.recipe, Plan(), brief.path_width
    lobes, phase = recipe.choice("lobes", (2, 3, 3)), recipe.choice("phase", range(8)) / 8
    phase += recipe.number("phase", 0, 0.4)
    depth = recipe.number("lobe depth", 0.15, 0.55) / lobes
    tilt = heading(recipe.number("tilt", -0.06, 0.06))
    points = []
    for number in range(_POINTS_OF_RING):
        turn = number / _POINTS_OF_RING
        swell = 1 + depth * heading(lobes * turn + phase).real
        points.append(tilt * stretched(heading(turn) * swell, brief.radii))
    plan.walks.append(band("Ring walk", points, width, closed=True))
    if brief.count > 14 or (brief.count > 3 and recipe.choice("short cut", (True, False))):
        first = recipe.choice("short cut from", (2, 3) if brief.aspect > 1 else (0, 1, 4))
        bow = recipe.number("short cut's bow", -0.08, 0.08)
        line = _bowed(points[first], points[first + 5], bow, -bow)
        plan.crossings.append(band("Short cut", line, 3))
    start = recipe.choice("first side loop", range(_POINTS_OF_RING))
    for number in range((brief.count + recipe.choice("side loops", (0, 4))) // 12):
        a, middle, b = (points[(start + 3 * number + n) % _POINTS_OF_RING] for n in range(3))
        out = -1j * unit(b - a) * recipe.number(f"side loop {number}", 17, 23)
        line = [
            a,
            a + 0.75 * out - 0.05 * (b - a),
            middle + out,
            b + 0.75 * out + 0.05 * (b - a),
            b,
        ]
        plan.walks.append(band(f"Side loop {number + 1}", line, 3))
    plan.add_gates(recipe)
    if brief.count > 3 and recipe.choice("forecourt", (True, False)):
        plan.add_plaza("Forecourt", plan.gates[0].at, 6)
    plan.lake_radii = brief.radii * recipe.number("lake size", 0.6, 0.85)
    if brief.count > 14:
        plan.lake_radii *= 0.8
    return plan


def _loops(brief: Brief) -> Plan:
    """Return loops that meet at a plaza, as in a figure of eight or a clover leaf."""
    recipe, plan = brief.recipe, Plan()
    count = min(4, 2 + (brief.count + recipe.choice("more loops", (0, 0, 6))) // 13)
    first = 0.25 * (brief.aspect < 1) + recipe.number("tilt", -0.08, 0.08)
    spread = (0.135, 0.105, 0.085)[count - 2]
    for number in range(count):
        turn = first + (number + recipe.number(f"loop {number} aside", -0.1, 0.1)) / count
        low, high = (0.95, 1.35) if number else (1.45, 1.75)
        length = max(brief.radius * recipe.number(f"loop {number}", low, high), 16 + 2 * count)
        if not number and brief.has_lake:
            length = max(length, 25 + count)
        skew = recipe.number(f"loop {number} skew", -0.03, 0.03)
        outline = ((-1, 0.48), (-0.5, 0.88), (0, 1), (0.5, 0.88), (1, 0.48))
        points = [
            length * out * heading(turn + spread * side + skew * out) for side, out in outline
        ]
        name = f"Loop {number + 1}"
        plan.walks.append(band(name, [0j, *points, 0j], brief.path_width))
        if not number:
            plan.lake_centre = 0.6 * points[2]
            plan.lake_radii = 0.42 * length * (1 + 1j)
    plan.add_plaza("Crossroads", 0j, recipe.choice("plaza", (5, 6, 7)) + count - 2)
    plan.add_gates(recipe)
    return plan


def _trail(brief: Brief) -> Plan:
    """Return one path that winds from the entrance to the exit."""
    recipe, plan = brief.recipe, Plan(is_one_way=True)
    bays = round(brief.count**0.45 * recipe.choice("bays", (0.7, 0.9, 1.05)))
    bays = max(1, bays)
    lake_bay, lean = recipe.choice("lake's bay", range(bays)), recipe.number("lean", -0.25, 0.25)
    reach = min(1.15 * brief.radius**2 / (5 + 6 * bays), 1.3 * brief.radius) + 4
    x, points = 0.0, [-13 - 0.55j * reach, -7 - 0.55j * reach]
    mouths = [0j]
    for bay in range(bays):
        side, is_wet = (-1) ** bay, brief.has_lake and bay == lake_bay
        span = recipe.number(f"bay {bay}", 17, 23) + 0.15 * brief.radius + 7 * is_wet
        depth = side * max(reach * recipe.number(f"bay {bay} depth", 0.65, 1.25), 0.42 * span)
        points.append(complex(x, 0))
        if abs(depth) > 0.7 * span:
            shoulder = 1j * (depth - side * 0.33 * span)
            points += [x + 0.06 * span + shoulder, complex(x + span / 2, depth)]
            points.append(x + 0.94 * span + shoulder)
        else:
            points.append(complex(x + span / 2, depth))
        if is_wet:
            plan.lake_centre = complex(x + span / 2, 0.1 * depth)
            plan.lake_radii = complex(0.48 * span, max(0.7 * abs(depth), 10))
        x += span
        mouths.append(complex(x, 0))
    end = (-1) ** bays * 0.55j * reach
    points += [complex(x, 0), x + 7 + end, x + 13 + end]
    if reach < 14:  # so shallow a bend needs no point of its own
        points[:2], points[-2:] = [-16 - 7j, -9 - 7j], [x + n + 7 * unit(end) for n in (9, 16)]

    def leaning(point: complex) -> complex:
        return point - x / 2 + lean * point.imag

    plan.walks.append(band("Trail", list(map(leaning, points)), brief.path_width))
    plan.lake_centre = leaning(plan.lake_centre)
    for bay, (a, b) in enumerate(pairwise(map(leaning, mouths))):
        if bays > 1 and bay % 2 == lake_bay % 2 and recipe.choice(f"cut {bay}", (0, 0, 1)):
            plan.crossings.append(band("Short cut", _bowed(a, b, 0.05, -0.05), 2.5))
    first, *_, last = corners_of(plan.walks[0])
    plan.gates = [Gate(first, -1, brief.path_width), Gate(last, 1, brief.path_width)]
    return plan


def _avenue(brief: Brief) -> Plan:
    """Return a straight avenue with cross walks, and often a walk that frames them."""
    recipe, plan = brief.recipe, Plan(is_formal=True)
    frames = ("none", "crescent", "box", "diamond", "oval")
    frame = recipe.choice("frame", frames[brief.count > 18 :]) if brief.count > 3 else "none"
    basins = ("court", "head") if frame == "diamond" else ("court", "head", "canal", "canal")
    basin = recipe.choice("basin", basins) if brief.has_lake else ""
    length = max(brief.radii.real, 21 if basin == "canal" else 14) * recipe.number("length", 1, 1.4)
    breadth = max(brief.radii.imag, 18 if basin == "canal" and frame != "none" else 13)
    scale = 1.25 if frame == "diamond" else 1  # since it encloses only half of its box
    length, breadth = round(scale * length), round(scale * breadth)
    middle = round(length * recipe.number("crossing", 0, 0.4)) if frame in ("none", "box") else 0
    court = recipe.choice("court", (6, 7, 8)) * (1 + 1j)
    if basin == "court":
        court = complex(max(9, round(0.4 * length)), max(9, round(0.45 * breadth)))
        plan.basins.append(oval("pond", "Basin", middle, court - (4 + 4j)))
    elif basin == "canal":
        share = {"box": 0.7, "oval": 0.5}.get(frame, 1)
        corners = box_corners(
            round((middle - court.real - length) / 2 + (frame == "oval")),
            complex(3 + length // 30, round(share * breadth)),
        )
        plan.basins.append(patch("pond", "Canal", corners, smooth=False))
    elif basin == "head":
        radii = complex(max(7, round(0.3 * length)), max(9, round(0.6 * breadth)))
        plan.basins.append(oval("pond", "Great basin", length + radii.real + 5, radii))
    plan.walks.append(band("Avenue", [-length, length], DRIVE_WIDTH))
    crossings = [middle] if brief.count > 2 else []
    if frame in ("none", "box") and basin != "canal" and length > 30:
        spare = round(-0.55 * length), round(0.65 * length)
        crossings += [x for x in spare if abs(x - middle) > court.real + 11]
    for x in crossings:
        plan.walks.append(band("Cross walk", [x - 1j * breadth, x + 1j * breadth], 3))
        if frame == "none":
            plan.vistas += [x - 1j * (breadth + 5), x + 1j * (breadth + 5)]
    _add_frame(plan, frame, complex(length, breadth))
    if basin != "court" and frame != "diamond" and recipe.choice("square", (True, False, False)):
        plan.plazas.append(patch("paving", "Court", box_corners(middle, court), smooth=False))
    else:
        plan.plazas.append(oval("paving", "Court", middle, court))
    plan.gates.append(Gate(-length, -1))
    if basin == "head":
        plan.add_plaza("Terrace", length, 4)
    elif recipe.choice("through", (True, False)):
        plan.gates.append(Gate(length, 1))
    else:
        plan.vistas.insert(0, length + 6)
    return plan


def _add_frame(plan: Plan, frame: str, radii: complex) -> None:
    round_points = [stretched(heading(n / 8), radii) for n in range(8)]
    if frame == "box":
        plan.walks.append(band("Outer walk", box_corners(0, radii), 3, closed=True, smooth=False))
    elif frame == "diamond":
        for a, b in pairwise([*round_points[::2], round_points[0]]):
            plan.walks.append(band("Diagonal walk", [a, b], 3))
    elif frame == "oval":
        plan.walks.append(band("Outer walk", round_points, 3, closed=True))
    elif frame == "crescent":
        plan.walks.append(band("Crescent", [*round_points[6:], *round_points[:3]], 3))


def _plaza(brief: Brief) -> Plan:
    """Return a large plaza with walks that curve away from it. Some are joined at their ends."""
    recipe, plan = brief.recipe, Plan()
    count = min(brief.count + 1, 7, recipe.choice("spokes", (3, 4, 4, 5)) + brief.count // 12)
    hub = round(min(5 + 0.17 * brief.radius, 12) * recipe.number("plaza", 0.85, 1.2))
    plan.plazas.append(
        oval("paving", "Plaza", 0j, hub * complex(brief.aspect**0.2, brief.aspect**-0.2))
    )
    swirl, ends = recipe.number("swirl", -0.13, 0.13), []
    for number in range(count):
        aside = recipe.number(f"spoke {number} aside", -0.15, 0.15) if number else 0
        end = stretched(heading(0.5 + (number + aside) / count), brief.radii)
        end *= recipe.number(f"spoke {number}", 1.05, 1.45) if number else 1.1
        ends.append(unit(end) * max(abs(end), 1.3 * hub + 8))
    wet = recipe.choice("lake's spoke", range(1, count))
    is_bridged = brief.has_lake and recipe.choice("bridged", (True, False))
    if is_bridged:
        ends[wet] = unit(ends[wet]) * max(abs(ends[wet]), 1.2 * hub + 21)
    joined: set[int] = set()
    for number, (a, b) in enumerate(pairwise([*ends, ends[0]])):
        odds = (True, True, False) if brief.count > 14 else (True, False, False)
        if count > 3 and recipe.choice(f"rim {number}", odds):
            middle = unit(unit(a) + unit(b)) * 0.52 * (abs(a) + abs(b))
            plan.walks.append(band("Rim walk", [a, middle, b], 3))
            joined |= {number, (number + 1) % count}
    for number, end in enumerate(ends):
        line = _bowed(0j, end, swirl, swirl) if number else [0j, end]
        walk = band(f"Walk {number + 1}", line, brief.path_width if number else DRIVE_WIDTH)
        (plan.crossings if is_bridged and number == wet else plan.walks).append(walk)
        if number:
            plan.add_plaza("Circle", end, 3.5)
        if number and number not in joined:
            plan.vistas.append(end + 8 * unit(end - line[-2]))
    plan.gates.append(Gate(round(ends[0].real), -1))
    size = max(0.6 * brief.radius, 11)
    if is_bridged:
        way = unit(ends[wet])
        plan.lake_centre = way * (abs(ends[wet]) + hub - 3) / 2 + 1j * swirl * ends[wet]
    else:
        way = 1j * ends[wet] if count < 3 else unit(ends[wet]) + unit(ends[wet - 1])
        plan.lake_centre = unit(way) * max(hub + 10, 0.4 * (abs(ends[wet]) + abs(ends[wet - 1])))
    plan.lake_radii = size * (1 + 1j)
    return plan


PLANS: dict[PathPlan, Callable[[Brief], Plan]] = {
    "ring": _ring,
    "loops": _loops,
    "trail": _trail,
    "avenue": _avenue,
    "plaza": _plaza,
}
