"""Each of our file and message readers as a function of bytes, with sample inputs for fuzzing."""

import io
import json
import tempfile
import zipfile
import zlib
from base64 import b64encode
from contextlib import suppress
from functools import partial
from pathlib import Path

from model.core.errors import Refused
from model.core.seats import as_guest, default_seat
from model.files import level_line, result_line
from model.files.formats import PictureFrame, formats_of
from model.files.import_registry import import_file, require_importer
from model.files.levels import decode_level, encode_level
from model.files.matches import decode_match
from model.files.packs import decode_pack
from model.files.text_line import encode_line
from model.net import messages, reports
from model.net.room import Room
from model.net.room_state import RoomState, SeatSlot
from tests.support.park_exports import river_park
from tests.support.paths import SAMPLES, SAMPLES_2, TRICKY_IMPORTS

_SCRATCH = tempfile.TemporaryDirectory()
_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99" width="9cm" height="9cm">
<defs><circle id="c" cx="9" cy="9" r="5"/></defs>
<use href="#c" x="3"/><style>.a{fill:none}</style>
<g transform="rotate(9) scale(2 1)" class="a"><path stroke="red" d="M9 9h30a9 9 0 0 1 0 30
q-9 9-20 0t-9-9c0-9 5-5 0-9z"/></g>
<polygon points="1,1 5,1 5,5"/><rect width="5" height="9" rx="2"/></svg>"""
_OSM = """<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon=".01"/>
<node id="3" lat=".01" lon="0"/><way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/>
<tag k="highway" v="raceway"/></way><way id="2"><nd ref="1"/><nd ref="3"/></way></osm>"""
_WESNOTH = b"""border_size=1\nusage=map\n
Xu, Xu, Xu, Xu\nXu, 1 Kh, lake Ww^Bw|, Xu\nXu, Mm^Xm, 2 Kh, Xu\nXu, Xu, Xu, Xu\n"""
_RING = [[[0, 0], [60, 0], [60, 40], [0, 40], [0, 0]], [[6, 6], [54, 6], [54, 34], [6, 34], [6, 6]]]


def samples(pattern):
    """Return the bytes of each sample file that matches a glob pattern."""
    paths = (path for folder in (SAMPLES_2, SAMPLES) for path in sorted(folder.glob(pattern)))
    return [path.read_bytes() for path in paths]


def tricky_imports(pattern):
    """Return the bytes of each easily misread import that matches a glob pattern."""
    return [path.read_bytes() for path in sorted(TRICKY_IMPORTS.glob(pattern))]


def _sample_levels():
    return {level.game: level for level in map(decode_level, samples("*.gwlevel"))}


def _read_level(data):
    level = decode_level(data)
    assert decode_level(encode_level(level)) == level


def _read_pack(data):
    """Read a zip. Other data becomes a zip's index, as few changes get past a zip's checksums."""
    if not data.startswith(b"PK"):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("pack.json", data)
            archive.writestr("a", b'{"format": 1, "game": "gilthead"}')
        data = buffer.getvalue()
    pack = decode_pack(data)
    _read_level(encode_level(pack.level_with_credit(0)))


def _read_line(data):
    """Read a level's line of text or a picture's chunk. JSON is first wrapped into a line."""
    if data.startswith(b"{"):
        packed = b64encode(zlib.compress(data)).rstrip(b"=")
        data = b"gw1.%d.%s" % (len(packed), packed)
    level_line.from_line(level_line.line_from_png(data) or data.decode(errors="replace"))


def _read_result(data):
    """Verify a result's message. JSON is first wrapped into a line."""
    text = encode_line("gwr", data) if data.startswith(b"{") else data.decode(errors="replace")
    level = decode_level(samples("championship/proved.gwlevel")[0])
    result_line.from_line(text).replay(level)


def _sample_results():
    (message,) = samples("championship/result.txt")
    return [message, next(result_line.result_lines(message.decode())).unpack()]


def _import_reader(*suffixes):
    """Return a reader that imports data as a file with the first suffix, or if JSON the second."""

    def read(data):
        path = Path(_SCRATCH.name, "f" + suffixes[len(suffixes) > 1 and data.startswith(b"{")])
        path.write_bytes(data)
        _read_level(encode_level(import_file(path, require_importer(path).options()).level))

    return read


def _started_room(game):
    room = Room(_sample_levels()[game], RoomState([SeatSlot(), SeatSlot()]))
    for ticket in "ab":
        room.enter(ticket, as_guest(default_seat(0)), False)
    room.start(1)
    return room


_ROOMS = []


def _rooms():
    _ROOMS[:] = _ROOMS or map(_started_room, ("racetrack", "duel", "corydoras"))
    return _ROOMS


