"""Small tracks and races for tests."""

import math

from msgspec.structs import replace

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.racetrack import rules
from model.games.racetrack.gates import with_gates
from model.games.racetrack.level import Gate, Node, Polygon, RacetrackLevel, Road
from model.games.racetrack.state import Car, RacetrackState, Step


def box(left, top, right, bottom, cut=False):
    """Return a rectangle of track, or with `cut` a rectangular hole."""
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return Polygon(tuple((float(x), float(y)) for x, y in corners), cut)


def patch(surface, left, top, right, bottom, cut=False):
    """Return a rectangle of "oil" or "sand"."""
    return replace(box(left, top, right, bottom, cut), surface=surface)


def with_shapes(level, *shapes, **changes):
    return replace(level, shapes=(*level.shapes, *shapes), **changes)


def road(points, width=6.0, closed=True):
    return Road(tuple(Node(float(x), float(y), width) for x, y in points), closed)


def ring(**changes):
    """Return a rectangular circuit, six squares wide, with a checkpoint on three sides.

    It runs clockwise from the middle of the top.
    """
    level = RacetrackLevel(
        title="Ring",
        width=40,
        height=30,
        auto_gates=False,
        shapes=(box(4, 4, 36, 26), box(10, 10, 30, 20, cut=True)),
        start_line=Gate((20, 4), (20, 10)),
        checkpoints=(Gate((36, 15), (30, 15)), Gate((20, 26), (20, 20)), Gate((4, 15), (10, 15))),
    )
    return replace(level, **changes)


def lane(**changes):
    """Return a straight sprint."""
    level = RacetrackLevel(
        title="Lane",
        kind="sprint",
        width=30,
        height=10,
        auto_gates=False,
        shapes=(box(2, 2, 28, 8),),
        starts=((3, 4), (3, 5)),
        finishes=((13, 4), (13, 5)),
    )
    return replace(level, **changes)


LOOP = ((30, 34), (48, 32), (52, 18), (44, 7), (30, 6), (14, 8), (8, 20), (14, 32))


def loop(**changes):
    """Return a circuit of one road through eight nodes, with automatic gates."""
    return with_gates(
        replace(RacetrackLevel(title="Loop", width=60, height=40, shapes=(road(LOOP),)), **changes)
    )


def shipped_tracks():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "racetrack"]


def shipped_level(name):
    """Return the first shipped level whose file name contains `name`."""
    return load_level(next(path for path in shipped_levels() if name in path.name))


def car(at, velocity=(0, 0), passed=0, **more):
    return Car(at, velocity, passed, trail=(Step("start", at),), **more)


def race(level, *cars):
    """Return a race that is under way, with the first car to move."""
    return RacetrackState(level, cars, round=1, turn=0)


def apply_actions(state, *actions):
    """Return the state after the actions, each taken by the seat whose turn it is."""
    for action in actions:
        state = rules.apply(state, state.turn, action)
    return state


def egg_shaped_rows(count=60):
    """Return a centre line as rows of (x, y, right width, left width).

    It runs anticlockwise with y up, and is fatter towards +y.
    """
    rows = []
    for n in range(count):
        angle = 2 * math.pi * n / count
        x, y = 1500 * math.cos(angle) * (1 + 0.3 * math.sin(angle)), 900 * math.sin(angle)
        rows.append((round(x, 2), round(y, 2), round(5 + math.sin(angle), 2), 5.5))
    return rows


def csv_text(rows, header="# x_m,y_m,w_tr_right_m,w_tr_left_m"):
    return "\n".join([*filter(None, [header]), *(",".join(map(str, row)) for row in rows)]) + "\n"


def enlarged(level, times):
    """Return a one-road track scaled by `times` each way. The road keeps its width."""
    (shape,) = level.shapes
    nodes = tuple(Node(node.x * times, node.y * times, node.width) for node in shape.nodes)
    size = {"width": level.width * times, "height": level.height * times}
    return with_gates(
        RacetrackLevel(title=level.title, shapes=(replace(shape, nodes=nodes),), **size)
    )


def ring_with_short_cut(*shapes, **changes):
    """Return `ring` with a road down through its infield, which cuts off the right-hand side."""
    level = ring(start_line=Gate((12, 4), (12, 10)), checkpoints=ring().checkpoints[2:], **changes)
    return with_shapes(level, box(21, 8, 24, 22), *shapes)
