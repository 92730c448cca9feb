"""The base class of the widget on which a game is played."""

from abc import abstractmethod
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Qt, QVariantAnimation, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from model.core.errors import as_sentence
from model.core.level import Level
from model.core.registry import GAMES
from model.core.text import list_in_words
from play.app.abstract import Abstract
from play.app.background import BackgroundWorker
from play.graphics.canvas import ZOOM_STEP, Canvas
from play.graphics.scene import create_scene
from play.match.base_controller import BaseController
from play.match.panel import Panel
from play.scores.records import Rival
from play.ui.theme import appearance
from play.ui.widgets import add_action


class Board(Abstract, QWidget):
    """Shows a game's views, and turns a person's input into actions. Each game has a subclass.

    A `MatchPage` or a `RoomWindow` makes one board for each match, and supplies what is round it:
    the tool bar, the replay, the curtain and the results. The same board serves a match at this
    screen, a hosted match and a replay. So it draws only from the views that it is given, and reads
    nothing from `controller.match` but what a `VisibleMatch` has.

    A subclass must:

    - in `__init__`, call this one, make a `Canvas` of `scene`, set `panel`, and call `lay_out`;
    - implement `show_view` and `verdict`;
    - pass the person's actions to `act`.

    All else has a default. `SidePanel`, `SeatCard` and `Hint` are ready-made parts.
    """

    # Emit this when `verdict` would now answer differently, and the results card is made again.
    verdict_changed = Signal()
    # Emit this with a level to start a new match of it, with the same seats. A host ignores it.
    level_chosen = Signal(object)
    # With `finds_benchmark`, emit this once with the level's `Benchmark`, even an empty one.
    benchmark_found = Signal(object)

    panel: Panel

    # How long a replay shows each step. With 0, the game's clock or the bots' pace decides.
    # The results also wait at least this long after the last move.
    step_ms = 0
    # If false, the results card has only the first seat's verdict, without places or badges.
    shows_ranking = True
    # In a game with hidden information, the name of the command that shows the Game Master's view.
    reveal_text = "Show All"
    # If true, the board works out the benchmark for medals anyway, and the page need not.
    finds_benchmark = False

    def __init__(self, controller: BaseController) -> None:
        """Make the game's scene, still empty. The first `show_view` follows the constructor."""
        super().__init__()
        self.controller = controller
        self.scene = create_scene(controller.match.level, appearance().theme)
        self.toolbar_actions: list[QAction] = []  # the game's own; fill it in the constructor
        self.covered_by_results: QWidget | None = None  # `lay_out` sets it to the side panel
        controller.refused.connect(self.show_refusal)

    def lay_out(self, canvas: Canvas, panel: QWidget, under: QWidget | None = None) -> None:
        """Put the panel to the right of the canvas, and `under`, if given, below the canvas.

        The canvas gets the keyboard's focus, and keys that zoom it.
        """
        layout, self.covered_by_results = QGridLayout(self), panel
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(canvas, 0, 0)
        layout.addWidget(panel, 0, 1, 2, 1)
        if under:
            layout.addWidget(under, 1, 0)
        layout.setColumnStretch(0, 1)
        layout.setRowStretch(0, 1)
        self.setFocusProxy(canvas)
        add_action(self, "Zoom In", lambda: canvas.zoom_by(ZOOM_STEP), "match.zoom-in")
        add_action(self, "Zoom Out", lambda: canvas.zoom_by(1 / ZOOM_STEP), "match.zoom-out")

    def make_room_at_right(self, width: int) -> None:
        """Keep a strip free for the results, in place of any side panel. 0 gives it back."""
        self.setContentsMargins(0, 0, width, 0)
        if self.covered_by_results:
            self.covered_by_results.setHidden(width > 0)

    def act(self, action: Any) -> None:
        """Take an action for the person at this screen, or do nothing if they may not act now.

        Either `show_view` or `show_refusal` follows: at once, or when the host has answered.
        """
        if self.controller.can_act:
            self.controller.act(action)

    @abstractmethod
    def show_view(self, view: Any, animate: bool, live: bool) -> None:
        """Show this view in place of the last. It may be the same again, or any earlier one.

        It is called at the start, after every action, take-back and restart, for each step of a
        replay, and when another seat's view is chosen. `animate` is true if the view follows on
        from the last, so that the move may be animated and heard. `live` is false in a replay.
        Offer moves only while `live` and `controller.can_act` are both true.

        It must return quickly. To make the bots, the replay and the results wait for an animation,
        call `controller.set_held` at its start and its end.
        """

    @abstractmethod
    def verdict(self, view: Any, seat: int) -> str:
        """Return a few words on how a seat did, such as "31 turns".

        The results card calls it for each seat, with the viewer's view of the finished match.
        """

    def headline(self, view: Any) -> str:
        """Return the results card's heading for a finished match. By default it says who won."""
        match = self.controller.match
        assert match.outcome
        names = [match.seats[seat].name for seat in match.outcome.winners]
        if len(match.seats) == 1:
            return "Finished!" if names else "Game over"
        if len(names) > 1:
            return f"{list_in_words(names)} share the win"
        return f"{names[0]} wins!" if names else "A draw"

    def result_figures(self, view: Any, seat: int) -> Sequence[tuple[str, str]]:
        """Return a few figures of a seat's finished match, each with its caption."""
        return ()

    def show_rival(self, rival: Rival) -> None:
        """Show the ghost of an earlier run, in a game whose `MedalRules` have `has_ghosts`."""

    def put_aids_away(self) -> None:
        """Switch off any help that stays on, so that the next attempt can count."""

    def show_refusal(self, reason: str) -> None:
        """Show why an action was not taken. By default it replaces the panel's advice.

        It is called with the text of the rules' `Refused`, which is in lower case.
        """
        self.panel.advice_label.setText(as_sentence(reason))

    def step_label(self, step: int) -> str:
        """Return what the replay bar calls a step, such as a time. By default it is the number."""
        return str(step)

    def level_to_restart(self) -> Level | None:
        """Return the level that Restart should play, if the player has edited it in the match.

        The default, None, restarts with the match's own level.
        """
        return None

    def actions_kept_on_restart(self) -> Sequence[Any]:
        """Return actions that the first seat takes again at once after Restart. By default none."""
        return ()

    def copy_settings_from(self, earlier: "Board") -> None:
        """Take over settings, such as the speed, from the board that this one replaces.

        It is called after the first `show_view`, if the new match has the old one's seed, as after
        `level_chosen`. By default it does nothing.
        """

    def shut_down(self) -> None:
        """Stop all work, because the match is being left. No `show_view` follows.

        By default it cancels each `BackgroundWorker` and stops each `QVariantAnimation` whose
        parent is the board. That includes a `Hint`'s search. Extend it to stop anything else.
        """
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        for worker in self.findChildren(BackgroundWorker, options=direct):
            worker.cancel()
        for animation in self.findChildren(QVariantAnimation, options=direct):
            animation.stop()


def create_board(controller: BaseController) -> Board:
    """Return a board of the controller's game."""
    board: Board = resolve_name(GAMES[controller.match.level.game].board)(controller)
    return board