def _read_message(data):
    """Read the data as a guest's message and as a host's, and act on it in each game's room."""
    for room, kind in (
        (r, k) for r in _rooms() for k in (messages.GuestMessage, messages.HostMessage)
    ):
        with suppress(Refused):
            match message := messages.read_message(data, kind, first=True):
                case messages.Act():
                    if due := room.check_act("a", message):
                        room.game.apply(room.match.state, *due)
                case messages.Hello(guest=guest):
                    room.enter("c", guest, message.watching)
                    messages.encode_frame(reports.lobby_for(room, "c"))
                    room.unsent_chat.clear()
                case messages.SendChat(text):
                    room.add_chat_line("a", text)
                    messages.encode_frame(room.unsent_chat.pop())
                case messages.Resign(number):
                    room.seat_in_match("a", number)
                case messages.Turn():
                    view = messages.decode_json(message.view, room.network.view_type)
                    if room.network.validate_view(view, room.level, 2) and view.seat == 0:
                        len(room.game.legal_actions(view))


def _sample_messages():
    found = [messages.Hello(1, "s", "0" * 32, as_guest(default_seat(0)), False, (1, 2))]
    for room in _rooms():
        action = room.game.bots["casual"](1).choose(room.match.view(0))
        found += [messages.Act(1, 1, 0, messages.raw_json(action))]
        found += reports.turns_for(room, "a", 0, 9)
    found += [messages.SendChat("hi"), messages.Resign(1), messages.AidUsed(1, "hint")]
    found += [reports.lobby_for(room, "a"), reports.evening_for(room, "a")]
    return [messages.encode_frame(each)[4:] for each in found]


def _sample_exports(game, *suffixes):
    level = _sample_levels()[game]
    return [formats_of(level.game).exporters[suffix](level) for suffix in suffixes]


def _sample_park_maps():
    frame = PictureFrame((-2, -2), (64, 44), 20)
    exporters = formats_of("park").exporters_over_picture.values()
    return [export(river_park(), "ground.png", frame) for export in exporters]


def _sample_park_geojson():
    whole = formats_of("park").exporters[".geojson"](river_park())
    return [whole, json.dumps(json.loads(whole) | {"gridwright": None}).encode()]


def _sample_geojson():
    shapes = {"Polygon": _RING, "LineString": [[x / 9999, y / 9999] for x, y in _RING[0]]}
    others = [
        json.dumps({"type": kind, "coordinates": each}).encode() for kind, each in shapes.items()
    ]
    return [*others, *_sample_exports("racetrack", ".geojson"), *tricky_imports("*.geojson")]


# By name: the reader, and a function that returns its sample inputs.
READERS = {
    "level": (_read_level, partial(samples, "*.gwlevel")),
    "match": (decode_match, partial(samples, "*.gwmatch")),
    "pack": (
        _read_pack,
        lambda: [*samples("*.gwpack"), b'{"format":1,"levels":[{"file":"a","par":3}]}'],
    ),
    "line": (_read_line, lambda: [*samples("lines.txt")[0].split(), *samples("gilthead.gwlevel")]),
    "result": (_read_result, _sample_results),
    "csv": (
        _import_reader(".csv"),
        lambda: [
            b"x,y,width\n0,0,5\n90,0,5\n90,60,6\n0,60,5\n",
            b'Lap\n"0,5";0\n9;1\n9;7,5\n1;9\n',
            *tricky_imports("*.csv"),
            *tricky_imports("xyz*"),
        ],
    ),
    "svg": (_import_reader(".svg"), lambda: [_SVG.encode(), *tricky_imports("*.svg")]),
    "geojson": (_import_reader(".geojson"), _sample_geojson),
    "ascii": (
        _import_reader(".track"),
        lambda: [
            b"5\n3\nXXXGG\nS    \nS  XX\n",
            b"a 1\n---\n@s.f@\n",
            *tricky_imports("ascii-[aw]*"),
        ],
    ),
    "gps": (_import_reader(".gpx"), lambda: [*tricky_imports("lap.*"), _OSM.encode()]),
    "tiled": (
        _import_reader(".tmx", ".tmj"),
        lambda: [*_sample_exports("duel", ".tmx", ".tmj"), *tricky_imports("*.tmx")],
    ),
    "park-geojson": (_import_reader(".geojson"), _sample_park_geojson),
    "park-tiled": (_import_reader(".tmx", ".tmj"), _sample_park_maps),
    "wesnoth": (_import_reader(".map"), lambda: [*tricky_imports("*.map"), _WESNOTH]),
    "message": (_read_message, _sample_messages),
}
