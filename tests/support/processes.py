"""Runs `gridwright` commands in processes of their own, where no test has started Qt for them."""

import os
import signal
import subprocess
import sys

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def start_command(*arguments, cwd=None, stdout=subprocess.PIPE, before="", **environment):
    """Start a command with no screen, and return its process. `before` is Python to run first."""
    env = {
        name: value for name, value in os.environ.items() if name not in _SCREEN_VARIABLES
    } | environment
    script = f"{before}\nimport runpy\nrunpy.run_module('editor', run_name='__main__')"
    return subprocess.Popen(
        [sys.executable, *(["-c", script] if before else ["-m", "editor"]), *map(str, arguments)],
        cwd=cwd,
        env=env,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=_restore_ctrl_c if os.name == "posix" else None,
    )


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
