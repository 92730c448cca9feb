"""Finds fonts for Qt's offscreen platform on Windows, where it knows none by itself."""

import os
import shutil
import winreg
from pathlib import Path

# Windows' own, and then what Wine has instead. Only one is used, so Qt cannot pick a stranger one.
_FAMILIES = (("Segoe UI", "Segoe UI Bold", "Segoe UI Symbol"), ("DejaVu Sans", "DejaVu Sans Bold"))
_REGISTRY_KEY = r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Fonts"


def copy_fonts(folder):
    """Copy one family of fonts into a folder."""
    with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _REGISTRY_KEY) as key:
        values = (winreg.EnumValue(key, number) for number in range(winreg.QueryInfoKey(key)[1]))
        files = {name.removesuffix(" (TrueType)"): file for name, file, _ in values}
    family = next(family for family in _FAMILIES if family[0] in files)
    for name in filter(files.__contains__, family):
        shutil.copy(Path(os.environ["WINDIR"], "Fonts", files[name]), folder)
