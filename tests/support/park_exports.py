"""A park that uses everything that an export must carry, and helpers that export and import it."""

import json
from base64 import b64decode

import shapely
from shapely.geometry import mapping, shape

from editor.exchange.exports import export_level
from model.files.import_registry import import_file, require_importer
from model.files.levels import load_level, validated_level
from model.games.park.ground import resolve_areas, solid_shapes, without
from model.games.park.level import WALKABLE_SURFACES, Area, ParkLevel, Scenery, Target
from tests.support.park_levels import box
from tests.support.paths import ROOT

_DOT = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
PROPERTIES = (
    ("sound", "roar & <purr>"),
    ("keepers", 3),
    ("open", True),
    ("feed", 2.0),
    ("id", "7"),
)


def river_park():
    """Return a park of 60 by 40 metres. A river crosses it from top to bottom, under one bridge."""
    loop = ((34, 20), (40, 11), (52, 11), (56, 20), (52, 29), (40, 29))
    level = ParkLevel(
        title="River & <Zoo>",
        notes="Two\nlines",
        walking="paths",
        solid=True,
        strolling=True,
        serving="first come",
        arrivals=12,
        closing=2,
        areas=(
            box("lawn", 0, 0, 60, 40),
            Area("pond", ((26, 0), (30, 0), (32, 18), (29, 40), (25, 40), (28, 18)), name="River"),
            Area("pond", ((41, 15), (51, 25)), oval=True),
            Area("lawn", ((44, 18), (48, 22)), oval=True, name="Island"),
            Area("flowers", ((4, 30), (10, 28), (14, 34), (6, 37)), smooth=True),
            box("building", 2, 2, 8, 7),
            Area("fence", ((34, 34), (40, 34), (40, 38), (34, 38)), widths=(0.3,) * 4, closed=True),
            Area("paving", ((0, 20), (10, 15), (20, 21), (34, 20)), smooth=True, widths=(3.0,) * 4),
            Area("paving", loop, smooth=True, widths=(2.5,) * 6, closed=True),
            Area("paving", ((56, 20), (57, 20), (58.5, 20)), widths=(3.0,) * 3),
        ),
        targets=(
            Target(
                "Lions",
                15,
                12.8,
                "enclosure",
                footprint=((11, 4), (21, 4), (21, 12), (11, 12)),
                more_spots=((18, 12.8),),
                appeal=80,
                picture=_DOT,
                properties=PROPERTIES,
            ),
            Target(
                "Carousel",
                46,
                7.6,
                "carousel",
                footprint=((46, 1), (49, 4), (46, 7), (43, 4)),
                smooth=True,
                auto_spots=True,
            ),
            Target("Statue", 47.123456, 32, "statue", "south", price=3),
            Target("Stall", 20, 33, "stall", footprint=((16, 28), (23, 28), (23, 32), (16, 32))),
        ),
        free_nodes=((5, 17), (14, 17), (37, 14), (54, 26)),
        entrances=((0, 20),),
        exits=((60, 20),),
        scenery=(Scenery("tree", 22, 25), Scenery("bench", 9, 20, 33.3333333, 120)),
    )
    return validated_level(level)


ODD_TEXT = 'a\0b\r\n<&"é😀 '


def odd_park():
    properties = ((ODD_TEXT, ODD_TEXT), ("big", 2**60 + 1), ("empty", ""), ("geometry", 0.1 + 0.2))
    targets = (
        Target(ODD_TEXT, 3, 3, footprint=((5, 5), (9, 9), (9, 5), (5, 9)), properties=properties),
        Target("", 20, 3, footprint=((20, 5), (22, 5), (24, 5))),
        Target("", 1999, -999, side="east", more_spots=((1999, -999),)),
    )
    areas = (box("lawn", -1000, -1000, 2000, 2000), Area("pond", ((0, 0), (9, 1), (0, 1), (9, 0))))
    return ParkLevel(title=ODD_TEXT, notes=ODD_TEXT, areas=areas, targets=targets)


PARKS = {
    "new": river_park,
    "old": lambda: load_level(ROOT / "tests/faults/levels/zoo.gwlevel"),
    "odd": odd_park,
    "empty": lambda: ParkLevel(areas=()),
}


def exported(level, path):
    export_level(level, path)
    return path


def imported(path):
    return import_file(path, require_importer(path).options())


def walkable(level):
    return without(resolve_areas(level.areas, WALKABLE_SURFACES), solid_shapes(level))


def shown(level, surface):
    return without(resolve_areas(level.areas, (surface,)), solid_shapes(level))


def difference(one, other):
    """Return the area where two shapes differ by more than a centimetre."""
    return shapely.symmetric_difference(one, other).buffer(-0.005).area


class GeoJson:
    """A park's exported GeoJSON, to be edited and then imported."""

    def __init__(self, level, folder):
        self.path = exported(level, folder / "park.geojson")
        self.content = json.loads(self.path.read_text("utf-8"))

    def all(self, role, **properties):
        wanted = ({"role": role} | properties).items()
        return [each for each in self.content["features"] if wanted <= each["properties"].items()]

    def shape(self, role, **properties):
        return shapely.union_all([shape(each["geometry"]) for each in self.all(role, **properties)])

    def add(self, role, geometry, **properties):
        feature = {"type": "Feature", "properties": {"role": role, **properties}}
        self.content["features"].append(feature | {"geometry": mapping(geometry)})

    def remove(self, features):
        self.content["features"] = [f for f in self.content["features"] if f not in features]

    def change(self, features, function):
        for each in features:
            each["geometry"] = mapping(function(shape(each["geometry"])))

    def read(self):
        self.path.write_text(json.dumps(self.content))
        return imported(self.path)
