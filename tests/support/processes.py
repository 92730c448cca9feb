"""Runs `gridwright` commands in processes of their own, where no test has started Qt for them."""

import os
import signal
import subprocess
import sys

from tests.support.fork_server import run_forked

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def start_command(*arguments, cwd=None, stdout=subprocess.PIPE, before="", **environment):
    """Start a command with no screen, and return its process. `before` is Python to run first."""
    program = ["-c", _script(before)] if before else ["-m", "editor"]
    return subprocess.Popen(
        [sys.executable, *program, *map(str, arguments)],
        cwd=cwd,
        env=_without_screen() | environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=_restore_ctrl_c if os.name == "posix" else None,
    )


def _script(before):
    return f"{before}\nimport runpy\nrunpy.run_module('editor', run_name='__main__')"


def _without_screen():
    return {name: value for name, value in os.environ.items() if name not in _SCREEN_VARIABLES}


def _restore_ctrl_c():
    """Undo a shell's ignoring of Ctrl+C in background jobs, which the child would inherit."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def finish_command(process):
    """Wait up to two minutes for a process, and return its `CompletedProcess`."""
    with process:
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run_in_process(*arguments, **options):
    """Run a command to its end, and return its `CompletedProcess`."""
    return finish_command(start_command(*arguments, **options))


def run_in_fork(*arguments, before="", **environment):
    """Like `run_in_process`, but quicker: the large libraries are loaded already."""
    return run_forked(_script(before), *arguments, env=_without_screen() | environment)
