"""Marks for the tests that need something that not every system has."""

import ctypes
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
SYSTEM = "Wine, like Windows," if IS_WINE else "Windows" if IS_WINDOWS else "macOS"  # in reasons


def _can_make_links():
    with tempfile.TemporaryDirectory() as folder:
        try:
            Path(folder, "link").symlink_to("target")
        except OSError:
            return False
        return Path(folder, "link").is_symlink()  # Wine 8 reports success, and makes none


def not_on_windows(lack):
    """Skip a test on Windows for want of what `lack` names."""
    return pytest.mark.skipif(IS_WINDOWS, reason=f"{SYSTEM} lacks {lack}")


def only_on_linux(need):
    """Skip a test on the other systems, for want of what `need` names."""
    return pytest.mark.skipif(sys.platform != "linux", reason=f"{SYSTEM} lacks {need}")


def needs_program(name):
    return pytest.mark.skipif(not shutil.which(name), reason=lacks(f"the program {name}"))


def lacks(what):
    """Return the reason for a skip, for want of something that could be installed."""
    return f"{'Wine' if IS_WINE else 'this computer'} lacks {what}"


CAN_MAKE_LINKS = _can_make_links()
only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows behaves so")
needs_links = pytest.mark.skipif(
    not CAN_MAKE_LINKS,
    reason="Wine lacks symbolic links" if IS_WINE else "this user may not make symbolic links",
)


def is_private(path):
    """Return whether a file's mode, or on Windows its access list, lets only its user read it."""
    if not IS_WINDOWS:
        return path.stat().st_mode & 0o777 == 0o600
    from model.files.windows_privacy import own_sid

    advapi, dacl = ctypes.windll.advapi32, 4
    descriptor, size, text = ctypes.create_string_buffer(4096), ctypes.c_ulong(), ctypes.c_wchar_p()
    assert advapi.GetFileSecurityW(str(path), dacl, descriptor, 4096, ctypes.byref(size))
    assert advapi.ConvertSecurityDescriptorToStringSecurityDescriptorW(
        descriptor, 1, dacl, ctypes.byref(text), None
    )
    allowed = set(re.findall(r"\(A;[^)]*;([^;)]+)\)", text.value))
    # SY is the system, which Wine adds. LA is how the first administrator's identifier is written.
    return bool(allowed - {"SY"}) and allowed <= {own_sid(), "SY", "LA"}
