"""Executors whose workers die, and bots that misbehave."""

import os
import threading
import time

from model.lab.workers import Workers


def _or_die(fatal_game, marker, work, plan, metrics, number):
    if number == fatal_game and not (marker and marker.exists()):
        if marker:
            marker.touch()
        os._exit(9)
    return work(plan, metrics, number)


class Mortal(Workers):
    """Two workers, of which the one that plays game number `fatal_game` dies.

    Given a `marker` path, only the first dies, and creates that file. Otherwise every one does.
    """

    def __init__(self, fatal_game, marker=None):
        super().__init__(2)
        self._fate = fatal_game, marker

    def submit(self, work, *arguments):
        return super().submit(_or_die, *self._fate, work, *arguments)


class Scripted:
    """A bot whose action is whatever `answer(view)` returns."""

    def __init__(self, answer):
        self._answer = answer

    def choose(self, view, progress=None):
        return self._answer(view)


def scripted(answer):
    """Return an entry for `Game.bots` that makes a `ScriptedBot`."""
    return lambda seed: Scripted(answer)


def corydoras_faults():
    """Return, by the fault's name, a failing entry for `Game.bots` and part of its message."""
    return {
        "raises": (scripted(lambda view: 1 / 0), "stopped with an error"),
        "cannot be made": (lambda seed: 1 / 0, "stopped with an error"),
        "passes": (scripted(lambda view: None), "made no move"),
        "illegal": (scripted(lambda view: ((0, 0), (9, 9))), "the rules do not allow"),
        "malformed": (scripted(lambda view: object()), "the rules do not allow"),
    }


class Ponderer:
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
