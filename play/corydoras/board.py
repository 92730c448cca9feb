"""The widget on which a game of Corydoras is played."""

from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation

from model.corydoras.bots import StrongBot
from model.corydoras.clears import Swap
from model.corydoras.rules import Action, View, action_of, swap_of
from model.errors import as_sentence
from play.background import Background
from play.board import Board, Presentation
from play.corydoras import words
from play.corydoras.chain import Chain
from play.corydoras.hand import YardCanvas
from play.corydoras.panel import Panel
from play.corydoras.paper import plates_of
from play.corydoras.scene import YardScene
from play.look import look
from play.sound import play_sound
from play.table import Table
from play.widgets import command

_HOW = "Drag a piece onto its neighbour, or click both. Or: arrow keys, Enter, and an arrow."


class YardBoard(Board):
    """The canvas and the side panel. It animates each turn, and holds the match up meanwhile."""

    step_ms = 500  # between turns; a replay also waits for each chain to end

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._view: View = table.view()
        self._seats, self._live, self._told = table.match.seats, True, -1
        self._stories: dict[int, str] = {}  # by turn number
        self.scene = YardScene(look().theme)
        self.chain, self.canvas = Chain(self.scene), YardCanvas(self.scene)
        self.panel = Panel(self._view.round.level, self._seats)
        self.arrange(self.canvas, self.panel)
        self.playing = QVariantAnimation(self, startValue=0.0)
        self.playing.valueChanged.connect(self._play)
        self.playing.finished.connect(self._rest)
        self.hint = command(self, "Hint", self._ask_for_hint, "H", "hint")
        self.skip = command(self, "Skip", self._skip, "S", "step")
        command(self, "Fit", self.canvas.fit, ("Ctrl+/", "Z"))
        self.commands = [self.hint, self.skip]
        self._adviser = Background(self)
        self._adviser.done.connect(self._show_hint)
        self.canvas.swapped.connect(self._swap)
        self.canvas.skipped.connect(self._skip)
        self.canvas.strayed.connect(lambda: self._explain("only your own quarter can be moved"))
        table.refused.connect(self._explain)

    def show_view(self, view: View, animate: bool, live: bool) -> None:
        self._view, self._live, self._told = view, live, -1
        self._adviser.cancel()
        self.playing.stop()
        self.chain.begin(view.round, animate and not look().calm)
        if not self.chain.length:
            if animate and view.round.last:
                play_sound("chime" if view.round.last.waves else "tap")
            self._rest()
            return
        assert view.round.last
        self._offer(view.round.last.seat, animating=True)
        self.playing.setDuration(round(self.chain.length))
        self.playing.setEndValue(float(self.chain.length))
        self.playing.start()
        self._play(0)

    def verdict(self, view: View, seat: int) -> str:
        return f"{view.round.scores[seat]:,} points"

    def shut(self) -> None:
        self.playing.stop()
        self._adviser.cancel()

    def _play(self, time: float) -> None:
        """Show the animation at `time` milliseconds, with the score of the waves so far."""
        if self.playing.state() == QVariantAnimation.State.Stopped:
            return
        self.chain.go_to(time)
        public, waves = self._view.round, self.chain.waves
        if waves is not None and waves != self._told and public.last:
            play_sound("chime" if waves else "tap", min(2 * waves, 20))
            self._told, to_come = waves, sum(wave.points for wave in public.last.waves[waves:])
            points = tuple(
                n - to_come if seat == public.last.seat else n
                for seat, n in enumerate(public.points)
            )
            self.panel.show_scores(replace(public, points=points).scores)
            self._tell(words.story(public, self._seats, waves))

    def _tell(self, report: str) -> None:
        """Put a turn's report above the other seats' latest, so that yours can still be read."""
        public = self._view.round
        turns = range(public.taken - 1, public.taken - len(public.points), -1)
        self._stories = {public.taken: report} | {
            n: self._stories[n] for n in turns if n in self._stories
        }
        self.panel.story.setPlainText("\n\n".join(filter(None, self._stories.values())))

    def _skip(self) -> None:
        self.playing.stop()
        self._rest()

    def _rest(self) -> None:
        public = self._view.round
        self.chain.go_to(self.chain.length)
        self.panel.show_scores(public.scores)
        self._tell(words.story(public, self._seats))
        self._offer(public.mover, animating=False)

    def _offer(self, mover: int | None, animating: bool) -> None:
        """Update the canvas, the commands and the panel for whose turn it is."""
        public, panel, table = self._view.round, self.panel, self.table
        can_swap = self._live and table.person_to_act and not animating
        self.scene.show_seats(self._seats, mover)
        self.canvas.playing = animating
        self.canvas.offer(mover if can_swap else None)
        self.hint.setEnabled(can_swap)
        self.skip.setEnabled(animating)
        if mover is None:
            panel.turn.setText("The game is over")
        elif can_swap:
            name = self._seats[mover].name
            panel.turn.setText(
                "Your turn" if len(table.match.people) == 1 else f"Your turn, {name}"
            )
        else:
            name = self._seats[mover].name
            panel.turn.setText(f"{name}'s turn" if animating else f"Waiting for {name}")
        taken = public.taken - 1 if animating else public.taken
        turn = min(taken // len(public.points) + 1, public.level.turns)
        cap = (
            f" · chains up to × {2**public.level.chain_cap:,}"
            if 0 <= public.level.chain_cap < 20
            else ""
        )
        panel.round.setText(f"Turn {turn} of {public.level.turns}{cap}")
        if can_swap:
            panel.advice.setText(_HOW)
        else:
            panel.advice.setText("A click skips to the end of the chain." if animating else "")
        table.hold(animating)

    def _swap(self, swap: Swap) -> None:
        self.table.act(action_of(swap))

    def _explain(self, reason: str) -> None:
        self.panel.advice.setText(as_sentence(reason))

    def _ask_for_hint(self) -> None:
        view = self._view
        self._adviser.run(None, lambda progress: StrongBot(0).choose(view, progress))

    def _show_hint(self, tag: None, action: Action) -> None:
        self.canvas.hinted, self.canvas.held = swap_of(action), None
        self.canvas.viewport().update()
        self.panel.advice.setText("The strong bot would swap the marked two. Enter does so.")


CORYDORAS = Presentation(YardScene, YardBoard, words.describe, plates_of)
