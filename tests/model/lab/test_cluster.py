"""A Dask cluster of two worker processes, all on loopback."""

import socket
import sys
import threading

import pytest

from model.core.errors import Refused
from model.files.levels import save_level
from model.games.corydoras.level import CorydorasLevel
from model.lab import cluster
from model.lab.study import Study, playtest
from model.lab.trials import RunPlan

LEVEL, BOTS = CorydorasLevel(seats=2, turns=3), ("casual", "casual")


def test_a_cluster_gives_the_same_report_though_a_worker_is_killed(tmp_path, capsys, monkeypatch):
    from distributed import LocalCluster

    from editor.cli.main import main

    local = LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=2,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
    )
    with local, cluster.connect(address := local.scheduler_address) as workers:
        study, victim = Study(RunPlan(LEVEL, BOTS, 400, 3)), local.workers[0].process.process
        for done, _ in enumerate(study.play(workers, workers.watching(lambda _: None))):
            if done == 30:
                victim._process.kill()
        here, there = playtest(LEVEL, BOTS, 400, 3), study.report()
        assert not victim.is_alive() and there.games == 400
        assert (there.summary, there.findings, there.heat_maps) == (
            here.summary,
            here.findings,
            here.heat_maps,
        )

        save_level(LEVEL, path := tmp_path / "yard.gwlevel")
        flags = ["--games", "5", "--records", str(tmp_path / "kept"), "--cluster", address]
        assert main(["playtest", str(path), *flags]) == 0
        assert "games: 5" in capsys.readouterr().out and len([*tmp_path.glob("kept/*")]) == 5

        with monkeypatch.context() as patched:
            patched.setattr(cluster, "VERSION", "9.0.0")
            with pytest.raises(Refused, match=r"needs Gridwright 9\.0\.0, and tcp.* has version"):
                cluster.connect(address).__enter__()

        endless = Study(RunPlan(LEVEL, BOTS, 10**6, 3))
        threading.Timer(0.2, local.close).start()
        with pytest.raises(Refused, match=r"the scheduler at tcp.* no longer answers|were stopped"):
            list(endless.play(workers, workers.watching(lambda _: None)))


@pytest.mark.parametrize("address", ["127.0.0.1", "tcp://127.0.0.1:port", "foo://127.0.0.1:1", ""])
def test_a_mistyped_address_is_refused_at_once(address):
    with pytest.raises(Refused, match="is no scheduler's address"):
        cluster.connect(address).__enter__()


def test_no_scheduler_and_no_dask_are_explained(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Refused, match=r"no Dask scheduler answers at tcp://127\.0\.0\.1"):
            cluster.connect(f"tcp://127.0.0.1:{unused.getsockname()[1]}").__enter__()
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Refused, match="pip install distributed"):
        cluster.connect("tcp://127.0.0.1:1").__enter__()
