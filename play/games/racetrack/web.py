"""A track for an exported page. play/web/racetrack/data.ts describes the same JSON."""

import math
from dataclasses import asdict

import numpy as np

from model.core.analysis import Analysis
from model.games.racetrack.course import Course, course_of
from model.games.racetrack.geometry.surface import PRECISION
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.solver.search import BestLap, course_arrays
from play.games.racetrack import ground
from play.games.racetrack.cars import car_paths, start_heading
from play.games.racetrack.layer import TrackLayer, track_colours
from play.games.racetrack.scene import RacetrackScene
from play.graphics.recording import Mark, path_data, record
from play.ui.theme import DARK, LIGHT
from play.web.game_export import PageData, WebExport

_ZOOM = 20  # pixels to a square at which the art is recorded: about that of a race on a phone
_MAX_TEXTURED_SQUARES = 3000  # a phone paints every one of them in each frame
_TILE_UNITS = 1000


def rules_data(level: RacetrackLevel, analysis: Analysis) -> PageData:
    course = course_of(level)
    return {
        "width": level.width,
        "height": level.height,
        "isCircuit": course.is_circuit,
        "laps": level.laps,
        "allowsCutting": level.cutting == "allowed",
        "crashesStop": level.crashes == "stop",
        "orderRotates": level.order == "rotating",
        "roundLimit": level.round_limit,
        "gates": [(gate.left, gate.right) for gate in course.gates],
        "starts": course.starts,
        "finishes": sorted(course.finishes),
        "surfaceRuns": _surface_runs(course),
        **_borders(course),
        "parLine": analysis.par.path if isinstance(analysis.par, BestLap) else (),
    }


def _surface_runs(course: Course) -> list[int]:
    """Return the grid points' surfaces, column by column, as a code and a count for each run."""
    arrays = course_arrays(course)
    codes = (arrays.on_track * (arrays.patches + 1)).T.ravel().astype(int)
    firsts = np.flatnonzero(np.diff(codes, prepend=-1))
    runs: list[int] = (
        np.column_stack([codes[firsts], np.diff(firsts, append=codes.size)]).ravel().tolist()
    )
    return runs


def _borders(course: Course) -> PageData:
    """Return each ring as steps in 256ths, and where the border goes on if rings touch."""
    surface, edges = course.surface, course_arrays(course).edges
    touching = np.flatnonzero((edges[:, 4:] != edges[surface.next_edge, 2:4]).any(axis=1))
    return {
        "rings": [
            np.diff(np.rint(ring[:-1] / PRECISION).astype(int), axis=0, prepend=0).ravel().tolist()
            for ring in surface.rings
        ],
        "touchingCorners": [(int(edge), edges[edge, 4:].tolist()) for edge in touching],
    }


def level_art(level: RacetrackLevel) -> PageData:
    course = course_of(level)
    patch_area = min(sum(patch.area.area for patch in course.patches), course.surface.area.area)
    art: PageData = {
        "groundTile": path_data(ground.ground_tile(level.ground), _TILE_UNITS),
        "startHeading": round(math.radians(start_heading(course)), 3),
    }
    for name, theme in (("light", LIGHT), ("dark", DARK)):
        scene = RacetrackScene(theme)
        scene.show_level(level)
        scene.patches.min_step = math.ceil(math.sqrt(patch_area / _MAX_TEXTURED_SQUARES))
        wash, pencil = ground.GROUND_COLOURS[theme.dark][level.ground]
        art[name] = {"wash": wash, "pencil": pencil}
        art[name] |= {
            "road": _record(scene, scene.road),
            "markings": _record(scene, scene.markings),
        }
    return art


def _record(scene: RacetrackScene, layer: TrackLayer) -> list[Mark]:
    return record(lambda painter: layer.draw(painter, _ZOOM, scene.extent()), _ZOOM)


def game_art() -> PageData:
    shell, wheels = car_paths()
    return {
        "carShell": path_data(shell),
        "carWheels": path_data(wheels),
        "light": asdict(track_colours(LIGHT)),
        "dark": asdict(track_colours(DARK)),
    }


WEB_EXPORT = WebExport(rules_data, level_art, game_art)
