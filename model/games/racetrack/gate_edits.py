"""The edits of a track's gates, which are parts of the kind "gate".

In a circuit, gate 0 is the start line and the checkpoints follow. A sprint has only gate 1, its
finish line.
"""

from collections.abc import Set

from msgspec.structs import replace

from model.core.errors import Refused
from model.games.racetrack.gates import (
    count_checkpoints_before,
    with_sprint_ends_swapped,
)
from model.games.racetrack.level import (
    MAX_CHECKPOINTS,
    Gate,
    RacetrackLevel,
    Road,
)
from model.games.racetrack.reshaping import (
    reshaped_gate,
)
from model.geometry.polygons import Position
from model.geometry.reshaping import Reshape
from model.geometry.shape_edits import (
    Part,
    Parts,
    part_numbers,
)


def gates_of(level: RacetrackLevel) -> dict[int, Gate]:
    """Return the gates by number. A circuit's start line is 0, and a sprint's finish line 1."""
    is_circuit = level.kind == "circuit"
    gates = (level.start_line, *level.checkpoints) if is_circuit else (None, level.finish_line)
    return {number: gate for number, gate in enumerate(gates) if gate}


def with_checkpoint(level: RacetrackLevel, gate: Gate) -> tuple[RacetrackLevel, Part]:
    """Insert a checkpoint at its place in the lap's order. Return the level and the new part."""
    if len(level.checkpoints) == MAX_CHECKPOINTS:
        raise Refused(f"A circuit can have {MAX_CHECKPOINTS} checkpoints at the most.")
    index = count_checkpoints_before(level, gate.middle)
    checkpoints = (*level.checkpoints[:index], gate, *level.checkpoints[index:])
    return replace(level, checkpoints=checkpoints, auto_gates=False), Part("gate", index + 1)


def with_gate(level: RacetrackLevel, number: int, gate: Gate) -> RacetrackLevel:
    """Return the level with a gate replaced. Replacing a checkpoint turns off `auto_gates`."""
    return replace_gate(with_manual_gates(level, {Part("gate", number)}), number, gate)


def with_gate_end(level: RacetrackLevel, number: int, end: int, to: Position) -> RacetrackLevel:
    """Return the level with one end of a gate moved: 0 is its left end, and 1 its right.

    The start line stays on its row, column or diagonal, and its end goes as near to `to` as it can.
    """
    gate = gates_of(level)[number]
    ends = [gate.left, gate.right]
    if number == 0:
        (x, y), fixed = ends[end], ends[1 - end]
        dx, dy = ((a > b) - (a < b) for a, b in zip(ends[end], fixed, strict=True))
        along = ((to[0] - x) * dx + (to[1] - y) * dy) / (dx * dx + dy * dy or 1)
        along = round(4 * max(along, 0.5 - max(abs(x - fixed[0]), abs(y - fixed[1])))) / 4
        to = (x + dx * along, y + dy * along)
    ends[end] = to
    return with_gate(level, number, Gate(*ends))


def with_start_line(level: RacetrackLevel, gate: Gate) -> RacetrackLevel:
    """Return the level with a new start line, and its checkpoints renumbered from there."""
    passed = count_checkpoints_before(level, gate.middle) if level.start_line else 0
    checkpoints = level.checkpoints[passed:] + level.checkpoints[:passed]
    return replace(level, start_line=gate, checkpoints=checkpoints)


def with_finish_line(level: RacetrackLevel, gate: Gate) -> tuple[RacetrackLevel, Part]:
    """Make a sprint end at this gate, in place of any finish points. Return it and the new part."""
    return replace(level, finish_line=gate, finishes=(), auto_gates=False), Part("gate", 1)


def with_direction_reversed(level: RacetrackLevel, parts: Parts) -> RacetrackLevel:
    """Reverse the selected gates; with the start line or no gate selected, the whole race.

    A sprint's roads are reversed, and its start and its finish change places.
    """
    chosen, gates = part_numbers(parts, "gate"), gates_of(level)
    if chosen and 0 not in chosen:
        for number in chosen:
            level = with_gate(level, number, gates[number].reversed())
        return level
    if level.kind == "sprint":
        shapes = (
            replace(s, nodes=s.nodes[::-1]) if isinstance(s, Road) else s for s in level.shapes
        )
        return with_sprint_ends_swapped(replace(level, shapes=tuple(shapes)))
    checkpoints = tuple(gate.reversed() for gate in level.checkpoints[::-1])
    return replace(
        level, start_line=level.start_line and level.start_line.reversed(), checkpoints=checkpoints
    )


def with_race_of(source: RacetrackLevel, level: RacetrackLevel) -> RacetrackLevel:
    """Return the level with another's kind of race and its gates."""
    fields = ("kind", "auto_gates", "start_line", "checkpoints", "finish_line")
    return replace(level, **{name: getattr(source, name) for name in fields})


def with_manual_gates(
    level: RacetrackLevel, parts: Set[Part], start_line_too: bool = False
) -> RacetrackLevel:
    """Turn off `auto_gates` if the parts include gates or sprint points but none of the track.

    The start line alone does so only with `start_line_too`.
    """
    placed = any(
        part.kind != "label" and (part != Part("gate", 0) or start_line_too) for part in parts
    )
    with_track = any(part.kind in ("shape", "point") for part in parts)
    return replace(level, auto_gates=False) if placed and not with_track else level


def replace_gate(level: RacetrackLevel, number: int, gate: Gate) -> RacetrackLevel:
    """Return the level with a gate replaced, and with `auto_gates` as it was."""
    if level.kind == "sprint":
        return replace(level, finish_line=gate)
    if number == 0:
        return replace(level, start_line=gate)
    checkpoints = (*level.checkpoints[: number - 1], gate, *level.checkpoints[number:])
    return replace(level, checkpoints=checkpoints)


def with_gates_reshaped(
    level: RacetrackLevel, numbers: set[int] | None, reshape: Reshape
) -> RacetrackLevel:
    """Reshape the gates with these numbers; with None all, even those of the other kind of race."""
    if numbers is not None:
        for number in numbers:
            level = replace_gate(level, number, reshaped_gate(gates_of(level)[number], reshape))
        return level
    start, finish = (g and reshaped_gate(g, reshape) for g in (level.start_line, level.finish_line))
    checkpoints = tuple(reshaped_gate(gate, reshape) for gate in level.checkpoints)
    return replace(level, start_line=start, checkpoints=checkpoints, finish_line=finish)
