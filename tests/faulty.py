"""Executors whose workers meet with accidents."""

import os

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
