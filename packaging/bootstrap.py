"""From a fresh clone to a running program, with nothing but Python 3.11 or later.

    python3 packaging/bootstrap.py run [ARGS]     gridwright ARGS
    python3 packaging/bootstrap.py test [ARGS]    lint, types, layers, tests; or pytest ARGS
    python3 packaging/bootstrap.py bench [NAMES]  every benchmark beside its target
    python3 packaging/bootstrap.py bundle         a download that needs no Python, into dist/
    python3 packaging/bootstrap.py system         only the system's packages, on Debian and Ubuntu

All that this script says itself goes to standard error, so `run … --json` stays pure JSON.
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

QT_LIBRARIES = [
    *("libegl1", "libgl1", "libdbus-1-3", "libfontconfig1", "libglib2.0-0", "libxkbcommon0"),
    "libgssapi-krb5-2",
]
X11_LIBRARIES = [
    *("libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-image0", "libxcb-shape0"),
    *("libxcb-render-util0", "libxcb-xkb1", "libxkbcommon-x11-0"),
]
FONT = "fonts-dejavu-core"
WEB = ROOT / "play" / "web"
# The tests of exported pages need these. By Debian package: the commands that make it needless.
WEB_TOOLS = {"npm": ("npm",), "chromium": ("chromium", "google-chrome", "chrome")}


def log(text: str) -> None:
    print(f"bootstrap: {text}", file=sys.stderr, flush=True)


def try_command(*command: str | Path, folder: Path = ROOT) -> bool:
    """Run a command with its output on standard error, and return whether it succeeded."""
    return subprocess.call(command, cwd=folder, stdout=sys.stderr) == 0


def unsupported_mac(macos_version: str, machine: str) -> str:
    """Return why the pinned packages have no wheels for this Mac, or "". Elsewhere, pass ""."""
    if not macos_version:
        return ""
    needs = "Gridwright needs macOS 14 or later on Apple silicon"
    if machine != "arm64":
        return f"{needs}, and this Python is for Intel. On Apple silicon, use one for arm64"
    return (
        f"{needs}, and this is macOS {macos_version}"
        if int(macos_version.split(".")[0]) < 14
        else ""
    )


def install_system_packages(*extra: str) -> None:
    """Install what Qt needs, and the `extra` packages, on Debian and Ubuntu.

    A failure is not fatal: most commands work without Qt.
    """
    if sys.platform != "linux" or not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    listing = subprocess.run(
        ["dpkg-query", "--show", "--showformat", "${db:Status-Abbrev} ${Package}\n"],
        capture_output=True,
        text=True,
    ).stdout
    rows = (line.split() for line in listing.splitlines())
    # Newer releases renamed some libraries with the suffix t64.
    installed = {row[1].removesuffix("t64") for row in rows if row[0][1:2] == "i"}
    wanted = [*QT_LIBRARIES, *X11_LIBRARIES, FONT, *extra]
    if not (VENV / "pyvenv.cfg").exists() and sys.base_prefix == "/usr":
        wanted.append(f"python3.{sys.version_info.minor}-venv")
    missing = [name for name in wanted if name not in installed]
    if not missing:
        return

    log(f"these system packages are missing: {' '.join(missing)}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
            log("install them with apt-get if the window does not open or a test is skipped")
            return
        log("install them with sudo apt-get? [y/N]")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return
        apt.insert(0, "sudo")
    try_command(*apt, "update")
    if not try_command(*apt, "install", "--yes", "--no-install-recommends", *missing):
        log("they could not be installed; going on without them")


def install_python_packages(depth: int) -> None:
    """Install the pinned packages into .venv, and compile the solver.

    `depth` is 0 to run, 1 to test and 2 to bundle. Nothing is done if that much is installed
    already, and the pins, the project's metadata and its folder are unchanged.
    """
    lists = [ROOT / "packaging" / f"requirements{end}.txt" for end in ("", "-dev", "-bundle")]
    pins, stamp = lists[depth], VENV / "installed"
    inputs = [os.fsencode(ROOT), *map(Path.read_bytes, [*lists, ROOT / "pyproject.toml"])]
    digest = hashlib.sha256(b"".join(inputs)).hexdigest()
    enough = [f"{each.name} {digest}" for each in lists[depth:]]  # each includes the one before
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in enough:
        return
    usable = (
        PYTHON.exists()
        and subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    )
    if not usable and not try_command(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"bootstrap: {VENV} could not be made")
    log(f"installing {pins.name} into {VENV}; this takes a minute, once")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not (
        try_command(*pip, "-r", pins)
        and try_command(*pip, "--no-deps", "--force-reinstall", "-e", ROOT)
    ):
        sys.exit("bootstrap: the dependencies could not be installed")
    log("compiling the solver")
    # pip compiles the sources of a wheel, but not those of an editable install.
    try_command(PYTHON, "-m", "compileall", "-q", "editor", "play", "model")
    level = min((ROOT / "resources" / "levels" / "racetrack").iterdir())
    subprocess.call([PYTHON, "-m", "editor", "solve", level], cwd=ROOT, stdout=subprocess.DEVNULL)
    stamp.write_text(enough[0])


def missing_web_tools() -> list[str]:
    return [name for name, commands in WEB_TOOLS.items() if not any(map(shutil.which, commands))]


def install_web_packages() -> str | None:
    """Install the pinned tools for the browser's code, and return npm's path if they are there."""
    if not (npm := shutil.which("npm")):
        return None
    stamp = WEB / "node_modules" / "installed"
    digest = hashlib.sha256((WEB / "package-lock.json").read_bytes()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == digest):
        if not try_command(npm, "ci", "--no-audit", "--no-fund", folder=WEB):
            sys.exit("bootstrap: the tools for the browser's code could not be installed")
        stamp.write_text(digest)
    return npm


def run_tests(arguments: list[str], npm: str | None) -> int:
    """Run pytest with these arguments, or else every check and test. Return the exit status."""
    checks: list[list[str | Path]] = [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [SCRIPTS / "lint-imports"],
    ]
    for system in ("linux", "win32", "darwin"):
        cache = f"--cache-dir=.mypy_cache/{system}"
        checks.append([PYTHON, "-m", "mypy", f"--platform={system}", cache])
    if npm:
        checks.append([npm, "--prefix", WEB, "run", "--silent", "check"])
    pytest: list[str | Path] = [PYTHON, "-m", "pytest", "-q"]
    everything = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    # All of them run, even if one fails. The checks take one core each, so they run side by side.
    running = [subprocess.Popen(check, cwd=ROOT) for check in ([] if arguments else checks)]
    failures = [check.wait() for check in running]
    failures.append(subprocess.call([*pytest, *(arguments or everything)], cwd=ROOT))
    if not npm:
        log("skipped, for want of Node.js and npm: the checks and rule tests of the browser's code")
    if "chromium" in missing_web_tools():
        log("skipped, for want of Chromium or Chrome on the path: playing exported pages")
    return int(any(failures))


def main() -> int:
    task, arguments = next(iter(sys.argv[1:]), ""), sys.argv[2:]
    if task not in ("run", "test", "bench", "bundle", "system"):
        print(__doc__, file=sys.stderr)
        return 0 if task in ("-h", "--help") else 2
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the script that says so)
        sys.exit("bootstrap: Gridwright needs Python 3.11 or later")
    if reason := unsupported_mac(platform.mac_ver()[0], platform.machine()):
        sys.exit(f"bootstrap: {reason}")  # pip would try to compile LLVM's bindings, and fail
    extras = {"run": [], "bundle": ["binutils"], "system": ["binutils"]}
    install_system_packages(*extras.get(task, missing_web_tools()))
    if task == "system":
        return 0
    install_python_packages({"run": 0, "bundle": 2}.get(task, 1))
    if task == "bundle":
        return subprocess.call([PYTHON, "-P", ROOT / "packaging" / "bundle.py"], cwd=ROOT)
    if task == "test":
        return run_tests(arguments, install_web_packages())
    if task == "bench":
        install_web_packages()
        return subprocess.call([PYTHON, "-m", "tests.benchmarks", *arguments], cwd=ROOT)
    # -P keeps a folder called `model` or `play` in the current directory from hiding ours.
    command = [str(PYTHON), "-P", "-m", "editor", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
