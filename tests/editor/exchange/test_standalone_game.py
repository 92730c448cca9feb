"""Export as Game, from made-up bundles in the layout of each system."""

import os
import plistlib
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest

from editor.exchange import bundle
from editor.exchange.bundle import bundled_pack
from model.files import levels, matches, packs
from tests.support.paths import ROOT
from tests.support.racetrack_levels import ring
from tests.support.systems import IS_WINDOWS, needs_links

EXPORT = ("export", "ring.gwlevel", "--as-game", "--title", "My: Race", "-o")
INFO = ROOT / "packaging" / "macos" / "Info.plist"
LINKS = {
    "Contents/Frameworks/QtCore": "Qt/QtCore.framework/Versions/Current/QtCore",
    "Contents/Frameworks/Qt/QtCore.framework/Versions/Current": "A",
    "Contents/Frameworks/resources": "../Resources/resources",
}


@pytest.fixture
def run_as(tmp_path, monkeypatch):
    """A function that makes files, each holding its own name, and runs as the first of them."""

    def run_as(*names):
        for name in names:
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.write_text(path.name)
                path.chmod(0o755)
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", str(tmp_path / names[0]))

    return run_as


@pytest.fixture
def mac_app(tmp_path, run_as, monkeypatch):
    """Run as a made-up `.app`. It returns each `codesign` command, with the files that it saw."""
    inside = ("MacOS/gridwright", "Frameworks/Qt/QtCore.framework/Versions/A/QtCore")
    run_as(*(f"G.app/Contents/{name}" for name in (*inside, "Resources/resources/icon.svg")))
    shutil.copy(INFO, tmp_path / "G.app" / "Contents")
    for name, target in LINKS.items():
        (tmp_path / "G.app" / name).symlink_to(target)
    signed = []

    def codesign(command, **_):
        signed.append((command[:-1], sorted(each.name for each in command[-1].rglob("*.gwpack"))))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", codesign)
    return signed


def test_from_source_it_says_how_to_get_a_bundle(run):
    assert "bootstrap.py bundle" in run(*EXPORT, "game")[2]


@pytest.mark.parametrize("name", ["game", "game.zip"])
def test_a_game_is_the_bundle_with_one_pack(run, run_as, tmp_path, name):
    run_as("b/gridwright", "b/_internal/lib.so", "b/NOTICES/README.txt", "b/private.txt")
    assert run(*EXPORT, name)[0] == 0 and bundled_pack() is None
    folder = tmp_path / "game"
    if name.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            archive.extractall(tmp_path)
            assert IS_WINDOWS or archive.getinfo("My- Race/My- Race").external_attr >> 16 & 0o100
        folder = tmp_path / "My- Race"
    else:
        assert "exists already" in run(*EXPORT, name)[2]
    assert {p.name for p in folder.iterdir()} == {"My- Race", "_internal", "NOTICES", "game.gwpack"}
    run_as(folder / "My- Race")
    assert packs.load_pack(bundled_pack()).levels == (ring(),)
    assert not list(tmp_path.glob(".gridwright-*"))


def test_a_windows_game_is_the_program_that_opens_no_terminal(run, run_as, tmp_path):
    run_as("b/gridwright.exe", f"b/{bundle.WINDOWED_PROGRAM}", "b/_internal/python311.dll")
    assert run(*EXPORT, "game")[0] == 0
    (program,) = (tmp_path / "game").glob("*.exe")
    assert (program.name, program.read_text()) == ("My- Race.exe", bundle.WINDOWED_PROGRAM)


@needs_links
def test_a_mac_game_is_an_app_with_its_links_its_own_name_and_a_new_signature(
    run, run_as, mac_app, tmp_path
):
    assert run(*EXPORT, "game")[0] == 0 and bundled_pack() is None
    (app,) = (tmp_path / "game").iterdir()
    assert app.name == "My- Race.app"
    assert {name: os.fspath((app / name).readlink()) for name in LINKS} == LINKS
    info, original = (plistlib.loads(p.read_bytes()) for p in (app / "Contents/Info.plist", INFO))
    assert info["CFBundleName"] == "My: Race" and "CFBundleDocumentTypes" not in info
    assert info["CFBundleIdentifier"].startswith(original["CFBundleIdentifier"] + ".game-")
    assert mac_app == [(["codesign", "--force", "--sign", "-"], ["game.gwpack"])]
    run_as(app / "Contents/MacOS/gridwright")
    assert packs.load_pack(bundled_pack()).levels == (ring(),)


@needs_links
def test_a_zip_keeps_the_links_of_a_mac_game(run, mac_app, tmp_path):
    assert run(*EXPORT, "game.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        links = {
            each.filename.removeprefix("My- Race.app/"): archive.read(each).decode()
            for each in archive.infolist()
            if stat.S_ISLNK(each.external_attr >> 16)
        }
        assert links == LINKS and sum("icon.svg" in name for name in archive.namelist()) == 1
        assert archive.getinfo("My- Race.app/Contents/MacOS/gridwright").external_attr >> 16 & 0o100


@needs_links
def test_a_mac_game_that_cannot_be_signed_is_not_left_behind(run, mac_app, tmp_path, monkeypatch):
    failed = subprocess.CompletedProcess([], 1, "", "resource fork not allowed\n")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    assert "game: macOS cannot sign it: resource fork not allowed" in run(*EXPORT, "game")[2]
    assert not list(tmp_path.glob("game")) + list(tmp_path.glob(".gridwright-*"))


def test_the_app_claims_our_three_file_types():
    info = plistlib.loads(INFO.read_bytes())
    suffixes = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"][0]
        for each in info["UTExportedTypeDeclarations"]
    }
    claimed = [suffixes[each["LSItemContentTypes"][0]] for each in info["CFBundleDocumentTypes"]]
    assert [f".{each}" for each in claimed] == [levels.SUFFIX, matches.SUFFIX, packs.SUFFIX]
