"""The page on which a game's lesson is taken."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from model.core.errors import as_sentence
from model.core.registry import title_of
from model.lessons.attempt import Attempt
from model.lessons.lesson import load_lesson
from play.lessons.card import StepCard
from play.lessons.controller import LessonController
from play.lessons.guide import create_guide
from play.lessons.pointer import BELOW, Pointer, Target, widget_target
from play.match.board import create_board
from play.ui.help import show_help
from play.ui.toolbar import AdaptiveToolBar
from play.ui.widgets import add_action, add_mute_action, label

_FRAME_MS = 25
_ENDED_EARLY = "The game ended before this step was done, so here it is again."


class LessonPage(QWidget):
    """A game's real board under a lesson's text, with a pointer at what to click.

    It records nothing. Its owner calls `shut_down` before removing it.
    """

    skipped = Signal()  # the learner wants to leave
    completed = Signal()  # the learner pressed Play, in the last step

    def __init__(self, game: str, leave_text: str = "Skip Lesson") -> None:
        """Begin the lesson of a game that `has_lesson`. `leave_text` is the caption of Esc."""
        super().__init__()
        self.attempt = Attempt(load_lesson(game))
        self.leave_action = add_action(self, leave_text, self.skipped.emit, "match.back", "back")
        self.back_action = add_action(
            self,
            "Step Back",
            lambda: self._go_back_to(self.attempt.index - 1),
            "match.take-back",
            "undo",
        )
        self.restart_action = add_action(
            self, "Start Again", lambda: self._go_back_to(0), "match.restart", "restart"
        )
        add_action(self, "How to Play", lambda: show_help(self, game), "program.help")
        self._next_action = add_action(self, "Next", self._next)
        self._next_action.setShortcuts([QKeySequence("Return"), QKeySequence("Enter")])
        self._next_action.setAutoRepeat(False)
        self.card = StepCard(self.attempt.lesson.steps)
        self.card.next_button.clicked.connect(self._next_action.trigger)
        self.progress_label = label(bold=True)
        self._bar = self._make_tool_bar(f"Learn {title_of(game)}")
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self._bar)
        self._layout.addWidget(self.card)
        self.pointer = Pointer(self)
        self._frame_timer = QTimer(self, interval=_FRAME_MS)
        self._frame_timer.timeout.connect(self.refresh)
        self._set_up_board()
        self._frame_timer.start()

    def shut_down(self) -> None:
        """Stop the clock, the opponent and the pointer."""
        self._frame_timer.stop()
        self._stop_board()

    def refresh(self) -> None:
        """Go on if the step is done, and bring the clock and the pointer up to date."""
        attempt = self.attempt
        if not self.guide.is_animating:
            if attempt.is_step_done(self.guide):
                attempt.advance()
                self._show_step()
            elif attempt.is_step_lost(self.guide):
                self._go_back_to(attempt.index)
                self.card.show_note(_ENDED_EARLY)
        self.controller.hold_clock(not attempt.step.until or self.guide.should_hold_clock())
        self.pointer.point_at(self._target())

    def _target(self) -> Target | None:
        attempt, step = self.attempt, self.attempt.step
        if self.guide.is_animating or attempt.is_opponents_turn:
            return None
        target = self.guide.target(step, attempt.wanted_move)
        # A learner who clicks the thing that they were only to look at needs the way on.
        if step.is_reading and (target is None or self.card.note.text()):
            return widget_target(self.card.next_button, BELOW)
        return target

    def _make_tool_bar(self, title: str) -> AdaptiveToolBar:
        bar = AdaptiveToolBar()
        bar.setIconSize(QSize(20, 20))
        heading = label(title, size=1.1, bold=True)
        heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.progress_label.setContentsMargins(8, 0, 8, 0)
        bar.addAction(self.leave_action)
        bar.addSeparator()
        bar.addActions([self.back_action, self.restart_action])
        self._heading_action = bar.addWidget(heading)
        bar.addWidget(self.progress_label)
        bar.addAction(add_mute_action(self))
        return bar

    def _set_up_board(self) -> None:
        """Make a controller, a board and a guide for the attempt's match, and show the step."""
        controller = self.controller = LessonController(self.attempt, self)
        board = self.board = create_board(controller)
        controller.changed.connect(self._show_view)
        self._show_view(animate=False)
        self.guide = controller.judge = create_guide(board)
        for action in board.toolbar_actions:
            if action in self.guide.toolbar_actions:
                self._bar.insertAction(self._heading_action, action)
            else:
                board.removeAction(action)
        controller.moved.connect(self._after_move)
        controller.turned_back.connect(self._turn_back)
        controller.refused.connect(lambda reason: self.card.show_note(as_sentence(reason)))
        self._layout.addWidget(board, 1)
        board.show()
        self.pointer.raise_()
        self._show_step()

    def _stop_board(self) -> None:
        self.controller.set_paused(paused=True)
        self.board.shut_down()

    def _go_back_to(self, index: int) -> None:
        """Begin a step again on a new board, so that nothing is left selected or half played."""
        self._stop_board()
        for action in self.guide.toolbar_actions:
            self._bar.removeAction(action)
        self._layout.removeWidget(self.board)
        self.board.hide()
        self.board.deleteLater()
        self.controller.deleteLater()
        self.attempt.go_back_to(index)
        self._set_up_board()

    def _show_view(self, animate: bool) -> None:
        self.board.show_view(self.controller.view(), animate, live=True)

    def _show_step(self) -> None:
        attempt, step = self.attempt, self.attempt.step
        self.card.show_step(attempt.index)
        self.progress_label.setText(f"{attempt.index + 1} of {len(attempt.lesson.steps)}")
        self.back_action.setEnabled(attempt.index > 0)
        self._next_action.setEnabled(step.is_reading)  # otherwise Enter belongs to the board
        self.guide.begin_step(step)
        self.setFocusProxy(self.card.next_button if step.is_reading else self.board)
        self.setFocus()

    def _next(self) -> None:
        if self.attempt.is_at_last_step:
            self.completed.emit()
        else:
            self.attempt.advance()
            self._show_step()

    def _after_move(self) -> None:
        self.card.show_note("")
        self.refresh()  # at once, so that a quick next move is judged by the next step

    def _turn_back(self, objection: str) -> None:
        self.card.show_note(objection)
        self.guide.recover()
