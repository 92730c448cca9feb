"""Runs the exported page's rules and bots under Node, through tests/play/web/driver.ts."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import msgspec

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from play.web.page_data import level_data
from tests.support.paths import ROOT
from tests.support.systems import lacks

WEB = ROOT / "play" / "web"
NO_NODE = lacks("Node.js or `npm ci` in play/web, so the browser's rules were not checked")


def has_node():
    return bool(shutil.which("node")) and (WEB / "node_modules" / "esbuild").exists()


@cache
def _driver():
    """Bundle the driver. The folder is returned too, since it lasts only as long as its object."""
    folder = tempfile.TemporaryDirectory()
    source, script = ROOT / "tests" / "play" / "web" / "driver.ts", Path(folder.name, "driver.cjs")
    options = {"entryPoints": [str(source)], "outfile": str(script), "bundle": True}
    build = f"require('esbuild').buildSync({json.dumps(options | {'platform': 'node'})})"
    subprocess.run(["node", "-e", build], cwd=WEB, check=True)
    return script, folder


@cache
def data_of(level):
    return level_data(level, game_of(level).analyse(level))


def ask_node(command, levels, jobs):
    """Return the driver's answer to each job. A job names a level by its index."""
    request = {"command": command, "levels": list(map(data_of, levels)), "jobs": jobs}
    done = subprocess.run(
        ["node", _driver()[0]], input=msgspec.json.encode(request), capture_output=True
    )
    assert not done.returncode, done.stderr.decode()
    return msgspec.json.decode(done.stdout)


def played_by_page_bots(levels, bots, seeds, forgets=False):
    """Let the page's bots play each level with each seed. Python replays and judges each log."""
    seats = [default_seat(number, bot) for number, bot in enumerate(bots)]
    jobs = [
        {"level": number, "seats": seats, "seed": seed, "forgets": forgets}
        for number in range(len(levels))
        for seed in seeds
    ]
    matches = []
    for job, answer in zip(jobs, ask_node("playBots", levels, jobs), strict=True):
        level = levels[job["level"]]
        matches.append(match := Match(game_of(level), level, seats, job["seed"]))
        for seat, action in answer["log"]:
            match.act(seat, action)
    return matches
