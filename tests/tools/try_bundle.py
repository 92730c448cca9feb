"""Runs the bundle in dist/ without a screen: it solves, playtests, hosts and exports a game."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from model.core.version import VERSION
from tests.support.paths import BUNDLED_PROGRAM
from tests.tools.cross_play import play_across


def files_of(folder):
    return {(path, path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def main(folder):
    def run(*arguments, program=BUNDLED_PROGRAM, **variables):
        command, env = [program, *arguments], os.environ | variables
        return subprocess.check_output(command, cwd=folder, env=env, encoding="utf-8", timeout=600)

    os.environ["GRIDWRIGHT_HOME"] = str(folder / "home")
    bundle = BUNDLED_PROGRAM.parents[1 if sys.platform == "darwin" else 0]
    as_built = files_of(bundle)
    assert run("--version").strip() == f"gridwright {VERSION}"
    track = json.loads(run("levels", "--json"))[0]["path"]
    assert "data loaded" in run("solve", track, NUMBA_DEBUG_CACHE="1"), "the solver was compiled"
    assert json.loads(run("playtest", track, "--games", "8", "--json"))["games"] == 8
    print(play_across([BUNDLED_PROGRAM], [BUNDLED_PROGRAM], "duel"))
    run("export", track, "-o", "track.png")
    run("export", track, "--as-game", "--title", "Cup", "-o", "game")
    name = {"win32": "Cup.exe", "darwin": "Cup.app/Contents/MacOS/gridwright"}.get(
        sys.platform, "Cup"
    )
    assert json.loads(run("solve", track, "--json", program=folder / "game" / name))["turns"]
    if sys.platform == "darwin":
        subprocess.run(["codesign", "--verify", "--deep", folder / "game" / "Cup.app"], check=True)
    assert files_of(bundle) == as_built, "the bundle has written into itself"
    print(f"{BUNDLED_PROGRAM} works")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
