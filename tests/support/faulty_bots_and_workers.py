"""Executors whose workers die, and bots that misbehave."""

import os
import signal
import threading
import time

from model.lab.workers import WorkerPool


def _work_or_die(fatal_game, marker, work, plan, metrics, numbers):
    if fatal_game in numbers and not (marker and marker.exists()):
        if marker:
            marker.touch()
        os._exit(9)
    return work(plan, metrics, numbers)


class DyingWorkers(WorkerPool):
    """Two workers, of which the one that plays game number `fatal_game` dies.

    Given a `marker` path, only the first dies, and creates that file. Otherwise every one does.
    """

    def __init__(self, fatal_game, marker=None):
        super().__init__(2)
        self._death = fatal_game, marker

    def submit(self, work, *arguments):
        return super().submit(_work_or_die, *self._death, work, *arguments)


class ScriptedBot:
    """A bot whose action is whatever `answer(view)` returns."""

    def __init__(self, answer):
        self._answer = answer

    def choose(self, view, progress=None):
        return self._answer(view)


def scripted_bot(answer):
    """Return an entry for `Game.bots` that makes a `ScriptedBot`."""
    return lambda seed: ScriptedBot(answer)


def corydoras_faults():
    """Return, by the fault's name, a failing entry for `Game.bots` and part of its message."""
    return {
        "raises": (scripted_bot(lambda view: 1 / 0), "stopped with an error"),
        "cannot be made": (lambda seed: 1 / 0, "stopped with an error"),
        "passes": (scripted_bot(lambda view: None), "made no move"),
        "illegal": (scripted_bot(lambda view: ((0, 0), (9, 9))), "the rules do not allow"),
        "malformed": (scripted_bot(lambda view: object()), "the rules do not allow"),
    }


class SlowBot:
    """A bot that thinks until it is told to stop, or for ten seconds, so that no test hangs."""

    def __init__(self):
        self.thinking = threading.Event()

    def choose(self, view, progress=lambda done: None):
        self.thinking.set()
        try:
            for done in range(2000):
                progress(1000 * done)
                time.sleep(0.005)
        finally:
            self.thinking.clear()


def outlast_the_pool(began, ended):
    """Work that a pool cannot terminate. It creates one file first, and another after 20 s."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    began.touch()
    time.sleep(20)
    ended.touch()
