"""The base class of what a lesson must know about one game's board."""

from abc import abstractmethod
from pkgutil import resolve_name
from typing import Any

from PySide6.QtGui import QAction

from model.core.registry import GAMES
from model.lessons.lesson import Step
from play.app.abstract import Abstract
from play.keys.shortcuts import binding_of
from play.lessons.pointer import Target
from play.match.board import Board


class Guide(Abstract):
    """Finds things on a game's board for the pointer, and is the attempt's `Judge`.

    Each game with a lesson has a subclass, which must implement `target`. All else has a default.
    """

    def __init__(self, board: Board) -> None:
        """The board is showing its first view. Hide here whatever a lesson should not offer."""
        self.board = board
        # Those of the board's `toolbar_actions` that the lesson keeps; by default, only the one
        # that fits the board in the window. The rest lose their keys.
        self.toolbar_actions: list[QAction] = [
            action for action in board.toolbar_actions if binding_of(action) == "match.fit"
        ]

    @abstractmethod
    def target(self, step: Step, move: Any) -> Target | None:
        """Return what to point at now. It is asked for every frame, so it must be quick.

        `move` is the action that the step asks for next, or None. If that takes several clicks,
        return the next one, going by what the learner has selected so far.
        """

    def begin_step(self, step: Step) -> None:
        """Get the board ready for a step. By default it does nothing."""

    def recover(self) -> None:
        """Let the learner choose again after a move was turned back. By default it does nothing."""

    @property
    def is_animating(self) -> bool:
        """Whether the board is still showing a move, so that the next step must wait."""
        return self.board.controller.is_held

    def should_hold_clock(self) -> bool:
        """Return whether time must wait for the learner, in a step whose clock runs."""
        return False

    def is_incidental(self, action: Any) -> bool:
        """Return whether an action is no move, so that any step allows it. By default none is."""
        return False

    def counts_as(self, action: Any, wanted: Any) -> bool:
        """Return whether an action will do for the wanted move. By default it must be equal."""
        return bool(action == wanted)

    def has_happened(self, event: str) -> bool:
        """Return whether the event that a step's `until` names has happened."""
        raise KeyError(event)


def create_guide(board: Board) -> Guide:
    """Return a guide to the board. Its game must have a lesson."""
    reference = GAMES[board.controller.match.level.game].lesson_guide
    assert reference
    guide: Guide = resolve_name(reference)(board)
    return guide
