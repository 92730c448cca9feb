"""A game of Corydoras on screen."""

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
    step_ms = 500  # between turns; a replay waits for each chain besides

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._view: View = table.view()
        self._seats, self._live, self._told = table.match.seats, True, -1
        self._stories: dict[int, str] = {}  # by turn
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
        self._offer(view.round.last.seat, playing=True)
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
        if self.playing.state() == QVariantAnimation.State.Stopped:
            return
        self.chain.go_to(time)
        now, waves = self._view.round, self.chain.waves
        if waves is not None and waves != self._told and now.last:
            play_sound("chime" if waves else "tap", min(2 * waves, 20))
            self._told, to_come = waves, sum(wave.points for wave in now.last.waves[waves:])
            points = tuple(
                n - to_come * (seat == now.last.seat) for seat, n in enumerate(now.points)
            )
            self.panel.show_scores(replace(now, points=points).scores)
            self._tell(words.story(now, self._seats, waves))

    def _tell(self, story: str) -> None:
        """Above those of the other seats' last turns, so that one's own can still be read."""
        now = self._view.round
        turns = range(now.taken - 1, now.taken - len(now.points), -1)
        self._stories = {now.taken: story} | {
            n: self._stories[n] for n in turns if n in self._stories
        }
        self.panel.story.setPlainText("\n\n".join(filter(None, self._stories.values())))

    def _skip(self) -> None:
        self.playing.stop()
        self._rest()

    def _rest(self) -> None:
        now = self._view.round
        self.chain.go_to(self.chain.length)
        self.panel.show_scores(now.scores)
        self._tell(words.story(now, self._seats))
        self._offer(now.mover, playing=False)

    def _offer(self, mover: int | None, playing: bool) -> None:
        now, panel, table = self._view.round, self.panel, self.table
        mine = self._live and table.person_to_act and not playing
        self.scene.show_seats(self._seats, mover)
        self.canvas.playing = playing
        self.canvas.offer(mover if mine else None)
        self.hint.setEnabled(mine)
        self.skip.setEnabled(playing)
        if mover is None:
            panel.turn.setText("The game is over")
        elif mine:
            name = self._seats[mover].name
            panel.turn.setText(
                "Your turn" if len(table.match.people) == 1 else f"Your turn, {name}"
            )
        else:
            name = self._seats[mover].name
            panel.turn.setText(f"{name}'s turn" if playing else f"Waiting for {name}")
        turn = min((now.taken - playing) // len(now.points) + 1, now.level.turns)
        cap = (
            f" · chains up to × {2**now.level.chain_cap:,}" if 0 <= now.level.chain_cap < 20 else ""
        )
        panel.round.setText(f"Turn {turn} of {now.level.turns}{cap}")
        panel.advice.setText(_HOW if mine else "A click skips to the end of the chain." * playing)
        table.hold(playing)

    def _swap(self, swap: Swap) -> None:
        self.table.act(action_of(swap))

    def _explain(self, why: str) -> None:
        self.panel.advice.setText(as_sentence(why))

    def _ask_for_hint(self) -> None:
        view = self._view
        self._adviser.run(None, lambda progress: StrongBot(0).choose(view, progress))

    def _show_hint(self, tag: None, action: Action) -> None:
        self.canvas.hinted, self.canvas.held = swap_of(action), None
        self.canvas.viewport().update()
        self.panel.advice.setText("The strong bot would swap the marked two. Enter does so.")


CORYDORAS = Presentation(YardScene, YardBoard, words.describe, plates_of)
