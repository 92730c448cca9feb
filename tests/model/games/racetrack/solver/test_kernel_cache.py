import shutil

import numba

from model.games.racetrack.solver.kernel_cache import cache_if_possible
from tests.support.fork_server import run_fresh
from tests.support.paths import ROOT


def double(number):
    return 2 * number


def test_a_damaged_cache_is_made_anew(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def came_from_the_cache():
        cache_if_possible(kernel := numba.njit(double))
        assert kernel(4) == 8
        return bool(kernel.stats.cache_hits)

    assert [came_from_the_cache(), came_from_the_cache()] == [False, True]
    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:30])
    assert [came_from_the_cache(), came_from_the_cache()] == [False, True]


def test_a_bundle_finds_its_kernels_from_any_folder_and_never_writes_into_itself(tmp_path):
    script = """
import pathlib, sys, resources
resources.FOLDER, sys.frozen = pathlib.Path(sys.argv[1]), sys.argv[2] == "bundle"
import numba
from model.games.racetrack.solver import kernel_cache
if not sys.frozen:
    kernel_cache.use_portable_cache(resources.FOLDER / "kernels")
exec(compile("def double(number): return 2 * number", "relative/file.py", "exec"))
kernel_cache.cache_if_possible(kernel := numba.njit(double))
print(kernel(4), sum(kernel.stats.cache_hits.values()), kernel(0.5) if sys.frozen else "")
"""
    assert run_fresh(script, tmp_path / "built", "build", cwd=ROOT).stdout.split() == ["8", "0"]
    moved = shutil.copytree(tmp_path / "built", tmp_path / "unzipped", copy_function=shutil.copy)
    files = sorted(moved.rglob("*"))
    done = run_fresh(script, moved, "bundle", cwd=tmp_path)
    assert done.stdout.split() == ["8", "1", "1.0"] and sorted(moved.rglob("*")) == files
