"""Plays each network game on loopback between two Gridwrights, with each as the host in turn.

    python -m tests.tools.cross_play "gridwright" "wine dist/gridwright/gridwright.exe"

Each argument is a command. They may be of different systems, or of different releases.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from model.files.matches import load_match
from model.files.shipped import shipped_levels

GAMES = ("racetrack", "duel", "corydoras")


def play_across(hosting, joining, game):
    """Play a game's first level, and return the scores. Both ends must agree on them."""
    level = next(path for path in shipped_levels() if path.parent.name == game)
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "played.gwmatch")
        options = "--bind", "127.0.0.1", "--seats", "2", "--bots", "casual", "--record", record
        with subprocess.Popen([*hosting, "host", level, *options], stdout=subprocess.PIPE) as host:
            try:
                invitation = host.stdout.readline().decode().strip()
                assert invitation.startswith("gridwright://127.0.0.1:"), invitation
                join = [*joining, "join", invitation, "--bot", "strong", "--json"]
                told = json.loads(subprocess.check_output(join, timeout=300))
                assert host.wait(60) == 0
            finally:
                host.kill()
        match = load_match(record)
    assert tuple(told["outcome"]["scores"]) == match.outcome.scores
    return f"{game}: {len(match.log)} actions, scores {match.outcome.scores}"


if __name__ == "__main__":
    first, second = sys.argv[1:]
    for hosting, joining in ((first, second), (second, first)):
        for game in GAMES:
            result = play_across(shlex.split(hosting), shlex.split(joining), game)
            print(f"{hosting} hosts, {joining} joins. {result}", flush=True)
