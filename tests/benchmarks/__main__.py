"""Runs the named benchmarks, or all, each in a process of its own with empty settings."""

import os
import platform
import subprocess
import sys
import tempfile

NAMES = [
    "par",
    "large_par",
    "patches",
    "circuits",
    "drag",
    "f5",
    "launch",
    "hex_paint",
    "hex_sight",
    "hex_bots",
    "hex_large",
    "park_crowd",
    "park_frames",
    "park_zoo",
    "park_limits",
    "park_speed",
    "park_long",
    "corydoras",
    "puzzle_par",
    "gilthead",
    "animation",
    "lab",
    "lab_speed",
    "live_verdict",
    "balance",
    "generate",
    "paper",
    "web",
    "web_rules",
    "network",
    "kills",
    "limits",
    "bundle",
]


def main():
    names = sys.argv[1:] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"there is no benchmark {min(unknown)!r}; choose from {', '.join(NAMES)}")
    env = dict(os.environ)
    if sys.platform == "linux" and not (env.get("DISPLAY") or env.get("WAYLAND_DISPLAY")):
        env.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = env.get("QT_QPA_PLATFORM", "a screen")
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, {screen}",
        flush=True,
    )
    statuses = []
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
            statuses.append(subprocess.call(command, env=env | {"GRIDWRIGHT_HOME": home}))
    return int(any(statuses))


sys.exit(main())
