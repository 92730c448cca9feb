import numba

from model.games.racetrack.solver.kernel_cache import cache_if_possible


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
