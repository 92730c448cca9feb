"""The wheel holds all that the program needs, wherever it is run from."""

import json
import os
import platform
import re
import runpy
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from model.core.file_format import NEWEST_FORMAT
from model.core.version import VERSION
from tests.support.paths import ROOT


def test_the_wheel_runs_from_another_folder_with_its_levels_and_art(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        packed = set(wheel.namelist())
    art = [path for path in (ROOT / "resources").rglob("*.*") if path.suffix != ".pyc"]
    assert {path.relative_to(ROOT).as_posix() for path in art} <= packed
    assert not any("node_modules" in name for name in packed)
    assert {name.split("/")[0] for name in packed if "dist-info" not in name} == {
        "editor",
        "play",
        "model",
        "resources",
    }

    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(
            [sys.executable, "-m", "editor", *arguments], cwd=tmp_path, env=env
        )

    paths = [each["path"] for each in json.loads(run("levels", "--json"))]
    first, hex_map = paths[0], next(path for path in paths if Path(path).parent.name == "duel")
    assert Path(first).is_relative_to(site)
    run("export", first, "-o", "first.png")
    assert (tmp_path / "first.png").read_bytes().startswith(b"\x89PNG")
    run("export", hex_map, "-o", "map.html")  # a track would have the solver compiled anew
    assert 100_000 < (tmp_path / "map.html").stat().st_size < 200_000


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = "".join(
        path.read_text() for path in (ROOT / "packaging").glob("requirements*.txt")
    ).splitlines()
    pins = dict(line.split(" ;")[0].split("==") for line in lines if line[0] not in "#-")
    for wanted in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        assert pins[wanted.name.lower()] in wanted.specifier


def test_the_versions_first_number_is_the_newest_file_format():
    assert re.fullmatch(rf"{NEWEST_FORMAT}\.\d+\.\d+", VERSION)


@pytest.mark.parametrize(
    ("version", "machine", "reason"),
    [("13.6.1", "arm64", "this is macOS 13.6.1"), ("15.2", "x86_64", "this Python is for Intel")],
)
def test_bootstrap_turns_away_a_mac_without_wheels_before_it_installs(
    monkeypatch, version, machine, reason
):
    bootstrap = runpy.run_path(ROOT / "packaging" / "bootstrap.py")
    assert bootstrap["unsupported_mac"]("14.0", "arm64") == ""
    monkeypatch.setattr(platform, "mac_ver", lambda: (version, ("", "", ""), machine))
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(sys, "argv", ["bootstrap.py", "run"])
    monkeypatch.setitem(bootstrap["main"].__globals__, "subprocess", None)
    with pytest.raises(SystemExit, match=f"needs macOS 14 or later on Apple silicon, and {reason}"):
        bootstrap["main"]()
