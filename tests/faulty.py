"""Executors whose workers meet with accidents, and bots that misbehave."""

import os
import threading
import time

from model.lab.workers import Workers


def _or_die(deadly, marker, work, plan, gauge, number):
    if number == deadly and not (marker and marker.exists()):
        if marker:
            marker.touch()
        os._exit(9)
    return work(plan, gauge, number)


class Mortal(Workers):
    """The worker that plays this game dies: always, or with a file to remember by, once."""

    def __init__(self, deadly, marker=None):
        super().__init__(2)
        self._fate = deadly, marker

    def submit(self, work, *arguments):
        return super().submit(_or_die, *self._fate, work, *arguments)


class Scripted:
    """A bot that gives whatever `answer` makes of the view."""

    def __init__(self, answer):
        self._answer = answer

    def choose(self, view, progress=None):
        return self._answer(view)


def scripted(answer):
    """The entry for `Game.bots` of such a bot."""
    return lambda seed: Scripted(answer)


def corydoras_faults():
    """By name: an entry for `Game.bots` that fails, and the words that people are told."""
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
