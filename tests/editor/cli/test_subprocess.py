"""Each command in a process of its own, also when its surroundings fail it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from editor.exchange.exports import export_formats
from model.core.registry import GAMES, game_named
from model.files.formats import formats_of
from model.files.levels import load_level, save_level
from tests.support.paths import SAMPLES
from tests.support.processes import finish_command, run_in_fork, run_in_process, start_command
from tests.support.racetrack_levels import ring
from tests.support.systems import not_on_windows, only_on_linux

TRACK, PARK = SAMPLES / "racetrack.gwlevel", SAMPLES / "park.gwlevel"
EXPORTS = [
    (game, suffix)
    for game in GAMES
    for suffix in (".gwlevel", *export_formats(game_named(game).level_type()))
]


def succeeds(*arguments):
    done = run_in_fork(*arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(("game", "suffix"), EXPORTS)
def test_every_export_of_every_game(tmp_path, game, suffix):
    path = tmp_path / f"out{suffix}"
    result = succeeds("export", SAMPLES / f"{game}.gwlevel", "-o", path)
    assert result.pop("path") == str(path)
    assert set(result) == ({"pages", "warnings"} if suffix == ".pdf" else set())
    assert path.stat().st_size > 40
    if any(suffix in importer.suffixes for importer in formats_of(game).importers) and (
        suffix in formats_of(game).exporters
    ):
        assert succeeds("import", path, "-o", tmp_path / "back.gwlevel")["game"] == game


@pytest.mark.parametrize("game", GAMES)
def test_check_playtest_and_replay_of_every_game(tmp_path, game):
    level = SAMPLES / f"{game}.gwlevel"
    assert succeeds("check", level)["game"] == game
    outputs = ("--csv", tmp_path / "a.csv", "--report", tmp_path / "a.html", "--records", tmp_path)
    assert succeeds("playtest", level, "--games", 2, *outputs)["games"] == 2
    assert "data:image/png" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert succeeds("replay", tmp_path / "game-00002.gwmatch")["outcome"]


@pytest.mark.parametrize("game", [name for name in GAMES if game_named(name).network])
def test_host_and_join_of_every_game_that_can_be_hosted(game):
    level = SAMPLES / f"{game}.gwlevel"
    bots = ",".join(["casual"] * (game_named(game).default_seat_count(load_level(level)) - 1))
    host = start_command("host", level, "--bots", bots)
    try:
        assert succeeds("join", host.stdout.readline().strip(), "--bot", "casual")["outcome"]
    except BaseException:
        host.kill()
        raise
    finally:
        status = finish_command(host).returncode
    assert status == 0


QUIT_ONCE_SHOWN = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
def shown():
    print([w.grab().width() > 0 for w in QApplication.topLevelWidgets() if w.isVisible()])
    QApplication.exit()
run = QApplication.exec
QApplication.exec = lambda *app: (QTimer.singleShot(100, shown), run())
"""


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", ["editor", "play"])
def test_both_windows_open_every_game(command, game):
    arguments = ["play", SAMPLES / f"{game}.gwmatch"]
    if command == "editor":
        arguments = [SAMPLES / f"{game}.gwlevel"]
    done = run_in_fork(*arguments, before=QUIT_ONCE_SHOWN, QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 0 and "True" in done.stdout
    assert "Traceback" not in done.stderr and "gridwright:" not in done.stderr


def test_the_commands_that_belong_to_no_game_or_to_one(tmp_path):
    assert {row["game"] for row in succeeds("levels")} == set(GAMES)
    assert "$schema" in succeeds("schema")
    assert succeeds("solve", TRACK)["turns"] > 0
    succeeds("export", SAMPLES / "duel.gwlevel", "--player", 1, "-o", tmp_path / "seat.png")


@only_on_linux("/dev/full")
@pytest.mark.parametrize(
    "arguments",
    [("check", PARK), ("check", PARK, "--json"), ("--version",), ("solve", "-h"), ("host", TRACK)],
    ids=["check", "json", "version", "help", "host"],
)
def test_a_full_standard_output_is_told_in_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        done = run_in_process(*arguments, stdout=full)
    told = "gridwright: standard output: No space left on device\n"
    assert (done.returncode, done.stderr) == (1, told)


@pytest.mark.parametrize("module", ["argparse", "msgspec", "numpy", "shapely.lib", "numba"])
def test_ctrl_c_while_a_library_loads_is_quiet(module):
    interrupt = (
        "import signal, sys\n"
        "sys.addaudithook(lambda event, about: event == 'import' and "
        f"about[0] == {module!r} and signal.raise_signal(signal.SIGINT))"
    )
    done = run_in_process("playtest", TRACK, before=interrupt)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@only_on_linux("/proc")
def test_ctrl_c_while_the_workers_load_is_quiet():
    process = start_command("playtest", PARK, "--games", 9999, "--jobs", 2)

    def a_worker_is_loading():
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        return any(
            "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
            and "_socket" in Path(f"/proc/{pid}/maps").read_text()
            for pid in children
        )

    deadline = time.monotonic() + 30
    while not a_worker_is_loading() and time.monotonic() < deadline:
        time.sleep(0.002)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    done = finish_command(process)
    assert (done.returncode, done.stderr) == (130, "")


@not_on_windows("a limit on the size of files")
def test_a_full_cache_folder_does_not_stop_the_solver(tmp_path):
    no_room = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))"
    done = run_in_process(
        "solve", TRACK, before=no_room, NUMBA_CACHE_DIR=str(tmp_path), PYTHONDONTWRITEBYTECODE="1"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        f"par {game_named('racetrack').solver.solve(load_level(TRACK)).turns}\n"
    )


def test_piped_output_is_utf_8(tmp_path):
    save_level(ring(), tmp_path / "трасса.gwlevel")
    command = [sys.executable, "-m", "editor", "export", "трасса.gwlevel", "-o", "東京.gwlevel"]
    assert "東京" in subprocess.check_output(command, cwd=tmp_path).decode("utf-8")
    refusal = subprocess.run([*command[:3], "check", "ünd—東.gwlevel"], capture_output=True).stderr
    assert refusal.decode("utf-8").startswith("gridwright: ünd—東.gwlevel: No such file")


def test_a_program_without_a_terminal_says_in_a_box_why_it_cannot_open_a_file():
    no_streams = """
import sys
from PySide6.QtWidgets import QMessageBox
output, sys.stdout, sys.stderr = sys.stdout, None, None
QMessageBox.exec = lambda box: print(box.text(), file=output, flush=True)
"""
    done = run_in_fork("gone.gwlevel", before=no_streams, QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, done.stdout) == (1, "gone.gwlevel: No such file or directory\n")
