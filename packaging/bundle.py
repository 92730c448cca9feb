"""Builds this system's bundle and its zip in dist/. `bootstrap.py bundle` runs it."""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import PyInstaller.__main__
from PySide6.QtGui import QIcon

from editor.exchange.bundle import APP_RESOURCES
from editor.exchange.bundle_copying import sign_app, zip_folder
from model.core.registry import game_of
from model.core.version import VERSION
from model.files.open import open_level
from model.games.racetrack.solver.kernel_cache import use_portable_cache
from play.app.application import application

HERE = Path(__file__).resolve().parent
ROOT, WORK = HERE.parent, HERE.parent / "build"
DIST = ROOT / "dist"
FOLDER, APP = DIST / "gridwright", DIST / "Gridwright.app"
LOGO = ROOT / "resources" / "icons" / "gridwright.svg"


def compile_kernels() -> None:
    """Compile all kernels into build/kernels, so that the bundle's first par does not wait."""
    use_portable_cache(WORK / "kernels")
    from model.games.racetrack.redraw.cholesky import solve_symmetric

    solve_symmetric(np.eye(2), np.ones(2))
    for path in (ROOT / "resources" / "levels" / "racetrack").glob("*.gwlevel"):
        game_of(level := open_level(path)).analyse(level)


def write_icon() -> None:
    """Write the logo in this system's icon format."""
    application(screen=False)
    suffix, side = ("icns", 512) if sys.platform == "darwin" else ("ico", 256)
    if not QIcon(str(LOGO)).pixmap(side, side).save(str(WORK / f"gridwright.{suffix}")):
        sys.exit(f"Qt cannot write an icon as .{suffix}")


def trim_linux_bundle() -> None:
    """Strip the large libraries, and remove those that nothing loads."""
    inside = FOLDER / "_internal"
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


def write_notices(folder: Path) -> None:
    """Collect the licences of everything in the bundle into a new folder."""
    shutil.copytree(HERE / "notices", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Gridwright.txt")
    for base in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(base).glob("LICENSE*.txt"):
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
    common = Path("/usr/share/common-licenses")
    if sys.platform == "linux" and common.is_dir():  # the copyright files cite these
        shutil.copytree(common, folder / "common-licenses")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.write("\n".join(listed) + "\n")


def _system_packages() -> list[str]:
    """Return the Debian packages that the bundled system libraries came from."""
    libraries = [f"*/{path.name}" for path in (FOLDER / "_internal").glob("lib*.so*")]
    if not (libraries and shutil.which("dpkg")):
        return []
    owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
    return sorted({line.partition(":")[0] for line in owners.splitlines()})


def main() -> None:
    for earlier in (FOLDER, APP, WORK / "kernels"):
        shutil.rmtree(earlier, ignore_errors=True)
    WORK.mkdir(exist_ok=True)
    compile_kernels()
    write_icon()
    places = f"--distpath={DIST}", f"--workpath={WORK}"
    PyInstaller.__main__.run([str(HERE / "gridwright.spec"), "--log-level=WARN", *places])
    system = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
    if system == "macos":
        shutil.rmtree(FOLDER)  # the .app has its own copy of all this
        write_notices(APP / APP_RESOURCES / "NOTICES")
        sign_app(APP)
    else:
        if system == "linux":
            trim_linux_bundle()
        write_notices(FOLDER / "NOTICES")
        shutil.copytree(HERE / system, FOLDER, dirs_exist_ok=True)
        shutil.copy(LOGO, FOLDER)
    made = DIST / f"gridwright-{VERSION}-{system}-{platform.machine().lower()}.zip"
    zip_folder(APP if system == "macos" else FOLDER, made)
    print(f"{made}: {made.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
