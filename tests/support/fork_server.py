"""Runs Python code in new processes that need not load the large libraries again.

A server loads those libraries once, and forks for each run. It loads nothing of Gridwright's and
never starts Qt. So the code still imports what it needs, starts Qt itself, and ends as any Python
does. A test of what is loaded, of signals or streams, of the working folder, or of a variable that
Python or those libraries read as they start, needs a fresh process instead.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.paths import ROOT

_LIBRARIES = ("bs4", "msgspec", "numpy", "shapely", "PySide6.QtWidgets", "pyqtgraph")
_TIMEOUT_SECONDS = 200
_globals = {"__name__": "__main__"}  # of the code; they last until Python ends, as a script's do


def run_fresh(code, *arguments, cwd=None, env=None):
    """Run code with `python -c`, and return its `CompletedProcess`."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, timeout=_TIMEOUT_SECONDS
    )


def run_forked(code, *arguments, cwd=None, env=None):
    """Like `run_fresh`, but the large libraries may be loaded already."""
    if sys.platform != "linux":  # elsewhere, a fork is impossible or unsafe
        return run_fresh(code, *arguments, cwd=cwd, env=env)
    arguments, env = list(map(str, arguments)), dict(os.environ if env is None else env)
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        request = [code, arguments, str(cwd or Path.cwd()), env, list(map(str, outputs))]
        print(json.dumps(request), file=_server().stdin, flush=True)
        status = int(_server().stdout.readline())
        return subprocess.CompletedProcess(arguments, status, *map(Path.read_text, outputs))


@cache
def _server():
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    server = subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)
    atexit.register(server.communicate)  # it ends when its input does
    return server


def _serve():
    """Fork for each request and print the child's status. Only a child returns: its request."""
    for name in _LIBRARIES:
        import_module(name)
    import_module("numba").njit(lambda: 0)()  # most of numba loads with its first function
    assert import_module("PySide6.QtCore").QCoreApplication.instance() is None
    gc.freeze()  # or each child would search all of that for garbage
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _run(code, arguments, cwd, env, outputs):
    for number, path in enumerate([os.devnull, *outputs]):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["-c", *arguments]
    signal.alarm(_TIMEOUT_SECONDS)
    exec(code, _globals)


if __name__ == "__main__":
    _run(*_serve())
