import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from shapely.geometry import shape

from model.files.levels import load_level, save_level
from model.games.racetrack.course import course_of
from model.games.racetrack.level import RacetrackLevel
from tests.support.processes import run_in_process
from tests.support.racetrack_levels import box, csv_text, egg_shaped_rows, lane, ring
from tests.support.systems import not_on_windows, only_on_linux


def test_levels_lists_files_that_open(run):
    status, rows, _ = run("levels", "--json")
    assert (status, rows[0]["game"], rows[0]["title"]) == (0, "racetrack", "First Oval")
    assert len(rows) >= 6
    assert all(run("check", row["path"])[0] == 0 for row in rows[:2])


def test_check_fails_for_errors_only(run, tmp_path):
    assert run("check", "ring.gwlevel", "--json") == (0, {"game": "racetrack", "problems": []}, "")
    save_level(lane(starts=((3, 4), (0, 0))), tmp_path / "warned.gwlevel")
    status, out, err = run("check", "warned.gwlevel")
    assert (status, err) == (0, "") and out.startswith("warning at (0, 0): ")
    save_level(ring(start_line=None), tmp_path / "bad.gwlevel")
    status, out, err = run("check", "bad.gwlevel", "--json")
    assert (status, err) == (1, "gridwright: bad.gwlevel: There is no start line.\n")
    assert out["problems"][0]["severity"] == "error"


def test_solve_gives_the_path_from_the_start_or_null(run, tmp_path):
    status, out, _ = run("solve", "ring.gwlevel", "--json")
    assert (status, len(out["path"]), out["path"][0][0]) == (0, out["turns"] + 1, 20)
    assert run("solve", "ring.gwlevel")[1].startswith(f"par {out['turns']}\n")
    for level in (lane(shapes=(box(2, 2, 8, 8), box(9, 2, 28, 8))), RacetrackLevel()):
        save_level(level, tmp_path / "no.gwlevel")
        status, out, _ = run("solve", "no.gwlevel", "--json")
        assert (status, out["turns"], out["path"]) == (0, None, [])


def test_import_writes_a_level_and_says_what_is_left_to_do(run, tmp_path):
    (tmp_path / "egg.csv").write_text(csv_text(egg_shaped_rows()))
    assert run("import", "egg.csv", "-o", "a.gwlevel", "--size", "90x60", "--width", "4")[:2] == (
        0,
        "wrote a.gwlevel\n",
    )
    assert (load_level(tmp_path / "a.gwlevel").width, run("check", "a.gwlevel")[0]) == (90, 0)
    status, out, _ = run("import", "egg.csv", "-o", "b.gwlevel", "--size", "40x40", "--width", "25")
    assert status == 0 and "Left to do" in out and "no closed loop" in out
    assert run("import", "egg.csv", "-o", "b.png")[0] == 1
    assert run("export", "b.gwlevel", "-o", "b.png")[0] == 0


def test_geojson_is_the_geometry_of_the_rules(run, tmp_path):
    assert run("export", "ring.gwlevel", "-o", "ring.geojson")[0] == 0
    features = json.loads((tmp_path / "ring.geojson").read_text())["features"]
    assert [f["properties"]["role"] for f in features] == ["track", "starts", *["gate"] * 4]
    assert shape(features[0]["geometry"]).equals_exact(course_of(ring()).surface.area, 0)
    assert features[1]["geometry"]["coordinates"] == [[20, y] for y in range(4, 11)]
    assert [f["properties"]["forward"] for f in features[2:]] == [[1, 0], [0, 1], [-1, 0], [0, -1]]
    save_level(lane(), tmp_path / "lane.gwlevel")
    run("export", "lane.gwlevel", "-o", "lane.geojson")
    finish = json.loads((tmp_path / "lane.geojson").read_text())["features"][2]
    assert (finish["properties"], finish["geometry"]["coordinates"]) == (
        {"role": "finish"},
        [[13, 4], [13, 5]],
    )


def test_pictures_show_the_track_and_need_no_screen(tmp_path):
    title = 'A <b>&amp; "B"\x01'
    save_level(ring(title=title), tmp_path / "ring.gwlevel")
    for name in ("ring.png", "ring.svg"):
        done = run_in_process("export", tmp_path / "ring.gwlevel", "-o", tmp_path / name)
        assert (done.returncode, done.stderr) == (0, "")
        image = QImage(str(tmp_path / name))
        road, grass = (
            image.pixelColor(
                int((x + 1.5) * image.width() / 43), int((y + 1.5) * image.height() / 33)
            )
            for x, y in ((7.5, 7.5), (20.5, 15.5))
        )
        assert road.red() > 245 > grass.green() > grass.blue() + 20
    svg = ElementTree.parse(tmp_path / "ring.svg")
    assert svg.find("{*}title").text == title.replace("\x01", " ")
    assert not svg.findall(".//{*}image")
    assert "non-scaling-stroke" not in (tmp_path / "ring.svg").read_text()  # librsvg ignores it


