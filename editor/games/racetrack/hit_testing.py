"""Finds the shapes, gates, labels and sprint points of a track that the mouse is on."""

import shapely

from editor.tools.tool import Pointer
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.gate_edits import gates_of
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import RacetrackLevel, Shape, control_points_of
from model.geometry.shape_edits import Part
from play.games.racetrack.labels import label_box


def whole_parts(edits: RacetrackEdits, level: RacetrackLevel) -> dict[Part, shapely.Geometry]:
    """Return each part that the Select tool can pick, with its geometry, from the bottom up."""
    pickable = edits.pickable_shapes(level).items()
    patches_last = sorted(pickable, key=lambda pair: pair[1].surface != "track")
    shapes = {Part("shape", n): hit_geometry(shape) for n, shape in patches_last}
    markers = {
        part: label_box(level.labels[part.number])
        if part.kind == "label"
        else shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
        for part, (x, y) in edits.marker_parts(level).items()
    }
    gates = {
        Part("gate", n): shapely.LineString([g.left, g.right]) for n, g in gates_of(level).items()
    }
    return {**shapes, **markers, **gates}


def whole_part_at(edits: RacetrackEdits, level: RacetrackLevel, pointer: Pointer) -> Part | None:
    """Return the topmost shape, marker or gate under the mouse, if any."""
    wholes = whole_parts(edits, level)
    near = shapely.dwithin([*wholes.values()], shapely.Point(pointer.position), 5 / pointer.zoom)
    return next((part for part, hit in zip(reversed(wholes), near[::-1], strict=True) if hit), None)


def hit_geometry(shape: Shape) -> shapely.Geometry:
    """Return a shape's area, or its line if it has none, so that it can still be picked."""
    area = outline(shape)
    return shapely.LineString(control_points_of(shape)) if area.is_empty else area
