"""Measures network play on loopback: an action's latency, and matches through cuts and crashes."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer

from model.core.seats import as_guest, default_seat
from model.files.disk import write_atomically
from model.files.levels import save_level
from model.files.matches import load_match
from model.net.invitation import parse_invitation
from play.net.bot_client import BotClient
from play.net.client import Client
from tests.benchmarks.common import report
from tests.support.packs import one_level_per_game

app, rng = QCoreApplication([]), random.Random(1)
track, hex_map, _, corydoras_level, _ = one_level_per_game()


def start_host(level, folder, seats):
    """Start `gridwright host`, and return its process and its invitation."""
    save_level(level, folder / "l.gwlevel")
    command = [sys.executable, "-m", "editor", "host", folder / "l.gwlevel", "--seats", str(seats)]
    process = subprocess.Popen(
        [*command, "--record", folder / "m.gwmatch"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    return process, parse_invitation(process.stdout.readline().decode())


class RecordingClient(Client):
    """A guest played by a bot, which records its actions and when each step was sent and came."""

    def __init__(self, invitation):
        super().__init__(invitation, as_guest(default_seat(0)))
        self.intended_actions, self.sent_at, self.received_at = [], {}, {}
        self.turn_received.connect(
            lambda turn, _: self.received_at.setdefault(turn.step, time.perf_counter())
        )
        BotClient(self, "casual")

    def act(self, action):
        if self.can_act:
            self.intended_actions.append(action)
            self.sent_at[self.turn.step + 1] = time.perf_counter()
            super().act(action)


def run_until_over(guests, meanwhile=lambda: None, seconds=90):
    """Run the event loop until the match ends or time is up, calling `meanwhile` every 10 ms."""

    def poll():
        if (
            all(g.has_ended or (g.turn and g.turn.outcome) for g in guests)
            or time.monotonic() > until
        ):
            loop.quit()
        else:
            meanwhile()

    loop, until = QEventLoop(), time.monotonic() + seconds
    timer = QTimer(interval=10, timeout=poll)
    timer.start()
    loop.exec()
    timer.stop()
    for guest in guests:
        guest.leave()
        guest.deleteLater()


def measure_latency(folder):
    process, invitation = start_host(track, folder, 8)
    guests = [RecordingClient(invitation) for _ in range(8)]
    for guest in guests:  # one at a time, as eight computers would not hold each other up
        guest.act = lambda action, act=guest.act: QTimer.singleShot(30, lambda: act(action))
    run_until_over(guests)
    process.wait(30)
    sent = {step: at for guest in guests for step, at in guest.sent_at.items()}
    times = [
        1000 * (max(guest.received_at[step] for guest in guests) - at) for step, at in sent.items()
    ]
    data, syncs = (folder / "m.gwmatch").read_bytes(), []
    for _ in range(50):
        start = time.perf_counter()
        write_atomically(folder / "sync", data)
        syncs.append(1000 * (time.perf_counter() - start))
    worst, sync = np.percentile(times, 95), np.median(syncs)
    result = f"95% of {len(times)} within {worst:.1f} ms; a sync takes {sync:.1f}"
    report("an action reaches all of 8 guests", result, "20 ms and the sync", worst <= 20 + sync)


def survives_cuts_and_kill(level, folder, counts):
    """Play a match while connections are cut at random and the host is killed once.

    Return whether it finished with each action recorded once. `counts` adds up cuts and kills.
    """
    process, invitation = start_host(level, folder, 2)
    guests, kill_at = [RecordingClient(invitation) for _ in range(2)], rng.randrange(1, 9)

    def meanwhile():
        nonlocal process, kill_at
        guest = rng.choice(guests)
        if guest.turn and guest.turn.step >= kill_at and not guest.turn.outcome:
            process.kill()
            process.wait()
            (process, again), kill_at = start_host(level, folder, 2), 10**9
            assert again == invitation
            counts["kills"] += 1
        elif guest.connection and guest.turn and not guest.turn.outcome and rng.random() < 0.06:
            guest.connection.socket.abort()
            counts["cuts"] += 1

    run_until_over(guests, meanwhile)
    process.kill()
    process.wait()
    match = load_match(folder / "m.gwmatch")  # which replays it
    return bool(match.outcome) and all(
        g.turn.outcome == match.outcome
        and g.intended_actions == [action for seat, action in match.log if seat == g.lobby.yours]
        for g in guests
    )


with tempfile.TemporaryDirectory(dir=os.environ["GRIDWRIGHT_HOME"]) as root:
    measure_latency(Path(root))
    levels, counts, whole = (
        [track, replace(hex_map, round_limit=30), corydoras_level],
        {"kills": 0, "cuts": 0},
        0,
    )
    for number in range(100):
        (folder := Path(root, str(number))).mkdir()
        whole += survives_cuts_and_kill(levels[number % 3], folder, counts)
result = f"{whole} finished with each action once, and replay; {json.dumps(counts)}"
report("100 matches with cut lines and a killed host", result, "all", whole == 100)