def test_playtest_is_the_same_for_any_number_of_jobs_and_its_records_replay(run, tmp_path):
    arguments = ("playtest", "ring.gwlevel", "--games", "6", "--seed", "4", "--json")
    status, out, _ = run(*arguments, "--records", "games")
    assert (status, out["games"], [seat["bot"] for seat in out["seats"]]) == (0, 6, ["casual"] * 2)
    other = json.loads(run_in_process(*arguments, "--jobs", "2", cwd=tmp_path).stdout)
    assert other | {"timings": 0} == out | {"timings": 0}
    assert run(*arguments, "--seed", "5")[1]["metrics"] != out["metrics"]
    outcomes = [
        run("replay", str(path), "--json")[1]["outcome"] for path in (tmp_path / "games").iterdir()
    ]
    assert len(outcomes) == 6
    assert out["seats"][0]["wins"] == sum(outcome["winners"] == [0] for outcome in outcomes)
    assert out["seats"][1]["mean_score"] == sum(outcome["scores"][1] for outcome in outcomes) / 6


def test_playtest_takes_bots_and_options_and_a_shared_win_is_no_win(run, no_workers, tmp_path):
    one, two = (
        run(
            "playtest",
            "ring.gwlevel",
            "--games",
            "1",
            "--bots",
            "strong",
            "--set",
            f"laps={n}",
            "--json",
        )[1]
        for n in (1, 2)
    )
    assert two["seats"][0]["mean_score"] > 1.7 * one["seats"][0]["mean_score"]
    save_level(lane(finishes=((4, 4), (4, 5))), tmp_path / "tie.gwlevel")
    out = run("playtest", "tie.gwlevel", "--games", "3", "--bots", "strong,strong", "--json")[1]
    assert ([seat["wins"] for seat in out["seats"]], out["metrics"]["draws"]) == ([0, 0], 3)


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("check gone.gwlevel", "gone.gwlevel: No such file"),
        ("gone.gwlevel", "gone.gwlevel: No such file"),
        ("play junk.gwlevel", "junk.gwlevel: it is not valid JSON"),
        ("solve junk.gwlevel", "junk.gwlevel: it is not valid JSON"),
        ("solve junk.csv", "junk.csv: it is not a level yet"),
        ("replay ring.gwlevel", "ring.gwlevel: it is not a match"),
        ("import junk.csv -o ring.gwlevel", "junk.csv: it has no rows"),
        ("import ring.gwlevel -o x.gwlevel", "ring.gwlevel: this kind of file cannot be imported"),
        (
            "export ring.gwlevel -o x.bmp",
            "x.bmp: its extension must be one of .png, .svg, .pdf",
        ),
        ("export ring.gwlevel -o ring.gwlevel", "ring.gwlevel: it is the input too"),
        ("export ring.gwlevel -o gone/x.png", "x.png: its folder does not exist"),
        ("playtest ring.gwlevel --bots casual,wizard", "ring.gwlevel: there is no bot 'wizard'"),
        ("playtest ring.gwlevel --bots " + ",".join(["casual"] * 9), "1 to 8 seats"),
        ("playtest ring.gwlevel --set laps=0", "laps must be a whole number from 1 to 20"),
        ("playtest ring.gwlevel --set gravity=9", "there is no option 'gravity'"),
        ("playtest ring.gwlevel --set kind=sprint", "ring.gwlevel: the track has no start point"),
        ("playtest ring.gwlevel --records junk.csv", "junk.csv: "),
    ],
)
def test_a_refusal_is_one_line_and_costs_nothing(run, tmp_path, command, told):
    for name in ("junk.gwlevel", "junk.csv"):
        (tmp_path / name).write_text("junk")
    status, out, err = run(*command.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert told in err
    assert load_level(tmp_path / "ring.gwlevel") == ring()


def test_a_refusal_is_json_too_when_json_is_asked_for(run):
    status, out, _ = run("solve", "gone.gwlevel", "--json")
    assert status == 1 and "gone.gwlevel" in out["error"]


@pytest.mark.parametrize(
    "command",
    [
        "chek ring.gwlevel",
        "solve",
        "import a.csv",
        "import a.csv -o b --size big",
        "import a.csv -o b --width nan",
        "playtest ring.gwlevel --games 0",
        "playtest ring.gwlevel --set laps",
        "export ring.gwlevel ring.gwlevel -o x.png",
    ],
)
def test_wrong_usage_is_status_2(run, command):
    status, _, err = run(*command.split())
    assert status == 2 and "usage:" in err


@only_on_linux("a way to be without a screen")
@pytest.mark.parametrize(
    ("arguments", "environment"), [((), {}), (("play",), {"QT_QPA_PLATFORM": "none"})]
)
def test_the_windows_say_so_when_there_is_no_screen(arguments, environment):
    done = run_in_process(*arguments, **environment)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no screen" in done.stderr


@not_on_windows("pseudo-terminals")
def test_long_work_shows_progress_on_a_terminal(tmp_path):
    import pty
    import termios

    save_level(ring(), tmp_path / "ring.gwlevel")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [
        sys.executable,
        "-m",
        "editor",
        "playtest",
        tmp_path / "ring.gwlevel",
        "--games",
        "2000",
    ]
    with subprocess.Popen(command, stderr=theirs, stdout=subprocess.DEVNULL) as process:
        os.close(theirs)
        shown = os.read(ours, 1000).decode(errors="replace")
        process.kill()
    os.close(ours)
    assert "Playing" in shown and "/2000" in shown
