"""Times the refusal of files beyond each limit, and the reading of large files within them.

The refusals run under a memory cap of 2 GB. The large files are ten times the usual size.
"""

import io
import json
import math
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from base64 import b64encode
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files import level_line
from model.files.formats import formats_of
from model.files.import_registry import import_file, importer_for
from model.files.levels import encode_level
from model.files.matches import save_match
from model.files.open import open_levels
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, START_1, START_2, grid_from_fields
from model.games.duel.hexes import hexagon
from model.games.duel.level import DuelLevel
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.racetrack.gates import with_gates
from model.games.racetrack.level import Node, RacetrackLevel, Road
from tests.benchmarks.common import clear_solver_caches, report
from tests.support import circuit_files
from tests.support.packs import encoded_pack, one_level_per_game
from tests.support.park_levels import large_park

MB = 2**20


def level(game, **fields):
    return json.dumps({"format": 1, "game": game, **fields})


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def tmx(body, size=9):
    head = f'width="{size}" height="{size}" tilewidth="9" tileheight="9" hexsidelength="4"'
    return f'<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" {head}>{body}</map>'


def ring(count, radius=1000):
    angles = (math.tau * n / count for n in range(count))
    return [
        (radius * (1 + 0.2 * math.sin(3 * a)) * math.cos(a), radius * math.sin(a)) for a in angles
    ]


def files_beyond_limits():
    """Return, by file name, contents that each break one limit."""
    bomb = b64encode(zlib.compress(bytes(400 * MB))).decode()
    layer = f'<layer><data encoding="base64" compression="zlib">{bomb}</data></layer>'
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 9}">' for n in range(12))
    uses = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(12))
    polygon = {"shape": "polygon", "corners": [[n % 900, n % 7] for n in range(10_001)]}
    return {
        "size.gwlevel": " " * (33 * MB),
        "nesting.gwlevel": "[" * (20 * MB),
        "nan.gwlevel": level("park", arrivals=math.nan),
        "huge.gwlevel": level("racetrack").replace("}", ', "width": 1' + "0" * 9000 + "}"),
        "sheet.gwlevel": level("racetrack", width=1001),
        "points.gwlevel": level("racetrack", shapes=[polygon]),
        "map.gwlevel": level("duel", fields=[[-2000, -2000, "."], [2000, 2000, "."]]),
        "nodes.gwlevel": level("park", free_nodes=[[1, 1]] * 2_000_000),
        "nesting.gwmatch": '{"a":' * MB,
        "unpacked.gwpack": zipped({"pack.json": bytes(400 * MB)}),
        "files.gwpack": zipped(dict.fromkeys(map(str, range(60_000)), "")),
        "unpacked.txt": f"gw1.{len(bomb.rstrip('='))}.{bomb}",
        "lines.csv": "1,2\n" * (7 * MB),
        "nan.csv": "0,0\nnan,1\n5,5\n1,9\n",
        "huge.csv": "0,0\n1e300,1\n5,5\n1,9\n",
        "entities.svg": f'<!DOCTYPE svg [{entities}<!ENTITY e12 "x">]>{svg("&e0;")}',
        "elements.svg": svg("<g/>" * (7 * MB)),
        "nesting.svg": svg("<g>" * MB),
        "uses.svg": svg(uses),
        "path.svg": svg(f'<path d="M0 0{"l1 1" * (7 * MB)}"/>'),
        "segments.svg": svg(f'<path d="M0 0{"h1" * 900_000}"/>'),
        "points.geojson": json.dumps({"type": "LineString", "coordinates": [[1, 2]] * (3 * MB)}),
        "features.geojson": json.dumps(
            {"type": "x", "features": [{"type": "Point", "coordinates": [1, 2]}] * 700_000}
        ),
        "squares.track": "X \n" * (10 * MB),
        "corners.track": ("X " * 490 + "\n" + " X" * 490 + "\n") * 490,
        "squares.txt": "X \n" * (10 * MB),
        "row.track": "X " * (15 * MB),
        "points.gpx": "<gpx><trk>" + '<trkpt lat="1" lon="2"/>' * 900_000 + "</trk></gpx>",
        "points.kml": "<kml><Placemark><LineString><coordinates>"
        + "1,2 " * (7 * MB)
        + "</coordinates></LineString></Placemark></kml>",
        "unpacked.kmz": zipped({"doc.kml": bytes(400 * MB)}),
        "many-entities.svg": f'<!DOCTYPE svg [<!ENTITY e "{"x" * 500}">]>{svg("&e;" * 9 * MB)}',
        "rows.map": "Gg,Gg\n" * (5 * MB),
        "columns.map": "Gg," * (10 * MB),
        "unpacked.tmx": tmx(layer),
        "entities.tmx": f'<!DOCTYPE map [{entities}<!ENTITY e12 "x">]>{tmx("&e0;")}',
        "elements.tmx": tmx("<a/>" * (7 * MB)),
    }


