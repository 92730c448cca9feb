"""Ends the process at once, whatever its other threads are doing."""

import os
import sys


def exit_now(status: int) -> None:
    if sys.platform == "win32":
        import _winapi

        # `os._exit` lets each library tidy up there, which can wait for ever on a killed thread.
        _winapi.TerminateProcess(_winapi.GetCurrentProcess(), status)
    os._exit(status)
