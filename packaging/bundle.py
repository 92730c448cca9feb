"""Builds dist/gridwright and its zip, for this kind of system. `bootstrap.py bundle` runs it."""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QIcon

from play.app.application import application

HERE = Path(__file__).resolve().parent
ROOT, WORK = HERE.parent, HERE.parent / "build"
BUNDLE = ROOT / "dist" / "gridwright"
LOGO = ROOT / "resources" / "icons" / "gridwright.svg"

UNUSED_MODULES = [
    *("tkinter", "setuptools", "pytest", "hypothesis", "mypy", "pygments", "rich", "IPython"),
    "readline",  # its library is under the GPL
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtQml", "PySide6.QtQuick"),
]
# GTK's theme would bring all of GTK along.
UNUSED_FILES = ["translations", "libqgtk3*", "libqvnc*", "libqlinuxfb*", "*eglfs*", "egldevice*"]


def own_modules() -> list[str]:
    """Return all our modules' names. PyInstaller cannot find those that are imported by name."""
    paths = (p for name in ("editor", "play", "model") for p in (ROOT / name).rglob("*.py"))
    named = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return [name.removesuffix(".__init__") for name in named if not name.endswith("__main__")]


def write_icon() -> Path:
    """Write the logo in this system's icon format, and return the file's path."""
    application(screen=False)
    path = WORK / f"gridwright.{'icns' if sys.platform == 'darwin' else 'ico'}"
    QIcon(str(LOGO)).pixmap(256, 256).save(str(path))
    return path


def run_pyinstaller() -> None:
    WORK.mkdir(exist_ok=True)
    PyInstaller.__main__.run(
        [
            *(str(HERE / "launch.py"), "--name=gridwright", "--noconfirm", "--log-level=WARN"),
            *(f"--distpath={BUNDLE.parent}", f"--workpath={WORK}", f"--specpath={WORK}"),
            *(f"--paths={ROOT}", f"--add-data={ROOT / 'resources'}:resources"),
            *("--copy-metadata=gridwright", "--hidden-import=_cffi_backend"),
            *(f"--hidden-import={name}" for name in own_modules()),
            *(f"--exclude-module={name}" for name in UNUSED_MODULES),
            *([] if sys.platform == "linux" else [f"--icon={write_icon()}"]),
            *(["--hide-console=hide-early"] if sys.platform == "win32" else []),
        ]
    )


def trim_bundle() -> None:
    """Remove the files that the program never uses, and on Linux strip the large libraries."""
    inside = BUNDLE / "_internal"
    for path in [each for pattern in UNUSED_FILES for each in inside.rglob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    if sys.platform != "linux":
        return
    # Libraries find each other without these links, and many a zip program cannot keep a link.
    for path in [each for each in inside.iterdir() if each.is_symlink()]:
        path.unlink()
    # Strip only these: stripping breaks some of the wheels' other libraries.
    for pattern in ("libpython*", "python*/lib-dynload/*.so", "llvmlite/**/*.so"):
        for path in inside.glob(pattern):
            subprocess.run(["strip", "--strip-unneeded", path], check=True)
    needed = _needed_libraries([p for p in inside.rglob("*.so*") if p.parent != inside], inside)
    for path in inside.glob("lib*.so*"):
        if path.name not in needed and not path.name.startswith("libpython"):
            path.unlink()


def _needed_libraries(libraries: list[Path], inside: Path) -> set[str]:
    """Return the names of all libraries that these load, directly or through others."""
    names, waiting = set[str](), list(libraries)
    while waiting:
        listing = subprocess.run(["objdump", "-p", waiting.pop()], capture_output=True, text=True)
        new = {
            line.split()[1] for line in listing.stdout.splitlines() if " NEEDED " in line
        } - names
        waiting += [inside / name for name in new if (inside / name).exists()]
        names |= new
    return names


def write_notices() -> None:
    """Collect the licences of everything in the bundle into its NOTICES folder."""
    folder = BUNDLE / "NOTICES"
    shutil.copytree(HERE / "notices", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Gridwright.txt")
    for base in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(base).glob("LICENSE.txt"):
            shutil.copy(path, folder / "Python.txt")
    pins = (HERE / "requirements.txt").read_text().splitlines()
    listed = [f"Python {platform.python_version()}"]
    for name in [*(line.split("==")[0] for line in pins if "==" in line), "pyinstaller"]:
        try:
            package = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:  # it is for another system
            continue
        terms = str(package.metadata.json.get("license_expression") or "see its folder")
        listed.append(f"{name} {package.version}: {terms}")
        for file in package.files or ():
            if file.name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "NOTICE")):
                target = folder / name / "-".join(file.parts[1:])
                target.parent.mkdir(exist_ok=True)
                shutil.copy(file.locate(), target)
    for package_name in _system_packages():
        listed.append(f"{package_name}, of the system that built this")
        if (terms_file := Path("/usr/share/doc", package_name, "copyright")).exists():
            shutil.copy(terms_file, folder / f"{package_name}.txt")
    if (common := Path("/usr/share/common-licenses")).is_dir():  # the copyright files cite these
        shutil.copytree(common, folder / "common-licenses")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.write("\n".join(listed) + "\n")


def _system_packages() -> list[str]:
    """Return the Debian packages that the bundled system libraries came from."""
    libraries = [f"*/{path.name}" for path in (BUNDLE / "_internal").glob("lib*.so*")]
    if not (libraries and shutil.which("dpkg")):
        return []
    owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
    return sorted({line.partition(":")[0] for line in owners.splitlines()})


def main() -> None:
    shutil.rmtree(BUNDLE, ignore_errors=True)
    run_pyinstaller()
    trim_bundle()
    write_notices()
    system = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
    if (HERE / system).is_dir():
        shutil.copytree(HERE / system, BUNDLE, dirs_exist_ok=True)
    shutil.copy(LOGO, BUNDLE)
    name = f"gridwright-{importlib.metadata.version('gridwright')}-{system}-{platform.machine()}"
    made = Path(shutil.make_archive(str(BUNDLE.with_name(name)), "zip", BUNDLE.parent, BUNDLE.name))
    print(f"{made}: {made.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
