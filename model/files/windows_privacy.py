"""Creates a file that only its user can open on Windows, where a file's mode means nothing."""

import ctypes
import sys
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_advapi = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE

_OWN_TOKEN, _TOKEN_USER, _SDDL_REVISION = wintypes.HANDLE(-4), 1, 1
_GENERIC_WRITE, _CREATE_NEW, _ATTRIBUTE_NORMAL = 0x4000_0000, 1, 0x80
_INVALID_HANDLE = wintypes.HANDLE(-1).value


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (
        ("length", wintypes.DWORD),
        ("descriptor", wintypes.LPVOID),
        ("is_inherited", wintypes.BOOL),
    )


def create_private_file(path: Path) -> None:
    """Create a new, empty file whose access list names this user alone, or raise `OSError`."""
    descriptor = wintypes.LPVOID()
    # P keeps the folder's entries from being inherited, and FA is full access.
    _check(
        _advapi.ConvertStringSecurityDescriptorToSecurityDescriptorW(
            f"D:P(A;;FA;;;{own_sid()})", _SDDL_REVISION, ctypes.byref(descriptor), None
        )
    )
    try:
        security = _SecurityAttributes(ctypes.sizeof(_SecurityAttributes), descriptor, False)
        handle = _kernel.CreateFileW(
            str(path),
            _GENERIC_WRITE,
            0,
            ctypes.byref(security),
            _CREATE_NEW,
            _ATTRIBUTE_NORMAL,
            None,
        )
        _check(handle != _INVALID_HANDLE)
        _kernel.CloseHandle(wintypes.HANDLE(handle))
    finally:
        _kernel.LocalFree(descriptor)


def own_sid() -> str:
    """Return this user's security identifier, such as "S-1-5-21-…"."""
    user, size, text = (wintypes.LPVOID * 32)(), wintypes.DWORD(), wintypes.LPWSTR()
    _check(
        _advapi.GetTokenInformation(
            _OWN_TOKEN, _TOKEN_USER, user, ctypes.sizeof(user), ctypes.byref(size)
        )
    )
    _check(_advapi.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), ctypes.byref(text)))
    sid = str(text.value)
    _kernel.LocalFree(text)
    return sid


def _check(succeeded: object) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
