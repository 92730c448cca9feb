"""Tells PyInstaller what to build. bundle.py runs it, once the kernels and the icon are made."""

import plistlib
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

import resources
from editor.exchange.bundle import WINDOWED_PROGRAM
from model.core.version import VERSION

ROOT = resources.FOLDER.parent
HERE, WORK = ROOT / "packaging", ROOT / "build"

UNUSED_MODULES = [
    *("tkinter", "setuptools", "pytest", "hypothesis", "mypy", "pygments", "rich", "IPython"),
    *("dask", "distributed"),  # an extra for servers
    "readline",  # its library is under the GPL
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtQml", "PySide6.QtQuick"),
]
UNUSED_FILES = [
    *("translations", "libqvnc*", "libqlinuxfb*", "*eglfs*", "egldevice*", "opengl32sw.dll"),
    "libqgtk3*",  # GTK's theme would bring all of GTK along
    "tls",  # Qt's back ends; Python's `ssl` does the work
]


def own_modules() -> list[str]:
    """Return all our modules' names. PyInstaller cannot find those that are imported by name."""
    paths = (p for name in ("editor", "play", "model") for p in (ROOT / name).rglob("*.py"))
    named = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return [name.removesuffix(".__init__") for name in named if not name.endswith("__main__")]


def without_unused(files: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    def is_unused(name: str) -> bool:
        return any(fnmatch(part, each) for part in Path(name).parts for each in UNUSED_FILES)

    return [entry for entry in files if not is_unused(entry[0])]


def windows_details() -> Any:
    """Return what Explorer and the Task Manager say about a program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"ProductName": "Gridwright", "FileDescription": "Gridwright"}
    texts |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    # 0x409 and 1200 (0x4B0) stand for English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    datas=[(str(resources.FOLDER), "resources"), (str(WORK / "kernels"), "resources/kernels")],
    hiddenimports=["_cffi_backend", *own_modules()],
    excludes=UNUSED_MODULES,
)
modules = PYZ(found.pure)


def program(name: str, **options: Any) -> Any:
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    looks = {"icon": str(WORK / "gridwright.ico"), "version": windows_details()}
    programs = [
        program("gridwright", hide_console="hide-early", **looks),
        program(Path(WINDOWED_PROGRAM).stem, console=False, **looks),
    ]
else:
    programs = [program("gridwright", console=sys.platform != "darwin")]
folder = COLLECT(
    *programs, without_unused(found.binaries), without_unused(found.datas), name="gridwright"
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Gridwright.app",
        icon=str(WORK / "gridwright.icns"),
        version=VERSION,
        info_plist=plistlib.loads((HERE / "macos" / "Info.plist").read_bytes()),
    )
