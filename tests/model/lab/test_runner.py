import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from subprocess import DEVNULL, PIPE

import pytest

from model.core.errors import Refused
from model.games.corydoras.bots import CasualBot
from model.games.corydoras.level import CorydorasLevel
from model.lab.runner import play_runs
from model.lab.study import Study, playtest
from model.lab.trials import RunPlan
from model.lab.workers import WorkerPool
from tests.support.faulty_bots_and_workers import DyingWorkers, outlast_the_pool

LEVEL, BOTS = CorydorasLevel(seats=2, turns=2), ("casual", "casual")
PLAN = RunPlan(LEVEL, BOTS, 9, 3)


def test_any_executor_gives_the_same_report():
    with WorkerPool(2) as processes, ThreadPoolExecutor(3) as threads:
        here, *others = (playtest(LEVEL, BOTS, 90, 3, each) for each in (None, processes, threads))
    for other in others:
        assert (other.seats, other.summary) == (here.seats, here.summary)
        assert (other.findings, other.heat_maps) == (here.findings, here.heat_maps)
    assert not multiprocessing.active_children()


def test_a_bot_that_fails_costs_its_game_only(monkeypatch):
    doomed, choose = PLAN.new_match(4).state.public.board, CasualBot.choose
    monkeypatch.setattr(
        CasualBot,
        "choose",
        lambda bot, view, _: 1 / (view.public.board != doomed) and choose(bot, view),
    )
    report = playtest(LEVEL, BOTS, 9, 3)
    (failure,) = report.failures
    assert (report.games, failure.game, failure.seed) == (8, 5, PLAN.seed_of(4))
    assert f"seed {failure.seed}: ZeroDivisionError" in report.findings[0].text


def test_a_game_that_kills_its_worker_costs_that_game_only():
    with DyingWorkers(4) as workers:
        report = playtest(LEVEL, BOTS, 9, 3, workers)
    assert report.games == 8
    assert [(f.seed, f.why) for f in report.failures] == [(PLAN.seed_of(4), "its worker died")]


def test_a_worker_that_is_killed_from_outside_costs_nothing_and_is_reported(tmp_path):
    with DyingWorkers(4, tmp_path / "died") as workers:
        report = playtest(LEVEL, BOTS, 9, 3, workers)
    assert report.summary == playtest(LEVEL, BOTS, 9, 3).summary
    assert report.findings[0].code == "worker-died"


def test_a_worker_that_outlives_its_broken_pool_is_not_waited_for(tmp_path):
    began, ended = tmp_path / "began", tmp_path / "ended"
    with WorkerPool(2) as workers:
        survivor = workers.submit(outlast_the_pool, began, ended)
        workers.submit(abs, 0).result()  # so that both workers run
        while not (began.exists() or survivor.done()):
            time.sleep(0.01)
        assert isinstance(workers.submit(os._exit, 9).exception(), BrokenExecutor)
        assert workers.submit(abs, -3).result() == 3
    assert began.exists() and not ended.exists()


def test_a_pool_that_breaks_while_it_starts_a_worker_is_replaced():
    with WorkerPool(2) as workers:
        busy = workers.submit(time.sleep, 20)  # so that the next call needs a second worker
        workers._pool._call_queue._reader.close()  # as the pool does once a worker has died
        assert workers.submit(abs, -3).result() == 3
        assert isinstance(busy.exception(), BrokenExecutor)


STOPPED_WHILE_SENDING = """
from model.lab.workers import WorkerPool
for _ in range(5):
    with WorkerPool(2) as workers:
        [workers.submit(bytes, 1_000_000) for _ in range(500)][20].result()
"""


def test_a_pool_stops_although_a_worker_is_halfway_through_sending_a_result():
    subprocess.run([sys.executable, "-c", STOPPED_WHILE_SENDING], check=True, timeout=30)


def test_an_executor_that_stays_broken_is_refused_with_the_seed():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), sys.exit) as pool:
        games = play_runs([Study(PLAN).main_run], pool)
        with pytest.raises(Refused, match=str(PLAN.seed_of(0))):
            next(games)


def test_no_worker_outlives_an_owner_that_is_killed():
    script = "import time; from model.lab.workers import WorkerPool; w = WorkerPool(2); "
    script += (
        "w.submit(time.sleep, 99); print(w.submit(int, 1).result(), flush=True); time.sleep(99)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=PIPE, stderr=DEVNULL) as owner:
        assert owner.stdout.readline().strip() == b"1"
        owner.kill()
        # The workers hold the same pipe, so it ends only when they all have.
        assert owner.communicate(timeout=30)[0] == b""
