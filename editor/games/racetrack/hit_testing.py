"""Finds the shapes, gates and sprint points of a track that the mouse is on."""

import shapely

from editor.tools.tool import Pointer
from model.games.racetrack.edits import RacetrackEdits, gates_of
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import RacetrackLevel, Shape, control_points_of
from model.geometry.shape_edits import Part


def whole_parts(edits: RacetrackEdits, level: RacetrackLevel) -> dict[Part, shapely.Geometry]:
    """Return each part that the Select tool can pick, with its geometry, from the bottom up."""
    shapes = {Part("shape", n): _hit_geometry(shape) for n, shape in enumerate(level.shapes)}
    markers = {
        part: shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
        for part, (x, y) in edits.marker_parts(level).items()
    }
    gates = {
        Part("gate", n): shapely.LineString([g.left, g.right]) for n, g in gates_of(level).items()
    }
    return {**shapes, **markers, **gates}


def whole_part_at(edits: RacetrackEdits, level: RacetrackLevel, pointer: Pointer) -> Part | None:
    """Return the topmost shape, sprint point or gate under the mouse, if any."""
    wholes = whole_parts(edits, level)
    near = shapely.dwithin([*wholes.values()], shapely.Point(pointer.position), 5 / pointer.zoom)
    return next((part for part, hit in zip(reversed(wholes), near[::-1], strict=True) if hit), None)


def _hit_geometry(shape: Shape) -> shapely.Geometry:
    """Return a shape's area, or its line if it has none, so that it can still be picked."""
    area = outline(shape)
    return shapely.LineString(control_points_of(shape)) if area.is_empty else area