def seconds_to_refuse(path):
    """Return the seconds that a command takes to refuse the file.

    It is infinity unless the refusal is one line that names the file.
    """
    asked = (
        ["import", path, "-o", path.with_name("out.gwlevel")]
        if importer_for(path)
        else ["check", path]
    )
    start = time.perf_counter()
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "editor",
            *(["check", path] if path.name == "unpacked.txt" else asked),
        ],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    clear = done.returncode == 1 and done.stderr.count("\n") == 1 and path.name in done.stderr
    return time.perf_counter() - start if clear else math.inf


def hex_map(times):
    rng, fields = random.Random(1), hexagon(round(25 * times**0.5))
    codes = rng.choices([GROUND, OBSTACLE, LIGHT], [85, 14, 1], k=len(fields))
    codes[len(codes) // 3], codes[2 * len(codes) // 3] = START_1, START_2
    return DuelLevel(fields=tuple(grid_from_fields(fields, np.array(codes, np.uint8)).runs()))


def track(times):
    side = round(90 * times**0.5)
    nodes = tuple(Node(side / 2 + x, side / 2 + y, 6 * times**0.5) for x, y in ring(12, side / 3))
    return with_gates(RacetrackLevel(width=side, height=side, shapes=(Road(nodes, True),)))


def match_file(times, path):
    corydoras_level = replace(one_level_per_game()[3], turns=10 * times)
    (
        match := Match(
            game_of(corydoras_level),
            corydoras_level,
            [default_seat(n, "casual") for n in range(4)],
            1,
        )
    ).play_out()
    save_match(match, path)
    return path.read_bytes()


def scaled_jobs(times, folder):
    """Yield (name, function) for each job of reading or checking, at `times` the usual size.

    The size is in points, fields, nodes, actions or area.
    """
    points, side = ring(1000 * times), round(70 * times**0.5)
    files = {
        "a.gwlevel": encode_level(large_park(10 * times, free=200 * times)),
        "a.gwmatch": match_file(times, folder / "a.gwmatch"),
        "a.gwpack": encoded_pack(one_level_per_game() * 2 * times),
        "a.txt": level_line.to_line(hex_map(times)),
        "a.csv": "".join(f"{x},{y}\n" for x, y in points),
        "a.svg": svg(
            f'<path stroke="red" fill="none" d="M{" ".join(f"{x} {y}" for x, y in points)}z"/>'
        ),
        "a.geojson": json.dumps({"type": "LineString", "coordinates": points}),
        "a.gpx": circuit_files.gpx(points),
        "ways.geojson": json.dumps(
            circuit_files.geojson(circuit_files.mapped_lines(np.array(points), 1))
        ),
        "a.track": "".join(f"{'X' * (n // 2):<{side}}\n" for n in range(side)),
        "a.tmx": formats_of(DuelLevel().game).exporters[".tmx"](hex_map(times)),
    }
    for name, data in files.items():
        (path := folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        if name != "a.txt" and (importer := importer_for(path)):
            yield (
                f"read {name.removeprefix('a')}",
                lambda p=path, i=importer: import_file(p, i.options()).level,
            )
        else:
            yield f"read {name.removeprefix('a')}", lambda p=path: open_levels(p)
    tables = tuple(Blueprint(6 - n % 4, ("thick", "medium", "thin")[n % 3]) for n in range(times))
    for each in (
        track(times),
        hex_map(times),
        large_park(10 * times, free=20 * times),
        GiltheadLevel(blueprints=tables),
    ):
        yield f"check {each.game}", lambda each=each: game_of(each).analyse(each)


def median_seconds(work):
    """Return the median seconds of five runs, since the small cases take only milliseconds."""
    times = []
    for _ in range(5):
        clear_solver_caches()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


with tempfile.TemporaryDirectory() as folder:
    times = {}
    for name, data in files_beyond_limits().items():
        (path := Path(folder, name)).write_bytes(data if isinstance(data, bytes) else data.encode())
        times[name] = seconds_to_refuse(path)
        path.unlink()
    slowest = ", ".join(
        f"{name} {times[name]:.1f} s" for name in sorted(times, key=times.get)[::-1][:4]
    )
    met = max(times.values()) <= 5
    report(
        f"{len(times)} files beyond a limit, under 2 GB",
        f"slowest: {slowest}",
        "refused in 5 s",
        met,
    )
    for _, work in scaled_jobs(2, Path(folder)):  # so that no import or compilation is timed
        work()
    small, large = (
        {n: median_seconds(work) for n, work in scaled_jobs(k, Path(folder))} for k in (1, 10)
    )
    growth = {name: large[name] / small[name] for name in small}
    result = ", ".join(f"{name} {growth[name]:.0f}× ({large[name]:.2f} s)" for name in growth)
    report("ten times the usual size", result, "20 times as long", max(growth.values()) <= 20)
