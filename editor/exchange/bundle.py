"""Finds the running bundle, and its pack if it is an exported game.

A bundle is Gridwright's download that needs no Python: a folder, or on macOS an `.app`.
"""

import sys
from pathlib import Path

from model.files.packs import SUFFIX

# On Windows this program opens no terminal. gridwright.exe, beside it, is for the command line.
WINDOWED_PROGRAM = "Gridwright Editor.exe"
PACK_FILE = f"game{SUFFIX}"
APP_RESOURCES, APP_INFO = Path("Contents", "Resources"), Path("Contents", "Info.plist")


def bundle_executable() -> Path | None:
    """Return the running bundle's executable, or None if Gridwright runs from source."""
    return Path(sys.executable).resolve() if getattr(sys, "frozen", False) else None


def mac_app_of(program: Path) -> Path | None:
    """Return the `.app` that an executable lies in, or None."""
    return program.parents[2] if program.parent.parts[-2:] == ("Contents", "MacOS") else None


def bundled_pack() -> Path | None:
    """Return the pack that this bundle starts in, or None if it is not an exported game."""
    if (program := bundle_executable()) is None:
        return None
    app = mac_app_of(program)
    pack = (app / APP_RESOURCES if app else program.parent) / PACK_FILE
    return pack if pack.is_file() else None
